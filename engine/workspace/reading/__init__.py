"""A text from outside the corpus, read with a workspace's expressions."""
