"""A widget that is drawn as lines of text, and repaints only those that changed."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise, zip_longest

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.geometry import Region, Size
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
        self._drawn_for: Size | None = None
        self._base = Style()
        self._styled_for: str | None = None
        self._is_stale = False
        self.auto_links = False

    def draw(self, width: int, height: int) -> Sequence[Text]:
        return self._drawing(width, height) if self._drawing else ()

    def redraw(self) -> None:
        """Draw again soon. Many calls in one moment cost one drawing."""
        if not self._is_stale:
            self._is_stale = True
            self.call_later(self._repaint_changes)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._styled_for = None

    def render_lines(self, crop: Region) -> list[Strip]:
        # The size is too slow to ask for at every line, and the style at every frame.
        size = self.size
        if self._styled_for != self.app.theme:
            self._styled_for = self.app.theme
            self._base = self.rich_style
        if self._drawn_for != size:
            self._drawn_for = size
            self._lines = self.draw(*size)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        line = self._lines[y] if y < len(self._lines) else Text()
        strip = Strip(_segments(line, self._base, self.app.theme))
        return strip.adjust_cell_length(self._drawn_for.width if self._drawn_for else 0, self._base)

    def _repaint_changes(self) -> None:
        self._is_stale = False
        size = self.size
        if self._drawn_for != size or not size.area:
            self._drawn_for = None
            self.refresh()
            return
        before = self._lines
        self._lines = self.draw(*size)
        changed = [
            Region(0, y, size.width, 1)
            for y, (old, new) in enumerate(zip_longest(before, self._lines))
            if old != new or old.style != new.style
        ]
        if changed:
            self.refresh(*changed)


def _segments(line: Text, base: Style, theme: str) -> list[Segment]:
    """Render a line as `Text.render` does, but faster: each mix of roles is resolved only once."""
    text = line.plain
    spans = line.spans
    cuts = sorted({0, len(text), *(span.start for span in spans), *(span.end for span in spans)})
    segments = []
    for start, end in pairwise(cuts):
        roles = [role for first, last, role in spans if first <= start < last]
        segments.append(Segment(text[start:end], _style(theme, base, line.style, *roles)))
    return segments


@lru_cache(1024)
def _style(theme: str, base: Style, *roles: str | Style) -> Style:
    return Style.chain(base, *(console_for(theme).get_style(role) for role in roles if role))
