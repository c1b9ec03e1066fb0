"""The Complexity tab: the types, one expression, and the ablation."""

from dataclasses import astuple
from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container

from mwe_explorer.engine.complexity.explanation import Explanation
from mwe_explorer.engine.complexity.mwe_types import type_named
from mwe_explorer.engine.complexity.phrases import READERS, Phrase, readers_name
from mwe_explorer.engine.complexity.result_tables import Ablation, TypeFigures
from mwe_explorer.engine.complexity.type_members import (
    LabelledTypes,
    TypeMember,
)
from mwe_explorer.engine.figures.plot import Plot
from mwe_explorer.engine.formats.export import Table
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.ranking.candidate_types import CandidateTypes
from mwe_explorer.tui.complexity.chart import Chart, axis_top, legend, type_card
from mwe_explorer.tui.complexity.explanation import explanation_lines
from mwe_explorer.tui.complexity.help import HELP
from mwe_explorer.tui.complexity.opening import opening
from mwe_explorer.tui.complexity.tables import AblationTable, member_columns
from mwe_explorer.tui.complexity.views import VIEWS, ViewBar
from mwe_explorer.tui.cycling import following
from mwe_explorer.tui.dialogs.prompt import Prompt
from mwe_explorer.tui.exports import Export
from mwe_explorer.tui.keys import Key
from mwe_explorer.tui.session import Session
from mwe_explorer.tui.state import State
from mwe_explorer.tui.tab import Tab
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.line_list import LineList
from mwe_explorer.tui.widgets.notice import notice_lines
from mwe_explorer.tui.widgets.table import (
    TableView,
)

_WIDE = 116
_ROOM_FOR_AN_EXPLANATION = 6
_NO_EXPRESSION = ("No expression is selected", "Press {/} to type one, or pick one from a type.")


