"""Charts as grids of cells, each a character and its role."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil

from rich.text import Text

Cell = tuple[str, str]

_BLANK: Cell = (" ", "")
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_BRAILLE = 0x2800
_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))  # by row, then column


@dataclass(frozen=True)
class Curve:
    letter: str
    role: str
    values: Sequence[float | None]
    """From 0 to 1, two for each column."""


def column_chart(counts: Sequence[int], width: int, height: int, role: str) -> list[list[Cell]]:
    """The columns are scaled to the highest count, and any count above nought shows."""
    highest = max(*counts, 1)
    by_column = [counts[x * len(counts) // width] for x in range(width)]
    eighths = [ceil(count * 8 * height / highest) for count in by_column]
    return [
        [(_EIGHTHS[min(max(level - 8 * row, 0), 8)], role) for level in eighths]
        for row in reversed(range(height))
    ]


def curve_chart(curves: Sequence[Curve], width: int, height: int) -> list[list[Cell]]:
    """Draw curves in Braille dots, each with its letter. A shared cell has the first's colour."""
    if height <= 0:
        return []
    grid = [[_BLANK] * width for _ in range(height)]
    drawn: dict[tuple[int, int], int] = {}
    for curve in reversed(curves):
        for (x, y), dots in _dots(curve, height).items():
            drawn[x, y] = drawn.get((x, y), 0) | dots
            grid[y][x] = (chr(_BRAILLE + drawn[x, y]), curve.role)
    for number, curve in enumerate(curves):
        for x in range(width * (number + 2) // 12, width, max(width // 3, 1)):
            if (value := curve.values[2 * x]) is not None:
                grid[_dot_row(value, height) // 4][x] = (curve.letter, curve.role)
    return grid


def joined(cells: Sequence[Cell]) -> Text:
    runs = groupby(cells, lambda cell: cell[1])
    return Text.assemble(*(("".join(sign for sign, _ in run), role) for role, run in runs))


def _dots(curve: Curve, height: int) -> dict[tuple[int, int], int]:
    cells: dict[tuple[int, int], int] = {}
    previous = None
    for x, value in enumerate(curve.values):
        if value is None:
            continue
        y = _dot_row(value, height)
        step = y if previous is None or previous == y else previous + (1 if y > previous else -1)
        for between in range(min(y, step), max(y, step) + 1):
            place = (x // 2, between // 4)
            cells[place] = cells.get(place, 0) | _DOTS[between % 4][x % 2]
        previous = y
    return cells


def _dot_row(value: float, height: int) -> int:
    return round((1 - value) * (4 * height - 1))
