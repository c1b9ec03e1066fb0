"""The one error type that the front ends know how to show."""


class ExplorerError(Exception):
    """A problem with the user's data. Its message is one line: the cause, then the remedy."""
