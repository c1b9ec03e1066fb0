"""Dictionary entries: the dictionaries that a workspace has, and what its users write."""
