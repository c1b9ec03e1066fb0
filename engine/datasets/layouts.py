"""The published tables' own conventions, turned into the columns that every reader knows."""

import re
from dataclasses import replace

from mwe_explorer.engine.formats.cells import parse_number, parse_truth
from mwe_explorer.engine.formats.rows import TableRow, mostly
from mwe_explorer.engine.formats.table import EXPRESSION_NAMES, Sheet
from mwe_explorer.engine.plurals import counted

HEADER_NAMES = ("pp", "token")
"""What marks the header of a published list that has no column of expressions."""

_CWI_COLUMNS = (
    *("id", "context", "start", "end", "expression", "native readers", "non-native readers"),
    *("native complex", "non-native complex", "binary", "complexity"),
)
_MWE_CWI_READERS = 10  # Of each kind, native and not. CWI 2018 gives the numbers in each row.
_PHRASE_COLUMNS = {
    **dict.fromkeys(("token", "target", "word"), "expression"),
    **dict.fromkeys(("corpus", "subcorpus"), "genre"),
    "complex_probabilistic": "complexity",
    "annotation": "type",
    "subset": "split",
}


def standard_list(sheet: Sheet) -> Sheet:
    """Krenn's, Reddy's or Cordeiro's list as a user would write it; any other as it is."""
    if sheet.column("pp") is not None and sheet.column("verb") is not None:
        return _krenn(sheet)
    if (original := sheet.column("is_original")) is not None:
        rows = [row for row in sheet.rows if parse_truth(row.cell(original)) is not False]
        return _keeping(sheet, rows, "not the original spelling")
    return sheet


def _krenn(sheet: Sheet) -> Sheet:
    """Krenn (2000) lists `in+:Wasser`, with a fused article, apart from `in:Wasser`; we cannot."""
    phrase, verb = sheet.require("pp"), sheet.require("verb")
    label = sheet.column("label", "is.colloc")
    merged: dict[str, TableRow] = {}
    for row in sheet.rows:
        words = re.sub(r"\+?:", " ", row.cell(phrase).replace("bein+:", "bei+:"))  # For "beim".
        expression = f"{words} {row.cell(verb)}"
        if expression.lower() not in merged or parse_truth(row.cell(label)):
            merged[expression.lower()] = TableRow(row.line, (expression, *row.cells))
    header = ("label" if at == label else name for at, name in enumerate(sheet.header))
    return _keeping(
        replace(sheet, header=("expression", *header)),
        list(merged.values()),
        "merged with another form (idiomatic if either is)",
    )


def _keeping(sheet: Sheet, rows: list[TableRow], why: str) -> Sheet:
    lost = len(sheet.rows) - len(rows)
    notes = [f"Left out {counted(lost, 'row')}: {why}."] if lost else []
    return replace(sheet, rows=tuple(rows), notes=(*sheet.notes, *notes))


def is_cwi(sheet: Sheet) -> bool:
    return sheet.header[1:8] == _CWI_COLUMNS[:7]


def standard_phrases(sheet: Sheet) -> Sheet:
    """MWE-CWI, CWI 2018 or CompLex as a user would write it; any other table as it is."""
    if not sheet.header and all(mostly(str.isdecimal, sheet.rows, at) for at in (2, 3, 5, 6)):
        sheet = _cwi(sheet)
    for theirs, ours in _PHRASE_COLUMNS.items():
        taken = sheet.column(*(EXPRESSION_NAMES if ours == "expression" else [ours]))
        if taken is None and (at := sheet.column(theirs)) is not None:
            sheet = replace(sheet, header=_replaced(sheet.header, at, ours))
    return _with_shares(_with_shares(sheet, "native"), "non-native")


def _cwi(sheet: Sheet) -> Sheet:
    """CWI 2018 has no header, and its genre in the file's name. Unlabelled files are narrower."""
    genre = re.findall(r"^(?:WikiNews|Wikipedia|News|)", sheet.name, re.IGNORECASE)[0]
    rows = tuple(TableRow(row.line, (genre, *row.cells)) for row in sheet.rows)
    return replace(sheet, header=("genre", *_CWI_COLUMNS[: sheet.width]), rows=rows)


def _with_shares(sheet: Sheet, group: str) -> Sheet:
    """The share of a group's readers in place of the number who marked the phrase."""
    if (marks := sheet.column(f"{group} complex")) is None:
        return sheet
    readers = sheet.column(f"{group} readers")

    def shared(row: TableRow) -> TableRow:
        count, total = parse_number(row.cell(marks)), parse_number(row.cell(readers))
        share = row.cell(marks) if count is None else repr(count / (total or _MWE_CWI_READERS))
        return TableRow(row.line, _replaced(row.cells, marks, share))

    header = _replaced(sheet.header, marks, group)
    return replace(sheet, header=header, rows=tuple(map(shared, sheet.rows)))


def _replaced(cells: tuple[str, ...], at: int, cell: str) -> tuple[str, ...]:
    return (*cells[:at], cell, *cells[at + 1 :])
