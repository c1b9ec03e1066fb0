"""What a tab needs from the workspace, fetched again whenever the need changes."""

from collections.abc import Callable
from functools import partial
from typing import Generic, Protocol, TypeVar

from textual.dom import DOMNode

from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.jobs import Jobs

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Query(Protocol[T_co]):
    """A frozen dataclass whose fields are all that its answer depends on."""

    def fetch(self, workspace: Workspace) -> T_co:
        """Runs off the interface's thread."""


class Fetcher(Generic[T]):
    """Holds one query at a time. `then`, `failed` and `after` are those of `Jobs.ask`."""

    def __init__(
        self,
        owner: DOMNode,
        workspace: Workspace,
        then: Callable[[T], object],
        failed: Callable[[str], object] | None = None,
        *,
        after: float = 0,
    ) -> None:
        self._jobs = Jobs(owner)
        self._workspace = workspace
        self._then = then
        self._failed = failed
        self._after = after
        self.query: Query[T] | None = None
        self.answer: T | None = None
        """None until the present query is answered."""

    @property
    def is_busy(self) -> bool:
        return self._jobs.is_busy("query")

    def ask(self, query: Query[T] | None) -> bool:
        """Fetch `query` if it differs from the last, and say whether it did. None asks nothing."""
        if query == self.query:
            return False
        self.query = query
        self.answer = None
        if query is None:
            self._jobs.drop("query")
        else:
            work = partial(query.fetch, self._workspace)
            self._jobs.ask("query", work, self._answered, self._failed, after=self._after)
        return True

    def _answered(self, answer: T) -> None:
        self.answer = answer
        self._then(answer)
