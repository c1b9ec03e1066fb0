"""The Complexity tab."""
