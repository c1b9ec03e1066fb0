"""The Explore tab: the ranked list, and the selected expression beside it."""

from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Input

from mwe_explorer.engine.compositionality.evaluation import ScoredGold
from mwe_explorer.engine.labels.dealing import Pool
from mwe_explorer.engine.ranking.filters import Filter
from mwe_explorer.engine.ranking.measured_list import MeasuredList
from mwe_explorer.tui.dialogs.choice import Choice
from mwe_explorer.tui.dialogs.dealing import DEAL_KEY
from mwe_explorer.tui.explore import columns, margins
from mwe_explorer.tui.explore.detail import DetailPane
from mwe_explorer.tui.explore.exports import copied_row, exports_of, vectors_export
from mwe_explorer.tui.explore.filters import Filters
from mwe_explorer.tui.explore.help import HELP
from mwe_explorer.tui.explore.lists import ListActions
from mwe_explorer.tui.explore.query import (
    ListQuery,
    ListRows,
    ListView,
    PredictionsQuery,
    ScoredGoldQuery,
)
from mwe_explorer.tui.explore.table import ExpressionTable
from mwe_explorer.tui.exports import Export
from mwe_explorer.tui.gold_tab import GoldTab
from mwe_explorer.tui.keys import THRESHOLD_KEYS, Key
from mwe_explorer.tui.labelling import LABEL_KEYS
from mwe_explorer.tui.pages.actions import PageActions
from mwe_explorer.tui.queries import Fetcher
from mwe_explorer.tui.session import Session
from mwe_explorer.tui.state import State
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.concordance import copied_use
from mwe_explorer.tui.widgets.line_list import LineList
from mwe_explorer.tui.widgets.text import plain
from mwe_explorer.tui.widgets.text_box import TextBox
from mwe_explorer.tui.widgets.threshold_bar import ThresholdBar

_FRAME_SECONDS = 0.02


class _Search(TextBox):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "select it, or score it", show=True)
    ]


