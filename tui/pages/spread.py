"""When an expression is used, and by whom."""

from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from mwe_explorer.engine.distribution.spread import Rate, Spread
from mwe_explorer.engine.figures.plot import Plot
from mwe_explorer.engine.formats.export import Table
from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.dialogs.choice import Choice, Option
from mwe_explorer.tui.dialogs.subcorpus import Conditions
from mwe_explorer.tui.exports import Export
from mwe_explorer.tui.keys import Key
from mwe_explorer.tui.pages.concordance import ConcordancePage
from mwe_explorer.tui.pages.page import FullPage
from mwe_explorer.tui.pages.shift import ShiftPage
from mwe_explorer.tui.queries import Fetcher
from mwe_explorer.tui.widgets import rates
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.table import Cell, Column, Rest, TableView
from mwe_explorer.tui.widgets.text import cell, plain, spread, wrapped

_MOST_COLUMNS = 5000
_ROOM_FOR_WORDS = 90
_FIGURES_WIDTH = 34


@dataclass(frozen=True)
class _SpreadQuery:
    expression: str
    by: str | None
    where: Conditions

    def fetch(self, workspace: Workspace) -> Spread:
        found = workspace.corpus.spread(self.expression, self.by, where=self.where)
        return found if found.is_ordered else found.commonest_first()


class SpreadPage(FullPage[None]):
    HELP = """
        Each row counts the expression's uses [b]in a million words[/], so that a long year and a
        short one can be compared. The line above a column, and that from ═ to ┤ in a row,
        is the [b]95% interval[/]: wide where there is little text, or where the uses come in
        bursts or are one author's habit. A gap in the time line is a time with no documents.
        [b]Mostly from[/] names the document, author or other value with over half of a row's uses.

        The [b]trend[/] runs from -1, all uses at the very start, to +1, all at the very end. The
        [b]dispersion[/] runs from 0, even through the documents, to 1, all in one place.
    """
    DEFAULT_CSS = """
    SpreadPage #summary { height: 1; }
    SpreadPage #cautions { height: 0; }
    SpreadPage #chart { height: 1fr; max-height: 20; }
    SpreadPage #advice { height: 4; }
    """
    KEYS = "v other field · enter uses · M meaning · e export · ? help · esc"
    BINDINGS: ClassVar[list[BindingType]] = [
        Key.VIEW.to("choose_field", "field", "Count by another field"),
        Key.SHIFT.to(
            "shift", "meaning", "Compare its meaning: early and late, or here and elsewhere"
        ),
        Binding("left", "step(-1)"),
        Binding("right", "step(1)"),
        Binding(Key.SPREAD.value, "close"),
    ]

    def __init__(self, workspace: Workspace, expression: str, where: Conditions) -> None:
        super().__init__(f"When and who: {expression}", workspace)
        self._query = _SpreadQuery(expression, None, where)
        self._spread = Fetcher(self, workspace, self._show, self._show_problem)
        self._time_line: list[Rate] = []
        self._list = TableView()
        self._summary = Canvas(self._draw_summary, id="summary")
        self._cautions = Canvas(self._draw_cautions, id="cautions")
        self._chart = Canvas(self._draw_chart, id="chart")

    def body(self) -> ComposeResult:
        yield from (self._summary, self._cautions, self._chart, self._list)
        if advice := self.workspace.corpus.subcorpora.advice:
            yield Canvas(lambda width, _: wrapped(plain(advice, "warning"), width), id="advice")

    def on_mount(self) -> None:
        self._spread.ask(self._query)

    def exports(self) -> list[Export]:
        if (found := self._spread.answer) is None:
            return []
        stem = f"{found.expression} by {found.by}"
        return [
            Export.table(f"The uses by {found.by}", stem, lambda: Table.of(found, Rate)),
            Export.figure(f"the uses by {found.by}", stem, lambda: Plot.spread(found)),
        ]

    def on_line_list_highlighted(self) -> None:
        self._chart.redraw()

    def on_line_list_chosen(self) -> None:
        if found := self._spread.answer:
            where = found.conditions(self._list.cursor)
            ConcordancePage(self.workspace, found.expression, where).ask(self.app)

    def action_step(self, by: int) -> None:
        self._list.action_move(by)

    def action_choose_field(self) -> None:
        def count_by(name: str) -> None:
            self._query = replace(self._query, by=name)
            self._spread.ask(self._query)

        options = [Option(name, name) for name in self.workspace.corpus.subcorpora.fields.names]
        current = self._spread.answer.by if self._spread.answer else None
        Choice("Count by", options, current).ask(self.app, count_by)

    def action_shift(self) -> None:
        if found := self._spread.answer:
            where = () if found.is_time else found.conditions(self._list.cursor)
            ShiftPage(self.workspace, found.expression, where).ask(self.app)

    def _show(self, found: Spread) -> None:
        is_drawn = found.is_time and 1 < len(found.steps) <= _MOST_COLUMNS
        self._time_line = [found[at] for at in range(len(found.steps))] if is_drawn else []
        self._chart.display = is_drawn
        self._list.show_rows(found, partial(_columns, found), cursor=found.peak)
        self._cautions.styles.height = len(found.cautions)
        self._summary.redraw()
        self._cautions.redraw()
        self._chart.redraw()

    def _show_problem(self, problem: str) -> None:
        self._list.clear(f"This cannot be counted\n{problem}")

    def _draw_summary(self, width: int, height: int) -> list[Text]:
        if (found := self._spread.answer) is None:
            return []
        return [spread(plain(found.summary), plain(", ".join(self._query.where), "good"), width)]

    def _draw_cautions(self, width: int, height: int) -> list[Text]:
        found = self._spread.answer
        return [cell(each, width, "warning") for each in found.cautions] if found else []

    def _draw_chart(self, width: int, height: int) -> list[Text]:
        if (found := self._spread.answer) is None:
            return []
        cursor = self._list.cursor
        return rates.time_line(self._time_line, found.steps, cursor, found.ceiling, width, height)


def _columns(found: Spread, width: int) -> list[Column[Rate]]:
    def interval(row: Rate) -> str:
        return f"{rates.rate_text(row.low)}–{rates.rate_text(row.high)}"

    def bar(row: Rate) -> Cell:
        return partial(rates.interval_bar, row, found.ceiling)

    def supplier(row: Rate) -> str:
        uses = row.mostly_from_uses
        return f"{uses / row.frequency:4.0%} {row.mostly_from}" if uses else ""

    value_width = 10 if found.is_time else width // 5
    words_width = 12 if width > _ROOM_FOR_WORDS else 0
    room = width - value_width - words_width - _FIGURES_WIDTH
    supplier_width = max(3 * room // 5, 0) if found.has_suppliers else 0
    return [
        Column(found.by, value_width, lambda row: rates.value_text(row.value, found.by)),
        Column("uses", 7, lambda row: f"{row.frequency:,}", "right"),
        Column("words", words_width, lambda row: f"{row.words:,}", "right"),
        Column("per million", 13, lambda row: rates.rate_text(row.per_million), "right"),
        Column("95% interval", 14, interval, "right"),
        Column("", Rest(), bar, indent=1),
        Column("mostly from", supplier_width, supplier, indent=1),
    ]
