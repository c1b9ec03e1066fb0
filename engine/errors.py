"""The errors that the front ends know how to show."""


class ExplorerError(Exception):
    """A problem with the user's data. Its message is one line: the cause, then the remedy."""


class OnlyCopyError(ExplorerError):
    """A build would drop a text that exists only in its workspace."""

    def __init__(self, loss: str) -> None:
        super().__init__(
            f"{loss} Build into another workspace, or give --replace to discard that text."
        )
        self.loss = loss
        """The cause alone, for a front end that offers the remedies itself."""


class WrongCallError(ExplorerError):
    """The call itself is wrong, whatever the data: two keywords that exclude each other, say."""
