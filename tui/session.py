"""What the tabs share: a workspace, the state that they draw from, and the ways to change it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

from mwe_explorer.engine.compositionality.default import DEFAULT_METHOD
from mwe_explorer.engine.compositionality.methods import METHODS
from mwe_explorer.engine.compositionality.scorer import Scale
from mwe_explorer.engine.datasets.demo import DEMO_EXAMPLE
from mwe_explorer.engine.labels.threshold import Threshold
from mwe_explorer.engine.ranking.filters import Filter
from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.jobs import Jobs
from mwe_explorer.tui.state import State

T = TypeVar("T")


@dataclass(frozen=True)
class OpenedWorkspace:
    """It holds a workspace and where the user last was in it, which is slow to work out."""

    workspace: Workspace
    state: State
    tab: str | None
    theme: str | None

    @classmethod
    def of(cls, workspace: Workspace) -> Self:
        stored = workspace.preferences.get
        method = stored("method") if stored("method") in METHODS else DEFAULT_METHOD
        example = DEMO_EXAMPLE if workspace.corpus.is_demo else None
        expression = stored("selection") or example
        scale = workspace.lists.scale(method)
        where = workspace.lists.opening_filter(method)
        state = State(expression, method, scale, workspace.gold.threshold(method), where)
        followed = frozenset(stored("hints followed") or ())
        state = replace(state, encoder=stored("encoder"), followed=followed)
        return cls(workspace, state, stored("tab"), stored("theme"))


class Session:
    """Each change is announced at once. All but the filters is kept for the next launch."""

    def __init__(self, opened: OpenedWorkspace, jobs: Jobs, announce: Callable[[], None]) -> None:
        self.workspace = opened.workspace
        self.state = opened.state
        self.first_filter = self.state.where
        self._jobs = jobs
        self._announce = announce
        self._chosen_method = self.method
        self._unsaved: dict[str, Callable[[], None]] = {}
        self._moves = 0

    @property
    def expression(self) -> str | None:
        return self.state.expression

    @property
    def method(self) -> str:
        return self.state.method

    @property
    def scale(self) -> Scale:
        return self.state.scale

    @property
    def threshold(self) -> Threshold:
        return self.state.threshold

    @property
    def is_moving(self) -> bool:
        """Whether an edit is under way after which another row may be selected."""
        return self._moves > 0

    def update(self, **fields: Any) -> None:
        if (state := replace(self.state, **fields)) != self.state:
            self.state = state
            self._announce()

    def select(self, expression: str) -> None:
        if expression != self.expression:
            self.remember("selection", expression)
            self.update(expression=expression)

    def follow(self, hint: str) -> None:
        """Note that the user has done what a hint says, so that it is not given again."""
        if hint not in self.state.followed:
            followed = self.state.followed | {hint}
            self.remember("hints followed", sorted(followed))
            self.update(followed=followed)

    def set_threshold(self, value: float) -> None:
        if value != self.threshold.value:
            keep = partial(self.workspace.gold.set_threshold, self.method, value)
            self._unsaved[f"threshold {self.method}"] = keep
            self.update(threshold=Threshold(value, "set"))

    def nudge_threshold(self, steps: int) -> None:
        self.set_threshold(self.scale.snapped(self.threshold.value + steps * self.scale.step))
        self.follow("threshold")

    def follow_best_threshold(self) -> None:
        forget = partial(self.workspace.gold.set_threshold, self.method, None)
        self._unsaved[f"threshold {self.method}"] = forget
        self.update(threshold=replace(self.threshold, basis="best F"))
        self.rescore()

    def set_subcorpus(self, conditions: tuple[str, ...]) -> None:
        """Change the subcorpus, and fit the opening filter to it, unless the user has set one."""

        def done(first: Filter) -> None:
            self.update(subcorpus=conditions, where=self._renewed(first))

        work = partial(self.workspace.lists.opening_filter, self.method, conditions)
        self._jobs.ask("subcorpus", work, done)

    def _renewed(self, first: Filter) -> Filter:
        """Take `first` as the opening filter, and return the filter that then applies."""
        where = first if self.state.where == self.first_filter else self.state.where
        self.first_filter = first
        return where

    def set_method(self, method: str) -> None:
        self.remember("method", method)
        self.follow("method")
        self._chosen_method = method
        self.rescore()

    def edit(
        self,
        work: Callable[[], T],
        then: Callable[[T], object] = lambda _: None,
        failed: Callable[[str], object] | None = None,
        *,
        moves: bool = False,
        file: Path | None = None,
    ) -> None:
        """Write labels or lists, as `Jobs.save` does. Queries and a best threshold follow.

        If it `moves` the selection, label keys are ignored until it is done.
        """

        def finish() -> None:
            if moves:
                self._moves -= 1

        def done(result: T) -> None:
            finish()
            self.count_edit()
            then(result)
            if self.threshold.basis != "set":
                self.rescore()

        def not_done(problem: str) -> None:
            finish()
            (failed or self._jobs.report)(problem)

        if moves:
            self._moves += 1
        self._jobs.save(work, done, not_done, file=file)

    def count_edit(self) -> None:
        self.update(edits=self.state.edits + 1)

    def remember(self, name: str, value: object) -> None:
        self._unsaved[name] = partial(self.workspace.preferences.set, name, value)

    def take_unsaved(self) -> list[Callable[[], None]]:
        """Hand over the writes that were put off so that a held key does not wait for a disk."""
        writes = list(self._unsaved.values())
        self._unsaved = {}
        return writes

    def flush(self) -> None:
        for write in self.take_unsaved():
            self._jobs.save(write)

    def rescore(self) -> None:
        """Ask for the chosen method's scale and threshold, after the writes that are due."""
        before = self.threshold
        method = self._chosen_method
        workspace = self.workspace
        subcorpus = self.state.subcorpus

        def work() -> tuple[Scale, Threshold, Filter]:
            first = workspace.lists.opening_filter(method, subcorpus)
            return workspace.lists.scale(method), workspace.gold.threshold(method), first

        def done(scoring: tuple[Scale, Threshold, Filter]) -> None:
            scale, threshold, first = scoring
            moved_meanwhile = self.threshold is not before and self.threshold.basis == "set"
            if method != self.method:
                where = self._renewed(first)
                self.update(method=method, scale=scale, threshold=threshold, where=where)
            elif not moved_meanwhile:
                self.update(scale=scale, threshold=threshold)

        def ask(_: None) -> None:
            self._jobs.ask("scoring", work, done)

        self.flush()
        self._jobs.save(lambda: None, ask)

    def close(self) -> None:
        self._jobs.drop("scoring")
        self._jobs.drop("subcorpus")
        self.flush()
