"""A question that is answered by typing."""

from collections.abc import Callable
from typing import TypeVar

from textual.app import ComposeResult
from textual.widgets import Input, Static

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.tui.dialogs.dialog import Dialog
from mwe_explorer.tui.printable import printable
from mwe_explorer.tui.widgets.text_box import TextBox

T = TypeVar("T")


class Prompt(Dialog[T]):
    """`read` turns the text into the answer, or raises an `ExplorerError` that is shown."""

    DEFAULT_CSS = "Prompt TextBox { margin-top: 1; }"
    KEYS = "enter accept · esc cancel"

    def __init__(self, title: str, hint: str, read: Callable[[str], T], value: str = "") -> None:
        super().__init__(title)
        self._hint = hint
        self._read = read
        self.field = TextBox(value)
        self._problem = Static(classes="problem", markup=False)

    def body(self) -> ComposeResult:
        yield Static(printable(self._hint), classes="hint", markup=False)
        yield self.field
        yield self._problem

    def on_input_changed(self) -> None:
        self._problem.update("")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self.answer(self._read(event.value))
        except ExplorerError as error:
            self._problem.update(printable(str(error)))
