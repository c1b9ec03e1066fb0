"""The user's own list of expressions, read from a file and kept in the workspace."""

from dataclasses import dataclass
from pathlib import Path

from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.workspace.inputs import read_expressions
from mwe_explorer.engine.workspace.listing import Columns
from mwe_explorer.engine.workspace.workspace import Workspace

HINT = "One expression a row: text, CSV, TSV or .xlsx. They join your list, and are all scored."


@dataclass(frozen=True)
class OwnList:
    columns: Columns | None
    notes: tuple[str, ...] = ()


def own_list(workspace: Workspace, add: Path | None = None) -> OwnList:
    expressions = workspace.listed()
    if add is not None:
        read = read_expressions(add)
        if not workspace.read_only:
            workspace.add_to_list(read.expressions)
        expressions += read.expressions
        return OwnList(
            workspace.columns_of(dict.fromkeys(expressions)),
            (f"Read {counted(len(read.expressions), 'expression')}.", *read.notes),
        )
    return OwnList(workspace.columns_of(expressions) if expressions else None)
