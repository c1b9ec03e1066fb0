"""Which expressions the list is asked for, and the rows that come back."""

from dataclasses import dataclass, replace

from mwe_explorer.engine.workspace.listing import Columns, Filter, Listing, Row
from mwe_explorer.engine.workspace.workspace import Workspace


@dataclass(frozen=True)
class Query:
    where: Filter
    sort: str = "score"
    reverse: bool = False
    own: Columns | None = None
    """The user's list, in place of the candidates."""

    @property
    def needs_predictions(self) -> bool:
        filtered = self.where.type is not None or self.where.min_complexity is not None
        return filtered or self.sort in ("type", "complexity")


@dataclass(frozen=True)
class Rows:
    """A listing, below a pinned row if the selected expression is not in it."""

    query: Query
    listing: Listing
    pinned: Listing | None = None

    @property
    def first_listed(self) -> int:
        return int(self.pinned is not None)

    def __len__(self) -> int:
        return self.first_listed + len(self.listing)

    def __getitem__(self, index: int) -> Row:
        if self.pinned and index == 0:
            return self.pinned[0]
        return self.listing[index - self.first_listed]

    def index_of(self, expression: str) -> int | None:
        if self.pinned and self.pinned[0].expression == expression:
            return 0
        index = self.listing.index_of(expression)
        return None if index is None else index + self.first_listed

    def at_threshold(self, threshold: float) -> "Rows":
        pinned = self.pinned and self.pinned.at_threshold(threshold)
        return replace(self, listing=self.listing.at_threshold(threshold), pinned=pinned)

    @property
    def threshold_row(self) -> int | None:
        """The first row beyond the threshold, if the order is by score."""
        listing = self.listing
        if self.query.sort != "score" or not listing.scored:
            return None
        above = listing.scored - listing.flagged if self.query.reverse else listing.flagged
        return self.first_listed + above


def fetch(
    workspace: Workspace, query: Query, method: str, threshold: float, pin: str | None
) -> Rows:
    listing = workspace.listing(
        method,
        query.where,
        query.sort,
        reverse=query.reverse,
        threshold=threshold,
        columns=query.own,
    )
    # Made here, so that drawing the first rows does not have to.
    listing.columns.places, listing.columns.association  # noqa: B018
    if pin is None or listing.index_of(pin) is not None:
        return Rows(query, listing)
    alone = workspace.listing(method, threshold=threshold, columns=workspace.columns_of([pin]))
    return Rows(query, listing, alone)
