"""The one reader of users' tables, whatever program saved them."""

import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats import delimited, structured
from mwe_explorer.engine.formats.anki import anki_table
from mwe_explorer.engine.formats.cells import is_missing, name_key, parse_number, unguard_formula
from mwe_explorer.engine.formats.limits import MAX_LIST_BYTES, MAX_LIST_ROWS
from mwe_explorer.engine.formats.markdown import markdown_entries, markdown_rows
from mwe_explorer.engine.formats.rows import SAMPLE_ROWS, Expected, TableRow
from mwe_explorer.engine.formats.tei_lex import tei_table
from mwe_explorer.engine.formats.text import Decoder, Unreadable, byte_blocks, content_suffix
from mwe_explorer.engine.plurals import counted

EXPRESSION_NAMES = (
    *("expression", "expressions", "mwe", "mwes", "multiword expression", "multiword expressions"),
    *("idiom", "idioms", "phrase", "phrases", "compound", "compounds", "candidate", "candidates"),
    *("collocation", "collocations", "term", "terms", "ngram", "ausdruck", "wendung"),
)

_COMMENT_OR_FENCE = re.compile(r"(#+( [^\t]*|)|```\w*)\s*$")
_MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[,.]\d{3}")


@dataclass(frozen=True)
class Sheet:
    """A table as it was read: no title, no empty rows, every cell a string."""

    name: str
    header: tuple[str, ...]
    """Empty if the file has none."""
    rows: tuple[TableRow, ...]
    notes: tuple[str, ...] = ()

    @property
    def width(self) -> int:
        return len(self.header) or max((len(row.cells) for row in self.rows), default=0)

    def column(self, *names: str, position: int | None = None) -> int | None:
        """The column with the first of `names` that the header has; with no header, `position`."""
        if not self.header:
            return position if position is not None and position < self.width else None
        keys = [name_key(name) for name in self.header]
        return next((keys.index(key) for key in map(name_key, names) if key in keys), None)

    def heading(self, column: int) -> str:
        """A column's name, which is empty if it has none."""
        return self.header[column] if column < len(self.header) else ""

    def title(self, column: int) -> str:
        """What a message calls a column: its name or else its number."""
        return repr(self.heading(column)) if self.heading(column) else str(column + 1)

    def require(self, *names: str, position: int | None = None) -> int:
        column = self.column(*names, position=position)
        if column is None:
            found = f" among {', '.join(filter(None, self.header[:20]))}" if self.header else ""
            raise self.error(f"no column {names[0]!r}{found}; add a header that names it")
        return column

    def numbers(self, column: int) -> list[float | None]:
        """One number for each row, None where it is missing. Anything else is an error."""
        cells = [row.cell(column) for row in self.rows]
        numbers = [parse_number(cell) for cell in cells]
        # `1,234` is a decimal, unless the rest of its column says that it may be a count.
        doubtful = [i for i, cell in enumerate(cells) if _MAYBE_THOUSANDS.fullmatch(cell)]
        sure = set(cells) - {cells[i] for i in doubtful}
        marks = {mark for cell in sure for mark in re.findall(r"([.,])\d+%?$", cell)}
        counts = any(cell.isdecimal() and len(cell) == 3 for cell in sure)
        for i in doubtful:
            mark = cells[i][-4]
            if mark not in marks and (marks or (counts and mark == ",")):
                raise self.error(
                    f"{cells[i]!r} could be a decimal or thousands; write the column's numbers "
                    "with one decimal mark and no thousands separator",
                    self.rows[i],
                )
        for row, cell, number in zip(self.rows, cells, numbers, strict=True):
            if number is None and not is_missing(cell):
                raise self.error(f"{cell[:40]!r} is not a number; correct it or empty it", row)
        return numbers

    def error(self, message: str, row: TableRow | None = None) -> ExplorerError:
        return Unreadable(self.name, message, row.line if row else None)


def read_table(
    path: Path,
    *,
    names: Iterable[str] = EXPRESSION_NAMES,
    labels: Iterable[str] = (),
    encoding: str | None = None,
    data: bytes | None = None,
) -> Sheet:
    """Read CSV, TSV, one item a line, JSON, Markdown or a spreadsheet.

    A row near the top that holds one of `names` is the header, so give only names that cannot
    be data. A header of other names is known by the numbers or `labels` below it.
    A caller that has called `read_bytes` gives the `data`, since a pipe can be read only once.
    """
    expected = Expected(frozenset(map(name_key, names)), frozenset(map(name_key, labels)))
    data = read_bytes(path) if data is None else data
    if data.startswith(structured.WORKBOOK_MAGIC):
        return _from_workbook(data, path.name, expected)
    return _from_text(data, path, expected, encoding)


def read_bytes(path: Path) -> bytes:
    data = bytearray()
    for block in byte_blocks(path, path.name or str(path)):
        data += block
        if len(data) > MAX_LIST_BYTES:
            raise Unreadable(path.name, f"a list may have {MAX_LIST_BYTES >> 20} MB; split it")
    return bytes(data)


