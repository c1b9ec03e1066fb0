"""Entries, for a file."""

from collections.abc import Callable, Sequence

from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.exports import Export

_FORMATS = "The suffix picks the format: .csv, .json, .md, .xml (TEI Lex-0) or .txt (Anki)."


def entries_export(
    workspace: Workspace,
    title: str = "Your entries: all that you labelled idiomatic or edited",
    expressions: Callable[[], Sequence[str] | None] = lambda: None,
) -> Export:
    return Export(
        title,
        "entries.csv",
        lambda to, over: workspace.export.entries(expressions()).write(to, over),
        _FORMATS,
    )
