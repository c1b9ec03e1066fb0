"""A question that is answered by picking from a list."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.widgets import Static

from mwe_explorer.tui.dialogs.dialog import Dialog
from mwe_explorer.tui.printable import printable
from mwe_explorer.tui.widgets.line_list import LineList
from mwe_explorer.tui.widgets.table import Column, Rest, TableView

T = TypeVar("T")
_MOST_ROWS = 14


@dataclass(frozen=True)
class Option(Generic[T]):
    value: T
    name: str
    note: str = ""


class Choice(Dialog[T]):
    DEFAULT_CSS = "Choice LineList { margin: 1 0; }"
    KEYS = "↑↓ move · enter choose · esc cancel"

    def __init__(
        self, title: str, options: Sequence[Option[T]], current: T | None = None, hint: str = ""
    ) -> None:
        super().__init__(title)
        self._options = options
        self._current = current
        self._hint = hint

    def body(self) -> ComposeResult:
        options = self._options
        longest = max(cell_len(option.name) for option in options)
        columns: list[Column[Option[T]]] = [
            Column("", 1 + longest, lambda option: option.name, indent=1),
            Column("", Rest(), lambda option: option.note, role="muted", indent=2),
        ]
        at = next((at for at, each in enumerate(options) if each.value == self._current), 0)
        rows = TableView()
        rows.show_rows(options, columns, cursor=at, has_titles=False)
        rows.styles.height = min(len(options), _MOST_ROWS)
        if self._hint:
            yield Static(printable(self._hint), classes="hint", markup=False)
        yield rows

    def on_line_list_chosen(self, event: LineList.Chosen) -> None:
        self.answer(self._options[event.index].value)
