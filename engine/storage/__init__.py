"""A workspace on disk: the manifest, the arrays, the labels database and their formats."""
