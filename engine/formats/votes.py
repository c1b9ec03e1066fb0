"""Labels in a table, with who gave them: a column for each judge, or a column that names them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from mwe_explorer.engine.formats import labels
from mwe_explorer.engine.formats.cells import name_key
from mwe_explorer.engine.formats.expression_column import LeftOut
from mwe_explorer.engine.formats.judges import direction
from mwe_explorer.engine.formats.table import Sheet

LABELLER_NAMES = ("labeller", "labeler", "annotator", "judge", "rater", "coder")
SETTLED = "settled"
"""Stands in a labeller's place for the label that ends a disagreement."""
MAJORITY = "majority"
"""Stands there, in exported gold, for a label that several gave."""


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


def votes_in(
    sheet: Sheet,
    expressions: Sequence[str],
    columns: list[int],
    settling: int | None,
    reverse: bool,
    left_out: LeftOut,
) -> tuple[list[Vote], dict[str, bool]]:
    """The labels in `columns` and in the one that settles them, and what each of the file's words
    for them was taken to mean."""
    judges = _judges(sheet, columns)
    directions = {column: direction(sheet, column) is not False for column in columns}
    tally = settling if settling == sheet.column(MAJORITY) else None
    if settling is not None:
        own = direction(sheet, settling)
        judges[settling] = SETTLED
        directions[settling] = directions[columns[0]] if own is None else own
    named, origin = sheet.column(*LABELLER_NAMES), sheet.column("origin")
    votes, meanings = [], {}
    for row, expression in zip(sheet.rows, expressions, strict=True):
        read = {
            column: labels.read_label(sheet, row, column, true_is_idiomatic=is_idiomatic)
            for column, is_idiomatic in directions.items()
        }
        given = {column: label for column, label in read.items() if isinstance(label, bool)}
        if not given:
            left_out[str(read[columns[0]])] += 1
        # A majority that only repeats the votes must not overrule later ones.
        if tally is not None and read[tally] == majority([given[c] for c in columns if c in given]):
            del given[tally]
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
