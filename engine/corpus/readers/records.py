"""Corpora with one document a record: CSV, TSV and JSON Lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice

from mwe_explorer.engine.corpus.passage import Break, FieldValues, Numbering, Passage
from mwe_explorer.engine.corpus.readers.tagged import with_clitics_joined
from mwe_explorer.engine.formats import delimited
from mwe_explorer.engine.formats.cells import name_key, parse_number
from mwe_explorer.engine.formats.data_frames import frame_records
from mwe_explorer.engine.formats.json_items import json_items
from mwe_explorer.engine.formats.rows import SAMPLE_ROWS, Expected, TableRow
from mwe_explorer.engine.formats.text import Unreadable, unescaped
from mwe_explorer.engine.plurals import counted

# As `name_key` spells them, likeliest first.
_TEXT_NAMES = (
    *("text", "fulltext", "body", "content", "contents", "sentence", "sentences", "paragraph"),
    *("tweet", "message", "comment", "review", "speech", "utterance", "transcript", "article"),
    *("document", "abstract", "context", "tokens"),
)
_DEEPEST_FIELD = 2
_MOST_ITEMS = 10
_MOST_WORDS_IN_A_NAME = 8
_HTML_BREAK = re.compile(r"<br ?/?>")
_key = lru_cache(1000)(name_key)


def _text_names(text_column: str | None) -> tuple[str, ...]:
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
    expected = Expected(frozenset(_text_names(text_column)))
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
    expected = Expected(frozenset(_text_names(text_column)))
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

    yield from _documents(texts(), notes)


def _find_column(
    rows: Sequence[TableRow], expected: Expected, name: str, text_column: str | None
) -> tuple[TableRow | None, int]:
    """The header, if there is one, and the column of the text."""
    if (start := expected.named_header(rows)) is not None:
        keys = [name_key(cell) for cell in rows[start].cells]
        return rows[start], next(keys.index(key) for key in _text_names(text_column) if key in keys)
    widest = max(rows, key=lambda row: len(row.cells))
    if text_column and text_column.isdecimal() and 0 < int(text_column) <= len(widest.cells):
        column = int(text_column) - 1
        numbers = any(parse_number(cell) is not None for cell in widest.cells)
        is_header = widest is rows[0] and not numbers and len(widest.cell(column).split()) == 1
        return (widest if is_header else None), column
    if len(widest.cells) == 1 and not text_column:
        return None, 0
    raise _no_text(name, "column", text_column, widest.cells)


def _no_text(name: str, kind: str, wanted: str | None, found: Iterable[str]) -> Unreadable:
    among = ", ".join(repr(cell[:20]) for cell in islice(found, 12))
    how = "name or number" if kind == "column" else "name"
    return Unreadable(
        name,
        f"no {kind} {wanted or 'text'!r} among {among}; give the text's {how} with --text-column",
    )


def looks_like_json(start: str) -> bool:
    string = r'\s*"(?:[^"\\\n]|\\.)*"\s*'
    return re.match(rf'\s*(\[\s*)?(\{{{string}:|\[{string},\s*")', start) is not None


def json_passages(
    blocks: Iterable[str], name: str, text_column: str | None, notes: list[str]
) -> Iterator[Passage]:
    records = json_items(blocks, name)
    sample = list(islice(records, SAMPLE_ROWS))
    numbering = Numbering.LINE
    if len(sample) == 1 and (rows := frame_records(sample[0][1])):
        sample, numbering = list(enumerate(rows, 1)), Numbering.RECORD
    fields = {key: None for _, record in sample if isinstance(record, dict) for key in record}
    path = text_column.split(".") if text_column and text_column not in fields else []
    wanted = [[name_key(step) for step in path]] if len(path) > 1 else []
    wanted += [[key] for key in _text_names(text_column)]
    steps = next((w for w in wanted if any(_text_at(record, w) for _, record in sample)), None)
    if steps is None and fields:
        raise _no_text(name, "field", text_column, fields)
    texts = (
        (line, _text_at(record, steps or []), tuple(_json_fields(record, steps or [])))
        for line, record in chain(sample, records)
    )
    yield from _documents(texts, notes, numbering)


def _json_fields(record: object, steps: Sequence[str], path: str = "") -> Iterator[tuple[str, str]]:
    """All but the text, which `steps` lead to. A nested field is called `user.name`."""
    for key, value in record.items() if isinstance(record, dict) else ():
        is_text = steps and _key(key) == steps[0]
        if isinstance(value, dict):
            if path.count(".") < _DEEPEST_FIELD:
                inner = path if key in ("meta", "metadata") else f"{path}{key}."
                yield from _json_fields(value, steps[1:] if is_text else (), inner)
        elif is_text or value is None or value != value:  # The last is NaN.
            continue
        elif not isinstance(value, list):
            yield path + key, str(value)
        elif len(value) <= _MOST_ITEMS and all(isinstance(item, str) for item in value):
            yield path + key, ", ".join(value)  # Tags or authors.


def _text_at(value: object, steps: Sequence[str]) -> str:
    for step in steps:
        if isinstance(record := value, dict):
            alike = (item for key, item in record.items() if name_key(key) == step)
            value = record[step] if step in record else next(alike, None)
    if isinstance(value, list):  # Tokens, sentences or paragraphs.
        items = (each for item in value for each in (item if isinstance(item, list) else [item]))
        value = with_clitics_joined(" ".join(item for item in items if isinstance(item, str)))
    if not isinstance(value, str):
        return ""
    return value.replace("\r\n", "\n").replace("\r", "\n").replace("\0", " ")


def _documents(
    texts: Iterable[tuple[int, str, FieldValues]],
    notes: list[str],
    numbering: Numbering = Numbering.LINE,
) -> Iterator[Passage]:
    empty = 0
    for line, text, fields in texts:
        if text := _HTML_BREAK.sub("\n", unescaped(text)).strip():
            yield Passage(text, line, Break.DOCUMENT, fields=fields, numbering=numbering)
        else:
            empty += 1
    if empty:
        notes.append(f"{counted(empty, 'record')} had no text")
