"""Which columns of a table are judges' own labels, and which were made from those."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from mwe_explorer.engine.formats import labels
from mwe_explorer.engine.formats.cells import is_missing, name_key, parse_number, parse_truth
from mwe_explorer.engine.formats.expression_column import other_columns
from mwe_explorer.engine.formats.rows import mostly
from mwe_explorer.engine.formats.table import Sheet

_SETTLING = re.compile(
    r"final|settled|adjudicat|decision|decided|verdict|resolution|reconcil|tie ?break|majority"
    r"|\bgold\b|goldlabel|outcome|\bresult|endgültig|entscheid|ergebnis|mehrheit"
    r"|curat|arbitr|ground ?truth|d[eé]cisi[oó]n|decisão|r[eé]sultat|majorit|mayoría"
)
_SETTLING_OR_AGREEMENT = re.compile(r"\bagreed|consens|konsens|resolved")
_AGREEMENT = re.compile(
    r"agree|unanim|conflict|dispute|match(e[sd]|ing)?\b|\bsame\b|\bequal|\bdiffer|\bdiff\b|übereinst|einig"
    r"|\biaa\b|accord|acuerdo|acordo|concord|\bneeds? |discuss"
)
_TALLY = re.compile(r"^(n |number of )?(sum|total|count|votes|mean|average|summe)( votes)?$")
_ENOUGH_CONTRADICTIONS = 3


@dataclass(frozen=True)
class Panel:
    judges: list[int]
    """The columns that each hold one judge's labels, if the table has several such."""
    settling: int | None
    """The column whose labels stand, whatever the votes are."""
    derived: list[int]
    """Those that say whether the judges agree, or that count their votes."""

    def notes(self, sheet: Sheet) -> list[str]:
        notes = [f"The column {sheet.title(column)} is nobody's vote." for column in self.derived]
        if self.settling is not None:
            notes.append(f"The column {sheet.title(self.settling)} settles the votes.")
        return notes


def panel_of(sheet: Sheet) -> Panel:
    columns = [c for c in other_columns(sheet) if mostly(_is_label, sheet.rows, c)]
    names = {c: " ".join(re.findall(r"[^\W_]+", sheet.heading(c).casefold())) for c in columns}
    own = [c for c in columns if not _is_named_as_derived(names[c])]
    if not own:
        return Panel([], None, [])
    derived = [c for c in columns if c not in own and not _may_settle(sheet, c, names[c], own)]
    if (unnamed := _unnamed_agreement(sheet, own)) is not None:
        own.remove(unnamed)
        derived.append(unnamed)
    settling = [c for c in columns if c not in own and c not in derived]
    named = [c for c in own if name_key(names[c]) in labels.LABEL_NAMES]
    if len(named) == 1 and not settling and _follows_the_others(sheet, named[0], own):
        own.remove(named[0])
        settling, named = named, []
    # Beside one column that is named for what it holds, other truth values are no votes.
    are_judges = len(own) > 1 and len(named) != 1 and len({direction(sheet, c) for c in own}) == 1
    if not are_judges:  # Then `final` may only say that a label is final.
        settling = [c for c in settling if len(own) == 1 and _are_spelt_alike(sheet, c, own)]
    settling.sort(key=lambda column: "majority" in names[column])
    return Panel(own if are_judges else [], next(iter(settling), None), derived + settling[1:])


def direction(sheet: Sheet, column: int) -> bool | None:
    """Whether a column's name says that it measures being idiomatic. Among the judges A, B and C,
    the last is no abbreviation."""
    names = [name_key(name) for name in sheet.header]
    if not names or (len(names[column]) == 1 and sum(len(name) == 1 for name in names) > 1):
        return None
    return labels.names_idiomatic(sheet.header[column])


def _is_label(cell: str) -> bool:
    return labels.label_of(cell) is not None or name_key(cell) in labels.UNDECIDED_WORDS


def _is_named_as_derived(name: str) -> bool:
    return any(
        each.search(name) for each in (_SETTLING, _SETTLING_OR_AGREEMENT, _AGREEMENT, _TALLY)
    )


def _may_settle(sheet: Sheet, column: int, name: str, judges: Sequence[int]) -> bool:
    """Under `agreed` may stand the label that was agreed on, or whether there was agreement."""
    if _SETTLING_OR_AGREEMENT.search(name):
        is_flag = _tells_agreement(sheet, column, judges)
        return not is_flag and _are_spelt_alike(sheet, column, judges)
    return bool(_SETTLING.search(name)) and not _AGREEMENT.search(name)


def _unnamed_agreement(sheet: Sheet, columns: Sequence[int]) -> int | None:
    """The column that tells whether the others agree, whatever it is called.

    In a short table a judge may do so by chance. So it must also be spelt in another way than the
    others, or go against their unanimous label several times."""
    evidence = {}
    for column in columns:
        others = [other for other in columns if other != column]
        if _tells_agreement(sheet, column, others):
            is_apart = not _are_spelt_alike(sheet, column, others)
            against = _with_unanimous(sheet, column, others).count(False)
            if is_apart or against >= _ENOUGH_CONTRADICTIONS:
                evidence[column] = is_apart, against, column
    return max(evidence, key=evidence.__getitem__, default=None)


def _tells_agreement(sheet: Sheet, column: int, judges: Sequence[int]) -> bool:
    """Whether it is true just where the judges agree, or just where they do not."""
    if len(judges) < 2 or _spelling(sheet, column) == "words":
        return False
    rows = zip(_labels(sheet, column), *(_labels(sheet, judge) for judge in judges), strict=True)
    complete = [row for row in rows if None not in row]
    return len({flag == (len(set(votes)) == 1) for flag, *votes in complete}) == 1


def _follows_the_others(sheet: Sheet, column: int, columns: Sequence[int]) -> bool:
    """Whether a column such as `label` is the outcome of the votes in the other columns."""
    others = [other for other in columns if other != column]
    if len(others) < 2 or not _are_spelt_alike(sheet, column, others):
        return False
    alike = _with_unanimous(sheet, column, others)
    return 10 * sum(alike) >= 9 * len(alike)


def _with_unanimous(sheet: Sheet, column: int, judges: Sequence[int]) -> list[bool]:
    """For each row on which the judges are unanimous, whether the column has their label."""
    rows = zip(_labels(sheet, column), *(_labels(sheet, judge) for judge in judges), strict=True)
    return [row[0] == row[1] for row in rows if None not in row and len(set(row[1:])) == 1]


def _labels(sheet: Sheet, column: int) -> list[bool | None]:
    cells = [row.cell(column) for row in sheet.rows]
    meanings = {cell: labels.label_of(cell) for cell in set(cells)}
    return [meanings[cell] for cell in cells]


def _are_spelt_alike(sheet: Sheet, column: int, others: Sequence[int]) -> bool:
    return _spelling(sheet, column) in {"words", *(_spelling(sheet, other) for other in others)}


def _spelling(sheet: Sheet, column: int) -> str:
    """How a column's labels are written: as 1 and 0, as yes and no, or as *literal* and so on."""
    first = next((cell for row in sheet.rows if not is_missing(cell := row.cell(column))), "")
    if parse_number(first) is not None:
        return "numbers"
    return "words" if parse_truth(first) is None else "truths"
