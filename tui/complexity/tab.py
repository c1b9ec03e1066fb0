"""The Complexity tab: this corpus's types, the paper's, the ablation, and one expression."""

from collections.abc import Sequence
from dataclasses import astuple
from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container

from mwe_explorer.engine.complexity.mwe_types import type_named
from mwe_explorer.engine.complexity.phrases import READERS, Phrase, Readers, readers_name
from mwe_explorer.engine.complexity.result_tables import CorpusType, TypeFigures
from mwe_explorer.engine.complexity.type_members import (
    LabelledTypes,
    TypeMember,
)
from mwe_explorer.engine.figures.plot import Plot
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.ranking.candidate_types import CandidateTypes
from mwe_explorer.tui.complexity.chart import Chart, axis_top, legend, type_card
from mwe_explorer.tui.complexity.corpus_chart import (
    CorpusTypesQuery,
    corpus_card,
    corpus_columns,
    corpus_legend,
    corpus_opening,
)
from mwe_explorer.tui.complexity.explainer import Explainer
from mwe_explorer.tui.complexity.exports import exports_by_page
from mwe_explorer.tui.complexity.help import HELP
from mwe_explorer.tui.complexity.opening import opening
from mwe_explorer.tui.complexity.tables import AblationTable, member_columns
from mwe_explorer.tui.complexity.views import VIEWS, ViewBar
from mwe_explorer.tui.cycling import following
from mwe_explorer.tui.dialogs.prompt import Prompt
from mwe_explorer.tui.exports import Export
from mwe_explorer.tui.keys import Key
from mwe_explorer.tui.pages.actions import PageActions
from mwe_explorer.tui.queries import Fetcher
from mwe_explorer.tui.session import Session
from mwe_explorer.tui.state import State
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.line_list import LineList
from mwe_explorer.tui.widgets.table import (
    TableView,
)

_CHARTS = ("corpus", "paper")
_WIDE = 116
_ROOM_FOR_AN_EXPLANATION = 6


