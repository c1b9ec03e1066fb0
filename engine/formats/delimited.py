"""Tab-, comma- and semicolon-separated text, quoted or not."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from mwe_explorer.engine.formats.limits import MAX_RECORD_CHARACTERS
from mwe_explorer.engine.formats.rows import SAMPLE_ROWS, Expected, TableRow
from mwe_explorer.engine.formats.text import Unreadable

_SEPARATORS = "\t;,|"
_ALL_QUOTED = re.compile(r'("[^"\t]*"\t)+"[^"\t]*"\s*')
_CELL = r'(?:"(?:[^"]++|"")*+"|(?!")[^\t\r\n]*+)'
_WELL_QUOTED = re.compile(rf"{_CELL}(?:\t{_CELL})*+[\r\n]*")
_MOST_LINES_IN_A_CELL = 100_000
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)


@dataclass(frozen=True)
class Dialect:
    separator: str
    quoted: bool = True
    strict: bool = True
    width: int = 0
    """The cells of a full row of tabs, where a quotation mark may be the text's own."""


def sniff(lines: Sequence[str], expected: Expected, *, whole: bool = True) -> Dialect:
    """How lines (with their ends) are split. One column comes out as tab-separated.

    `whole` is false when they are only the start of a file, which may stop inside a quotation.
    """
    separator = _separator(lines, expected)
    lenient = Dialect(separator, strict=False)
    if separator == "\t":
        widths = Counter(len(row.cells) for row in _split(lines[:SAMPLE_ROWS], lenient))
        trusted = not widths or _ALL_QUOTED.fullmatch(lines[0])
        width = 0 if trusted else widths.most_common(1)[0][0]
        # One stray quotation mark shows that the file's writer quoted nothing.
        strays = [row.line for row, stray in _tab_rows(lines, width) if stray]
        cut_off = (
            strays and not whole and _WELL_QUOTED.fullmatch("".join(lines[strays[0] - 1 :]) + '"')
        )
        return Dialect(separator, quoted=not strays or bool(cut_off), width=width)
    try:
        deque(_split(lines, Dialect(separator)), maxlen=0)
    except _BadQuoteError as error:
        # `"big" deal` does no harm, as long as no quotation swallows the next row.
        filled = sum(1 for line in lines if line.strip("\r\n"))
        if (whole or not error.at_end) and len(list(_split(lines, lenient))) == filled:
            return lenient
    return Dialect(separator)


def split_rows(lines: Iterable[str], dialect: Dialect, name: str) -> Iterator[TableRow]:
    """The rows that are not empty, each with the line on which it starts."""
    rows = _split(lines, dialect)
    if dialect.separator == "\t" and dialect.quoted:
        rows = (row for row, _ in _tab_rows(lines, dialect.width))
    try:
        for row in rows:
            if "".join(row.cells).strip() and not (row.line == 1 and _is_hint(row, dialect)):
                yield row
    except _BadQuoteError as error:
        raise Unreadable(
            name, 'a quotation mark is not closed; close it, or write "" inside quotes', error.line
        ) from None


class _BadQuoteError(Exception):
    def __init__(self, line: int, *, at_end: bool) -> None:
        self.line = line
        self.at_end = at_end


def _split(lines: Iterable[str], dialect: Dialect) -> Iterator[TableRow]:
    csv.field_size_limit(MAX_RECORD_CHARACTERS)
    reader = csv.reader(
        lines,
        delimiter=dialect.separator,
        quoting=csv.QUOTE_MINIMAL if dialect.quoted else csv.QUOTE_NONE,
        skipinitialspace=dialect.separator != "\t",
        strict=dialect.strict,
    )
    line = 1
    try:
        for cells in reader:
            if cells:
                yield TableRow(line, tuple(cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise _BadQuoteError(line, at_end="end of data" in str(error)) from None


def _is_hint(row: TableRow, dialect: Dialect) -> bool:
    return _EXCEL_HINT.fullmatch(dialect.separator.join(row.cells)) is not None


def _tab_rows(lines: Iterable[str], width: int) -> Iterator[tuple[TableRow, bool]]:
    """Each row, and whether it has a stray quotation mark and was left as it stands.

    Rows are judged one by one, since a stream has no second pass.
    """
    numbered = enumerate(lines, 1)
    ahead: deque[tuple[int, str]] = deque()
    while first := ahead.popleft() if ahead else next(numbered, None):
        number, line = first
        if line.isspace():
            continue
        cells, stray = line.rstrip("\r\n").split("\t"), False
        if line.startswith('"') or '\t"' in line:
            taken: list[tuple[int, str]] = []
            quotes = line.count('"')
            while quotes % 2 and not stray and len(taken) < _MOST_LINES_IN_A_CELL:
                if not (following := ahead.popleft() if ahead else next(numbered, None)):
                    break
                taken.append(following)
                quotes += following[1].count('"')
                stray = 1 < width <= min(len(cells), following[1].count("\t") + 1)  # Two full rows.
            record = line + "".join(text for _, text in taken)
            if stray := stray or not _WELL_QUOTED.fullmatch(record):
                ahead.extendleft(reversed(taken))
            else:
                cells = next(csv.reader([record], delimiter="\t"))
        yield TableRow(number, tuple(cells)), stray


def _separator(lines: Sequence[str], expected: Expected) -> str:
    if lines and (hint := _EXCEL_HINT.fullmatch(lines[0])) and hint[1] in _SEPARATORS:
        return hint[1]
    filled = (line for line in lines if line.strip() and not line.startswith("```"))
    sample = list(islice(filled, SAMPLE_ROWS))
    splits = {
        separator: [row for row in _split(sample, Dialect(separator, strict=False)) if row.filled]
        for separator in _SEPARATORS
    }
    named = {
        separator: rows[index]
        for separator, rows in splits.items()
        if (index := expected.named_header(rows)) is not None
    }
    if named:
        separator = max(named, key=lambda separator: len(named[separator].cells))
        if len(named[separator].cells) > 1:
            return separator
        if not any(expected.has_value_column(rows) for rows in splits.values()):
            return "\t"
    sample = [line for line in sample if not line.startswith("# ")]
    for separator, rows in splits.items():
        holding = [line for line in sample if separator in line]
        if not holding or 2 * len(holding) < len(sample):
            continue
        if separator == "\t" or expected.has_value_column(rows):
            return separator
        # In "easy come, easy go" the comma is the expression's own.
        if 2 * sum(bool(re.search(rf"[{separator}](?! )", line)) for line in holding) > len(sample):
            return separator
        # But no list of expressions has two or more in every line, and always equally many.
        widths = {len(row.cells) for row in rows}
        if len(rows) > 2 and len(widths) == 1 and min(widths) > 2:
            return separator
    return "\t"