def _from_text(data: bytes, path: Path, expected: Expected, encoding: str | None) -> Sheet:
    name = path.name
    decoder = Decoder(name, encoding)
    text = "".join(decoder.decode([data])).replace("\ufeff", "").removesuffix("\x1a")
    notes = [] if decoder.encoding == "utf-8" else [f"Read as {decoder.encoding}."]
    suffix = content_suffix(path)
    claims_json = suffix in (".json", ".jsonl", ".ndjson")
    if text.strip() and (claims_json or text.lstrip().startswith(("[", "{"))):
        try:
            header, rows = structured.json_rows(text, name, expected)
        except Unreadable:
            if claims_json:
                raise
        else:
            return _sheet(name, header, rows, notes)
    # Empty rows are no rows, but a file of nothing else must not take for ever either.
    lines = list(islice(io.StringIO(text, newline=""), 3 * MAX_LIST_ROWS))
    if len(lines) == 3 * MAX_LIST_ROWS:
        raise _too_long(name)
    _check_length(name, sum(1 for line in lines if not line.isspace()) - SAMPLE_ROWS)
    if entries := anki_table(lines, name) or tei_table(text, name) or markdown_entries(lines):
        return _sheet(name, *entries, notes)
    if suffix not in (".csv", ".tsv") and (table := markdown_rows(lines)):
        return _sheet(name, table[0].cells, table[1:], notes)
    dialect = delimited.sniff(lines, expected)
    rows = list(delimited.split_rows(lines, dialect, name))
    if suffix == ".csv" or dialect.separator != "\t":
        rows = [_unguarded(row) if "'" in "".join(row.cells) else row for row in rows]
    sheet = _from_rows(name, rows, expected, notes, _comment_lines(lines))
    if sheet.header or dialect.separator == ",":
        _check_widths(sheet)
    return sheet


def _from_workbook(data: bytes, name: str, expected: Expected) -> Sheet:
    sheets = structured.workbook_sheets(data, name)
    named = (title for title, rows in sheets.items() if expected.named_header(rows) is not None)
    title = next(named, next(iter(sheets), ""))
    notes = [f"Read the sheet {title!r}, one of {len(sheets)}."] if len(sheets) > 1 else []
    rows = sheets.get(title, [])
    margin = min((next(i for i, c in enumerate(row.cells) if c.strip()) for row in rows), default=0)
    rows = [TableRow(row.line, row.cells[margin:]) for row in rows]
    return _from_rows(name, rows, expected, notes, set())


def _unguarded(row: TableRow) -> TableRow:
    return TableRow(row.line, tuple(map(unguard_formula, row.cells)))


def _comment_lines(lines: Sequence[str]) -> set[int]:
    return {
        number
        for number, line in enumerate(lines, 1)
        if line.startswith(("#", "```")) and _COMMENT_OR_FENCE.match(line)
    }


def _from_rows(
    name: str, rows: list[TableRow], expected: Expected, notes: list[str], comments: set[int]
) -> Sheet:
    if not rows:
        raise Unreadable(name, "the file is empty; give one with at least one row")
    total = len(rows)
    start = expected.named_header(rows)
    header: tuple[str, ...] = ()
    if start is not None:
        header, rows = rows[start].cells, rows[start + 1 :]
    rows = [row for row in rows if row.line not in comments]
    if not header and rows:
        start = _title_rows(rows)
        if expected.looks_like_header(rows[start], rows[start + 1 : start + SAMPLE_ROWS]):
            header = rows[start].cells
            notes.append(f"Took line {rows[start].line} for a header: {', '.join(header)}.")
            start += 1
        rows = rows[start:]
    if header:  # Files that were joined end to end repeat it.
        rows = [row for row in rows if row.cells != header]
    if passed := total - len(rows) - bool(header):
        notes.append(f"Passed over {counted(passed, 'line')} of titles or comments.")
    return _sheet(name, header, rows, notes)


def _title_rows(rows: Sequence[TableRow]) -> int:
    """How many rows of one cell stand above a table whose own rows all have more."""
    first = next((i for i, row in enumerate(rows[:5]) if row.filled > 1), 0)
    body = rows[first : first + SAMPLE_ROWS]
    return first if 10 * sum(row.filled > 1 for row in body) > 9 * len(body) else 0


def _sheet(name: str, header: Sequence[str], rows: Sequence[TableRow], notes: list[str]) -> Sheet:
    _check_length(name, len(rows))
    kept = tuple(row for row in rows if "".join(row.cells).strip())
    return Sheet(name, tuple(cell.strip() for cell in header), kept, tuple(notes))


def _check_length(name: str, rows: int) -> None:
    if rows > MAX_LIST_ROWS:
        raise _too_long(name)


def _too_long(name: str) -> Unreadable:
    return Unreadable(name, f"a list may have {MAX_LIST_ROWS:,} rows; split it")


def _check_widths(sheet: Sheet) -> None:
    """A cell that holds the separator shifts every cell after it."""
    widths = sorted(len(row.cells) for row in sheet.rows[:SAMPLE_ROWS])
    width = len(sheet.header) or (widths[(len(widths) - 1) // 2] if widths else 0)
    for row in sheet.rows:
        if len(row.cells) > width and "".join(row.cells[width:]).strip():
            raise sheet.error(
                f"{len(row.cells)} cells in a table of {counted(width, 'column')}; "
                "put quotation marks round a cell that holds the separator",
                row,
            )
