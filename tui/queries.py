"""What a tab needs from the workspace, fetched again whenever the need changes."""

from collections.abc import Callable
from functools import partial
from typing import Generic, Protocol, TypeVar

from textual.dom import DOMNode

from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.jobs import Jobs

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

_ANSWERS_KEPT = 200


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


class LookAhead(Fetcher[T]):
    """It keeps its answers, and when it is idle fetches the one that is likely to be asked next.

    If they `can_go_stale`, as by a colleague's label, a kept one is given at once and then renewed.
    """

    def __init__(
        self,
        owner: DOMNode,
        workspace: Workspace,
        then: Callable[[T], object],
        failed: Callable[[str], object] | None = None,
        *,
        after: float,
        can_go_stale: bool = False,
    ) -> None:
        super().__init__(owner, workspace, then, failed, after=after)
        self._can_go_stale = can_go_stale
        self._kept: dict[Query[T], T] = {}
        self._upcoming: Query[T] | None = None

    def ask_ahead(
        self, query: Query[T] | None, upcoming: Query[T] | None, *, at_once: bool = False
    ) -> None:
        """Fetch `query`, `at_once` or else after the usual wait, and then the `upcoming` one."""
        self._upcoming = upcoming
        if query is None or query == self.query:
            self.ask(query)
            return
        self.query = query
        self.answer = None
        if (kept := self._kept.get(query)) is None:
            self._begin(query, 0 if at_once else self._after)
        elif self._can_go_stale:
            self._kept.pop(query, None)
            self._begin(query, self._after)
            super()._answered(kept)
        else:
            self._jobs.drop("query")
            self._answered(kept)

    def _begin(self, query: Query[T], wait: float) -> None:
        work = partial(self._fetch, query)
        self._jobs.ask("query", work, self._answered, self._failed, after=wait)

    def _answered(self, answer: T) -> None:
        super()._answered(answer)
        if self._upcoming is not None and self._upcoming not in self._kept:
            # Under the same name, a query that is asked meanwhile waits for this and may find it.
            work = partial(self._fetch, self._upcoming)
            self._jobs.ask("query", work, lambda _: None, lambda _: None, after=self._after)

    def _fetch(self, query: Query[T]) -> T:
        if (answer := self._kept.get(query)) is None:
            if len(self._kept) >= _ANSWERS_KEPT:
                self._kept = {}
            answer = self._kept[query] = query.fetch(self._workspace)
        return answer
