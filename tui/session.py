"""What the tabs share: a workspace, and the selection, method and threshold in it."""

from collections.abc import Callable
from dataclasses import astuple, dataclass, replace
from enum import Flag, auto
from functools import partial
from typing import Self

from mwe_explorer.engine.workspace.choices import METHODS, MIN_USES
from mwe_explorer.engine.workspace.gold import Threshold
from mwe_explorer.engine.workspace.listing import Filter
from mwe_explorer.engine.workspace.sample_data import DEMO_EXAMPLE
from mwe_explorer.engine.workspace.scoring import Scale
from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.jobs import Jobs

GOLD_WAITS_SECONDS = 0.1
"""Scoring a long gold list competes for the interpreter, so a list is given a head start."""
_LAST_SHOWN = "last threshold shown for "
_FEWEST_ROWS = 100


class Change(Flag):
    NONE = 0
    SELECTION = auto()
    THRESHOLD = auto()
    METHOD = auto()
    GOLD = auto()
    """The expressions' labels."""
    USES = auto()
    """The labels of single uses."""
    LISTS = auto()
    """The user's own expressions."""
    FILTER = auto()
    ALL = SELECTION | THRESHOLD | METHOD | GOLD | USES | LISTS | FILTER


@dataclass(frozen=True)
class Scoring:
    method: str
    scale: Scale
    threshold: Threshold

    @classmethod
    def of(cls, workspace: Workspace, method: str) -> Self:
        return cls(method, workspace.scale(method), workspace.gold.threshold(method))


@dataclass(frozen=True)
class Opened:
    """A workspace, and where the user last was in it. Slow to make."""

    workspace: Workspace
    scoring: Scoring
    where: Filter
    expression: str | None
    tab: str | None
    theme: str | None

    @classmethod
    def of(cls, workspace: Workspace) -> Self:
        stored = workspace.preference
        method = stored("method") if stored("method") in METHODS else "composed"
        expression = stored("selection") or (DEMO_EXAMPLE if workspace.is_demo else None)
        # The best F on a long gold list takes seconds, so the last one stands in until it is known.
        if stored(f"threshold {method}") is None and (last := stored(_LAST_SHOWN + method)):
            scoring = Scoring(method, workspace.scale(method), Threshold(*last))
        else:
            scoring = Scoring.of(workspace, method)
        where = first_filter(workspace)
        return cls(workspace, scoring, where, expression, stored("tab"), stored("theme"))


class Session:
    """Each change is announced at once, and all but the filter is kept for the next launch."""

    def __init__(self, opened: Opened, jobs: Jobs, announce: Callable[[Change], None]) -> None:
        self.workspace, self.expression = opened.workspace, opened.expression
        self.announce = announce
        self.first_filter = self.where = opened.where
        """The filter on the candidates, and what it was at first."""
        self._scoring, self._jobs = opened.scoring, jobs
        self._chosen_method = self.method
        self._unsaved: dict[str, Callable[[], None]] = {}

    @property
    def method(self) -> str:
        return self._scoring.method

    @property
    def scale(self) -> Scale:
        return self._scoring.scale

    @property
    def threshold(self) -> Threshold:
        return self._scoring.threshold

    def select(self, expression: str) -> None:
        if expression != self.expression:
            self.expression = expression
            self.remember("selection", expression)
            self.announce(Change.SELECTION)

    def set_filter(self, where: Filter) -> None:
        self.where = where
        self.announce(Change.FILTER)

    def set_threshold(self, value: float) -> None:
        if value != self.threshold.value:
            self._scoring = replace(self._scoring, threshold=Threshold(value, "set"))
            keep = partial(self.workspace.gold.set_threshold, self.method, value)
            self._unsaved[f"threshold {self.method}"] = keep
            self.announce(Change.THRESHOLD)

    def nudge_threshold(self, steps: int) -> None:
        self.set_threshold(self.scale.snapped(self.threshold.value + steps * self.scale.step))

    def follow_best_threshold(self) -> None:
        forget = partial(self.workspace.gold.set_threshold, self.method, None)
        self._unsaved[f"threshold {self.method}"] = forget
        self._scoring = replace(self._scoring, threshold=replace(self.threshold, basis="best F"))
        self.rescore()

    def set_method(self, method: str) -> None:
        self.remember("method", method)
        self._chosen_method = method
        self.rescore()

    def change_gold(self, work: Callable[[], str], then: Callable[[str], object]) -> None:
        """Do `work` to the gold, and pass on what it has to say. A best threshold follows."""

        def done(message: str) -> None:
            then(message)
            self.announce(Change.GOLD)
            if self.threshold.basis != "set":
                self.rescore()

        self._jobs.save(work, done)

    def remember(self, name: str, value: object) -> None:
        self._unsaved[name] = partial(self.workspace.prefer, name, value)

    def take_unsaved(self) -> list[Callable[[], None]]:
        """The writes that are due. They are put off so that a held key does not wait for a disk."""
        writes, self._unsaved = list(self._unsaved.values()), {}
        return writes

    def flush(self) -> None:
        for write in self.take_unsaved():
            self._jobs.save(write)

    def rescore(self, after: float = 0) -> None:
        """Ask for the chosen method's scale and threshold, after the writes that are due."""
        before, method = self._scoring, self._chosen_method

        def done(scoring: Scoring) -> None:
            is_new = method != self.method
            moved_meanwhile = self._scoring is not before and self.threshold.basis == "set"
            if is_new or not moved_meanwhile:
                self._scoring = scoring
                self.remember(_LAST_SHOWN + method, astuple(scoring.threshold))
                self.announce(Change.THRESHOLD | (Change.METHOD if is_new else Change.NONE))

        def ask(_: None) -> None:
            self._jobs.ask(
                "scoring", partial(Scoring.of, self.workspace, method), done, after=after
            )

        self.flush()
        self._jobs.save(lambda: None, ask)

    def close(self) -> None:
        self._jobs.drop("scoring")
        self.flush()


def first_filter(workspace: Workspace) -> Filter:
    """What the app opens with: no names, and enough uses for a vector to be more than noise.

    A corpus with few candidates shows them all.
    """
    for uses, documents in ((15, 5), (10, 3), (10, 1), (MIN_USES, 1)):
        where = Filter(min_frequency=uses, min_documents=documents, names="hide")
        if workspace.candidates.count(where) >= _FEWEST_ROWS:
            return where
    return Filter()
