"""A table of expressions and their meanings: a user's, a starter dictionary or a download."""

from dataclasses import dataclass, replace
from pathlib import Path

from mwe_explorer.engine.formats.expression_column import (
    HEADER_NAMES,
    LeftOut,
    expression_columns,
    expression_rows,
    other_columns,
    spaced,
)
from mwe_explorer.engine.formats.rows import is_value, mostly
from mwe_explorer.engine.formats.table import Sheet, read_table

_HEADWORD_NAMES = ("headword", "stichwort")
_MEANING_NAMES = (
    *("meaning", "meanings", "definition", "definitions", "gloss", "sense", "explanation"),
    *("paraphrase", "translation", "bedeutung", "erklärung", "übersetzung"),
)
_KIND_NAMES = ("kind", "type", "category", "art")


@dataclass(frozen=True, slots=True)
class DictionaryEntry:
    expression: str
    """As the dictionary cites it, with slots, slashes and brackets: *pull someone's leg*."""
    kind: str | None
    meaning: str | None
    source: str
    """What to show beside the meaning: who wrote it, and under which licence."""


@dataclass(frozen=True)
class DictionaryTable:
    entries: tuple[DictionaryEntry, ...]
    notes: tuple[str, ...] = ()


def read_dictionary(
    path: Path, *, source: str | None = None, encoding: str | None = None
) -> DictionaryTable:
    """The entries of any table. Their source is the file's name, unless one is given."""
    left_out = LeftOut()
    names = (*HEADER_NAMES, *_HEADWORD_NAMES, *_MEANING_NAMES)
    sheet, expressions = expression_rows(
        _with_headwords(read_table(path, names=names, encoding=encoding)), left_out
    )
    if not expressions:
        raise sheet.error(f"no entries{left_out.summary()}; give an expression and its meaning")
    columns = (sheet.column(*_KIND_NAMES), _meaning_column(sheet))
    if expression_columns(sheet)[0] in columns:
        raise sheet.error("no column of expressions; put each beside its meaning")
    kinds, meanings = (
        [None if at is None else " ".join(row.cell(at).split()) or None for row in sheet.rows]
        for at in columns
    )
    found = (
        DictionaryEntry(spaced(expression), kind and kind.lower(), meaning, source or path.name)
        for expression, kind, meaning in zip(expressions, kinds, meanings, strict=True)
        if any(map(str.isalnum, expression))
    )
    return DictionaryTable(tuple(dict.fromkeys(found)), (*sheet.notes, *left_out.notes()))


def _with_headwords(sheet: Sheet) -> Sheet:
    """A column of headwords is the column of expressions."""
    if (column := sheet.column(*_HEADWORD_NAMES)) is None:
        return sheet
    header = ["" if name.lower() in HEADER_NAMES else name for name in sheet.header]
    header[column] = "expression"
    return replace(sheet, header=tuple(header))


def _meaning_column(sheet: Sheet) -> int:
    """The one so named or else, of those beside the expressions, the most varied one."""
    if (named := sheet.column(*_MEANING_NAMES)) is not None:
        return named
    columns = [
        column
        for column in other_columns(sheet)
        if column != sheet.column(*_KIND_NAMES) and not mostly(is_value, sheet.rows, column)
    ]
    if not columns:
        raise sheet.error("no column of meanings; put each beside its expression, under 'meaning'")
    return max(columns, key=lambda at: len({row.cell(at) for row in sheet.rows}))
