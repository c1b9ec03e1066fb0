"""Corpora with one document a record: CSV and TSV, and what JSON shares with them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from mwe_explorer.engine.corpus.passage import Break, FieldValues, Numbering, Passage
from mwe_explorer.engine.formats import delimited
from mwe_explorer.engine.formats.cells import name_key, parse_number
from mwe_explorer.engine.formats.rows import SAMPLE_ROWS, Expected, TableRow
from mwe_explorer.engine.formats.text import Unreadable, unescaped
from mwe_explorer.engine.plurals import counted

# As `name_key` spells them, likeliest first.
_TEXT_NAMES = (
    *("text", "fulltext", "body", "content", "contents", "sentence", "sentences", "paragraph"),
    *("tweet", "message", "comment", "review", "speech", "utterance", "transcript", "article"),
    *("document", "abstract", "context", "tokens", "selftext", "post"),
)
_MOST_WORDS_IN_A_NAME = 8
_HTML_BREAK = re.compile(
    r"<br ?/?>|</?(?:p|div|blockquote|pre|[ou]l|li|h[1-6])(?: [\w-]+=[^<>]*)?>"
)
_HTML_STYLE = re.compile(
    r"<sup>[\d,–\[\]]+</sup>"
    r"|</?(?:b|i|u|em|strong|span|a|code|mark|small|font|sub|sup|img)(?: [\w-]+=[^<>]*)?>"
)
_FORUM_STYLE = re.compile(r"\[(b|i|u|url|color|size)(?:=[^\[\]]*)?\]([^\[]*)\[/\1\]", re.IGNORECASE)
_REMOVED = ("[deleted]", "[removed]")
"""What Reddit leaves in the place of a text."""


def text_names(text_column: str | None) -> tuple[str, ...]:
    return (name_key(text_column),) if text_column else _TEXT_NAMES


def _sample_rows(
    sample: Sequence[str], expected: Expected, *, whole: bool
) -> tuple[delimited.Dialect, list[TableRow]]:
    ended = [line + "\n" for line in sample]
    dialect = delimited.sniff(ended, expected, whole=whole)
    lenient = replace(dialect, strict=False)
    return dialect, list(islice(delimited.split_rows(ended, lenient, ""), SAMPLE_ROWS))


def table_format(sample: Sequence[str], text_column: str | None) -> str | None:
    """The format, if the lines are a regular table with a text column and not prose."""
    expected = Expected(frozenset(text_names(text_column)))
    by_number = (text_column or "").isdecimal()
    # Splitting prose in every dialect would be most of the cost of a small file.
    cells = re.split(r"[\t;,|\n]", "\n".join(sample))
    names = (name_key(cell) for cell in cells if cell.strip().count(" ") < _MOST_WORDS_IN_A_NAME)
    if not by_number and expected.names.isdisjoint(names):
        return None
    dialect, rows = _sample_rows(sample, expected, whole=False)
    start = expected.named_header(rows)
    if start is None and not by_number:
        return None
    widths = [len(row.cells) for row in rows[start:]]
    if len(widths) < 2 or widths[0] < 2 or 4 * widths[1:].count(widths[0]) < 3 * len(widths[1:]):
        return None
    return "tsv" if dialect.separator == "\t" else "csv"


def table_passages(
    lines: Iterable[str], name: str, text_column: str | None, notes: list[str]
) -> Iterator[Passage]:
    lines = iter(lines)
    sample = list(islice(lines, SAMPLE_ROWS))
    expected = Expected(frozenset(text_names(text_column)))
    dialect, first_rows = _sample_rows(sample, expected, whole=len(sample) < SAMPLE_ROWS)
    if not first_rows:
        return
    header, column = _find_column(first_rows, expected, name, text_column)
    width = len(header.cells) if header else max(len(row.cells) for row in first_rows)
    rows = delimited.split_rows((line + "\n" for line in chain(sample, lines)), dialect, name)

    titles = header.cells if header else [f"column {at + 1}" for at in range(width)]
    others = [(at, title) for at, title in enumerate(titles) if at != column]

    def texts() -> Iterator[tuple[int, str, FieldValues]]:
        for row in rows:
            if header and (row.line <= header.line or row.cells == header.cells):
                continue
            fields = tuple((title, row.cell(at)) for at, title in others)
            if not "".join(row.cells[width:]).strip():
                yield row.line, row.cell(column), fields
            elif column == width - 1:  # The separators that are left over are the text's own.
                yield row.line, f"{dialect.separator} ".join(row.cells[column:]), fields
            else:
                raise Unreadable(
                    name,
                    f"{len(row.cells)} cells in a table of {width} columns; "
                    "put quotation marks round a cell that holds the separator",
                    row.line,
                )

    yield from record_passages(texts(), notes)


def _find_column(
    rows: Sequence[TableRow], expected: Expected, name: str, text_column: str | None
) -> tuple[TableRow | None, int]:
    """The header, if there is one, and the column of the text."""
    if (start := expected.named_header(rows)) is not None:
        keys = [name_key(cell) for cell in rows[start].cells]
        return rows[start], next(keys.index(key) for key in text_names(text_column) if key in keys)
    widest = max(rows, key=lambda row: len(row.cells))
    if text_column and text_column.isdecimal() and 0 < int(text_column) <= len(widest.cells):
        column = int(text_column) - 1
        numbers = any(parse_number(cell) is not None for cell in widest.cells)
        is_header = widest is rows[0] and not numbers and len(widest.cell(column).split()) == 1
        return (widest if is_header else None), column
    if len(widest.cells) == 1 and not text_column:
        return None, 0
    raise no_text(name, "column", text_column, widest.cells)


def no_text(name: str, kind: str, wanted: str | None, found: Iterable[str]) -> Unreadable:
    among = ", ".join(repr(cell[:20]) for cell in islice(found, 12))
    how = "name or number" if kind == "column" else "name"
    return Unreadable(
        name,
        f"no {kind} {wanted or 'text'!r} among {among}; give the text's {how} with --text-column",
    )


def record_passages(
    texts: Iterable[tuple[int, str, FieldValues]],
    notes: list[str],
    numbering: Numbering = Numbering.LINE,
) -> Iterator[Passage]:
    empty = 0
    for line, text, fields in texts:
        text = _HTML_STYLE.sub("", _HTML_BREAK.sub("\n", unescaped(text))).strip()
        text = _FORUM_STYLE.sub(r"\2", text) if "[/" in text else text
        if text and text not in _REMOVED:
            yield Passage(text, line, Break.DOCUMENT, fields=fields, numbering=numbering)
        else:
            empty += 1
    if empty:
        notes.append(f"{counted(empty, 'record')} had no text")