class ComplexityTab(Tab):
    HELP = HELP
    DEFAULT_CSS = Path(__file__).with_name("tab.tcss").read_text(encoding="utf-8")
    BINDINGS: ClassVar[list[BindingType]] = [
        Key.BACK.to("back", "back", "Go back"),
        Key.READERS.to(
            "next_readers", "readers", "Switch between all, native and non-native readers"
        ),
        Key.VIEW.to("next_view", "view", "Switch between types, expression and ablation"),
        Key.SEARCH.to("type_expression", "expression", "Type an expression to predict"),
        Key.OPEN.to("open", "open", "Open a file of phrases with their complexity"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._source: CandidateTypes | LabelledTypes = self.workspace.lists.candidate_types()
        self._caution = self.workspace.complexity.caution
        self._view = VIEWS[0]
        self._readers = READERS[0]
        self._type: str | None = None
        """The type under the chart's cursor."""
        self._is_listing = False
        self._chart = Chart((), 1)
        self._members: list[TypeMember] = []
        self._selection: str | None = None
        self._phrase: Phrase | None = None
        self._explained: tuple[Explanation, str | None] | None = None
        self._unexplained = _NO_EXPRESSION
        self._bar = ViewBar(self._show_view)
        self._list = TableView()
        self._detail = Canvas(self._draw_detail, id="detail")
        self._opening = Canvas(self._draw_opening, id="opening")
        self._panes = Container(self._list, self._detail, id="panes")

    def compose(self) -> ComposeResult:
        yield from (self._bar, self._opening, self._panes)

    def on_mount(self) -> None:
        self._arrange()

    def show_state(self, state: State) -> None:
        is_new = state.expression != self._selection
        self._selection = state.expression
        is_shown = self._phrase is not None and self._phrase.expression == state.expression
        if state.expression and is_new and not (is_shown or self._caution):
            self._explain(Phrase(state.expression))

    def on_resize(self, event: events.Resize) -> None:
        self._panes.set_class(event.size.width >= _WIDE, "-wide")

    @property
    def _page(self) -> str:
        """The view, or "members" while a type's expressions stand in for the chart."""
        return "members" if self._view == "types" and self._is_listing else self._view

    def _arrange(self) -> None:
        for page in (*VIEWS, "members"):
            self._panes.set_class(page == self._page, f"-{page}")
        self._list.display = self._page != "expression"
        self._list.divider = None
        self._opening.display = self._page == "types"
        self.jobs.drop("members")
        if self._page == "types":
            self._show_chart()
        elif self._page == "members":
            self._ask_for_members()
        elif self._page == "ablation":
            self._ablation.show_in(self._list)
        self._bar.show(self._view, self._subject(), readers_name(self._readers))
        self._opening.redraw()
        self._detail.redraw()
        self.take_focus()
        self.refresh_bindings()

    def _subject(self) -> str:
        if self._page == "members" and self._type:
            name = type_named(self._type).short_name
            count = counted(len(self._members), "row" if self._is_labelled else "candidate")
            return f"{name}: {count}" if self._members else name
        if self._page == "types" and isinstance(self._source, LabelledTypes):
            return self._source.name
        if self._caution:
            return "English only"
        return "" if self._page == "expression" else "MWE-CWI"

    @property
    def _is_labelled(self) -> bool:
        return isinstance(self._source, LabelledTypes)

    @property
    def _ablation(self) -> AblationTable:
        return AblationTable.of(self.workspace.complexity.shipped_figures(), self._readers)

    def _show_chart(self) -> None:
        top = axis_top([row for readers in READERS for row in self._source.figures(readers)])
        rows = self._source.figures(self._readers)
        self._chart = Chart(rows, top)
        at = next((at for at, row in enumerate(rows) if row.type == self._type), 0)
        empty = f"This file has no scores from {readers_name(self._readers)}\n{{r}} switches."
        self._list.show_rows(rows, self._chart.columns, cursor=at, empty=empty)

    def _ask_for_members(self) -> None:
        def show(members: list[TypeMember]) -> None:
            self._members = members
            why = "" if self._is_labelled else self._caution or ""
            empty = f"No expression of this type\n{why}\n{{esc}} goes back."
            at = next((at for at, each in enumerate(members) if each.phrase == self._phrase), 0)
            self._list.show_rows(members, member_columns(self._is_labelled), cursor=at, empty=empty)
            self._bar.show(self._view, self._subject(), readers_name(self._readers))
            if members:
                self._explain(members[at].phrase)

        self._members = []
        self._list.clear("Predicting…")
        work = partial(self._source.members, self._type or "", self._readers)
        self.jobs.ask("members", work, show, lambda why: self._list.clear(f"✗ That failed\n{why}"))

    def _explain(self, phrase: Phrase) -> None:
        def show(said: Explanation | None, problem: str = "") -> None:
            self._explained = (said, phrase.context) if said else None
            self._unexplained = ("✗ This could not be predicted", problem)
            self._opening.redraw()
            self._detail.redraw()

        self._phrase = phrase
        self._unexplained = ("Predicting…", "")
        readers = self._readers

        def work() -> Explanation:
            return self.workspace.complexity.explain(
                phrase.expression,
                context=phrase.context,
                genre=phrase.genre,
                type=phrase.type,
                readers=readers,
            )

        self.jobs.ask("explain", work, show, partial(show, None))

    def _draw_opening(self, width: int, height: int) -> list[Text]:
        said = self._explained[0] if self._explained else None
        return opening(self._chart.rows, said, self._readers, width)

    def _draw_detail(self, width: int, height: int) -> list[Text]:
        if self._page == "ablation":
            return self._ablation.note(width)
        if self._page == "members" and not self._members:
            return []
        if self._page != "types":
            lines = self._explanation(width, height)
            return lines or notice_lines(*self._unexplained, "muted", width, height)
        if not (row := self._figures_under_cursor):
            return []
        source = self._source
        is_flattered = isinstance(source, LabelledTypes) and source.rows_trained_on > 0
        lines = [legend(width), *type_card(row, is_flattered, width, height - 1), Text()]
        room = height - len(lines)
        if room >= _ROOM_FOR_AN_EXPLANATION:
            lines += self._explanation(width, room)
        return lines

    def _explanation(self, width: int, height: int) -> list[Text]:
        if self._explained is None:
            return []
        return explanation_lines(*self._explained, self._readers, width, height)

    @property
    def _figures_under_cursor(self) -> TypeFigures | None:
        rows = self._chart.rows
        return rows[self._list.cursor] if self._list.cursor < len(rows) else None

    def on_line_list_highlighted(self, event: LineList.Highlighted) -> None:
        if self._page == "types" and (row := self._figures_under_cursor):
            self._type = row.type
            self._detail.redraw()
        elif self._page == "members" and event.index < len(self._members):
            self._select(self._members[event.index].phrase)

    def on_line_list_chosen(self, event: LineList.Chosen) -> None:
        if self._page == "types" and (row := self._figures_under_cursor):
            self._type = row.type
            self._is_listing = True
            self._arrange()
        elif self._page == "members" and event.index < len(self._members):
            self._open_expression(self._members[event.index].phrase)

    def _select(self, phrase: Phrase) -> None:
        self._explain(phrase)
        if not self._caution:
            self.session.select(phrase.expression)

    def _open_expression(self, phrase: Phrase) -> None:
        self._select(phrase)
        self._show_view("expression")

    def _show_view(self, view: str) -> None:
        self._view = view
        self._arrange()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back" or self._page != "types" or self._is_labelled

    def action_back(self) -> None:
        if self._page == "types":
            self._use(self.workspace.lists.candidate_types())
            return
        if self._page == "members":
            self._is_listing = False
        self._show_view("types")

    def action_next_view(self) -> None:
        self._show_view(following(self._view, VIEWS))

    def action_next_readers(self) -> None:
        self._readers = following(self._readers, READERS)
        if self._phrase:
            self._explain(self._phrase)
        self._arrange()

    def action_type_expression(self) -> None:
        hint = "Any English phrase. Give a name its capitals."
        prompt = Prompt("Predict an expression", hint, self.workspace.complexity.typed_phrase)
        prompt.ask(self.app, self._open_expression)

    def action_open(self) -> None:
        def loaded(source: LabelledTypes) -> None:
            self._use(source)
            self.say(f"Read {counted(len(source.errors.rows), 'row')}.")
            if source.notes:
                self.tell(source.name, source.notes)

        def load(path: Path) -> None:
            self.say(f"Reading {path.name}…")
            self.jobs.ask("file", lambda: self.workspace.complexity.labelled_types(path), loaded)

        hint = "MWE-CWI, CWI 2018, CompLex, or a table of expression and score."
        self.ask_for_file("Open labelled phrases", hint, load)

    def _use(self, source: CandidateTypes | LabelledTypes) -> None:
        self._source = source
        self._is_listing = False
        self._type = None
        self._show_view("types")

    def exports(self) -> list[Export]:
        source = self._source
        kind = self._type
        readers = self._readers
        said = self._explained
        tables = {
            "types": partial(Table.of, source.figures(readers), TypeFigures),
            "ablation": partial(Table.of, self._ablation.rows, Ablation),
        }
        exports = {
            name: Export.table(f"The {name}, for {readers_name(readers)}", name, make)
            for name, make in tables.items()
        }
        if self._page == "members" and kind:
            make = partial(source.table, kind, readers)
            exports["members"] = Export.table(f"The expressions of type {kind}", kind, make)
        if said:
            title = f"The prediction for {said[0].expression}"
            stem = said[0].expression
            exports["expression"] = Export.record(title, stem, lambda: said[0])
        plot = partial(Plot.types, source.figures(readers))
        exports["figure"] = Export.figure("complexity by type", "types", plot)
        return [exports[name] for name in sorted(exports, key=lambda name: name != self._page)]

    def copy_text(self) -> str | None:
        if self._page == "ablation":
            cells = astuple(self._ablation.entries[self._list.cursor])
        elif self._page == "types":
            cells = astuple(row) if (row := self._figures_under_cursor) else ()
        elif said := self._explained and self._explained[0]:
            cells = (said.expression, said.type, said.complexity, said.native, said.non_native)
        else:
            return None
        return "\t".join(map(str, cells))
