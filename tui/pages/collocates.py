"""Three lists under a concordance: the words to the left, in the gaps, and to the right."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.containers import Horizontal

from mwe_explorer.engine.expressions.arrangement import Arrangement
from mwe_explorer.engine.expressions.collocates import Collocate, Filler
from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.dialogs.subcorpus import Conditions
from mwe_explorer.tui.exports import Export
from mwe_explorer.tui.queries import Fetcher
from mwe_explorer.tui.widgets.line_list import LineList
from mwe_explorer.tui.widgets.table import (
    Column,
    Rest,
    TableView,
)
from mwe_explorer.tui.widgets.text import figure, plain, rule

_SPAN = 5
_MOST = 200


@dataclass(frozen=True)
class CollocateLists:
    left: list[Collocate]
    right: list[Collocate]
    fillers: list[Filler]


@dataclass(frozen=True)
class CollocatesQuery:
    expression: str
    where: Conditions

    def fetch(self, workspace: Workspace) -> CollocateLists:
        corpus = workspace.corpus
        uses = corpus.concordance(self.expression, self.where)
        return CollocateLists(
            left=corpus.collocates(uses, self.where, left=_SPAN, right=0, top=_MOST),
            right=corpus.collocates(uses, self.where, left=0, right=_SPAN, top=_MOST),
            fillers=corpus.fillers(uses),
        )


class CollocatePanes(Horizontal):
    """`narrow` gets the filter for the row that is chosen."""

    DEFAULT_CSS = """
    CollocatePanes { height: 35%; max-height: 14; }
    CollocatePanes > LineList { height: 100%; }
    """

    def __init__(
        self, workspace: Workspace, query: CollocatesQuery, narrow: Callable[[Arrangement], None]
    ) -> None:
        super().__init__()
        self._workspace = workspace
        self._query = query
        self._narrow = narrow
        self._fetcher = Fetcher(self, workspace, self._show, lambda _: None)
        self._left = TableView()
        self._gaps = TableView()
        self._right = TableView()
        self._lists = (self._left, self._gaps, self._right)
        for each in self._lists:
            each.marks_cursor = False
        self._gaps.display = False

    def compose(self) -> ComposeResult:
        yield from self._lists

    def on_mount(self) -> None:
        self._fetcher.ask(self._query)

    def exports(self) -> list[Export]:
        name = self._query.expression
        workspace = self._workspace
        where = self._query.where
        collocates = partial(workspace.collocates, name, where=where)
        slots = partial(workspace.slots, name, where=where)
        exports = [Export.table("Its collocates", f"{name} collocates", collocates)]
        if self._gaps.display:
            exports.append(Export.table("What fills its gaps", f"{name} gaps", slots))
        return exports

    def on_line_list_chosen(self, event: LineList.Chosen) -> None:
        event.stop()
        if (found := self._fetcher.answer) is None:
            return
        if event.source is self._gaps:
            chosen = found.fillers[event.index]
            self._narrow(Arrangement(filler=chosen.filler, slot=chosen.slot))
        elif event.source is self._left:
            self._narrow(Arrangement(context=found.left[event.index].word, left=_SPAN, right=0))
        else:
            self._narrow(Arrangement(context=found.right[event.index].word, left=0, right=_SPAN))

    def _show(self, found: CollocateLists) -> None:
        _show_collocates(self._left, "left", found.left)
        _show_collocates(self._right, "right", found.right)
        self._gaps.display = bool(found.fillers)
        if found.fillers:
            _show_fillers(self._gaps, found.fillers)


def _show_collocates(table: TableView, side: str, words: list[Collocate]) -> None:
    columns: list[Column[Collocate]] = [
        Column("", Rest(), lambda row: row.word),
        _uses_column(words),
        Column("", 10, lambda row: f"{figure(row.log_dice, 1)}  ", "right", role="muted"),
    ]
    header = partial(rule, title=side, note="uses logDice")
    table.show_rows(words, columns, header=header, empty="No word recurs")


def _show_fillers(table: TableView, fillers: list[Filler]) -> None:
    """The header names the gap of the row under the cursor, and other gaps' rows are faint."""

    def slot() -> str:
        return fillers[table.cursor].slot

    columns: list[Column[Filler]] = [
        Column("", Rest(), lambda row: plain(row.filler, "" if row.slot == slot() else "faint")),
        _uses_column(fillers),
        Column("", 1, lambda row: ""),
    ]
    table.show_rows(fillers, columns, header=lambda width: rule(width, slot()))


def _uses_column(rows: Sequence[Collocate | Filler]) -> Column[Any]:
    """It is as narrow as the counts allow, since three lists share the window's width."""
    most = max((row.frequency for row in rows), default=0)
    return Column("", len(f" {most:,}"), lambda row: f"{row.frequency:,}", "right", role="muted")
