"""The default method, in a module that the commands can import without waiting for NumPy."""

DEFAULT_METHOD = "learned"
