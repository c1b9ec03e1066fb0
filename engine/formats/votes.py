"""Labels in a table, with who gave them: a column for each judge, or a column that names them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from mwe_explorer.engine.formats import labels
from mwe_explorer.engine.formats.cells import name_key
from mwe_explorer.engine.formats.expression_column import LeftOut, other_columns
from mwe_explorer.engine.formats.rows import mostly
from mwe_explorer.engine.formats.table import Sheet

LABELLER_NAMES = ("labeller", "labeler", "annotator", "judge", "rater", "coder")
SETTLED = "settled"
"""Stands in a labeller's place for the label that ends a disagreement."""
MAJORITY = "majority"
"""Stands there, in exported gold, for a label that several gave."""
_OUTCOME_NAMES = (MAJORITY, "gold", "consensus", "final", "agreed")


@dataclass(frozen=True, slots=True)
class Vote:
    expression: str
    idiomatic: bool
    labeller: str = ""
    """Empty if the file does not say."""
    dealt: bool = False
    line: int = 0


def majority(given: Collection[bool]) -> bool | None:
    """None for a tie, and for no labels."""
    return None if 2 * sum(given) == len(given) else 2 * sum(given) > len(given)


def direction(sheet: Sheet, column: int) -> bool | None:
    """Whether a column's name says that it measures being idiomatic. Among the judges A, B and C,
    the last is no abbreviation."""
    names = [name_key(name) for name in sheet.header]
    if not names or (len(names[column]) == 1 and sum(len(name) == 1 for name in names) > 1):
        return None
    return labels.names_idiomatic(sheet.header[column])


def judges_columns(sheet: Sheet) -> list[int]:
    """The columns that each hold one judge's labels, if the table has several such."""

    def is_label(cell: str) -> bool:
        return labels.label_of(cell) is not None or name_key(cell) in labels.UNDECIDED_WORDS

    names = dict(enumerate(map(name_key, sheet.header)))
    columns = [
        column
        for column in other_columns(sheet)
        if mostly(is_label, sheet.rows, column) and names.get(column) not in _OUTCOME_NAMES
    ]
    # Beside one column that is named for what it holds, other truth values are no votes.
    is_named = sum(names.get(column) in labels.LABEL_NAMES for column in columns) == 1
    are_alike = len({direction(sheet, column) for column in columns}) == 1
    return columns if len(columns) > 1 and are_alike and not is_named else []


def votes_in(
    sheet: Sheet, expressions: Sequence[str], columns: list[int], reverse: bool, left_out: LeftOut
) -> tuple[list[Vote], dict[str, bool]]:
    """The labels in `columns`, and what each of the file's words for them was taken to mean."""
    judges = _judges(sheet, columns)
    directions = {column: direction(sheet, column) is not False for column in columns}
    named, origin = sheet.column(*LABELLER_NAMES), sheet.column("origin")
    votes, meanings = [], {}
    for row, expression in zip(sheet.rows, expressions, strict=True):
        read = {
            c: labels.read_label(sheet, row, c, true_is_idiomatic=directions[c]) for c in columns
        }
        given = {column: label for column, label in read.items() if isinstance(label, bool)}
        if not given:
            left_out[str(read[columns[0]])] += 1
        for column, label in given.items():
            meanings[row.cell(column).lower()] = label != reverse
            labeller = judges.get(column) or " ".join(row.cell(named).split())
            dealt = name_key(row.cell(origin)) == "dealt"
            votes.append(Vote(expression, label != reverse, labeller, dealt, row.line))
    return votes, meanings


def _judges(sheet: Sheet, columns: list[int]) -> dict[int, str]:
    """Where there is a column for each: their names in the header, or else numbers."""
    if len(columns) == 1:
        return {}
    names = [" ".join(sheet.header[column].split()) for column in columns if sheet.header]
    if len({name.casefold() for name in names if name}) < len(columns):
        names = [f"judge {number}" for number in range(1, len(columns) + 1)]
    return dict(zip(columns, names, strict=True))
