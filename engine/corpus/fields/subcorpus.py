"""The documents that meet some conditions, such as `party=SPD` and `year=1950..1999`."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask, balanced_ranges
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.fields.dates import YEAR, last_day, parse_date
from mwe_explorer.engine.corpus.fields.field import (
    DATE,
    FILE,
    NO_VALUE,
    TEXT,
    Field,
    Fields,
    nearest,
    tidy,
    value_key,
)
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.cells import name_key, parse_count, parse_number

Where = str | Iterable[str] | Mapping[str, object]
"""Conditions as the commands take them, or as `{"party": ["SPD", "FDP"], "year": "1950..1999"}`."""

_CONDITION = re.compile(r"([^=<>]*?)(!=|==?)(.*)", re.DOTALL)
_RANGE = re.compile(r"(.*?)(?:\.{2,3}|…)(.*)|(\d{4})\s*[-–—]\s*(\d{4})")
_DECADE = re.compile(r"(\d{3}0)(?:['’]?s|er)")
_SEARCHED = 1000
"""Values on each side of an unknown one's place, among which the nearest are sought."""
_WORDS_AT_ONCE = 2**20


@dataclass(frozen=True, eq=False)
class Subcorpus:
    corpus: Corpus
    chosen: Mask
    """For each document of the corpus, whether it is in."""
    conditions: tuple[str, ...] = ()
    """In their tidy spelling. With none, this is the whole corpus."""

    @property
    def name(self) -> str:
        return ", ".join(self.conditions) or "the whole corpus"

    @cached_property
    def sizes(self) -> Ints:
        """The words of each document of the corpus; 0 for those that are not in."""
        starts = self.corpus.document_starts
        return np.diff(starts, append=starts[0] + self.corpus.size) * self.chosen

    @cached_property
    def words(self) -> int:
        return int(self.sizes.sum())

    @property
    def documents(self) -> int:
        return int(np.count_nonzero(self.chosen))

    @cached_property
    def lemma_counts(self) -> Ints:
        """How often each lemma occurs in it."""
        corpus = self.corpus
        if self.chosen.all():
            return corpus.vocabulary.counts
        bounds = np.r_[corpus.document_starts, corpus.document_starts[0] + corpus.size]
        sizes, counts = np.diff(bounds), np.zeros_like(corpus.vocabulary.counts)
        for batch in balanced_ranges(sizes, _WORDS_AT_ONCE):
            inside = self.chosen[batch.start : batch.stop].repeat(sizes[batch.start : batch.stop])
            np.add.at(counts, corpus.lemmas[bounds[batch.start] : bounds[batch.stop]][inside], 1)
        return counts

    def holds(self, positions: Ints) -> Mask:
        return self.chosen.take(self.corpus.documents_of(positions))

    def without(self, other: "Subcorpus") -> "Subcorpus":
        chosen = self.chosen & ~other.chosen
        if not chosen.any():
            raise ExplorerError(
                f"No document lies outside {other.name}. Narrow it, or name another side."
            )
        return Subcorpus(self.corpus, chosen, ("the rest",))


def whole(corpus: Corpus) -> Subcorpus:
    return Subcorpus(corpus, np.ones(len(corpus.document_starts), bool))


def select(where: Iterable[str], fields: Fields, corpus: Corpus) -> Subcorpus:
    """Conditions on one field are alternatives; those on different fields must all hold."""
    wanted: dict[str, Mask] = {}
    allowed = np.ones(len(corpus.document_starts), bool)
    tidied = []
    for condition in where:
        name, relation, value = _parts(condition)
        field = fields[name]
        codes, spelt = _matching(field, value)
        if relation == "!=":
            allowed &= ~codes.take(field.codes)
        else:
            wanted[field.name] = codes.take(field.codes) | wanted.get(field.name, False)
        tidied.append(f"{field.name}{relation}{spelt}")
    chosen = np.logical_and.reduce([allowed, *wanted.values()])
    if not chosen.any():
        raise ExplorerError(f"No document has {' and '.join(tidied)}. Drop or widen one of them.")
    return Subcorpus(corpus, chosen, tuple(dict.fromkeys(tidied)))


