"""The Explore tab: the ranked list, and the selected expression beside it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult, SystemCommand
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Input

from mwe_explorer.engine.results import ScoredGold
from mwe_explorer.engine.workspace.listing import Columns, Filter
from mwe_explorer.tui.dialogs.choice import Choice, Option
from mwe_explorer.tui.dialogs.dealing import DEAL_KEY
from mwe_explorer.tui.explore import columns, margins, own_list
from mwe_explorer.tui.explore.detail import DetailPane
from mwe_explorer.tui.explore.exports import copied_row, exports_of, vectors_export
from mwe_explorer.tui.explore.filters import Filters
from mwe_explorer.tui.explore.help import HELP
from mwe_explorer.tui.explore.query import Query, Rows, fetch
from mwe_explorer.tui.explore.table import ExpressionTable
from mwe_explorer.tui.exports import Export
from mwe_explorer.tui.keys import THRESHOLD_KEYS, Key
from mwe_explorer.tui.labelling import LABEL_KEYS
from mwe_explorer.tui.scored_tab import ScoredTab
from mwe_explorer.tui.session import GOLD_WAITS_SECONDS, Change, Session
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.field import Field
from mwe_explorer.tui.widgets.line_list import LineList
from mwe_explorer.tui.widgets.text import plain
from mwe_explorer.tui.widgets.threshold_bar import ThresholdBar


class _Search(Field):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "select it, or score it", show=True)
    ]


class ExploreTab(ScoredTab):
    HELP = HELP
    DEFAULT_CSS = """
    ExploreTab #introduction { height: 2; padding: 0 1; background: $surface; }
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
        DEAL_KEY,
        Key.COLUMNS.to("columns", "columns", "Show all columns, or the detail again"),
        Key.SEARCH.to("search", "type", "Search the list, or type any expression", show=False),
        Key.VIEW.to("view", "view", "Show neighbours, the map or variants", show=False),
        Key.OPEN.to("open_list", "open", "Load a list of expressions to score", show=False),
        Key.LIST.to("switch_list", "list", "Switch between candidates and your list", show=False),
        Key.REVERSE.to("reverse", "reverse", "Sort the other way", show=False),
        Key.BACK.to("back", "back", "Clear the search, or go back", show=False),
        *(replace(key, show=False) for key in THRESHOLD_KEYS if key.key != Key.METHOD),
        Binding("down", "leave_search", show=False),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._sort, self._reverse = "score", False
        self._own: Columns | None = None
        self._own_filter = Filter()
        self._judged: ScoredGold | None = None
        self._predicted: list[Columns] = []
        self._list = ExpressionTable(session)
        self._search = _Search(placeholder="/ search, or type any expression")
        self._detail = DetailPane(session)
        self._status = Canvas(self._draw_status, id="status")
        self._bar = ThresholdBar(session, lambda: margins.quality(self._judged, session))
        self._introduction = Canvas(
            lambda width, _: margins.introduction(session.method, width), id="introduction"
        )

    def compose(self) -> ComposeResult:
        yield self._introduction
        with Horizontal(id="panes"):
            yield Vertical(self._search, self._list, self._status, id="left")
            yield self._detail
        yield self._bar

    def take_focus(self) -> None:
        self.screen.set_focus(self._list)

    def changed(self, what: Change) -> None:
        selected, session = self._list.selected, self.session
        is_elsewhere = session.expression != (selected and selected.expression)
        if Change.METHOD in what or (is_elsewhere and what & (Change.SELECTION | Change.GOLD)):
            self._relist(keep=True)
        elif what & (Change.GOLD | Change.FILTER) or (
            Change.THRESHOLD in what and self._where.flagged is not None
        ):
            self._relist(keep=self._is_pinned and Change.FILTER not in what)
        if what & (Change.SELECTION | Change.METHOD | Change.GOLD):
            self._detail.load()
        if what & (Change.METHOD | Change.GOLD):
            judged = partial(self.workspace.gold.judged, session.method)
            self.jobs.ask("gold", judged, self._show_quality, after=GOLD_WAITS_SECONDS)
            self._introduction.redraw()
        if Change.THRESHOLD in what:
            self._list.show_threshold(session.threshold.value)
            self._detail.show_threshold()
            self._status.redraw()
            self._bar.redraw()

    def expression_to_label(self) -> str | None:
        """None while the selection is on its way, lest the label land on the row before it."""
        row, is_moving = self._list.selected, self.jobs.is_busy("typed")
        is_there = row is not None and row.expression == self.session.expression
        return self.session.expression if is_there and not is_moving else None

    def exports(self) -> list[Export]:
        shown = exports_of(self._list.rows, self._detail.glance, self.workspace)
        return [*shown, self.labels_export(), vectors_export(self.workspace)]

    def copy_text(self) -> str | None:
        uses, seen = self._detail.uses, self._detail.glance
        if uses.has_focus and seen and len(seen.concordance):
            line = seen.concordance.line(uses.cursor)
            return f"{line.left}{line.match}{line.right}\t{line.source}"
        return copied_row(row) if (row := self._list.selected) else None

    def commands(self) -> Iterable[SystemCommand]:
        yield SystemCommand("Empty your list of expressions", "labels stay", self._forget_list)

    @property
    def _where(self) -> Filter:
        return self.session.where if self._own is None else self._own_filter

    @property
    def _is_pinned(self) -> bool:
        return self._list.rows is not None and self._list.cursor < self._list.rows.first_listed

    def _relist(self, *, keep: bool, top: bool = False) -> None:
        """With `keep`, a selection that the list lacks is pinned; without, it moves on."""
        session, where, text = self.session, self._where, self._search.value.strip()
        if text and where == session.first_filter:
            where = Filter()  # a search should find what only the opening filter hides
        query = Query(replace(where, text=text), self._sort, self._reverse, self._own)
        listed = query.own or self.workspace.candidates
        if query.needs_predictions and listed not in self._predicted:

            def predicted(_: object) -> None:
                self._predicted.append(listed)
                self._relist(keep=keep, top=top)

            self.jobs.ask("predictions", lambda: listed.predicted, predicted)
            self._status.redraw()
            return
        wanted = (
            query,
            session.method,
            session.threshold.value,
            session.expression if keep else None,
        )
        self.jobs.ask(
            "list",
            lambda: fetch(self.workspace, *wanted),
            lambda rows: self._show_rows(rows, top),
            self.show_error,
        )

    def _show_rows(self, rows: Rows, top: bool) -> None:
        expression = self.session.expression
        cursor = 0 if top else rows.index_of(expression) if expression else None
        rows = rows.at_threshold(self.session.threshold.value)
        self._list.show_rows(rows, cursor, margins.why_empty(rows))
        self._status.redraw()
        self.show_content()

    def _show_quality(self, judged: ScoredGold) -> None:
        self._judged = judged
        self._bar.redraw()

    def _draw_status(self, width: int, height: int) -> list[Text]:
        if self.jobs.is_busy("predictions"):
            return [plain("Predicting for the whole list…", "warning")]
        if self.jobs.is_busy("own list"):
            return [plain("Scoring your list…", "warning")]
        rows = self._list.rows
        return [plain("Listing…", "muted") if rows is None else margins.status(rows, width)]

    def on_line_list_chosen(self, event: LineList.Chosen) -> None:
        self.remove_class("table")
        self._detail.uses.focus()

    def on_expression_table_sort_asked(self, event: ExpressionTable.SortAsked) -> None:
        self._sort_by(event.sort, event.sort == self._sort and not self._reverse)

    def on_input_changed(self, event: Input.Changed) -> None:
        is_typing = bool(event.value.strip())
        self._relist(keep=not is_typing, top=is_typing)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        text, session = " ".join(event.value.split()), self.session
        self._list.focus()

        def done(uses: int) -> None:
            is_whole_expression = uses and (" " in text or "_" in text or "-" in text)
            if is_whole_expression or not self._list.count:
                self.remove_class("table")
                session.select(text)
                self._relist(keep=True)

        if text:
            self.jobs.ask("typed", lambda: len(self.workspace.concordance(text)), done)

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
        elif self._list.has_focus and self._own:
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
            if self._own is None:
                self.session.set_filter(where)
            else:
                self._own_filter = where
                self._relist(keep=False)

        Filters(self._where, apply).ask(self.app)

    def action_sort(self) -> None:
        options = [Option(each.sort, each.title, each.meaning) for each in columns.ALL]
        choice = Choice("Sort by", options, self._sort, "S sorts the other way.")
        choice.ask(self.app, lambda sort: self._sort_by(sort, False))
        self._prepare(lambda listed: listed.alphabetical)

    def _prepare(self, column: Callable[[Columns], object]) -> None:
        """Make a slow column while the user is still reaching for the next key."""
        listed = self._own or self.workspace.candidates
        self.jobs.ask("prepare", lambda: column(listed), lambda _: None)

    def action_reverse(self) -> None:
        self._sort_by(self._sort, not self._reverse)

    def _sort_by(self, sort: str, reverse: bool) -> None:
        self._sort, self._reverse = sort, reverse
        self._relist(keep=False, top=True)

    def action_open_list(self) -> None:
        self.ask_for_file("Load a list of expressions", own_list.HINT, self._load_list)

    def action_switch_list(self) -> None:
        if self._own is None:
            self._load_list()
        else:
            self._own = None
            self._relist(keep=True)

    def _load_list(self, add: Path | None = None) -> None:
        def done(loaded: own_list.OwnList) -> None:
            self._own, self._own_filter = loaded.columns, Filter()
            if loaded.columns is None:
                self.say("You have no list yet. o loads one.")
            elif add:
                self.tell(add.name, [*loaded.notes, "L switches to the candidates and back."])
                self.session.announce(Change.LISTS)
            with self.prevent(Input.Changed):
                self._search.clear()
            self._relist(keep=loaded.columns is None, top=loaded.columns is not None)

        def failed(problem: str) -> None:
            self._status.redraw()
            self.notify(problem, severity="error", timeout=12, markup=False)

        self.jobs.ask("own list", lambda: own_list.own_list(self.workspace, add), done, failed)
        self._status.redraw()

    def _forget_list(self) -> None:
        def done(_: None) -> None:
            self._own = None
            self._relist(keep=True)
            self.session.announce(Change.LISTS)
            self.say("Your list is empty.")

        self.jobs.save(self.workspace.forget_list, done)
