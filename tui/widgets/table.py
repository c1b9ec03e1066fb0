"""The one table: a list whose rows are laid out in columns.

table.show_rows(collocates, [
    Column("word", Rest(), lambda row: row.word),
    Column("uses", 7, lambda row: f"{row.frequency:,}", "right", role="muted"),
])
"""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache
from typing import Any, Generic, Protocol, TypeVar

from rich.text import Text
from textual import events
from textual.message import Message

from mwe_explorer.tui.widgets.line_list import MARGINS, POINTER, LineList
from mwe_explorer.tui.widgets.text import Align, aligned, cell

R = TypeVar("R")
R_co = TypeVar("R_co", covariant=True)

Cell = str | Text | Callable[[int], Text]
"""A cell is plain text, styled text, or a function that draws it at a width, as for a bar."""


@dataclass(frozen=True)
class Rest:
    """As a width, it is the room that the other columns leave. Several such columns share that."""

    least: int = 0
    most: int | None = None

    def limit(self, room: int) -> int:
        return max(room if self.most is None else min(room, self.most), self.least)


@dataclass(frozen=True, eq=False)
class Column(Generic[R]):
    title: Cell
    width: int | Rest
    cell: Callable[[R], Cell]
    align: Align = "left"
    _: KW_ONLY
    role: str = ""
    """Cells of plain text have this role."""
    indent: int = 0
    """This much of the width stays blank, to part the column from the one before."""
    sort: str = ""
    """A click on the title asks for this order."""


class Indexed(Protocol[R_co]):
    """A table asks its rows only for their number, and for those that are in sight."""

    def __len__(self) -> int: ...

    def __getitem__(self, index: int, /) -> R_co: ...


@dataclass(frozen=True)
class LazyRows(Generic[R]):
    """These rows are each made from their index when they come into sight."""

    count: int
    make: Callable[[int], R]

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, index: int) -> R:
        return self.make(index)


def fixed_width(columns: Sequence[Column[Any]]) -> int:
    """Add up the widths of the columns that do not take the rest."""
    return sum(column.width for column in columns if isinstance(column.width, int))


class TableLayout(Generic[R]):
    """A layout gives each column its place in a line of `width` cells."""

    def __init__(self, columns: Sequence[Column[R]], width: int) -> None:
        room = width - fixed_width(columns)
        sharing = sum(isinstance(column.width, Rest) for column in columns)
        self._placed: list[tuple[Column[R], int]] = []
        for column in columns:
            if isinstance(column.width, Rest):
                share = column.width.limit(room // sharing)
                self._placed.append((column, share))
                room -= share
                sharing -= 1
            else:
                self._placed.append((column, column.width))

    def titles(self, role: str = "muted") -> Text:
        line = Text()
        for column, width in self._placed:
            line.append_text(_drawn(column.title, column, width, role))
        return line

    def line(self, row: R) -> Text:
        line = Text()
        for column, width in self._placed:
            line.append_text(_drawn(column.cell(row), column, width, column.role))
        return line

    def column_at(self, x: int) -> Column[R] | None:
        end = 0
        for column, width in self._placed:
            end += width
            if x < end:
                return column
        return None


class TableView(LineList):
    @dataclass
    class SortAsked(Message):
        """The user clicked the title of a column that has a `sort`."""

        sort: str

    _layout_at: Callable[[int], TableLayout[Any]] | None = None

    def show_rows(
        self,
        rows: Indexed[R],
        columns: Sequence[Column[R]] | Callable[[int], Sequence[Column[R]]],
        *,
        cursor: int | None = None,
        header: Callable[[int], Text] | None = None,
        has_titles: bool = True,
        empty: str = "",
    ) -> None:
        """Replace the rows, as `show` does. A `header` stands in place of the columns' titles.

        Where the columns depend on the table's width, give a function from that to them.
        """

        @lru_cache(1)
        def layout(width: int) -> TableLayout[R]:
            return TableLayout(columns(width) if callable(columns) else columns, width)

        def titles(width: int) -> Text:
            return layout(width).titles()

        if header is None and has_titles:
            header = titles
        self.show(
            len(rows),
            lambda index, width: layout(width).line(rows[index]),
            cursor=cursor,
            header=header,
            empty=empty,
        )
        self._layout_at = layout

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at is not None and at.y == 0 and self._layout_at:
            column = self._layout_at(self.size.width - MARGINS).column_at(at.x - POINTER)
            if column and column.sort:
                self.post_message(self.SortAsked(column.sort))


def _drawn(content: Cell, column: Column[Any], width: int, role: str) -> Text:
    indent = min(column.indent, width)
    room = width - indent
    if isinstance(content, str):
        text = cell(content, room, role, column.align)
    else:
        text = aligned(content if isinstance(content, Text) else content(room), room, column.align)
    if indent:
        text.pad_left(indent)
    return text
