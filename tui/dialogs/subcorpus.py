"""Choosing documents by their fields."""

from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input

from mwe_explorer.engine.corpus.fields.subcorpus import Subcorpus, field_of, replaced
from mwe_explorer.engine.distribution.subcorpora import FieldSizes
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.cycling import following
from mwe_explorer.tui.dialogs.dialog import Dialog
from mwe_explorer.tui.keys import Key
from mwe_explorer.tui.queries import Fetcher
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.line_list import LineList
from mwe_explorer.tui.widgets.rates import value_text, words_text
from mwe_explorer.tui.widgets.text import cell, fit, plain, wrapped
from mwe_explorer.tui.widgets.text_box import TextBox

Conditions = tuple[str, ...]


@dataclass(frozen=True)
class _ValuesQuery:
    field: str
    text: str

    def fetch(self, workspace: Workspace) -> FieldSizes:
        sizes = workspace.corpus.subcorpora.sizes(self.field)
        return sizes.containing(self.text) if self.text else sizes


@dataclass(frozen=True)
class _SubcorpusQuery:
    conditions: Conditions

    def fetch(self, workspace: Workspace) -> Subcorpus:
        return workspace.corpus.subcorpora[self.conditions]


class SubcorpusDialog(Dialog[Conditions]):
    """It lists one field's values at a time. What is chosen in the other fields stays."""

    DEFAULT_CSS = """
    SubcorpusDialog > Vertical { height: 22; }
    SubcorpusDialog #fields { height: 1; }
    SubcorpusDialog #outcome { height: 4; }
    """
    AUTO_FOCUS = "LineList"
    KEYS = "←→ field · enter choose · space several · / type · x all · esc"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)"),
        Binding("right", "step(1)"),
        Binding("space", "mark"),
        Binding("down,up", "leave_search"),
        Binding(Key.SEARCH.value, "search"),
        Binding(Key.UNLABEL.value, "whole_corpus"),
        Binding(Key.QUIT.value, "close"),
    ]

    def __init__(self, workspace: Workspace, conditions: Conditions, title: str) -> None:
        super().__init__(title)
        self._subcorpora = workspace.corpus.subcorpora
        self._conditions = conditions
        self._names = workspace.corpus.subcorpora.fields.names
        self._field = field_of(conditions[-1]) if conditions else self._names[0]
        self._has_marked = False
        self._is_final = False
        self._problem = ""
        self._sizes = Fetcher(self, workspace, self._show_values)
        self._subcorpus = Fetcher(self, workspace, self._show_subcorpus, self._show_problem)
        self._list = LineList()
        self._search = TextBox(placeholder="/ a value, or a range such as 1950..1999")
        self._tabs = Canvas(self._draw_fields, id="fields")
        self._outcome = Canvas(self._draw_outcome, id="outcome")

    def body(self) -> ComposeResult:
        yield from (self._tabs, self._search, self._list, self._outcome)

    def on_mount(self) -> None:
        self._ask_for_values()
        self._try(self._conditions)

    def on_input_changed(self) -> None:
        self._ask_for_values()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        text = event.value.strip()
        if "=" in text:
            self._try(replaced(self._conditions, field_of(text), text), is_final=True)
        elif text:
            only = (
                self._sizes.answer.only_match if self._sizes.answer and ".." not in text else None
            )
            self._choose(only or f"{self._field}={text}")
        self._list.focus()

    def on_line_list_chosen(self) -> None:
        if self._has_marked:
            self._try(self._conditions, is_final=True)
        else:
            self._choose(self._highlighted)

    def action_mark(self) -> None:
        self._has_marked = True
        condition = self._highlighted
        if condition is None:
            self._conditions = replaced(self._conditions, self._field, None)
        elif condition in self._conditions:
            self._conditions = tuple(each for each in self._conditions if each != condition)
        else:
            self._conditions += (condition,)
        self._try(self._conditions)
        self._list.action_move(1)

    def action_step(self, by: int) -> None:
        self._field = following(self._field, self._names, by)
        self._has_marked = False  # what was marked stays, and Enter adds a value of this field
        self._search.clear()
        self._ask_for_values()
        self._tabs.redraw()

    def action_search(self) -> None:
        self._search.focus()

    def action_leave_search(self) -> None:
        self._list.focus()

    def action_whole_corpus(self) -> None:
        self.answer(())

    @property
    def _highlighted(self) -> str | None:
        """The condition of the row under the cursor; None for the first, which has all values."""
        sizes = self._sizes.answer
        row = self._list.cursor
        return sizes.condition(row - 1) if sizes and row else None

    def _choose(self, condition: str | None) -> None:
        self._try(replaced(self._conditions, self._field, condition), is_final=True)

    def _try(self, conditions: Conditions, *, is_final: bool = False) -> None:
        self._is_final = is_final
        self._subcorpus.ask(None)  # so that the same conditions are answered again
        self._subcorpus.ask(_SubcorpusQuery(conditions))

    def _ask_for_values(self) -> None:
        self._sizes.ask(_ValuesQuery(self._field, self._search.value.strip()))

    def _show_values(self, sizes: FieldSizes) -> None:
        def row(index: int, width: int) -> Text:
            if not index:
                return plain(f"  any {sizes.field.name}", "muted")
            size = sizes[index - 1]
            is_marked = sizes.condition(index - 1) in self._conditions
            return Text.assemble(
                ("✓ " if is_marked else "  ", "good"),
                cell(value_text(size.value, sizes.field.name), width - 36),
                cell(counted(size.documents, "document"), 19, "muted", "right"),
                cell(words_text(size.words), 15, "muted", "right"),
            )

        self._list.show(1 + len(sizes), row, cursor=1 if self._search.value else 0)

    def _show_subcorpus(self, subcorpus: Subcorpus) -> None:
        if self._is_final:
            self.answer(subcorpus.conditions)
        self._show_problem("")

    def _show_problem(self, problem: str) -> None:
        self._problem = problem
        self._outcome.redraw()
        self._list.redraw()

    def _draw_fields(self, width: int, height: int) -> list[Text]:
        narrowed = set(map(field_of, self._conditions))
        names = [
            plain(f"▸{name} ", "chosen")
            if name == self._field
            else plain(f" {name} ", "good" if name in narrowed else "")
            for name in self._names
        ]
        through = self._names.index(self._field) + 1
        while through > 1 and sum(name.cell_len for name in names[:through]) >= width:
            names = names[1:]
            through = through - 1
        return [fit(Text.assemble(*names), width)]

    def _draw_outcome(self, width: int, height: int) -> list[Text]:
        if self._problem:
            return wrapped(plain(self._problem, "bad"), width)
        if advice := self._subcorpora.advice:
            return wrapped(plain(advice, "muted"), width)
        if (subcorpus := self._subcorpus.answer) is None:
            return []
        size = f": {words_text(subcorpus.words)} in {counted(subcorpus.documents, 'document')}"
        return [Text(), *wrapped(Text.assemble(plain(subcorpus.name), (size, "muted")), width)]