def conditions(where: Where) -> tuple[str, ...]:
    if not isinstance(where, Mapping):
        return (where,) if isinstance(where, str) else tuple(where or ())
    return tuple(
        f"{name}={'' if value is None else _spelt(value)}"
        for name, given in where.items()
        for value in (given if isinstance(given, list | tuple | set) else [given])
    )


def field_of(condition: str) -> str:
    return _parts(condition)[0]


def replaced(where: tuple[str, ...], field: str, condition: str | None) -> tuple[str, ...]:
    """The conditions, with one in place of all those on `field`."""
    others = tuple(each for each in where if name_key(field_of(each)) != name_key(field))
    return (*others, condition) if condition else others


def _spelt(value: object) -> object:
    return f"{value.start}..{value.stop - 1}" if isinstance(value, range) else value


def _parts(condition: str) -> tuple[str, str, str]:
    """The field's name, `=` or `!=`, and the value or range."""
    if not (found := _CONDITION.fullmatch(condition)):
        raise ExplorerError(
            f"{condition!r} is no condition. Write FIELD=VALUE, FIELD=FIRST..LAST or FIELD!=VALUE."
        )
    return found[1].strip(), "!=" if found[2] == "!=" else "=", tidy(found[3])


def in_range(field: Field, text: str) -> Mask | None:
    """Which of the field's values a range, number or date takes in. None for other text."""
    if field.kind == TEXT or not (bounds := _bounds(field, text)):
        return None
    inside = (field.numbers >= bounds[0]) & (field.numbers <= bounds[1])
    return np.pad(inside, (0, len(field.values) - len(inside)))


def _matching(field: Field, text: str) -> tuple[Mask, str]:
    """Which of the field's values `text` stands for, and its tidy spelling."""
    codes = np.zeros(len(field.values), bool)
    place = field.place(text)
    if value_key(field.values[place]) == value_key(text):
        codes[place] = True
        return codes, field.values[place] or NO_VALUE
    if text.lower() in ("", NO_VALUE):
        codes[field.missing] = True
        return codes, NO_VALUE
    if (inside := in_range(field, text)) is not None:
        codes = inside
    elif field.name == FILE:
        named = re.compile(rf"(.*/)?{re.escape(text)}(\.\w+)*", re.IGNORECASE)
        codes[:] = [named.fullmatch(value) is not None for value in field.values]
    if not codes.any():
        raise _unknown(field, text)
    return codes, text


def _bounds(field: Field, text: str) -> tuple[float, float] | None:
    """The least and the greatest number that a value or a range takes in."""
    if not (found := _RANGE.fullmatch(text)):
        return _extent(field, text)
    first, last = (each.strip() for each in found.groups() if each is not None)
    low = _extent(field, first) if first else (-np.inf, -np.inf)
    high = _extent(field, last) if last else (np.inf, np.inf)
    if low and high and low[0] > high[1]:
        raise ExplorerError(f"The range {text} runs backwards. Write {last}..{first}.")
    return (low[0], high[1]) if low and high else None


def _extent(field: Field, text: str) -> tuple[float, float] | None:
    if field.kind != DATE:
        are_whole = not (field.numbers % 1).any()
        number = parse_count(text) if are_whole else parse_number(text)
        return None if number is None else (number, number)
    if decade := _DECADE.fullmatch(text):
        return int(decade[1]) * YEAR, (int(decade[1]) + 10) * YEAR - 1
    # "1950 or 1960" holds a year, and is no date.
    is_one = len(re.findall(r"\d{4}", text)) < 2 or text.isdecimal()
    day = parse_date(text) if is_one else None
    return None if day is None else (day, last_day(day))


def _unknown(field: Field, text: str) -> ExplorerError:
    if field.kind != TEXT and (bounds := _bounds(field, text)):
        place = int(field.numbers.searchsorted(bounds[0]))
        near = [field.values[at] for at in (place - 1, place) if 0 <= at < len(field.numbers)]
    else:
        place = field.place(text)
        around = range(max(place - _SEARCHED, 0), min(place + _SEARCHED, field.missing))
        near = nearest(text, (field.values[at] for at in around))
        near = near or [field.values[at] for at in range(field.missing)[max(place - 2, 0) :][:4]]
    return ExplorerError(
        f"No document has {field.name}={text}. The nearest values: {', '.join(near)}. "
        f"'mwe-explorer fields {field.name}' lists them all."
    )