class ComplexityTab(PageActions):
    HELP = HELP
    DEFAULT_CSS = Path(__file__).with_name("tab.tcss").read_text(encoding="utf-8")
    BINDINGS: ClassVar[list[BindingType]] = [
        Key.BACK.to("back", "back", "Go back"),
        Key.READERS.to(
            "next_readers", "readers", "Switch between all, native and non-native readers"
        ),
        Key.VIEW.to("next_view", "view", "Switch between corpus, paper, ablation and expression"),
        Key.ABLATION.to("show_ablation", "", "Show which features the model needs", show=False),
        Key.SUBCORPUS.to("choose_subcorpus", "where", "Choose a subcorpus by year or author"),
        Key.SEARCH.to("type_expression", "expression", "Type an expression to predict"),
        Key.OPEN.to("open", "open", "Open a file of phrases with their complexity"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._candidates: Fetcher[CandidateTypes] = Fetcher(
            self, self.workspace, self._show_candidates, self._show_failure
        )
        self._file: LabelledTypes | None = None
        """While one is open, its rows take the place of the paper's."""
        self._caution = self.workspace.complexity.caution
        self._view = VIEWS[0]
        self._chart_view = VIEWS[0]
        """The last of the two charts that was shown, to which going back leads."""
        self._readers = READERS[0]
        self._type: str | None = None
        """The type under the chart's cursor."""
        self._is_listing = False
        self._rows: Sequence[CorpusType | TypeFigures] = ()
        """The rows of the chart that is shown."""
        self._members: list[TypeMember] = []
        self._selection: str | None = None
        self._explainer = Explainer(self.jobs, self.workspace, self._redraw)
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
        if self._candidates.ask(CorpusTypesQuery(state.subcorpus, state.edits)):
            self._show_candidates()
            self._explainer.ask_again(self._readers)  # an edit may have made it idiomatic
        is_new = state.expression != self._selection
        self._selection = state.expression
        phrase = self._explainer.phrase
        is_shown = phrase is not None and phrase.expression == state.expression
        if state.expression and is_new and not (is_shown or self._caution):
            self._explainer.ask(Phrase(state.expression), self._readers)

    def on_resize(self, event: events.Resize) -> None:
        self._panes.set_class(event.size.width >= _WIDE, "-wide")

    @property
    def _page(self) -> str:
        """The view, or "members" while a type's expressions stand in for the chart."""
        return "members" if self._view in _CHARTS and self._is_listing else self._view

    @property
    def _is_labelled(self) -> bool:
        """Whether the chart and its members are those of a labelled file."""
        return self._file is not None and self._chart_view == "paper"

    @property
    def _follows_corpus(self) -> bool:
        return self._page == "corpus" or (self._page == "members" and not self._is_labelled)

    @property
    def _source(self) -> CandidateTypes | LabelledTypes | None:
        """Where a type's members come from. It is None while the candidates are predicted."""
        return self._file if self._is_labelled else self._candidates.answer

    @property
    def _ablation(self) -> AblationTable:
        return AblationTable.of(self.workspace.complexity.shipped_figures(), self._readers)

    def _corpus_rows(self) -> list[CorpusType]:
        candidates = self._candidates.answer
        return candidates.figures(self._readers) if candidates else []

    def _readers_rows(self, readers: Readers) -> list[TypeFigures]:
        if self._file:
            return self._file.figures(readers)
        shipped = self.workspace.complexity.shipped_figures().types
        return [row for row in shipped if row.readers == readers]

    def _show_candidates(self, _: CandidateTypes | None = None) -> None:
        if self._follows_corpus:
            self._fill()

    def _show_failure(self, why: str) -> None:
        if self._follows_corpus:
            self._list.clear(f"✗ That failed\n{why}")

    def _arrange(self) -> None:
        for page in (*VIEWS, "members"):
            self._panes.set_class(page == self._page, f"-{page}")
        self._list.display = self._page != "expression"
        self._list.divider = None
        self._opening.display = self._page in _CHARTS
        self._opening.set_class(self._page == "corpus", "-corpus")
        self._fill()
        self.take_focus()
        self.refresh_bindings()

    def _fill(self) -> None:
        self.jobs.drop("members")
        self._rows = ()
        self._members = []
        if self._follows_corpus and self._source is None:
            self._list.clear("Predicting…")
        elif self._page == "corpus":
            self._show_corpus_chart()
        elif self._page == "paper":
            self._show_readers_chart()
        elif self._page == "members" and self._source:
            self._ask_for_members(self._source)
        elif self._page == "ablation":
            self._ablation.show_in(self._list)
        self._bar.show(self._view, self._subject(), readers_name(self._readers))
        self._redraw()

    def _subject(self) -> str:
        if self._page == "members" and self._type:
            name = type_named(self._type).short_name
            return f"{name}: {len(self._members):,}" if self._members else name
        if self._page == "paper" and self._file:
            return self._file.name
        if self._caution:
            return "English only"
        return "" if self._page in ("corpus", "expression") else "MWE-CWI"

    @property
    def _place_of_type(self) -> int:
        return next((at for at, row in enumerate(self._rows) if row.type == self._type), 0)

    def _show_corpus_chart(self) -> None:
        self._rows = rows = self._corpus_rows()
        why = self._caution or "This text uses none of the expressions that count."
        empty = f"No types to show\n{why}\n{{v}} shows the paper's chart."
        self._list.show_rows(rows, corpus_columns, cursor=self._place_of_type, empty=empty)

    def _show_readers_chart(self) -> None:
        top = axis_top([row for readers in READERS for row in self._readers_rows(readers)])
        self._rows = rows = self._readers_rows(self._readers)
        empty = f"This file has no scores from {readers_name(self._readers)}\n{{r}} switches."
        self._list.show_rows(
            rows, Chart(rows, top).columns, cursor=self._place_of_type, empty=empty
        )

    def _ask_for_members(self, source: CandidateTypes | LabelledTypes) -> None:
        def show(members: list[TypeMember]) -> None:
            self._members = members
            why = "" if self._is_labelled else self._caution or ""
            empty = f"No expression of this type\n{why}\n{{esc}} goes back."
            shown = self._explainer.phrase
            at = next((at for at, each in enumerate(members) if each.phrase == shown), 0)
            self._list.show_rows(members, member_columns(self._is_labelled), cursor=at, empty=empty)
            self._bar.show(self._view, self._subject(), readers_name(self._readers))
            if members:
                self._explainer.ask(members[at].phrase, self._readers)

        self._list.clear("Predicting…")
        work = partial(source.members, self._type or "", self._readers)
        self.jobs.ask("members", work, show, lambda why: self._list.clear(f"✗ That failed\n{why}"))

    def _redraw(self) -> None:
        self._opening.redraw()
        self._detail.redraw()

    def _draw_opening(self, width: int, height: int) -> list[Text]:
        if self._page == "corpus":
            candidates = self._candidates.answer
            return corpus_opening(candidates, self._readers, width) if candidates else []
        said = self._explainer.said
        return opening(self._readers_rows(self._readers), said, self._readers, width)

    def _draw_detail(self, width: int, height: int) -> list[Text]:
        if self._page == "ablation":
            return self._ablation.note(width)
        if self._page == "members" and not self._members:
            return []
        if self._page not in _CHARTS:
            return self._explainer.lines(self._readers, width, height)
        if not (row := self._figures_under_cursor):
            return []
        if isinstance(row, CorpusType):
            lines = [corpus_legend(width), *corpus_card(row, width, height - 1), Text()]
        else:
            is_flattered = self._file is not None and self._file.rows_trained_on > 0
            lines = [legend(width), *type_card(row, is_flattered, width, height - 1), Text()]
        room = height - len(lines)
        if room >= _ROOM_FOR_AN_EXPLANATION and self._explainer.said:
            lines += self._explainer.lines(self._readers, width, room)
        return lines

    @property
    def _figures_under_cursor(self) -> CorpusType | TypeFigures | None:
        rows = self._rows
        return rows[self._list.cursor] if self._list.cursor < len(rows) else None

    def on_line_list_highlighted(self, event: LineList.Highlighted) -> None:
        if row := self._figures_under_cursor:
            self._type = row.type
            self._detail.redraw()
        elif self._page == "members" and event.index < len(self._members):
            self._select(self._members[event.index].phrase)

    def on_line_list_chosen(self, event: LineList.Chosen) -> None:
        if row := self._figures_under_cursor:
            self._type = row.type
            self._is_listing = True
            self._arrange()
        elif self._page == "members" and event.index < len(self._members):
            self._open_expression(self._members[event.index].phrase)

    def _select(self, phrase: Phrase) -> None:
        self._explainer.ask(phrase, self._readers)
        if not self._caution:
            self.session.select(phrase.expression)

    def _open_expression(self, phrase: Phrase) -> None:
        self._select(phrase)
        self._show_view("expression")

    def _show_view(self, view: str) -> None:
        self._view = view
        if view in _CHARTS and view != self._chart_view:
            self._chart_view = view
            self._is_listing = False
        self._arrange()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back" or self._page != "corpus"

    def action_back(self) -> None:
        if self._page == "paper":
            self._file = None
            self._show_view("corpus")
            return
        if self._page == "members":
            self._is_listing = False
        self._show_view(self._chart_view)

    def action_show_ablation(self) -> None:
        self._show_view("ablation")

    def action_next_view(self) -> None:
        self._show_view(following(self._view, VIEWS))

    def action_next_readers(self) -> None:
        self._readers = following(self._readers, READERS)
        self._explainer.ask_again(self._readers)
        self._arrange()

    def action_type_expression(self) -> None:
        hint = "Any English phrase. Give a name its capitals."
        prompt = Prompt("Predict an expression", hint, self.workspace.complexity.typed_phrase)
        prompt.ask(self.app, self._open_expression)

    def action_open(self) -> None:
        def loaded(source: LabelledTypes) -> None:
            self._file = source
            self._type = None
            self._is_listing = False
            self._show_view("paper")
            self.say(f"Read {counted(len(source.errors.rows), 'row')}.")
            if source.notes:
                self.tell(source.name, source.notes)

        def load(path: Path) -> None:
            self.say(f"Reading {path.name}…")
            self.jobs.ask("file", lambda: self.workspace.complexity.labelled_types(path), loaded)

        hint = "MWE-CWI, CWI 2018, CompLex, or a table of expression and score."
        self.ask_for_file("Open labelled phrases", hint, load)

    def exports(self) -> list[Export]:
        """Offer first the table that is on the screen."""
        readers = self._readers
        corpus, scored = self._corpus_rows(), self._readers_rows(readers)
        exports = exports_by_page(
            corpus, scored, self._ablation.rows, self._explainer.said, readers
        )
        if self._page == "members" and (kind := self._type) and (source := self._source):
            make = partial(source.table, kind, readers)
            exports["members"] = Export.table(f"The expressions of type {kind}", kind, make)
        plot = partial(Plot.types, scored)
        if self._chart_view == "corpus":
            plot = partial(Plot.corpus_types, corpus)
        exports["figure"] = Export.figure("complexity by type", "types", plot)
        return [exports[name] for name in sorted(exports, key=lambda name: name != self._page)]

    def copy_text(self) -> str | None:
        if self._page == "ablation":
            cells = astuple(self._ablation.entries[self._list.cursor])
        elif self._page in _CHARTS:
            cells = astuple(row) if (row := self._figures_under_cursor) else ()
        elif said := self._explainer.said:
            scores = ["idiomatic"] if said.idiomatic else [said.score(each) for each in READERS]
            cells = (said.expression, said.type, *scores)
        else:
            return None
        return "\t".join(map(str, cells))
