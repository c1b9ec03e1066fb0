"""A box to paste, type or reword a text in."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import TextArea

from mwe_explorer.tui.dialogs.dialog import Dialog
from mwe_explorer.tui.printable import printable

LONGEST_TO_EDIT = 50_000
"""The box wraps all of its text at once. A longer paste is read without being shown in it."""


class _Box(TextArea):
    async def _on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        if len(event.text) > LONGEST_TO_EDIT:
            self.query_ancestor(Editor).answer(event.text)
        else:
            self.replace(_safe(event.text), *self.selection, maintain_selection_offset=False)


class Editor(Dialog[str]):
    DEFAULT_CSS = """
    Editor > Vertical { width: 100; height: 100%; max-height: 40; }
    Editor TextArea { height: 1fr; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "read", show=False, priority=True)]
    KEYS = "ctrl+s read · f7 select all · esc cancel"

    def __init__(self, text: str) -> None:
        super().__init__("Paste, type or reword a text")
        self._box = _Box(_safe(text), compact=True, highlight_cursor_line=False)
        self._box.cursor_blink = False

    def body(self) -> ComposeResult:
        yield self._box

    def action_read(self) -> None:
        self.answer(self._box.text)


def _safe(text: str) -> str:
    return "\n".join(map(printable, text.splitlines()))
