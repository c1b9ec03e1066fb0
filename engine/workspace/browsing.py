"""What a front end needs while the user moves through a list: quick answers first."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from mwe_explorer.engine.expressions.concordance import Concordance
from mwe_explorer.engine.expressions.discovery import MIN_USES
from mwe_explorer.engine.storage.manifest import read_manifest
from mwe_explorer.engine.workspace.detail import Detail, describe
from mwe_explorer.engine.workspace.difficulty import difficulty_of
from mwe_explorer.engine.workspace.gold import Origin
from mwe_explorer.engine.workspace.listing import number
from mwe_explorer.engine.workspace.workspace import Workspace


@dataclass(frozen=True)
class Glance:
    """An expression's detail without its interval, which takes longer than all the rest."""

    detail: Detail
    concordance: Concordance
    origin: Origin | None
    """Where its label comes from."""


@dataclass(frozen=True)
class Predicted:
    type: str | None
    """Its short name."""
    complexity: float | None


def glance(
    workspace: Workspace, expression: str, method: str, threshold: float, top: int
) -> Glance:
    concordance = workspace.concordance(expression)
    alone = workspace.columns_of([expression])
    [row] = workspace.listing(method, threshold=threshold, columns=alone)
    unscored = describe(replace(row, score=None), method, top, MIN_USES, workspace.scorer)
    entry = workspace.gold.entry(expression)
    return Glance(replace(unscored, score=row.score), concordance, entry.origin if entry else None)


def predicted(expressions: Iterable[str], language: str) -> dict[str, Predicted]:
    """For the rows in sight, so that showing the columns never waits for a whole list."""
    from mwe_explorer.engine.complexity import TYPES

    given = list(expressions)
    difficulty = difficulty_of(given, language)
    return {
        expression: Predicted(TYPES[kind].short_name if kind >= 0 else None, number(complexity))
        for expression, kind, complexity in zip(
            given, difficulty.types.tolist(), difficulty.complexity.tolist(), strict=True
        )
    }


def was_rebuilt(workspace: Workspace) -> bool:
    """Whether a newer build has been published since this one was opened."""
    return read_manifest(workspace.path).folder != workspace.manifest.folder
