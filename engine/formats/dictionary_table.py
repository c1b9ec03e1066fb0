"""A table of expressions and their meanings: a user's, a starter dictionary or a download."""

from dataclasses import dataclass, replace
from pathlib import Path

from mwe_explorer.engine.formats.dictionary_columns import (
    HEADWORD_NAMES,
    KIND_NAMES,
    MEANING_NAMES,
    find_expressions,
    find_meanings,
    given_column,
    with_header,
)
from mwe_explorer.engine.formats.expression_column import LeftOut, expression_rows, spaced
from mwe_explorer.engine.formats.rows import TableRow
from mwe_explorer.engine.formats.table import EXPRESSION_NAMES, read_table

_HEADER = ("expression", "kind", "meaning")


@dataclass(frozen=True, slots=True)
class DictionaryEntry:
    expression: str
    """As the dictionary cites it, with slots, slashes and brackets: *pull someone's leg*."""
    kind: str | None
    meaning: str | None
    source: str
    """What to show beside the meaning: who wrote it, and under which licence."""
    is_transparent: bool = False
    """Whether its words give its meaning, as those of *fiscal year* do. It is then no idiom."""


def is_opaque(entry: DictionaryEntry | None) -> bool:
    """Tell whether there is an entry, and its words do not give its meaning."""
    return entry is not None and not entry.is_transparent


@dataclass(frozen=True)
class DictionaryTable:
    entries: tuple[DictionaryEntry, ...]
    notes: tuple[str, ...] = ()


def read_dictionary(
    path: Path,
    *,
    source: str | None = None,
    encoding: str | None = None,
    language: str | None = None,
    expression_column: str | int | None = None,
    meaning_column: str | int | None = None,
) -> DictionaryTable:
    """The entries of any table. Their source is the file's name, unless one is given.

    `language` is that of the expressions. A column is given by its name, or its number from 1.
    """
    given = [str(each) for each in (expression_column, meaning_column) if each is not None]
    named = [each for each in given if not each.isdecimal()]
    names = (*EXPRESSION_NAMES, *HEADWORD_NAMES, *MEANING_NAMES, *named)
    sheet = with_header(read_table(path, names=names, encoding=encoding), is_settled=bool(given))
    if not sheet.rows:
        raise sheet.error("no entries; give an expression and its meaning")
    meanings = None
    if meaning_column is not None:
        meanings = given_column(sheet, meaning_column, "--meaning-column")
    if expression_column is not None:
        expressions = given_column(sheet, expression_column, "--expression-column")
    else:
        expressions = find_expressions(sheet, language, meanings)
    if meanings is None:
        meanings = find_meanings(sheet, expressions)
    if meanings == expressions:
        raise sheet.error("the expressions cannot be their own meanings; give two columns")
    used = (
        f"Read the expressions from column {sheet.title(expressions)} and the meanings from "
        f"column {sheet.title(meanings)}."
    )

    kinds = sheet.column(*KIND_NAMES)
    columns = (expressions, None if kinds in (expressions, meanings) else kinds, meanings)
    rows = tuple(TableRow(row.line, tuple(map(row.cell, columns))) for row in sheet.rows)
    left_out = LeftOut()
    sheet, texts = expression_rows(replace(sheet, header=_HEADER, rows=rows), left_out)
    entries = [
        _entry(text, row, source or path.name)
        for text, row in zip(texts, sheet.rows, strict=True)
        if any(map(str.isalnum, text))
    ]
    if not entries:
        raise sheet.error(f"no entries{left_out.summary()}; give an expression and its meaning")
    return DictionaryTable(tuple(dict.fromkeys(entries)), (*sheet.notes, used, *left_out.notes()))


def _entry(expression: str, row: TableRow, source: str) -> DictionaryEntry:
    kind, meaning = (" ".join(cell.split()) or None for cell in row.cells[1:])
    return DictionaryEntry(spaced(expression), kind and kind.lower(), meaning, source)
