"""Tables in and out, and the public benchmark files."""
