"""A question that is answered by picking from a list."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from mwe_explorer.tui.dialogs.dialog import Dialog
from mwe_explorer.tui.printable import printable
from mwe_explorer.tui.widgets.line_list import LineList
from mwe_explorer.tui.widgets.text import cell, plain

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
        self._options, self._current, self._hint = options, current, hint

    def body(self) -> ComposeResult:
        options, rows = self._options, LineList()
        longest = max(cell_len(option.name) for option in options)

        def row(index: int, width: int) -> Text:
            name = cell(options[index].name, min(longest, width - 2))
            return Text.assemble(" ", name, "  ", plain(options[index].note, "muted"))

        at = next((at for at, each in enumerate(options) if each.value == self._current), 0)
        rows.show(len(options), row, cursor=at)
        rows.styles.height = min(len(options), _MOST_ROWS)
        if self._hint:
            yield Static(printable(self._hint), classes="hint", markup=False)
        yield rows

    def on_line_list_chosen(self, event: LineList.Chosen) -> None:
        self.answer(self._options[event.index].value)
