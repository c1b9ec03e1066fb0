"""LaTeX tables in the style of booktabs, which fit the page of a standard article.

A table that is too wide is set in smaller type, and its long texts are wrapped. If that is not
enough, its empty columns are left out and the others go into panels, one below the other. A long
table is cut into pieces of a page. None of this needs another package.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from mwe_explorer.engine.formats import latex_text
from mwe_explorer.engine.formats.latex_text import cleaned, escaped, widest_word, width
from mwe_explorer.engine.formats.p_values import PValue

_DIGITS = 3

# Lengths are in ems of the table's type, and hold for the class article at 10, 11 and 12 points.
_PLAIN_LINE, _PLAIN_GAP = 31, 1.2
_SMALL_LINE, _SMALL_GAP = 35.5, 0.8
_NARROWEST_TEXT, _WIDEST_TEXT = 9, 24
_LINES_IN_A_CELL = 6
_LINES_ON_A_PAGE = 36
_RAGGEDNESS = 1.25

_INTERVAL = "_interval"
_CONCORDANCE = {("left", "match"), ("match", "right")}
_TITLES = {"p_value": "p", "q_value": "q"}
_WORDS = {"auc": "AUC", "f1": "F1", "mae": "MAE", "npmi": "NPMI", "spearman": "Spearman"}


@dataclass(frozen=True)
class _Cell:
    text: str
    """As it will read."""
    source: str | None = None
    """The LaTeX of a number or a sign. Without it, the text is escaped."""


_MISSING = _Cell("–", "--")


@dataclass(frozen=True)
class _Column:
    name: str
    title: str
    cells: Sequence[_Cell]
    is_numeric: bool

    @cached_property
    def widths(self) -> list[float]:
        return [width(cell.text) for cell in self.cells]

    @cached_property
    def full_width(self) -> float:
        """The width with no cell wrapped, under a title that may take a line for each word."""
        return max([*map(width, self.title.split()), *self.widths], default=0)

    @cached_property
    def least_width(self) -> float:
        if self.full_width <= _NARROWEST_TEXT:
            return self.full_width
        unbroken = (width(c.text) if c.source else widest_word(c.text) for c in self.cells)
        readable = min(self.full_width / _LINES_IN_A_CELL, _WIDEST_TEXT)
        return max(_NARROWEST_TEXT, readable, widest_word(self.title), *unbroken)


@dataclass(frozen=True)
class _Placed:
    """A column, and the width that it is given."""

    column: _Column
    width: float

    @property
    def wraps(self) -> bool:
        return self.width < self.column.full_width

    @property
    def specification(self) -> str:
        if self.wraps:
            return f"p{{{self.width:.2f}em}}"
        return "r" if self._is_flush_right else "l"

    @property
    def heading(self) -> str:
        lines: list[str] = []
        for word in self.column.title.split():
            if lines and width(f"{lines[-1]} {word}") <= self.width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        if len(lines) < 2:
            return self._set(_Cell("".join(lines)))
        side = "r" if self._is_flush_right else "l"
        stacked = r"\\".join(f"\\strut {escaped(line)}" for line in lines)
        return f"\\shortstack[{side}]{{{stacked}}}"

    def cell(self, row: int) -> str:
        return self._set(self.column.cells[row])

    def lines(self, row: int) -> int:
        needed = self.column.widths[row]
        return math.ceil(_RAGGEDNESS * needed / self.width) if needed > self.width else 1

    @property
    def _is_flush_right(self) -> bool:
        # A concordance reads best with the left context against its match.
        return self.column.is_numeric or self.column.name == "left"

    def _set(self, cell: _Cell) -> str:
        source = cell.source or escaped(cell.text, may_break=self.wraps)
        if not self.wraps:
            return source
        return f"\\ragged{'left' if self._is_flush_right else 'right'} {source}"


_Panel = list[_Placed]


def latex_lines(
    names: Sequence[str], rows: Iterable[Sequence[object]], digits: int | None
) -> Iterator[str]:
    """One `tabular` or several, after a comment on what their letters need, if anything."""
    columns = _columns(names, list(rows), _DIGITS if digits is None else digits)
    size = len(columns[0].cells)
    plain = [_Placed(each, max(each.full_width, width(each.title))) for each in columns]
    if sum(each.width + _PLAIN_GAP for each in plain) <= _PLAIN_LINE and size <= _LINES_ON_A_PAGE:
        source = _tabular(plain, range(size), edge="")
    else:
        panels = _panels(columns)
        pieces = (_tabular(panel, page, "@{}") for page in _pages(panels, size) for panel in panels)
        source = (
            f"\\begingroup\\small\\setlength{{\\tabcolsep}}{{{_SMALL_GAP / 2}em}}\n"
            + "\\par\\bigskip\n".join(f"\\noindent{piece}" for piece in pieces)
            + "\\par\\endgroup\n"
        )
    if requirement := latex_text.requirement(source):
        yield f"% {requirement}\n"
    if latex_text.has_cyrillic(source):
        yield latex_text.CYRILLIC_COMMAND + "%\n"
    yield from source.splitlines(keepends=True)


def _columns(names: Sequence[str], rows: Sequence[Sequence[object]], digits: int) -> list[_Column]:
    columns = []
    for at, name in enumerate(names):
        values = [row[at] for row in rows]
        is_numeric = any(map(_is_number, values)) and not any(isinstance(v, str) for v in values)
        follows_its_figure = at > 0 and name == names[at - 1] + _INTERVAL
        title = "95% interval" if follows_its_figure else _title(name)
        columns.append(_Column(name, title, [_cell(each, digits) for each in values], is_numeric))
    return columns


def _title(name: str) -> str:
    words = cleaned(name.removeprefix("fields.")).split("_")
    return _TITLES.get(name) or " ".join(_WORDS.get(word, word) for word in words)


def _panels(columns: list[_Column]) -> list[_Panel]:
    """Each panel opens with the first column, or with a number if that does not name the rows."""
    if _room(columns) < 0:
        columns = [each for each in columns if set(each.cells) != {_MISSING}] or columns
    if _room(columns) >= 0 or len(columns) == 1:
        return [_placed(columns)]
    key, *others = columns
    is_long = sum(key.widths) > _NARROWEST_TEXT * len(key.cells)
    if is_long or len(set(key.cells)) < len(key.cells):
        numbers = [_cell(row + 1, 0) for row in range(len(key.cells))]
        key, others = replace(key, name="", title="no.", cells=numbers, is_numeric=True), columns
    groups: list[list[_Column]] = []
    for column in others:
        is_tied = bool(groups) and _belong_together(groups[-1][-1].name, column.name)
        if is_tied and _room([key, *groups[-1], column]) >= 0:
            groups[-1].append(column)
        else:
            groups.append([column])
    # The widest margin that costs no further panel makes the panels alike in width.
    fillings = (_filled(key, groups, margin) for margin in range(int(_SMALL_LINE), -1, -1))
    return [_placed(panel) for panel in min(fillings, key=len)]


def _belong_together(name: str, following: str) -> bool:
    """An interval stays beside its figure, and a concordance's match between its contexts."""
    return following == name + _INTERVAL or (name, following) in _CONCORDANCE


