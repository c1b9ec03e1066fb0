"""The user's own list of expressions, read from files and kept in the workspace."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from mwe_explorer.engine.formats.lists import read_expressions
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.ranking.expression_list import Columns

if TYPE_CHECKING:
    from mwe_explorer.engine.workspace.workspace import Workspace


@dataclass(frozen=True)
class OwnList:
    columns: Columns | None
    """None if the list is empty."""
    notes: tuple[str, ...] = ()


def own_list(workspace: "Workspace", add: Path | None) -> OwnList:
    """An expression that is listed in several forms has one row, under the first."""
    notes: tuple[str, ...] = ()
    if add is not None:
        read = read_expressions(add)
        workspace.add_to_list(read.expressions)
        notes = (f"Read {counted(len(read.expressions), 'expression')}.", *read.notes)
    firsts: dict[str, str] = {}
    for expression in workspace.listed():
        firsts.setdefault(workspace.scorer.key(expression), expression)
    return OwnList(workspace.columns_of(firsts.values()) if firsts else None, notes)
