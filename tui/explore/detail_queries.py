"""What the detail pane asks for: a quick answer first, and the slow extras apart."""

from dataclasses import dataclass

from mwe_explorer.engine.expressions.concordance import Concordance
from mwe_explorer.engine.labels.gold_items import Origin
from mwe_explorer.engine.ranking.detail import Detail
from mwe_explorer.engine.ranking.meaning import Meaning
from mwe_explorer.engine.ranking.neighbourhood import Neighbourhood
from mwe_explorer.engine.space.plane import Point
from mwe_explorer.engine.workspace.workspace import Workspace

_NEIGHBOURS = 20


@dataclass(frozen=True)
class QuickDetail:
    """It holds an expression's detail without its interval, substitutes and neighbours."""

    detail: Detail
    concordance: Concordance
    origin: Origin | None
    """Where its label comes from."""
    is_corrected: bool = False
    """Whether the concordance is that of a headword that the user wrote."""


@dataclass(frozen=True)
class QuickDetailQuery:
    expression: str
    method: str
    edits: int
    subcorpus: tuple[str, ...]

    def fetch(self, workspace: Workspace) -> QuickDetail:
        # The pane flags the score itself, and the workspace's threshold can be slow to find.
        detail = workspace.show(
            self.expression,
            method=self.method,
            where=self.subcorpus,
            threshold=0,
            interval=False,
            substitutes=False,
            neighbours=False,
        )
        entry = workspace.gold.item(self.expression)
        searched = workspace.entries.corrected(self.expression)
        uses = workspace.corpus.concordance(searched, self.subcorpus)
        return QuickDetail(
            detail, uses, entry.origin if entry else None, searched != self.expression
        )


@dataclass(frozen=True)
class FullQuery:
    """The detail with its interval, its signals and a looser pattern."""

    expression: str
    method: str

    def fetch(self, workspace: Workspace) -> Detail:
        return workspace.show(
            self.expression, method=self.method, threshold=0, substitutes=False, neighbours=False
        )


@dataclass(frozen=True)
class SubstitutesQuery:
    expression: str
    encoder: str | None

    def fetch(self, workspace: Workspace) -> Meaning:
        return workspace.corpus.substitutes(self.expression, encoder=self.encoder)


@dataclass(frozen=True)
class NeighboursQuery:
    expression: str

    def fetch(self, workspace: Workspace) -> Neighbourhood:
        return workspace.corpus.neighbours(self.expression, _NEIGHBOURS)


@dataclass(frozen=True)
class MapQuery:
    expression: str
    top: int

    def fetch(self, workspace: Workspace) -> list[Point]:
        return workspace.corpus.map(self.expression, self.top)
