"""The expressions of a table: which column holds them, and when two are the same."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from mwe_explorer.engine.datasets import layouts
from mwe_explorer.engine.formats.cells import name_key
from mwe_explorer.engine.formats.limits import MAX_EXPRESSION_CHARACTERS, MAX_EXPRESSION_WORDS
from mwe_explorer.engine.formats.rows import TableRow, is_value, mostly
from mwe_explorer.engine.formats.table import EXPRESSION_NAMES, Sheet
from mwe_explorer.engine.plurals import counted

# Lists that give each part a column.
_PART_NAMES = (("modifier", "head"), ("word1", "word2"), ("w1", "w2"))
HEADER_NAMES = (*EXPRESSION_NAMES, *layouts.HEADER_NAMES, "modifier", "word1", "w1")
_SUMMARY_NAMES = (
    *("total", "totals", "grandtotal", "sum", "average", "mean"),
    *("summe", "gesamt", "mittelwert"),
)

_APOSTROPHES = re.compile(r"[’‘ʼ`´′]")
_JOINERS = re.compile(r"[_\-‐‑–]")
_NUMBER = re.compile(r"\(?(\d{1,6})[.)]\s+(?=\S)")
_MOST_TITLES = 3
_INVISIBLE = re.compile(r"[\xad\u200b\u2060\ufeff]")


class LeftOut(Counter[str]):
    """Rows that could not be used, counted by reason."""

    def notes(self) -> Iterator[str]:
        return (f"Left out {counted(count, 'row')}: {why}." for why, count in self.items())

    def summary(self) -> str:
        reasons = ", ".join(f"{count:,} {why}" for why, count in self.items())
        return f" ({reasons})" if reasons else ""


def plain_key(expression: str) -> str:
    """What two spellings of an expression share, as far as can be told without a corpus."""
    # Not casefold(), which would make "in Maßen" the same as "in Massen".
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", expression).lower())
    return " ".join(_JOINERS.sub(" ", _APOSTROPHES.sub("'", text)).split())


def spaced(expression: str) -> str:
    """With one plain space for each run of spaces of any kind, or of underscores."""
    return " ".join(expression.replace("_", " ").split())


def is_too_long(expression: str) -> bool:
    return (
        len(expression) > MAX_EXPRESSION_CHARACTERS
        or len(spaced(expression).split()) > MAX_EXPRESSION_WORDS
    )


def check_length(sheet: Sheet, row: TableRow, expression: str) -> None:
    if is_too_long(expression):
        raise sheet.error(
            f"{expression[:30]!r}... is too long for an expression; keep to "
            f"{MAX_EXPRESSION_WORDS} words and {MAX_EXPRESSION_CHARACTERS} characters",
            row,
        )


def is_phrase(cell: str) -> bool:
    return " " in spaced(cell) and not is_too_long(cell) and not is_value(cell)


def expression_columns(sheet: Sheet) -> tuple[int, ...]:
    """The column that holds the expressions, or the columns that hold their parts."""
    for name in EXPRESSION_NAMES:
        column = sheet.column(name)
        # A column called "idiom" may hold yes and no.
        if column is not None and not mostly(is_value, sheet.rows, column):
            return (column,)
    for names in _PART_NAMES:
        if all(sheet.column(name) is not None for name in names):
            return tuple(map(sheet.require, names))
    for test in (is_phrase, lambda cell: not is_value(cell)):
        for column in range(sheet.width):
            if mostly(test, sheet.rows, column):
                return (column,)
    return (0,)


def expression_rows(sheet: Sheet, left_out: LeftOut) -> tuple[Sheet, list[str]]:
    """The sheet with only the rows that list an expression, and those expressions as given."""
    sheet = _unnumbered(layouts.standard_list(sheet))
    columns = expression_columns(sheet)
    rows, expressions = [], []
    for row in sheet.rows:
        expression = " ".join(row.cell(column) for column in columns).strip()
        check_length(sheet, row, expression)
        if not spaced(expression):
            left_out["no expression"] += 1
        elif row is sheet.rows[-1] and name_key(expression) in _SUMMARY_NAMES:
            left_out["a spreadsheet's total or average"] += 1
        else:
            rows.append(row)
            expressions.append(expression)
    return replace(sheet, rows=tuple(rows)), expressions


def _unnumbered(sheet: Sheet) -> Sheet:
    """A list whose numbers count up, without them and its titles. Otherwise "1. Mai" is a date."""
    if sheet.width > 1:
        return sheet
    found = [_NUMBER.match(row.cell(0)) for row in sheet.rows]
    titles = next((at for at, number in enumerate(found[: _MOST_TITLES + 1]) if number), 0)
    numbers = [int(number[1]) for number in found if number]
    whole = len(numbers) == len(found) - titles > max(1, titles - 1)
    if not whole or any(after != before + 1 for before, after in pairwise(numbers)):
        return sheet
    rows = (TableRow(r.line, (_NUMBER.sub("", r.cell(0), count=1),)) for r in sheet.rows[titles:])
    above = f" or the {counted(titles, 'line')} above it" if titles else ""
    note = f"Read the rows without their numbering{above}."
    return replace(sheet, rows=tuple(rows), notes=(*sheet.notes, note))


def other_columns(sheet: Sheet) -> list[int]:
    """Where an unnamed value may stand: after the expression or, failing that, before it."""
    taken = expression_columns(sheet)
    used = [
        column
        for column in range(sheet.width)
        if column not in taken and any(row.cell(column) for row in sheet.rows)
    ]
    return [column for column in used if column > taken[0]] or used
