"""Results as CSV, TSV, JSON, Markdown and LaTeX, and vectors in word2vec's text format."""

import csv
import dataclasses
import io
import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from pathlib import Path
from typing import Any, Self, TypeAlias, TypeVar

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.cells import guard_formula
from mwe_explorer.engine.formats.markdown import markdown_row
from mwe_explorer.engine.formats.p_values import PValue, marked
from mwe_explorer.engine.formats.saving import save_text
from mwe_explorer.engine.formats.structured import cell_text

Cell: TypeAlias = str | int | float | bool | None
Plain: TypeAlias = "Cell | list[Plain] | dict[str, Plain]"

_Record = TypeVar("_Record")

FORMATS = ("csv", "tsv", "json", "md", "latex")

_SUFFIXES = {f".{name}": name for name in FORMATS if name != "latex"}
_SUFFIXES |= {".tex": "latex", ".markdown": "md", ".txt": "tsv"}


@dataclasses.dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    rows: Iterable[tuple[Cell, ...]]

    @classmethod
    def of(cls, items: Iterable[object], kind: type[Any]) -> Self:
        """One row for each instance of a dataclass or named tuple, one column for each field."""
        columns = _field_names(kind)
        return cls(columns, [tuple(getattr(item, name) for name in columns) for item in items])

    def only(self, columns: Sequence[str]) -> Self:
        """These columns, in this order."""
        places = [self.columns.index(name) for name in columns]
        return type(self)(tuple(columns), (tuple(row[at] for at in places) for row in self.rows))

    def plain_rows(self, digits: int | None = None) -> Iterator[list[Plain]]:
        for row in self.rows:
            yield [plain(cell, digits) for cell in map(marked, self.columns, row)]


class Records(list[_Record]):
    """A list of dataclasses that knows its columns, even when it is empty.

    A column such as `fields.year` stands for one key of a field that is a mapping.
    """

    def __init__(self, records: Iterable[_Record], columns: Sequence[str]) -> None:
        super().__init__(records)
        self.columns = tuple(columns)

    @classmethod
    def of(cls, records: Iterable[_Record], kind: type[_Record]) -> Self:
        return cls(records, _field_names(kind))

    def table(self) -> Table:
        places = [column.partition(".") for column in self.columns]
        rows = (
            tuple(
                getattr(each, name)[key] if key else getattr(each, name) for name, _, key in places
            )
            for each in self
        )
        return Table(self.columns, rows)


def format_for(path: Path, format: str | None = None, more: Mapping[str, str] | None = None) -> str:
    """The format that was asked for, or else the one that the suffix names, here or in `more`."""
    suffixes = {**_SUFFIXES, **(more or {})}
    if chosen := format or suffixes.get(path.suffix.lower()):
        return chosen
    raise ExplorerError(f"{path.name}: no format has this suffix; use {', '.join(suffixes)}")


def plain(value: object, digits: int | None = None) -> Plain:
    """A value in JSON's own types, rounded to `digits`. A number that is not finite is None."""
    if isinstance(value, Enum):
        return plain(value.value)
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        if not math.isfinite(value):
            return None
        if isinstance(value, PValue):
            return value.rounded(digits)
        return float(value) if digits is None else round(float(value), digits) + 0.0  # never -0.0
    if dataclasses.is_dataclass(value) or hasattr(value, "_fields"):
        value = {name: getattr(value, name) for name in _field_names(type(value))}
    if isinstance(value, Mapping):
        return {str(plain(key)): plain(marked(key, item), digits) for key, item in value.items()}
    if hasattr(value, "tolist"):  # numpy, without importing it.
        return plain(value.tolist(), digits)
    if isinstance(value, Iterable):
        return [plain(item, digits) for item in value]
    return str(value)


def flatten(record: object) -> Table:
    """One object as rows of field and value. Nested fields read `neighbours.1.word`."""
    return Table(("field", "value"), list(_leaves(plain(record), "")))


