"""One use at a time, with more of its context and its source."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from mwe_explorer.engine.expressions.concordance import Concordance
from mwe_explorer.tui.dialogs.dialog import Dialog
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.concordance import field_lines, passage
from mwe_explorer.tui.widgets.text import plain

_CONTEXT_WORDS = 45


class PassageDialog(Dialog[None]):
    DEFAULT_CSS = "PassageDialog Canvas { height: 16; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "step(-1)"),
        Binding("down,j", "step(1)"),
        Binding("enter,q", "close"),
    ]
    KEYS = "↑↓ other uses · esc close"

    def __init__(self, uses: Concordance, index: int) -> None:
        super().__init__("In context")
        self._uses = uses
        self._index = index
        self._canvas = Canvas(self._draw)

    def body(self) -> ComposeResult:
        yield self._canvas

    def action_step(self, by: int) -> None:
        self._index = (self._index + by) % len(self._uses)
        self._canvas.redraw()

    def _draw(self, width: int, height: int) -> list[Text]:
        line = self._uses.line(self._index, _CONTEXT_WORDS)
        *text, source = passage(line, width)
        fields = field_lines(line, width)[:2]
        place = plain(f"use {self._index + 1:,} of {len(self._uses):,}", "muted")
        return [place, Text(), *text[: height - 3 - len(fields)], source, *fields]
