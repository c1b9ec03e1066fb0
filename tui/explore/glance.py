"""What the detail pane shows at once, while the user moves through the list."""

from dataclasses import dataclass
from typing import Self

from mwe_explorer.engine.results import Concordance
from mwe_explorer.engine.workspace.detail import Detail
from mwe_explorer.engine.workspace.gold import Origin
from mwe_explorer.engine.workspace.workspace import Workspace

_NEIGHBOURS = 20


@dataclass(frozen=True)
class Glance:
    """An expression's detail without its interval, which takes longer than all the rest."""

    detail: Detail
    concordance: Concordance
    origin: Origin | None
    """Where its label comes from."""

    @classmethod
    def of(cls, workspace: Workspace, expression: str, method: str, threshold: float) -> Self:
        detail = workspace.show(
            expression, method=method, top=_NEIGHBOURS, threshold=threshold, interval=False
        )
        entry = workspace.gold.entry(expression)
        return cls(detail, workspace.concordance(expression), entry.origin if entry else None)
