"""Tab-, comma- and semicolon-separated text, quoted or not."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from mwe_explorer.engine.formats.limits import MAX_RECORD_CHARACTERS
from mwe_explorer.engine.formats.rows import SAMPLE_ROWS, Expected, TableRow
from mwe_explorer.engine.formats.text import Unreadable

_SEPARATORS = "\t;,|"
_ALL_QUOTED = re.compile(r'("[^"\t]*"\t)+"[^"\t]*"\s*')
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)


@dataclass(frozen=True)
class Dialect:
    separator: str
    quoted: bool = True
    strict: bool = True


def sniff(lines: Sequence[str], expected: Expected, *, whole: bool = True) -> Dialect:
    """How lines (with their ends) are split. One column comes out as tab-separated.

    `whole` is false when they are only the start of a file, which may stop inside a quotation.
    """
    separator = _separator(lines, expected)
    if not any('"' in line for line in lines):
        return Dialect(separator, quoted=separator != "\t" or not whole)
    quoted = Dialect(separator)
    rows: list[TableRow] = []
    try:
        rows.extend(_split(lines, quoted))
    except _BadQuoteError as error:
        if whole or not error.at_end:
            if separator == "\t":
                return Dialect(separator, quoted=False)
            # `"big" deal` does no harm, as long as no quotation swallows the next row.
            lenient = Dialect(separator, strict=False)
            return lenient if len(list(_split(lines, lenient))) == len(lines) else quoted
    if separator == "\t" and len(rows) < len(lines) and _lines_are_rows(lines, rows):
        return Dialect(separator, quoted=False)
    return quoted


def split_rows(lines: Iterable[str], dialect: Dialect, name: str) -> Iterator[TableRow]:
    """The rows that are not empty, each with the line on which it starts."""
    try:
        for row in _split(lines, dialect):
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
            yield TableRow(line, tuple(cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise _BadQuoteError(line, at_end="end of data" in str(error)) from None


def _is_hint(row: TableRow, dialect: Dialect) -> bool:
    return _EXCEL_HINT.fullmatch(dialect.separator.join(row.cells)) is not None


def _lines_are_rows(lines: Sequence[str], quoted: Sequence[TableRow]) -> bool:
    """Whether two stray quotation marks, which happen to pair up, joined full rows into one."""
    if _ALL_QUOTED.fullmatch(lines[0]):
        return False
    widths = [line.count("\t") + 1 for line in lines if line.strip("\r\n")]
    quoted_widths = [len(row.cells) for row in quoted if row.cells]
    if not quoted_widths:
        return False
    width = Counter(quoted_widths).most_common(1)[0][0]
    return width > 1 and sum(w != width for w in widths) <= sum(w != width for w in quoted_widths)


def _separator(lines: Sequence[str], expected: Expected) -> str:
    if lines and (hint := _EXCEL_HINT.fullmatch(lines[0])) and hint[1] in _SEPARATORS:
        return hint[1]
    sample = list(islice((line for line in lines if line.strip()), SAMPLE_ROWS))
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
    return "\t"
