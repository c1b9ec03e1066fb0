"""A dictionary's verb idioms in a German or Romance text."""
