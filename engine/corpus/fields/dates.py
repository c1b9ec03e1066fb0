"""Dates as people spell them. A date is the number yyyymmdd, with 00 for what is not given.

dateutil reads the year, month and day. A date is the day that is written, in whatever time zone,
so the clock is cut off first. That also leaves few distinct values in a column of timestamps.
Months may be named in English, German, French, Spanish, Italian, Portuguese or Dutch. A year of two
digits is the latest such year that is not in the future.
"""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta

from mwe_explorer.engine.formats.cells import parse_count

YEAR = 10_000
"""A date's year is `date // YEAR`."""

_TIME_NAME = re.compile(
    r"(?<![^\W_])(yr|(pub|publication|release|creation)?date(time)?|ann[eé]e|anno|año|fecha"
    r"|(created|published)(_?(at|utc))?$|[^\W_]*(year|datum|jahr|timestamp))(?![^\W_])"
)
_CLOCK_NAME = re.compile(r"(time|zeit|epoch|(?<![^\W_])ts|_at|posted|updated|modified)(_ms)?$")
_MONTH_NAMES = (
    "january januar jänner janvier enero gennaio janeiro januari",
    "february februar février febrero febbraio fevereiro februari",
    "march märz maerz mrz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dicembre dezembro",
)
_MONTHS = {
    name[:length]: names.split()[0]
    for names in _MONTH_NAMES
    for name in names.split()
    for length in range(3, len(name) + 1)
}
"""The English name for each name of a month, and for each abbreviation."""

_IN_FIGURES = re.compile(
    r"(?<![\d:])(?:^\d{4}:\d\d:\d\d|(\d{1,2}|\d{4})([-/.]) ?(\d\d?)\2 ?(?:\d{4}|\d\d?))(?!\d)"
)
_CLOCK = re.compile(
    r"""(?<!\d) \d\d? (?: [:h]\d\d[\d:.]* | (?:\.\d\d)?(?=\s*(?:[ap]\.?m\b|uhr|h\b)) )
    (?: [ a-z.]{0,9} [+-]\d[\d:]* )?  # the zone's offset
    | (?<=\d{8}) t\d.*  # 20240516T101500Z
    """,
    re.VERBOSE,
)
_WEEK = re.compile(r"\d{4}-w\d\d-\d")
_TOKEN = re.compile(r"\d+|[^\W\d_]+")
_ANY_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
_UNKNOWN_PARTS = re.compile(r"^(00[-/.])+(?=.*\d{4})|(?<=\d{4}-\d\d)-00$")
_ZEROS = re.compile(r"0[-0/.: t]*z?", re.IGNORECASE)
_LIKELY_YEARS = range(1450, 2100)
_MOST_WORDS = 4
"""A weekday, a month and two such as *th* or *de*. With more, it is a title or an address."""
_UNIX_SECONDS = range(300_000_000, 5_000_000_000)
"""From 1979 to 2128. Less may be a duration, and more is in milliseconds or finer."""
_SPREADSHEET_DAYS = range(3000, 100_000)
_DEFAULT = datetime(4, 1, 1)
"""What dateutil fills in for a part that the text lacks: a leap year that no text gives."""


def names_time(name: str) -> bool:
    return _TIME_NAME.search(name) is not None


def expects_dates(name: str, values: Iterable[str]) -> bool:
    """Whether a field's name promises dates. One such as `time` may hold durations instead."""
    if names_time(name):
        return True
    numbers = (number for number in map(parse_count, values) if number is not None)
    return bool(_CLOCK_NAME.search(name)) and all(n >= _UNIX_SECONDS.start for n in numbers)


def is_zero_date(text: str) -> bool:
    """Whether it is `0000-00-00` or the like, which databases write for a missing date."""
    return _ZEROS.fullmatch(text) is not None


def without_clock(text: str) -> str:
    """The part of a value that gives its day, in lower case."""
    if text.isdecimal():
        return text
    if found := _IN_FIGURES.search(text):
        return found[0].replace(":", "-")
    return _CLOCK.sub(" ", unicodedata.normalize("NFC", text).lower()).strip()


def parse_date(text: str, *, day_first: bool = True) -> int | None:
    """The date in a value that should hold one. Of *c. 1850* or *31 June 1850*, the year."""
    text = without_clock(text)
    if text.isdecimal():
        return _from_number(int(text))
    number = parse_count(text)
    is_month = number is not None and not number.is_integer() and number < _SPREADSHEET_DAYS.start
    if number is not None and not is_month:  # 05.2024 and 2024.05 only look like numbers
        return _from_number(int(number))
    if _WEEK.fullmatch(text):
        with suppress(ValueError):
            return _packed(date.fromisoformat(text.upper()))
    elif found := _from_calendar(text, day_first):
        return found
    year = _ANY_YEAR.search(text)
    return int(year[0]) * YEAR if year else None


