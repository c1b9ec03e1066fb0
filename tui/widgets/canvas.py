"""A widget that is drawn as lines of text, and repaints only those that changed."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from rich.segment import Segment
from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from mwe_explorer.tui.look import console_for

Drawing = Callable[[int, int], Sequence[Text]]


class Canvas(Widget):
    """Give it a function from width and height to lines, or override `draw`.

    Its size comes from its styles, never from what it shows, so `redraw` causes no layout.
    """

    DEFAULT_CSS = "Canvas { width: 1fr; height: 1fr; }"
    ALLOW_SELECT = False

    def __init__(self, drawing: Drawing | None = None, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._drawing = drawing
        self._lines: Sequence[Text] = ()
        self._drawn_for: object = None
        self._is_stale = False
        self.auto_links = False

    def draw(self, width: int, height: int) -> Sequence[Text]:
        return self._drawing(width, height) if self._drawing else ()

    def redraw(self) -> None:
        """Draw again soon. Many calls in one moment cost one drawing."""
        if not self._is_stale:
            self._is_stale = True
            self.call_later(self._repaint_changes)

    def render_line(self, y: int) -> Strip:
        size = self.size
        if self._drawn_for != size:
            self._drawn_for, self._lines = size, self.draw(*size)
        base = self.rich_style
        if y >= len(self._lines):
            return Strip.blank(size.width, base)
        # Joining turns a line's own style into a span, which `render` would otherwise ignore.
        segments = Text().join([self._lines[y]]).render(console_for(self.app.theme))
        strip = Strip(Segment.apply_style(segments, base))
        return strip.adjust_cell_length(size.width, base).simplify()

    def _repaint_changes(self) -> None:
        self._is_stale = False
        size = self.size
        if self._drawn_for != size or not size.area:
            self._drawn_for = None
            self.refresh()
            return
        before, self._lines = self._lines, self.draw(*size)
        changed = [
            Region(0, y, size.width, 1)
            for y, (old, new) in enumerate(zip_longest(before, self._lines))
            if old != new or old.style != new.style
        ]
        if changed:
            self.refresh(*changed)
