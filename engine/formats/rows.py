"""A table's rows, and how to tell its header from a title and from data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mwe_explorer.engine.formats.cells import is_missing, name_key, parse_number, parse_truth

SAMPLE_ROWS = 200
_MOST_TITLE_ROWS = 12
_LONGEST_NAME = 60
_LONGEST_CELL = 1000
"""More of a cell than this says nothing about its column."""
_HEADER_WORDS = ("label", "rating", "score", "gold", "class", "judg", "composition", "complex")


class TableRow(NamedTuple):
    line: int
    cells: tuple[str, ...]
    """As the file has them, spaces included."""

    def cell(self, column: int | None) -> str:
        """The trimmed cell; empty if the row is too short or there is no such column."""
        return "" if column is None or column >= len(self.cells) else self.cells[column].strip()

    @property
    def filled(self) -> int:
        return sum(1 for cell in self.cells if cell.strip())


@dataclass(frozen=True)
class Expected:
    """The words that a reader looks for in a table, as `name_key`s."""

    names: frozenset[str]
    """Column names that mark a row as the header."""
    labels: frozenset[str] = frozenset()

    def is_label(self, cell: str) -> bool:
        return name_key(cell[:_LONGEST_CELL]) in self.labels

    def named_header(self, rows: Sequence[TableRow]) -> int | None:
        """The index of the first row that names a known column and has only titles above it."""
        widest = 0
        for index, row in enumerate(rows[:_MOST_TITLE_ROWS]):
            known = sum(name_key(cell[:_LONGEST_CELL]) in self.names for cell in row.cells)
            below = rows[index + 1 : index + SAMPLE_ROWS]
            if known and not any(parse_number(cell) is not None for cell in row.cells):
                if row.filled > max(widest, 1) or known > 1:
                    return index
                if 2 * sum(other.filled > 1 for other in below) > len(below):
                    # Titles may be as wide as the header, but are not rows of data.
                    if row.filled > 1 and not self._hold_values(rows[:index]):
                        return index
                elif index < 4 and not self._hold_values(rows[:index]):
                    return index
            widest = max(widest, row.filled)
        return None

    def looks_like_header(self, row: TableRow, below: Sequence[TableRow]) -> bool:
        """Whether a row of unknown names has a word above a column of numbers or labels."""
        if row.filled < 2 or any(parse_number(cell) is not None for cell in row.cells):
            return False
        if any(map(_is_prose, row.cells)):
            return False
        # In `red tape, maybe` the fault is the label, and the row must not vanish as a header.
        words = name_key("".join(row.cells))
        if " " in row.cell(0) and not any(name in words for name in (*self.names, *_HEADER_WORDS)):
            return False
        return any(
            not is_missing(cell) and not kind(cell) and mostly(kind, below, column)
            for column, cell in enumerate(row.cells)
            for kind in (is_value, lambda cell: self.is_label(cell) or is_value(cell))
        )

    def has_value_column(self, rows: Sequence[TableRow]) -> bool:
        width = max((len(row.cells) for row in rows), default=0)
        return any(
            mostly(lambda cell: is_value(cell) or self.is_label(cell), rows, column)
            for column in range(1, width)
        )

    def _hold_values(self, rows: Sequence[TableRow]) -> bool:
        return len(rows) > 2 and all(row.filled > 1 for row in rows) and self.has_value_column(rows)


def _is_prose(cell: str) -> bool:
    return len(cell) > _LONGEST_NAME or "<b>" in cell or (" " in cell and cell[-1] in ".!")


def is_value(cell: str) -> bool:
    return parse_number(cell) is not None or parse_truth(cell) is not None


def mostly(test: Callable[[str], bool], rows: Sequence[TableRow], column: int) -> bool:
    """Whether most of the cells that a column has filled in pass a test."""
    cells = [cell for row in rows[:SAMPLE_ROWS] if not is_missing(cell := row.cell(column))]
    return 2 * sum(map(test, cells)) > len(cells)
