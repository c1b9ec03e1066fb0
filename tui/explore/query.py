"""Which expressions the list is asked for, and the rows that come back."""

from dataclasses import dataclass, replace

from mwe_explorer.engine.compositionality.evaluation import ScoredGold
from mwe_explorer.engine.ranking.filters import Filter
from mwe_explorer.engine.ranking.measured_list import MeasuredList
from mwe_explorer.engine.ranking.ranked_list import RankedList
from mwe_explorer.engine.ranking.rows import Row
from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.state import State

_EVERYTHING = Filter()


@dataclass(frozen=True)
class ListView:
    """How the user has arranged the list."""

    text: str = ""
    sort: str = "score"
    reverse: bool = False
    own: MeasuredList | None = None
    """The user's list or the dictionaries' entries, in place of the candidates."""
    own_filter: Filter = _EVERYTHING
    pin: str | None = None
    """An expression that must be shown, above the others if the list lacks it."""

    @property
    def widest(self) -> Filter:
        """The filter that lets the whole list through."""
        return Filter(min_frequency=1) if self.own and self.own.are_entries else _EVERYTHING

    def filter(self, state: State) -> Filter:
        return state.where if self.own is None else self.own_filter

    def query(self, state: State, first_filter: Filter) -> "ListQuery":
        where = self.filter(state)
        if self.text and self.own is None and where == first_filter:
            where = _EVERYTHING  # a search should find what only the opening filter hides
        where = replace(where, text=self.text, subcorpus=state.subcorpus)
        return ListQuery(
            where=where.for_contrast() if self.sort == "trend" and self.own is None else where,
            sort=self.sort,
            reverse=self.reverse,
            own=self.own,
            pin=self.pin,
            method=state.method,
            threshold=0 if where.flagged is None else state.threshold.value,
            edits=state.edits,
        )


@dataclass(frozen=True)
class ListQuery:
    where: Filter
    sort: str
    reverse: bool
    own: MeasuredList | None
    pin: str | None
    method: str
    threshold: float
    """It is 0 unless the filter is on flags, so that a move of the threshold needs no fetch."""
    edits: int

    def fetch(self, workspace: Workspace) -> "ListRows":
        lists = workspace.lists
        ranked = lists.search(
            self.method,
            self.where,
            self.sort,
            reverse=self.reverse,
            threshold=self.threshold,
            listed=self.own,
        )
        _fill_caches(ranked)
        if self.pin is None or ranked.index_of(self.pin) is not None:
            return ListRows(self, ranked)
        only = Filter(subcorpus=self.where.subcorpus)
        pinned = lists.ranked(
            self.method, only, threshold=self.threshold, listed=lists.of([self.pin])
        )
        return ListRows(self, ranked, pinned)

    @property
    def order(self) -> object:
        """When this changes, the cursor goes back to the top of the list."""
        return self.sort, self.reverse, self.own, self.where.text

    @property
    def needs_predictions(self) -> bool:
        return self.where.needs_predictions(self.sort)


def _fill_caches(ranked: RankedList) -> None:
    """Touch what is worked out on first use, so that drawing the first rows need not wait."""
    _ = ranked.listed.places
    _ = ranked.listed.association
    if ranked:
        ranked.row(0, brief=True)
        ranked.time_line(0)


@dataclass(frozen=True)
class ListRows:
    """A ranked list, below a pinned row if the selected expression is not in it."""

    query: ListQuery
    ranked: RankedList
    pinned: RankedList | None = None

    @property
    def first_listed(self) -> int:
        return 0 if self.pinned is None else 1

    def __len__(self) -> int:
        return self.first_listed + len(self.ranked)

    def __getitem__(self, index: int) -> Row:
        ranked, at = self.place(index)
        return ranked[at]

    def place(self, index: int) -> tuple[RankedList, int]:
        if self.pinned and index == 0:
            return self.pinned, 0
        return self.ranked, index - self.first_listed

    def index_of(self, expression: str) -> int | None:
        if self.pinned and self.expression_at(0) == expression:
            return 0
        index = self.ranked.index_of(expression)
        return None if index is None else index + self.first_listed

    def expression_at(self, index: int) -> str:
        """Name a row without making it."""
        ranked, at = self.place(index)
        return ranked.listed.expressions[ranked.order.item(at)]

    def between(self, one: float, other: float) -> set[int]:
        """Return the rows that may change sides when the threshold moves between the two."""
        listed = self.ranked.between(one, other) + self.first_listed
        return {*range(self.first_listed), *listed.tolist()}

    def at_threshold(self, threshold: float) -> "ListRows":
        pinned = self.pinned and self.pinned.at_threshold(threshold)
        return replace(self, ranked=self.ranked.at_threshold(threshold), pinned=pinned)

    @property
    def threshold_row(self) -> int | None:
        """The first row beyond the threshold, if the order is by score."""
        ranked = self.ranked
        if self.query.sort != "score" or not ranked.scored:
            return None
        below = ranked.below_threshold
        return self.first_listed + (ranked.scored - below if self.query.reverse else below)


@dataclass(frozen=True)
class PredictionsQuery:
    """It predicts a whole list's types and complexities, which is too slow for `ListQuery`."""

    listed: MeasuredList

    def fetch(self, workspace: Workspace) -> MeasuredList:
        _ = self.listed.predicted
        return self.listed


@dataclass(frozen=True)
class ScoredGoldQuery:
    method: str
    edits: int

    def fetch(self, workspace: Workspace) -> ScoredGold:
        return workspace.gold.judged(self.method)
