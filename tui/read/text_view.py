"""The text with its highlights. Only what is in view is wrapped, so length slows no key press."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from mwe_explorer.engine.reading.findings import Finding, Use
from mwe_explorer.tui.read.page import Page
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.text import fit, wrapped

_MARGINS = 3  # the pointer and a space on the left, the scroll bar on the right
_WIDEST = 100
_WHEEL_LINES = 3
_BLOCKS_KEPT = 256

Place = tuple[int, int]
"""A block, and a line of it."""


class TextView(Canvas, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "move(-1)", show=False),
        Binding("down,j", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown,space", "page(1)", show=False),
        Binding("home,g", "end(False)", show=False),
        Binding("end,G", "end(True)", show=False),
    ]

    @dataclass
    class Clicked(Message):
        finding: Finding
        use: Use

    def __init__(self) -> None:
        super().__init__()
        self._page: Page | None = None
        self._chosen: Use | None = None
        self._top: Place = (0, 0)
        self._follows_choice = False
        self._wrapped = lru_cache(_BLOCKS_KEPT)(self._wrap)

    def show(self, page: Page | None, chosen: Use | None) -> None:
        """The view moves only if `chosen` is another use than before, and is out of sight.
        A new text opens at its start."""
        if page is None or self._page is None or page.reading.text != self._page.reading.text:
            self._top, self._follows_choice = (0, 0), False
        elif chosen is not self._chosen:
            self._follows_choice = True
        self._page = page
        self._chosen = chosen
        self._wrapped.cache_clear()
        self.redraw()

    def draw(self, width: int, height: int) -> list[Text]:
        if self._page is None:
            return []
        if self._follows_choice and self._chosen:
            self._reveal(self._page.blocks.holding(self._chosen.start), height)
        self._follows_choice = False
        end = (len(self._page.blocks) - 1, len(self._block(len(self._page.blocks) - 1)) - 1)
        lowest = self._moved(end, 1 - height)
        self._top = min(self._moved(self._top, 0), lowest)
        share = self._offset(self._top) / max(self._offset(lowest), 1)
        thumb = round(share * (height - 1)) if lowest > (0, 0) else None
        pointer_role, thumb_role = ("heading", "accent") if self.has_focus else ("muted", "faint")
        return [
            Text.assemble(
                ("▸ " if _is_chosen(line) else "  ", pointer_role),
                fit(line, width - _MARGINS),
                ("▐" if y == thumb else "", thumb_role),
            )
            for y, (block, at) in enumerate(islice(self._walk(self._top), height))
            for line in [self._block(block)[at]]
        ]

    def _wrap(self, block: int, width: int) -> list[Text]:
        lines = wrapped(self._page.styled(block, self._chosen), width) if self._page else [Text()]
        for line in lines:
            line.rstrip()
        return lines

    def _block(self, block: int) -> list[Text]:
        return self._wrapped(block, min(self.size.width - _MARGINS - 1, _WIDEST))

    def _offset(self, place: Place) -> float:
        """Estimate where in the text a line starts."""
        assert self._page
        block, line = place
        blocks = self._page.blocks
        start = blocks.starts[block]
        end = blocks.ends[block]
        return start + (end - start) * line / len(self._block(block))

    def _walk(self, place: Place, way: int = 1) -> Iterator[Place]:
        block = place[0]
        line = min(place[1], len(self._block(place[0])) - 1)
        while True:
            yield block, line
            line += way
            if not 0 <= line < len(self._block(block)):
                if not self._page or not 0 <= (block := block + way) < len(self._page.blocks):
                    return
                line = 0 if way > 0 else len(self._block(block)) - 1

    def _moved(self, place: Place, lines: int) -> Place:
        return list(islice(self._walk(place, 1 if lines > 0 else -1), abs(lines) + 1))[-1]

    def _reveal(self, block: int, height: int) -> None:
        line = next((at for at, text in enumerate(self._block(block)) if _is_chosen(text)), 0)
        if not self._top <= (block, line) <= self._moved(self._top, max(height - 2, 0)):
            self._top = self._moved((block, line), -(height // 3))

    def action_move(self, lines: int) -> None:
        self._top = self._moved(self._top, lines)
        self.redraw()

    def action_page(self, pages: int) -> None:
        self.action_move(pages * max(self.size.height - 1, 1))

    def action_end(self, last: bool) -> None:
        block = len(self._page.blocks) - 1 if last and self._page else 0
        self._top = (block, len(self._block(block)) if last else 0)
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        if self._page and (place := event.style.meta.get("use")) is not None:
            self.post_message(self.Clicked(*self._page.reading.in_order[place]))

    def on_mouse_scroll_down(self) -> None:
        self.action_move(_WHEEL_LINES)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-_WHEEL_LINES)

    def on_focus(self) -> None:
        self.redraw()

    def on_blur(self) -> None:
        self.redraw()


def _is_chosen(line: Text) -> bool:
    return any(span.style == "chosen" for span in line.spans)
