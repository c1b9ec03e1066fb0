"""Dates as people spell them. A date is the number yyyymmdd, with 00 for what is not given."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date, timedelta

YEAR = 10_000
"""A date's year is `date // YEAR`."""

_TIME_NAME = re.compile(
    r"(?<![^\W_])(yr|(pub|publication|release|creation)?date|ann[eé]e|anno|año|fecha"
    r"|(created|published)(_?(at|utc))?$|[^\W_]*(year|datum|jahr|timestamp))(?![^\W_])"
)
_MONTH_NAMES = (
    "january januar jänner janvier enero gennaio",
    "february februar février febrero febbraio",
    "march märz maerz mrz mars marzo",
    "april avril abril aprile",
    "may mai mayo maggio",
    "june juni juin junio giugno",
    "july juli juillet julio luglio",
    "august août agosto",
    "september septembre septiembre settembre",
    "october oktober octobre octubre ottobre",
    "november novembre noviembre",
    "december dezember décembre diciembre dicembre",
)
_MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in range(3, len(name) + 1)
}
_CLOCK = re.compile(
    r"[t\s,]+\d\d?:\d\d(:\d\d([.,]\d+)?)?\s*([ap]m)?\s*(z|utc|gmt)?([+-]\d\d:?\d\d)?"
)
_YEAR_FIRST = re.compile(r"(\d{4})([-/.]) ?(\d\d?)(?:\2 ?(\d\d?))?\.?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)")
_MONTH_AND_YEAR = re.compile(r"(\d\d?)[-/.](\d{4})")
_SHORT_YEAR = re.compile(r"(\d\d?)[- ]([^\W\d]+)[- ](\d\d)")
_WHOLE_NUMBER = re.compile(r"(-?\d{1,13})(?:[.,]0)?")
_GROUPED_YEAR = re.compile(r"([12])[., '’](\d{3})")
_ANY_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
_ANY_DAY = re.compile(r"(?<!\d)\d\d?(?!\d)")
_WORD = re.compile(r"[^\W\d_]+")
_LIKELY_YEARS = range(1450, 2100)
_MOST_WORDS = 3
"""A weekday, a month and the *th* of the day. With more, it is a title or an address."""
_LAST_SHORT_YEAR = 68
"""As in POSIX, 68 is 2068 and 69 is 1969."""


def names_time(name: str) -> bool:
    return _TIME_NAME.search(name) is not None


def parse_date(text: str, *, expected: bool = True, day_first: bool = True) -> int | None:
    """A date, or None. Where one is `expected`, so are *c. 1850* and a computer's day counts."""
    text = without_clock(text)
    if found := _WHOLE_NUMBER.fullmatch(text):
        return _from_number(int(found[1]), expected)
    if found := _YEAR_FIRST.fullmatch(text):
        year = int(found[1])
        whole = _date(year, int(found[3]), int(found[4] or 0))
        return whole or (year * YEAR if expected else None)  # a season, such as 2019/20
    if found := _YEAR_LAST.fullmatch(text):
        if len(found[4]) == 2 and not expected:
            return None
        first, second, year = int(found[1]), int(found[3]), _full_year(found[4])
        month, day = (second, first) if day_first or found[2] == "." else (first, second)
        return _date(year, month, day) or _date(year, day, month)
    if found := _MONTH_AND_YEAR.fullmatch(text):
        return _date(int(found[2]), int(found[1]), 0) if expected else None
    if (found := _SHORT_YEAR.fullmatch(text)) and found[2] in _MONTHS:
        return _date(_full_year(found[3]), _MONTHS[found[2]], int(found[1]))
    if expected and (found := _GROUPED_YEAR.fullmatch(text)):
        return int(found[1] + found[2]) * YEAR
    return _from_words(text, expected)


def is_day_first(texts: Sequence[str]) -> bool | None:
    """Whether a column's 03/04/2024 is in April. None if that matters and nothing shows it."""
    found = (_YEAR_LAST.fullmatch(text.strip()) for text in texts)
    pairs = [(int(each[1]), int(each[3])) for each in found if each and each[2] != "."]
    if any(first > 12 for first, _ in pairs) or all(first == second for first, second in pairs):
        return True
    return False if any(second > 12 for _, second in pairs) else None


def last_day(given: int) -> int:
    """The end of the year or month that a date names, as a bound for comparisons."""
    return given + (YEAR - 1 if given % YEAR == 0 else 99 if given % 100 == 0 else 0)


def iso_date(given: int) -> str:
    year, month, day = given // YEAR, given % YEAR // 100, given % 100
    return str(year) + f"-{month:02}" * bool(month) + f"-{day:02}" * bool(day)


def without_clock(text: str) -> str:
    text = unicodedata.normalize("NFC", text).lower()
    return (_CLOCK.sub(" ", text) if ":" in text else text).strip()


def _date(year: int, month: int, day: int) -> int | None:
    return year * YEAR + month * 100 + day if month <= 12 and day <= 31 else None


def _full_year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) == 4 else year + (2000 if year <= _LAST_SHORT_YEAR else 1900)


def _from_number(number: int, expected: bool) -> int | None:
    if number in _LIKELY_YEARS or (expected and abs(number) < 3000):
        return number * YEAR
    if not expected:
        return None
    if number // YEAR in _LIKELY_YEARS:
        return _date(number // YEAR, number % YEAR // 100, number % 100)
    if number // 100 in _LIKELY_YEARS:
        return _date(number // 100, number % 100, 0)
    if 0 < number < 100_000:  # a spreadsheet's days
        day = date(1899, 12, 30) + timedelta(days=number)
    else:  # Unix time, in seconds or, as pandas writes it, in milliseconds
        day = date(1970, 1, 1) + timedelta(seconds=number // (1 if abs(number) < 5e9 else 1000))
    return _date(day.year, day.month, day.day)


def _from_words(text: str, expected: bool) -> int | None:
    if not (year := _ANY_YEAR.search(text)):
        return None
    # Of two, the first is a weekday: French "mar. 14 mai".
    words = _WORD.findall(text)
    months = [_MONTHS[word] for word in words if word in _MONTHS]
    if not expected and len(words) > _MOST_WORDS:
        return None
    if not months:
        return int(year[0]) * YEAR if expected else None
    day = _ANY_DAY.search(text)
    return _date(int(year[0]), months[-1], int(day[0]) if day else 0)
