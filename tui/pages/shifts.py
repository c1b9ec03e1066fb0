"""The expressions whose meaning changed between two periods or groups."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from mwe_explorer.engine.distribution.shift import Shifted, ShiftList
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.export import Table
from mwe_explorer.engine.formats.p_values import PValue
from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.dialogs.subcorpus import Conditions
from mwe_explorer.tui.exports import Export
from mwe_explorer.tui.keys import Key
from mwe_explorer.tui.pages.shift import ShiftPage
from mwe_explorer.tui.pages.sides import TwoSidedPage
from mwe_explorer.tui.queries import Fetcher
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.line_list import LineList
from mwe_explorer.tui.widgets.table import Column, Rest, TableView
from mwe_explorer.tui.widgets.text import bar, figure, plain, wrapped

_COLUMNS: list[Column[Shifted]] = [
    Column("expression", Rest(most=30), lambda row: row.expression),
    Column("change", 7, lambda row: figure(row.change), "right"),
    Column("q", 7, lambda row: PValue(row.q_value).text(), "right"),
    Column("first side", Rest(), lambda row: ", ".join(row.first_substitutes), indent=2),
    Column("second side", Rest(), lambda row: ", ".join(row.second_substitutes), indent=2),
]
_REDRAW_SECONDS = 0.2


@dataclass(frozen=True)
class _ShiftsQuery:
    where: Conditions
    against: Conditions
    report: Callable[["_ShiftsQuery", float], None] = field(compare=False)

    def fetch(self, workspace: Workspace) -> ShiftList:
        return workspace.corpus.shifts(
            self.where, self.against, lambda done: self.report(self, done)
        )


class ShiftsPage(TwoSidedPage[str]):
    """The page answers with an expression to select."""

    HELP = """
        The set phrases whose company changed by more than that of like phrases and of their own
        parts, the clearest first. The [b]change[/] runs from 0 to 1, where the sides are as unlike
        as two unrelated phrases. Of the rows down to one with a [b]q[/] of 0.05, one in twenty is
        expected to be there by chance. The words are each side's [b]substitutes[/].

        With no side chosen, the earlier half of each expression's uses meets the later. An empty
        list is an answer too. M shows a row's two sides, and Enter selects it in Explore.
    """
    DEFAULT_CSS = "ShiftsPage #summary { height: 4; }"
    KEYS = "W first side · A against · M both sides · enter select · ? help · esc"
    BINDINGS: ClassVar[list[BindingType]] = [
        Key.SHIFT.to("shift", "meaning", "Show this expression's two sides")
    ]

    def __init__(self, workspace: Workspace, where: Conditions) -> None:
        super().__init__("Changes of meaning", workspace, where)
        self._done = 0.0
        self._shifts = Fetcher(self, workspace, self._show, self._show_problem)
        self._list = TableView()
        self._summary = Canvas(self._draw_summary, id="summary")

    def body(self) -> ComposeResult:
        yield from (self._summary, self._list)

    def on_mount(self) -> None:
        self.set_interval(_REDRAW_SECONDS, self._show_progress)

    def show_sides(self) -> None:
        where, against = self.sides
        if self._shifts.ask(_ShiftsQuery(where, against, self._report)):
            self._done = 0.0
            self._list.clear("Comparing…")
            self._summary.redraw()

    def exports(self) -> list[Export]:
        if (found := self._shifts.answer) is None:
            return []
        return [Export.table("The changes", "changes", lambda: Table.of(found.rows, Shifted))]

    def action_shift(self) -> None:
        if (found := self._shifts.answer) and found.rows:
            expression = found.rows[self._list.cursor].expression
            ShiftPage(self.workspace, expression, *self.sides).ask(self.app)

    def on_line_list_chosen(self, event: LineList.Chosen) -> None:
        if found := self._shifts.answer:
            self.answer(found.rows[event.index].expression)

    def _report(self, query: _ShiftsQuery, done: float) -> None:
        """The search calls this on its own thread, and stops if nobody waits for it any more."""
        if query is not self._shifts.query or not self.is_attached:
            raise ExplorerError("The search was cancelled.")
        self._done = done

    def _show_progress(self) -> None:
        if self._shifts.is_busy:
            self._summary.redraw()

    def _show(self, found: ShiftList) -> None:
        empty = "No clear change\n{W} and {A} choose other sides, such as two distant periods."
        self._list.show_rows(found.rows, _COLUMNS, cursor=0, empty=empty)
        self._summary.redraw()

    def _show_problem(self, problem: str) -> None:
        self._list.clear(f"Nothing to compare\n{problem}\n{{W}} and {{A}} choose the sides.")
        self._summary.redraw()

    def _draw_summary(self, width: int, height: int) -> list[Text]:
        if self._shifts.is_busy:
            return [Text(), bar(self._done, width)]
        if (found := self._shifts.answer) is None:
            return []
        return [plain(found.sides, "good"), *wrapped(plain(found.summary), width)]
