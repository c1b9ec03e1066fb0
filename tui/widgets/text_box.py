"""A line to type in."""

from textual import events
from textual.widgets import Input

from mwe_explorer.tui.printable import printable


class TextBox(Input):
    """One line high, and with a steady cursor: an idle app must write nothing."""

    DEFAULT_CSS = """
    TextBox.-textual-compact { background: $panel; padding: 0 1; }
    TextBox.-textual-compact:focus { background: $cursor; background-tint: transparent; }
    TextBox > .input--placeholder { color: $muted; }
    """

    def __init__(self, value: str = "", placeholder: str = "", *, id: str | None = None) -> None:
        super().__init__(printable(value), placeholder, compact=True, id=id)
        self.cursor_blink = False

    def on_paste(self, event: events.Paste) -> None:
        event.text = printable(event.text.strip())
