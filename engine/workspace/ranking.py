"""What `rank` is asked for, by the command and from Python alike."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any

from mwe_explorer.engine.corpus.fields.subcorpus import Where, conditions
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.discovery.proposals import MIN_USES
from mwe_explorer.engine.formats.export import Table
from mwe_explorer.engine.ranking.filters import Filter
from mwe_explorer.engine.ranking.ranked_list import Listing, Row
from mwe_explorer.engine.workspace.arguments import check_names, expressions_of, keywords

if TYPE_CHECKING:
    from mwe_explorer.engine.workspace.workspace import Workspace


@dataclass(frozen=True)
class Ranking:
    filter: Filter
    method: str = "composed"
    expressions: Iterable[str] | None = None
    dictionary: bool = False
    threshold: float | None = None
    sort: str | None = None
    """By default the score, or the order of `expressions`."""
    reverse: bool = False
    top: int | None = None
    examples: bool = False
    complexity: bool = False
    distribution: bool = False

    @classmethod
    def of(cls, where: Where = (), **flags: Any) -> "Ranking":
        own, filters = ({field.name for field in fields(kind)} for kind in (cls, Filter))
        check_names(flags, (own | filters | {"where"}) - {"filter", "subcorpus"})
        if flags.get("dictionary") and flags.get("expressions") is not None:
            raise ExplorerError("Give dictionary or expressions, not both.")
        chosen = {"min_frequency": 1 if flags.get("dictionary") else MIN_USES}
        chosen |= {name: flags.pop(name) for name in filters & flags.keys()}
        return keywords(cls, flags, filter=keywords(Filter, chosen, subcorpus=conditions(where)))

    def rows(self, workspace: "Workspace") -> list[Row]:
        """With more fields than a `Row` has, if they were asked for."""
        if any(self._extras.values()):
            return self.table(workspace).records(Row)
        return list(self._listing(workspace))

    def table(self, workspace: "Workspace") -> Table:
        return workspace.export.expressions(self._listing(workspace), **self._extras)

    @property
    def _extras(self) -> dict[str, bool]:
        """Whatever is filtered or sorted by is shown."""
        is_filtered = self.filter.type is not None or self.filter.min_complexity is not None
        return {
            "examples": self.examples,
            "complexity": self.complexity or is_filtered or self.sort in ("complexity", "type"),
            "distribution": self.distribution or self.sort in ("trend", "dispersion"),
        }

    def _listing(self, workspace: "Workspace") -> Listing:
        columns = workspace.occurring_entries if self.dictionary else None
        sort = self.sort or ("score" if self.expressions is None else None)
        if self.expressions is not None:
            columns = workspace.columns_of(expressions_of(self.expressions))
        return workspace.listing(
            self.method,
            self.filter,
            sort,
            reverse=self.reverse,
            threshold=self.threshold,
            columns=columns,
        ).head(self.top)
