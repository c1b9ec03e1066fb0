"""What one cell of a table means: a name, a number, a truth value, or nothing."""

import math
import re

_TRUE = ("1", "yes", "y", "true", "t", "ja", "j", "wahr", "oui", "vrai", "sí", "si", "verdadero")
_FALSE = ("0", "no", "n", "false", "f", "nein", "falsch", "non", "faux", "falso")
_TRUTH = dict.fromkeys(_TRUE, True) | dict.fromkeys(_FALSE, False)
_MISSING = frozenset(["", "-", "–", "—", "?", "na", "n/a", "#n/a", "#nv", "nan", "null", "none"])

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,.\s'’])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?")
THOUSANDS = re.compile(r"[+\-−]?[1-9]\d{0,2}([,.])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?")
"""A number whose first mark may separate thousands: `1,500`, `1.234,5`."""
_FORMULA = re.compile(r"'*(\s*[=+\-@]|[\t\r])")


def name_key(name: str) -> str:
    """A column's name or a label without case, spaces or punctuation: `Is_SVC` is `issvc`."""
    return re.sub(r"[\W_]+", "", name.casefold())


def is_missing(cell: str) -> bool:
    """Whether a cell that should hold a number or a label is blank, `NA` or the like."""
    return cell.strip().casefold() in _MISSING


def parse_truth(cell: str) -> bool | None:
    """1/0, yes/no or TRUE/FALSE, also as spreadsheets in other languages spell them."""
    truth = _TRUTH.get(cell.strip().casefold())
    if truth is None and (number := parse_number(cell)) in (0, 1):
        return number == 1
    return truth


def parse_number(cell: str) -> float | None:
    """A finite number as people write it (`0,5`, `1.234,5`, `−3`, `5%`), or None.

    A lone comma or point is the decimal mark.
    """
    text = cell.strip().removeprefix("'").replace("−", "-").replace("–", "-")
    percent = text.endswith("%")
    text = text.removesuffix("%").rstrip()
    if (grouped := _GROUPED.fullmatch(text)) and (
        grouped[2] or grouped[3] or grouped[1] not in ",."
    ):
        text = text.replace(grouped[1], "")
    text = text.replace(",", ".")
    if not _NUMBER.fullmatch(text) or not math.isfinite(number := float(text)):
        return None
    return number / 100 if percent else number


def parse_count(cell: str) -> float | None:
    """As `parse_number`, where whole numbers are expected: `1,500` is over a thousand."""
    grouped = THOUSANDS.fullmatch(cell.strip())
    return parse_number(cell.replace(grouped[1], "") if grouped else cell)


def guard_formula(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run.

    Text that only looks guarded gets one too, so that `unguard_formula` is an exact inverse.
    """
    return "'" + text if _FORMULA.match(text) else text


def unguard_formula(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