def looks_like_date(text: str) -> bool:
    """Whether a value is a date even where none is expected, as no title or version number is."""
    if re.fullmatch(r"\d{4}(\.0)?", text):
        return int(text[:4]) in _LIKELY_YEARS
    found = parse_date(text)
    if not found or not found % YEAR:
        return False
    text = text.lower()
    before_clock = text[: clock.start()] if (clock := re.search(r"\d:\d\d", text)) else text
    words = [token for token in _TOKEN.findall(before_clock) if token.isalpha()]
    if clock or any(word in _MONTHS for word in words):
        return len(words) <= _MOST_WORDS
    is_whole = _IN_FIGURES.fullmatch(text) or re.fullmatch(r"\d{4}[-/]\d\d?", text)
    return bool(is_whole) and f"{found // YEAR:04}" in text


def is_day_first(days: Iterable[str]) -> bool | None:
    """Whether a column's 03/04/2024 is in April. None if that matters, and the column shows
    neither order or both."""
    found = (_IN_FIGURES.fullmatch(day) for day in days)
    pairs = [(int(each[1]), int(each[3])) for each in found if each and each[2] in ("-", "/")]
    pairs = [(first, second) for first, second in pairs if first <= 31 and first != second]
    shows_day = any(first > 12 for first, _ in pairs)
    shows_month = any(second > 12 for _, second in pairs)
    return None if pairs and shows_day == shows_month else not shows_month


def last_day(given: int) -> int:
    """The end of the year or month that a date names, as a bound for comparisons."""
    return given + (YEAR - 1 if given % YEAR == 0 else 99 if given % 100 == 0 else 0)


def iso_date(given: int) -> str:
    year, month, day = given // YEAR, given % YEAR // 100, given % 100
    if not month:
        return str(year)
    return f"{year:04}-{month:02}-{day:02}" if day else f"{year:04}-{month:02}"


def _packed(day: date) -> int:
    return day.year * YEAR + day.month * 100 + day.day


def _from_number(number: int) -> int | None:
    """A year, a date with no separators, a spreadsheet's count of days, or Unix time."""
    if abs(number) < _SPREADSHEET_DAYS.start:
        return number * YEAR or None
    if number in _SPREADSHEET_DAYS:
        return _packed(date(1899, 12, 30) + timedelta(days=number))
    digits = str(number)
    if len(digits) in (6, 8, 12, 14) and int(digits[:4]) in _LIKELY_YEARS:
        year, month, day = int(digits[:4]), int(digits[4:6]), int(digits[6:8] or 0)
        if month <= 12 and day <= 31:
            return year * YEAR + month * 100 + day
    if not 10**8 <= abs(number) < 10**19:
        return None
    while abs(number) >= _UNIX_SECONDS.stop:
        number //= 1000
    return _packed(date(1970, 1, 1) + timedelta(seconds=number))


def _from_calendar(text: str, day_first: bool) -> int | None:
    """A year and a month, with or without a day, in figures or with the month's name."""
    from dateutil.parser import parse

    tokens = _TOKEN.findall(_UNKNOWN_PARTS.sub("", text))
    figures = [token for token in tokens if token.isdecimal()]
    months = [_MONTHS[token] for token in tokens if token in _MONTHS]
    has_words = any(token.isalpha() and token not in "年月" for token in tokens)
    if not months and has_words and len(figures) < 3:
        return None  # In "3 grudnia 2024", 3 is not the month.
    known = [*months[-1:], *figures]  # Of two months, the first is a weekday: "mar. 14 mai".
    if len(known) not in (2, 3) or any(len(each) > 4 for each in figures):
        return None
    can_be_day = not months and int(known[0]) <= 31 and len(known[0]) <= 2
    day_first = len(known) == 3 and can_be_day and (day_first or "." in text)
    try:
        day = parse("-".join(known), default=_DEFAULT, dayfirst=day_first)
    except (ValueError, OverflowError):
        return None
    has_century = f"{day.year:04}" in figures
    names_year = has_century or (bool(months) and day.year != _DEFAULT.year)
    if len(known) == 2 and not names_year:  # "16 May" or "3/4"
        return None
    found = _packed(day) - (day.day if len(known) == 2 else 0)
    return found if has_century or found <= _packed(date.today()) else found - 100 * YEAR