class ExploreTab(GoldTab, PageActions, ListActions):
    HELP = HELP
    DEFAULT_CSS = """
    ExploreTab #panes { height: 1fr; }
    ExploreTab #left { width: 43%; }
    ExploreTab #status { height: 1; padding-left: 1; }
    ExploreTab ThresholdBar { background: $surface; }
    ExploreTab.table #left { width: 100%; }
    ExploreTab.table DetailPane { display: none; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *LABEL_KEYS,
        Key.FILTER.to("filter", "filter", "Filter the list"),
        Key.SORT.to("sort", "sort", "Sort the list"),
        Key.METHOD.to("choose_method", "method", "Choose the scoring method"),
        Key.SPREAD.to("spread", "when", "Show when the expression is used, and by whom"),
        Key.SUBCORPUS.to("choose_subcorpus", "where", "Choose a subcorpus by year or author"),
        DEAL_KEY,
        Key.ENTRY.to("entry", "entry", "Write its dictionary entry: meaning, note, examples"),
        Key.COLUMNS.to("columns", "columns", "Show all columns, or the detail again"),
        Key.SEARCH.to("search", "type", "Search the list, or type any expression", show=False),
        Key.VIEW.to(
            "view", "view", "Show its meaning, the reasons, the map or variants", show=False
        ),
        Key.OPEN.to("open_list", "open", "Load a list of expressions to score", show=False),
        Key.LIST.to("switch_list", "list", "Switch between candidates and your list", show=False),
        Key.CONCORDANCE.to("concordance", "", "Open the concordance, with collocates", show=False),
        Key.SHIFT.to("shift", "", "Compare its meaning in two periods or subcorpora", show=False),
        Key.SHIFTS.to("shifts", "", "List the expressions whose meaning changed", show=False),
        Key.COMPARE.to("compare", "", "List the subcorpus's typical (key) expressions", show=False),
        Key.DICTIONARIES.to(
            "dictionaries", "dictionaries", "Dictionaries: list entries, add Wiktionary", show=False
        ),
        Key.REVERSE.to("reverse", "reverse", "Sort the other way", show=False),
        Key.BACK.to("back", "back", "Clear the search, or go back", show=False),
        *(replace(key, show=False) for key in THRESHOLD_KEYS if key.key != Key.METHOD),
        Binding("down", "leave_search", show=False),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._view = ListView()
        self._selection: str | None = None
        self._rows = Fetcher(self, self.workspace, self._show_rows, self.show_error)
        self._predictions = Fetcher(self, self.workspace, self._keep_predictions)
        self._gold = Fetcher(self, self.workspace, self._show_quality)
        self._is_list_drawn = False
        """All else competes for the interpreter, and so waits for the list's first frame."""
        self._judged: ScoredGold | None = None
        self._predicted: list[MeasuredList] = []
        self._list = ExpressionTable(session)
        self._search = _Search(placeholder="/ search, or type any expression")
        self._detail = DetailPane(session)
        self._status = Canvas(self._draw_status, id="status")
        self._bar = ThresholdBar(session, lambda: margins.quality(self._judged, session))
        self._advice = margins.advice(session)

    def compose(self) -> ComposeResult:
        yield self._advice
        with Horizontal(id="panes"):
            yield Vertical(self._search, self._list, self._status, id="left")
            yield self._detail
        yield self._bar

    def take_focus(self) -> None:
        self.screen.set_focus(self._list)

    def show_state(self, state: State) -> None:
        if state.expression not in (self._selection, self.expression_to_label()):
            self._view = replace(self._view, pin=state.expression)  # it was selected elsewhere
        self._selection = state.expression
        query = self._query
        listed = self._view.own or self.workspace.lists.candidates
        if query.needs_predictions and listed not in self._predicted:
            self._predictions.ask(PredictionsQuery(listed))
        else:
            self._rows.ask(query)
        self._list.show_threshold(state.threshold.value)
        if self._is_list_drawn:
            self._gold.ask(ScoredGoldQuery(state.method, state.edits))
            self._show_detail(state)
        self._advice.update()
        self._status.redraw()
        self._bar.redraw()

    def _show_detail(self, state: State) -> None:
        if self._list.count:
            self._detail.show_state(state, upcoming=self._list.upcoming)
        else:
            typed = self._view.text if len(self._view.text.split()) > 1 else None
            self._detail.show_state(replace(state, expression=typed), lingers=False)

    def expression_to_label(self) -> str | None:
        rows = self._list.rows
        return rows.expression_at(self._list.cursor) if rows else None

    def is_between_rows(self) -> bool:
        rows = self._list.rows
        wanted = self._query
        if rows is None or self.jobs.is_busy("typed") or self.jobs.is_busy("own list"):
            return True
        is_elsewhere = bool(rows) and self.expression_to_label() != self.session.expression
        is_stale = self.labels_move_rows() and rows.query.edits != wanted.edits
        is_rearranged = (rows.query.order, rows.query.where) != (wanted.order, wanted.where)
        return is_elsewhere or is_stale or is_rearranged

    def pool_in_view(self) -> Pool:
        return "own list" if self._view.own else "candidates"

    def labels_move_rows(self) -> bool:
        return self._query.where.gold != "any"

    def exports(self) -> list[Export]:
        of_the_list = exports_of(self._list.rows, self._list.selected, self.workspace)
        return [*of_the_list, self.labels_export(), vectors_export(self.workspace)]

    def copy_text(self) -> str | None:
        uses = self._detail.uses
        shown = self._detail.shown
        if uses.has_focus and shown and len(shown.concordance):
            return copied_use(shown.concordance.line(uses.cursor))
        return copied_row(row) if (row := self._list.selected) else None

    @property
    def _query(self) -> ListQuery:
        return self._view.query(self.session.state, self.session.first_filter)

    def _show_rows(self, rows: ListRows) -> None:
        """A selection that the rows lack passes to the row that takes its place."""
        before = self._list.rows
        expression = self.session.expression
        cursor = rows.index_of(expression) if expression else None
        if rows.query.pin is None and before is not None and before.query.order != rows.query.order:
            cursor = 0
        if cursor is None and before and before.query.where.subcorpus != rows.query.where.subcorpus:
            cursor = 0  # its old place means nothing in another subcorpus's list
        rows = rows.at_threshold(self.session.threshold.value)
        self._list.show_list(rows, cursor, margins.why_empty(rows))
        self.show_content()
        is_pin_idle = rows.pinned is None and self._view.pin == rows.query.pin
        self._arrange(pin=None if is_pin_idle else self._view.pin)
        if before is None:
            self.jobs.ask("first frame", lambda: None, self._begin_the_rest, after=_FRAME_SECONDS)

    def _begin_the_rest(self, _: None) -> None:
        self._is_list_drawn = True
        self._arrange()

    def _keep_predictions(self, listed: MeasuredList) -> None:
        self._predicted.append(listed)
        self._arrange()

    def _show_quality(self, judged: ScoredGold) -> None:
        self._judged = judged
        self._bar.redraw()

    def _draw_status(self, width: int, height: int) -> list[Text]:
        if self._predictions.is_busy:
            return [plain("Predicting for the whole list…", "warning")]
        if self.jobs.is_busy("own list"):
            return [plain("Scoring the list…", "warning")]
        rows = self._list.rows
        if rows is None:
            return [plain("Listing…", "muted")]
        return [margins.status(rows, width)]

    def on_line_list_highlighted(self) -> None:
        self.session.follow("browse")

    def on_line_list_chosen(self, event: LineList.Chosen) -> None:
        self.remove_class("table")
        self._detail.uses.focus()

    def on_table_view_sort_asked(self, event: ExpressionTable.SortAsked) -> None:
        self._sort_by(event.sort, event.sort == self._view.sort and not self._view.reverse)

    def on_input_changed(self, event: Input.Changed) -> None:
        text = event.value.strip()
        self.session.follow("search")
        self._arrange(text=text, pin=None if text else self.session.expression)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        text = " ".join(event.value.split())
        session = self.session
        self._list.focus()

        def done(uses: int) -> None:
            is_whole_expression = uses and (" " in text or "_" in text or "-" in text)
            if is_whole_expression or not self._list.count:
                self.remove_class("table")
                session.select(text)
                self._arrange(pin=text)

        if text:
            self.jobs.ask("typed", lambda: len(self.workspace.corpus.concordance(text)), done)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "leave_search" or self._search.has_focus

    def action_search(self) -> None:
        self._search.focus()
        self._prepare(lambda listed: listed.searchable)

    def action_leave_search(self) -> None:
        self._list.focus()

    def action_back(self) -> None:
        if self._search.value and not self._detail.uses.has_focus:
            self._search.clear()
        elif self._list.has_focus and self.has_class("table"):
            self.remove_class("table")
        elif self._list.has_focus and self._view.own:
            self.action_switch_list()
        self._list.focus()

    def action_view(self) -> None:
        self.remove_class("table")
        self._detail.next_view()

    def action_columns(self) -> None:
        self.toggle_class("table")
        self._list.focus()

    def action_filter(self) -> None:
        def apply(where: Filter) -> None:
            if self._view.own is None:
                self.session.update(where=where)
                self._arrange(pin=None)
            else:
                self._arrange(own_filter=where, pin=None)

        Filters(self._view.filter(self.session.state), apply, self._view.widest).ask(self.app)

    def action_shifts(self) -> None:
        from mwe_explorer.tui.pages.shifts import ShiftsPage

        page = ShiftsPage(self.workspace, self.session.state.subcorpus)
        page.ask(self.app, self.session.select)

    def action_compare(self) -> None:
        from mwe_explorer.tui.pages.keyness import KeynessPage

        query = self._query
        page = KeynessPage(self.workspace, query.where, query.own, query.method)
        page.ask(self.app, self.session.select)

    def action_sort(self) -> None:
        if self._detail.uses.has_focus:
            self.sort_uses()
            return
        has_dates = self.workspace.corpus.subcorpora.fields.time is not None
        options = columns.sort_options(has_dates)
        choice = Choice("Sort by", options, self._view.sort, "S sorts the other way.")
        choice.ask(self.app, lambda sort: self._sort_by(sort, False))
        self._prepare(lambda listed: listed.alphabetical)

    def _prepare(self, column: Callable[[MeasuredList], object]) -> None:
        """Make a slow column while the user is still reaching for the next key."""
        listed = self._view.own or self.workspace.lists.candidates
        self.jobs.ask("prepare", lambda: column(listed), lambda _: None)

    def action_reverse(self) -> None:
        self._sort_by(self._view.sort, not self._view.reverse)

    def _sort_by(self, sort: str, reverse: bool) -> None:
        self._arrange(sort=sort, reverse=reverse, pin=None)