def _filled(key: _Column, groups: list[list[_Column]], margin: float) -> list[list[_Column]]:
    panels = [[key, *groups[0]]]
    for group in groups[1:]:
        if _room(panels[-1] + group) >= margin:
            panels[-1] += group
        else:
            panels.append([key, *group])
    return panels


def _room(columns: Sequence[_Column]) -> float:
    """Return what is left of the line when each column is as narrow as it can be."""
    return _SMALL_LINE + _SMALL_GAP - sum(each.least_width + _SMALL_GAP for each in columns)


def _placed(columns: Sequence[_Column]) -> _Panel:
    """Share out the room that is left, in proportion to what each column lacks."""
    lacking = [each.full_width - each.least_width for each in columns]
    room = max(_room(columns), 0)
    if room >= sum(lacking):
        return [_Placed(each, each.full_width) for each in columns]
    return [
        _Placed(each, each.least_width + lack * room / sum(lacking))
        for each, lack in zip(columns, lacking, strict=True)
    ]


def _pages(panels: Sequence[_Panel], size: int) -> Iterator[range]:
    start = filled = 0
    for row in range(size):
        lines = max(each.lines(row) for panel in panels for each in panel)
        if filled and filled + lines > _LINES_ON_A_PAGE:
            yield range(start, row)
            start, filled = row, 0
        filled += lines
    yield range(start, size)


def _tabular(panel: _Panel, rows: range, edge: str) -> str:
    # In a wrapped cell, \\ would only end a line of that cell.
    end = r"\tabularnewline" if panel[-1].wraps else r"\\"
    lines = [
        f"\\begin{{tabular}}{{{edge}{''.join(each.specification for each in panel)}{edge}}}",
        r"\toprule",
        _row((each.heading for each in panel), end),
        r"\midrule",
        *(_row((each.cell(row) for each in panel), end) for row in rows),
        r"\bottomrule",
        r"\end{tabular}",
    ]
    return "\n".join(lines) + "\n"


def _row(cells: Iterable[str], end: str) -> str:
    line = " & ".join(cells)
    # These would be read as an argument of the rule, or the line break, before them.
    guard = "{}" if line.lstrip().startswith(("[", "(", "*")) else ""
    return f"{guard}{line} {end}"


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _cell(value: object, digits: int) -> _Cell:
    if value is None:
        return _MISSING
    if isinstance(value, bool):
        return _Cell("yes" if value else "no")
    if isinstance(value, PValue):
        text = value.text(digits)
        return _Cell(text, f"${{<}}{text[1:]}$" if text.startswith("<") else text)
    if isinstance(value, int | float):
        text = f"{value:z.{digits}f}" if isinstance(value, float) else str(value)
        return _Cell(text.replace("-", "−"), f"${text}$" if text.startswith("-") else text)
    if isinstance(value, dict):
        return _Cell(" ".join(_cell(each, digits).text for each in value.values()))
    if isinstance(value, list):
        cells = [_cell(each, digits) for each in value]
        text = ", ".join(cell.text for cell in cells)
        if len(value) == 2 and all(map(_is_number, value)):
            return _Cell(f"[{text}]", f"[{cells[0].source}, {cells[1].source}]")
        return _Cell(text)
    return _Cell(cleaned(str(value)))
