"""A list that asks only for its visible rows, so that its length never slows a key press."""

from collections.abc import Callable, Container
from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.notice import notice_lines
from mwe_explorer.tui.widgets.text import fit

POINTER = 1
MARGINS = POINTER + 1  # the scroll bar is on the right
_WHEEL_ROWS = 3


@dataclass(frozen=True)
class Divider:
    """A line of its own above the row `before`."""

    before: int
    draw: Callable[[int], Text]


class LineList(Canvas, can_focus=True):
    """`row(index, width)` draws one row, and `header(width)` a fixed line above them."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "move(-1)", show=False),
        Binding("down,j", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home,g", "end(False)", show=False),
        Binding("end,G", "end(True)", show=False),
        Binding("enter", "choose", show=False),
    ]

    @dataclass
    class _AboutRow(Message):
        source: "LineList"
        index: int

        @property
        def control(self) -> "LineList":
            return self.source

    class Highlighted(_AboutRow):
        """The user moved the cursor."""

    class Chosen(_AboutRow):
        """The user pressed Enter or clicked twice."""

    def __init__(self, *, id: str | None = None, help: str = "") -> None:
        super().__init__(id=id)
        self.HELP = help  # type: ignore[misc]
        self.count = 0
        self.cursor = 0
        self._top = 0
        self.divider: Divider | None = None
        self.marks_cursor = True
        """False hides the pointer while the list has no focus."""
        self._row: Callable[[int, int], Text] = lambda index, width: Text()
        self._header: Callable[[int], Text] | None = None
        self._empty = ""
        self._follows_cursor = True
        self._shown: list[int | None] = []
        self._drawn: dict[tuple[int, int], Text] = {}
        """The rows in sight, by index and width, so that a move of the cursor draws none again."""

    def show(
        self,
        count: int,
        row: Callable[[int, int], Text],
        *,
        cursor: int | None = None,
        header: Callable[[int], Text] | None = None,
        empty: str = "",
    ) -> None:
        """Replace the rows. The cursor stays where it is unless told, and posts no message."""
        self.count = count
        self._row = row
        self._header = header
        self._empty = empty
        self._drawn = {}
        self.move_to(self.cursor if cursor is None else cursor)

    def clear(self, empty: str = "") -> None:
        """Show no rows and no header, but the message `empty`: a title, then lines of advice."""
        self.show(0, lambda index, width: Text(), empty=empty)

    def move_to(self, index: int) -> None:
        self.cursor = max(min(index, self.count - 1), 0)
        self._follows_cursor = True
        super().redraw()

    def redraw(self, rows: Container[int] | None = None) -> None:
        """Draw all rows again or, if only these `rows` have changed, just those."""
        if rows is None:
            self._drawn = {}
        else:
            self._drawn = {key: line for key, line in self._drawn.items() if key[0] not in rows}
        super().redraw()

    @property
    def visible_rows(self) -> range:
        return range(self._top, min(self._top + self.size.height, self.count))

    def draw(self, width: int, height: int) -> list[Text]:
        room = width - MARGINS
        head = [Text.assemble(" ", self._header(room))] if self._header else []
        height -= len(head)
        self._shown = [None] * len(head)
        if not self.count or height < 1:
            title, _, advice = self._empty.partition("\n")
            return head + notice_lines(title, advice, "muted", width, height)
        self._scroll(self._page)
        rows: list[int | None] = list(self.visible_rows)
        if self.divider and 0 <= self.divider.before - self._top <= len(rows):
            rows.insert(self.divider.before - self._top, None)
        self._shown += rows[:height]
        self._drawn = {key: line for key, line in self._drawn.items() if key[0] in rows}
        thumb = self._thumb(height)
        return head + [
            Text.assemble(self._line(index, room), ("▐", "faint") if y in thumb else " ")
            for y, index in enumerate(rows[:height])
        ]

    def _line(self, index: int | None, room: int) -> Text:
        if index is None:
            return fit(self.divider.draw(room + 1) if self.divider else Text(), room + 1)
        if (row := self._drawn.get((index, room))) is None:
            row = self._drawn[index, room] = fit(self._row(index, room), room)
        if index != self.cursor or not (self.has_focus or self.marks_cursor):
            return Text.assemble(" ", row)
        line = Text.assemble(("▸", "heading" if self.has_focus else "muted"), row)
        line.stylize("cursor" if self.has_focus else "strong")
        return line

    @property
    def _page(self) -> int:
        other_lines = [line for line in (self._header, self.divider) if line]
        return max(self.size.height - len(other_lines), 1)

    def _scroll(self, page: int) -> None:
        if self._follows_cursor:
            if not self._top - 1 <= self.cursor <= self._top + page:
                self._top = self.cursor - page // 2
            self._top = max(min(self._top, self.cursor), self.cursor - page + 1)
        self._top = max(min(self._top, self.count - page), 0)

    def _thumb(self, height: int) -> range:
        if self.count <= self._page:
            return range(0)
        size = max(height * height // self.count, 1)
        start = round(self._top / (self.count - self._page) * (height - size))
        return range(start, start + size)

    def action_move(self, rows: int) -> None:
        before = self.cursor
        self.move_to(before + rows)
        if self.count and (self.cursor != before or not self.marks_cursor):
            self.post_message(self.Highlighted(self, self.cursor))

    def action_page(self, pages: int) -> None:
        self._top += pages * self._page
        self.action_move(pages * self._page)

    def action_end(self, last: bool) -> None:
        self.action_move(self.count if last else -self.count)

    def action_choose(self) -> None:
        if self.count:
            self.post_message(self.Chosen(self, self.cursor))

    def on_click(self, event: events.Click) -> None:
        if (at := event.get_content_offset(self)) is None:
            return
        if at.x == self.size.width - 1 and self.count > self._page:
            self.action_move(self.count * at.y // max(self.size.height - 1, 1) - self.cursor)
        elif at.y < len(self._shown) and (index := self._shown[at.y]) is not None:
            self.action_move(index - self.cursor)
            if event.chain > 1:
                self.action_choose()

    def on_mouse_scroll_down(self) -> None:
        self._wheel(_WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self._wheel(-_WHEEL_ROWS)

    def _wheel(self, rows: int) -> None:
        self._top += rows
        self._follows_cursor = False
        self.redraw()

    def on_focus(self) -> None:
        self.redraw()

    def on_blur(self) -> None:
        self.redraw()