def render_lines(table: Table, format: str, digits: int | None = None) -> Iterator[str]:
    """The table's text, a row at a time."""
    rows = table.plain_rows(digits)
    if format == "json":
        yield from _json_lines(table.columns, rows)
    elif format == "md":
        yield markdown_row(table.columns) + "\n"
        yield "|" + " --- |" * len(table.columns) + "\n"
        yield from (markdown_row(_fixed(cell, digits) for cell in row) + "\n" for row in rows)
    elif format == "latex":
        from mwe_explorer.engine.formats.latex import latex_lines  # slow, and seldom needed

        yield from latex_lines(table.columns, rows, digits)
    elif format in ("csv", "tsv"):
        separator = "," if format == "csv" else "\t"
        body = [_delimited(row, separator) for row in rows]
        # A cell with line breaks can look like several rows with stray quotation marks.
        # A quoted header tells our reader that it is not.
        spans_lines = format == "tsv" and any("\n" in row[:-1] or "\r" in row for row in body)
        yield _delimited(table.columns, separator, quote_all=spans_lines)
        yield from body
    else:
        raise ExplorerError(f"{format!r} is not a format; use one of {', '.join(FORMATS)}")


def render_record(record: object, format: str, digits: int | None = None) -> str:
    """One dataclass or mapping: an object in JSON, rows of field and value otherwise."""
    if format == "json":
        return json.dumps(plain(record, digits), ensure_ascii=False, indent=2) + "\n"
    return "".join(render_lines(flatten(record), format, digits))


def write_table(
    table: Table, path: Path, format: str | None = None, overwrite: bool = False
) -> None:
    format = format_for(path, format)
    save_lines(render_lines(table, format), path, format, overwrite)


def write_record(
    record: object, path: Path, format: str | None = None, overwrite: bool = False
) -> None:
    format = format_for(path, format)
    save_lines([render_record(record, format)], path, format, overwrite)


def save_lines(lines: Iterable[str], path: Path, format: str, overwrite: bool) -> None:
    # Without the byte-order mark, Excel reads a CSV file in the system's code page.
    encoding = "utf-8-sig" if format == "csv" else "utf-8"
    save_text(lines, path, overwrite=overwrite, encoding=encoding)


def write_word2vec(
    words: Sequence[str], vectors: Iterable[Iterable[float]], path: Path, overwrite: bool = False
) -> None:
    """Spaces become underscores. Where that makes two keys alike, the second gains `#2`."""
    rows = [" ".join(f"{value:.9g}" for value in vector) for vector in vectors]
    lines = [f"{len(rows)} {len(rows[0].split()) if rows else 0}\n"]
    taken: set[str] = set()
    for word, row in zip(words, rows, strict=True):
        key = stem = "_".join(word.split()) or "_"
        copy = 1
        while key in taken:
            copy += 1
            key = f"{stem}#{copy}"
        taken.add(key)
        lines.append(f"{key} {row}\n")
    save_text(lines, path, overwrite=overwrite)


def _field_names(kind: type[Any]) -> tuple[str, ...]:
    if dataclasses.is_dataclass(kind):
        return tuple(field.name for field in dataclasses.fields(kind))
    return tuple(kind._fields)


def _fixed(value: Plain, digits: int | None) -> str:
    """With its trailing zeros, so that a column lines up."""
    if digits is None or not isinstance(value, float):
        return cell_text(value)
    return value.text(digits) if isinstance(value, PValue) else f"{value:.{digits}f}"


def _leaves(value: Plain, path: str) -> Iterator[tuple[str, Cell]]:
    if not isinstance(value, dict | list):
        yield path, value
    elif not value:
        yield path, None
    else:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _leaves(item, f"{path}.{key}" if path else str(key))


def _json_lines(columns: Sequence[str], rows: Iterable[Sequence[Plain]]) -> Iterator[str]:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    before = "[\n  "
    for row in rows:
        yield before + encode(dict(zip(columns, row, strict=True)))
        before = ",\n  "
    yield "\n]\n" if before.startswith(",") else "[]\n"


def _delimited(row: Sequence[Plain], separator: str, *, quote_all: bool = False) -> str:
    guarded = (guard_formula(v) if separator == "," and isinstance(v, str) else v for v in row)
    cells = [cell_text(value) for value in guarded]
    # On the way back these would be a comment, trimmed cells, or one cell split into several.
    quote_all |= (
        cells[0].startswith("#")
        or (separator == "," and any(cell.startswith(" ") for cell in cells))
        or (len(cells) == 1 and re.search(r"[,;|\t]", cells[0]) is not None)
    )
    line = io.StringIO()
    csv.writer(
        line, delimiter=separator, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    ).writerow(cells)
    return line.getvalue().removesuffix("\r\n") + "\n"
