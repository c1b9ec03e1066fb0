"""Whether a field holds dates, numbers or text, and what each of its values stands for."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.corpus.fields import dates
from mwe_explorer.engine.corpus.fields.field import DATE, FILE, FOLDER, NUMBER, TEXT
from mwe_explorer.engine.formats.cells import THOUSANDS, is_missing, parse_count, parse_number
from mwe_explorer.engine.plurals import counted

_SAMPLE = 200
_SOME, _NEARLY_ALL = 0.5, 0.9
"""The share of values that make a field one of dates, if its name says so and if it does not."""
_EXACT_NUMBERS = 2**53
_LEADING_ZERO = re.compile(r"0\d")


class Typed(NamedTuple):
    kind: str
    spellings: list[str]
    """Dates and numbers in their standard spelling, and the empty string for a missing one."""
    numbers: Floats
    """NaN for a value that is no date or number."""


def typed(name: str, values: list[str], notes: list[str]) -> Typed:
    """Read a field's distinct values. What could not be read, or was in doubt, goes to `notes`."""
    sample = [each for each in values[:: 1 + len(values) // _SAMPLE] if not is_missing(each)]
    if name not in (FILE, FOLDER):
        if _are_dates(name, sample):
            return _dates(name, values, notes)
        if dates.names_time(name):
            unread = next(each for each in sample if dates.parse_date(each) is None)
            notes.append(f"In {name}, most values gave no date: {unread!r}. Write 2024-12-31.")
        if _share(lambda each: _number(each) is not None, sample) >= _NEARLY_ALL:
            return _numbers(name, values, notes)
    return Typed(TEXT, values, np.full(len(values), np.nan))


def _are_dates(name: str, sample: Sequence[str]) -> bool:
    given = [each for each in sample if not dates.is_zero_date(each)]
    if not given:
        return dates.names_time(name)
    if dates.expects_dates(name, given):
        return _share(lambda each: dates.parse_date(each) is not None, given) >= _SOME
    return "0" not in sample and _share(dates.looks_like_date, given) >= _NEARLY_ALL


def _share(test: Callable[[str], bool], values: Sequence[str]) -> float:
    return sum(map(test, values)) / max(len(values), 1)


def _dates(name: str, values: list[str], notes: list[str]) -> Typed:
    days = list(map(dates.without_clock, values))
    written = dict(zip(days, values, strict=True))
    if (day_first := dates.is_day_first(written)) is None:
        notes.append(
            f"In {name}, the values do not show whether the day or the month comes first. Read as "
            "day first; the years are the same either way. Write 2024-12-31 to be sure."
        )
    read = {day: dates.parse_date(day, day_first=day_first is not False) for day in written}
    iso = {date: dates.iso_date(date) for date in set(read.values()) if date}
    spellings = [
        iso[date] if (date := read[day]) else "" if _is_no_date(value) else value
        for day, value in zip(days, values, strict=True)
    ]
    undated = [each for day, each in zip(days, spellings, strict=True) if each and not read[day]]
    _note(notes, name, undated, "gave no date")
    vague = [
        written[day]
        for day, date in read.items()
        if date and date % dates.YEAR == 0 and parse_count(day) != date // dates.YEAR
    ]
    _note(notes, name, vague, "gave only a year")
    return Typed(DATE, spellings, np.array([read[day] for day in days], float))


def _is_no_date(value: str) -> bool:
    return is_missing(value) or dates.is_zero_date(value)


def _numbers(name: str, values: list[str], notes: list[str]) -> Typed:
    numbers = _parsed(_without_thousands(name, values, notes))
    is_number = ~np.isnan(numbers)
    spellings = list(values)
    for at in np.flatnonzero(~is_number).tolist():
        spellings[at] = "" if is_missing(values[at]) else values[at]
    _note(notes, name, [s for s in np.array(spellings, object)[~is_number] if s], "gave no number")
    if not _are_codes(values, numbers):
        # Beside 1.234, the spelling 2.0 still shows an upgrade that the point is a decimal one.
        spelt = "{:.0f}".format if (numbers[is_number] % 1 == 0).all() else _decimal
        for at in np.flatnonzero(is_number).tolist():
            spellings[at] = spelt(numbers[at])
    return Typed(NUMBER, spellings, numbers)


def _without_thousands(name: str, values: list[str], notes: list[str]) -> list[str]:
    """`1,200` is over a thousand, unless the column's other numbers have a decimal comma."""
    for mark in ",.":
        marked = [text for text in values if mark in text and _number(text) is not None]
        grouped = [found for text in marked if (found := THOUSANDS.fullmatch(text))]
        if marked and len(grouped) == len(marked) and all(each[1] == mark for each in grouped):
            notes.append(f"In {name}, read the {mark!r} of {marked[0]!r} as a mark of thousands.")
            return [text.replace(mark, "") for text in values]
    return values


def _parsed(values: list[str]) -> Floats:
    with suppress(ValueError):
        if (np.abs(plain := np.array(values, float)) < _EXACT_NUMBERS).all():
            return plain
    return np.array([_number(each) for each in values], float)


def _are_codes(values: list[str], numbers: Floats) -> bool:
    """Whether the spelling matters, as in the postcode 01067, or the verses 1.1 and 1.10."""
    fractions = np.flatnonzero(numbers % 1 > 0).tolist()
    spellings = {values[at].replace(",", ".") for at in fractions}
    return len(spellings) > len(set(numbers[fractions])) or any(map(_LEADING_ZERO.match, values))


def _decimal(number: float) -> str:
    return np.format_float_positional(number, trim="0")


def _number(text: str) -> float | None:
    number = parse_number(text)
    return number if number is not None and abs(number) < _EXACT_NUMBERS else None


def _note(notes: list[str], name: str, values: Sequence[str], what: str) -> None:
    if distinct := list(dict.fromkeys(values)):
        notes.append(f"In {name}, {counted(len(distinct), 'value')} {what}: {distinct[0]!r}.")
