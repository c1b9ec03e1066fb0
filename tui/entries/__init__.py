"""Writing dictionary entries."""
