"""The paper's picture: an expression, its parts and their neighbours on a plane."""

from collections.abc import Iterator, Sequence
from itertools import product

from rich.cells import cell_len
from rich.text import Text

from mwe_explorer.engine.space.plane import Point
from mwe_explorer.tui.widgets.text import cell, plain, within

_LOOKS = {
    "whole": ("◆", "idiomatic"),
    "composed": ("◇", "literal"),
    "part": ("▴", ""),
    "near whole": ("•", "idiomatic"),
    "near composed": ("+", "literal"),
}
_FARTHEST_ROWS = 3


def map_lines(points: Sequence[Point], width: int, height: int) -> list[Text]:
    """Points come in order of importance. One that finds no room near its place is left out."""
    rows = height - 1
    if rows < 1 or width < 8:
        return []
    placed: list[list[tuple[int, Text]]] = [[] for _ in range(rows)]
    # A margin on the right lets every label follow its point, which reads best.
    plot_width = width - min(12, width // 4)
    for point in points:
        label = _label(point, width)
        x = min(round(point.x * plot_width), width - label.cell_len)
        for near_x, near_y in _places(x, round(point.y * (rows - 1)), rows):
            if _is_free(placed[near_y], near_x, label.cell_len, width):
                placed[near_y].append((near_x, label))
                break
    return [*map(_line, placed), _legend(width)]


def _label(point: Point, width: int) -> Text:
    sign, role = _LOOKS[point.role]
    words = f"{sign} {point.label}"
    label = cell(words, min(cell_len(words), width), role)
    if not point.role.startswith("near"):
        label.stylize("strong")
    return label


def _places(x: int, y: int, rows: int) -> Iterator[tuple[int, int]]:
    """Yield the places around a point, the nearest first. A row is as far as two columns."""
    moves = product(range(-8, 9), range(-_FARTHEST_ROWS, _FARTHEST_ROWS + 1))
    for across, down in sorted(moves, key=lambda move: move[0] ** 2 + (2 * move[1]) ** 2):
        if 0 <= y + down < rows:
            yield x + across, y + down


def _is_free(row: list[tuple[int, Text]], x: int, length: int, width: int) -> bool:
    apart = all(x + length < start or start + label.cell_len < x for start, label in row)
    return apart and 0 <= x <= width - length


def _line(row: list[tuple[int, Text]]) -> Text:
    line = Text()
    for x, label in sorted(row, key=lambda each: each[0]):
        line.append(" " * (x - line.cell_len)).append_text(label)
    return line


def _legend(width: int) -> Text:
    long = "◆ the whole  • its neighbours  ◇ its parts added up  + their neighbours  ▴ a part"
    short = "◆ whole • near it  ◇ sum + near it  ▴ part"
    return within(width, plain(long, "muted"), plain(short, "muted"))
