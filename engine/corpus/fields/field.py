"""The documents' fields, as one column of codes for each."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask, Strings
from mwe_explorer.engine.corpus.fields.dates import YEAR
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.cells import name_key

Value = str | int | float | None
"""Years and numbers are numbers, and None is the missing value."""

TEXT, NUMBER, DATE = "text", "number", "date"
FILE, FOLDER = "file", "folder"
PERIODS = {"year": 1, "decade": 10}
NO_VALUE = "(none)"
HOW_TO_ADD = (
    "To add fields, give 'build' or 'upgrade' --metadata TABLE (a row for each file) or "
    '--name-pattern "{author}_{year}". A build keeps the other columns of CSV and JSON Lines.'
)

_MOST_YEARS = 60
"""A longer time is shown by decade."""
_AUTHORS = (
    *("author", "authors", "writer", "president"),
    *("autor", "autorin", "verfasser", "auteur", "autore"),
)
_SOURCES = (
    *_AUTHORS,
    *("title", "titel", "titre", "título", "titolo", "work", "werk", "book", "novel"),
    *("publication", "newspaper", "zeitung", "journal", "magazine", "source", "quelle"),
)
"""The names of fields that are cited unless the user chooses others, the most telling first."""
_SPEAKERS = (
    *("speaker", "speakername", "sender", "sendername", "from"),
    *("sprecher", "absender", "locuteur", "expéditeur", "hablante", "remitente"),
)
_OF_MESSAGES = (
    *_SPEAKERS,
    *("recipient", "authorid", "chat", "chatid", "channel", "channelid", "subreddit"),
    *("threadid", "conversationid", "screenname", "phone"),
)
"""A document with one of these may be a message, whose author and title name private people."""
_BIRTH = re.compile(
    r"birth|geburt|naissance|nacimiento|nascita|(?<![^\W_])(born|dob|yob)(?![^\W_])"
)
_NEAREST = 3
_PLACE = re.compile(r":[a-z ]*[\d:]+$")
_YEAR_ALONE = re.compile(r"-?\d{1,4}")
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")


@dataclass(frozen=True)
class Field:
    name: str
    kind: str
    values: Strings
    """First the numbers or dates, ascending; then any others, by `value_key`; last, the empty
    string for the missing value."""
    numbers: Floats
    """What the first values stand for."""
    codes: Ints
    """For each document, its place in `values`."""

    @property
    def missing(self) -> int:
        """The code of the missing value, and so also the number of real ones."""
        return len(self.values) - 1

    def value(self, code: int) -> Value:
        text = self.values[code]
        if code >= len(self.numbers) or not _PLAIN_NUMBER.fullmatch(text) or self._holds_codes:
            return text or None
        return int(number) if (number := float(text)).is_integer() else number

    @cached_property
    def _holds_codes(self) -> bool:
        """Whether two values stand for one number, as the verses 1.1 and 1.10 do."""
        return bool((np.diff(self.numbers) == 0).any())

    def condition(self, first: int, last: int | None = None) -> str:
        """What chooses the documents with one code, or with those from `first` to `last`."""
        end = "" if last in (None, first) else f"..{self.values[last or 0]}"
        return f"{self.name}={self.values[first] or NO_VALUE}{end}"

    def place(self, text: str) -> int:
        """Where `text` stands, or would stand, among the values that are not numbers."""
        codes, key = range(self.missing), value_key(text)
        return bisect_left(codes, key, len(self.numbers), key=lambda at: value_key(self.values[at]))

    def binned(self, period: str) -> "Field":
        """These dates by year or by decade. What is no date counts as missing."""
        if self.kind != DATE or period not in PERIODS:
            raise ExplorerError(
                f"Cannot bin {self.name!r} by {period}. Bin a field of dates by year or decade."
            )
        years = self.numbers // YEAR // PERIODS[period] * PERIODS[period]
        starts, places = np.unique(years, return_inverse=True)
        recoded = np.r_[places, np.full(len(self.values) - len(years), len(starts))]
        values = Strings.of([*(f"{start:.0f}" for start in starts), ""])
        return Field(period, DATE, values, starts * YEAR, recoded.take(self.codes))


@dataclass(frozen=True)
class Fields:
    kept: tuple[Field, ...]
    """Those that were read, and after them the folder and the file."""
    cite: tuple[str, ...] = ()
    """The names of those that the user chose for citations."""

    @cached_property
    def time(self) -> Field | None:
        """The field that says when a document is from."""
        dated = [f for f in self.kept if f.kind == DATE and not _BIRTH.search(f.name)]
        return min(dated, key=lambda f: (f.name != "year", f.name != "date"), default=None)

    @cached_property
    def author(self) -> Field | None:
        """The field that says who wrote or spoke a document."""
        return next(iter(self._called([*_AUTHORS, *_SPEAKERS, "user"])), None)

    def require_time(self, purpose: str) -> Field:
        if self.time is None:
            raise ExplorerError(f"The documents have no dates, which {purpose} needs. {HOW_TO_ADD}")
        return self.time

    @cached_property
    def _named(self) -> dict[str, Field]:
        periods = {period: self.time.binned(period) for period in PERIODS} if self.time else {}
        own = {name_key(field.name): field for field in self.kept}
        return periods | {k: f for k, f in own.items() if k not in periods or f.kind != DATE}

    @property
    def names(self) -> list[str]:
        """All that can be asked for: `year` and `decade` too, if the documents have dates."""
        return [field.name for field in self._named.values()]

    @property
    def are_only_files(self) -> bool:
        return all(field.name == FILE for field in self.kept)

    def usual(self, documents: Mask) -> Field:
        """What to count some documents by if nobody says: time, or else who wrote them."""
        if self.time is None:
            words = [f for f in self.kept if f.kind == TEXT and f.name != FILE]
            # A field with a value for each document is likelier an address than a name.
            groups = [f for f in words if 1 < f.missing < 0.9 * len(f.codes)]
            return self.author or [*groups, *words, self[FILE]][0]
        codes = self.time.codes[documents & (self.time.codes < len(self.time.numbers))]
        span = np.ptp(self.time.numbers[codes] // YEAR) if len(codes) else 0
        return self._named["year" if span <= _MOST_YEARS else "decade"]

    def __getitem__(self, name: str) -> Field:
        if field := self._named.get(name_key(name)):
            return field
        near = nearest(name, self.names)
        advice = f"Did you mean {' or '.join(near)}? " if near else ""
        advice += f"The fields are {', '.join(self.names)}."
        if self.are_only_files or name_key(name) in (*PERIODS, "date"):
            advice += f" {HOW_TO_ADD}"
        raise ExplorerError(f"No field is called {name!r}. {advice}")

    def of(self, document: int) -> dict[str, Value]:
        """A document's values, less the file's name, which its source gives."""
        return {f.name: f.value(int(f.codes[document])) for f in self.kept if f.name != FILE}

    def citation(self, document: int) -> str:
        """The year, and the chosen fields or else one that names the source: *1824, Monroe*.

        Citations are published with entries, so no other field may stand in."""
        return ", ".join(filter(None, self._cited_values(document)))

    def vetted(self, citation: str) -> str:
        """What may be cited of one or two values that were taken from any field, as those of
        examples that version 0.2 stored were."""
        pieces = citation.split(", ")  # a value may hold a comma, too
        readings = (
            (", ".join(pieces[:cut]), ", ".join(pieces[cut:])) for cut in range(len(pieces))
        )
        return max((", ".join(filter(self._is_cited, values)) for values in readings), key=len)

    def public_name(self, name: str) -> str:
        """The name of a file or a corpus, unless it is a chat's that names someone in it."""
        words, key = set(re.findall(r"[^\W\d_]+", name.casefold())), name_key(name)
        # "Jo" is not in "journal.txt", but "Kim Lee" is in "kimlee_7/message_1.json".
        is_private = any(
            speaker in words or (len(speaker) > 4 and speaker in key) for speaker in self._speakers
        )
        return "conversation" if is_private else name

    def public_source(self, source: str) -> str:
        """A use's file and place, with the file's `public_name`."""
        place = found[0] if (found := _PLACE.search(source)) else ""
        return self.public_name(source.removesuffix(place)) + place

    def _cited_values(self, document: int) -> list[str]:
        def value(field: Field) -> str:
            return field.values[field.codes[document]]

        year = [value(self._years)] if self._years else []
        if self.cite:
            chosen = [self[name] for name in self.cite]
            has_time = any(field is self.time or field.name == "year" for field in chosen)
            return [*([] if has_time else year), *map(value, chosen)]
        if any(map(value, self._message_fields)):
            return year
        names = (name for name in map(value, self._source_fields) if name and "@" not in name)
        return [*year, next(names, "")]

    def _is_cited(self, value: str) -> bool:
        """Whether it is a year, or stands in the citation of the first document that has it."""
        for field in [self[name] for name in self.cite] or self._source_fields:
            documents = np.flatnonzero(field.codes == field.place(value))
            if value and len(documents) and value in self._cited_values(int(documents[0])):
                return True
        return _YEAR_ALONE.fullmatch(value) is not None

    @cached_property
    def _years(self) -> Field | None:
        """The documents' years, which a field of text that is called `year` does not give."""
        return self.time.binned("year") if self.time else None

    @cached_property
    def _source_fields(self) -> list[Field]:
        return self._called(_SOURCES)

    @cached_property
    def _message_fields(self) -> list[Field]:
        return self._called(_OF_MESSAGES)

    @cached_property
    def _speakers(self) -> list[str]:
        """The `name_key`s of those who share a file with others, unless they are to be cited."""
        names: list[str] = []
        for field in self._called(_SPEAKERS):
            if name_key(field.name) in map(name_key, self.cite):
                continue
            pairs = np.unique(self[FILE].codes.astype(np.int64) * len(field.values) + field.codes)
            files, codes = np.divmod(pairs, len(field.values))
            in_company = np.unique(codes[np.bincount(files)[files] > 1])
            names += (name_key(field.values[code]) for code in in_company.tolist())
        return list(filter(None, names))

    def _called(self, names: Iterable[str]) -> list[Field]:
        return [self._named[name] for name in names if name in self._named]


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def value_key(text: str) -> str:
    """The same for values that differ only in letter case or white space."""
    return "".join(unicodedata.normalize("NFC", text).split()).casefold()


def nearest(wanted: str, among: Iterable[str]) -> list[str]:
    """Those that contain `wanted`, and then those that are spelt most like it."""
    key, spelt = value_key(wanted), {value_key(each): each for each in among}
    found = [*(each for each in spelt if key in each), *get_close_matches(key, spelt, cutoff=0.5)]
    return [spelt[each] for each in list(dict.fromkeys(found))[:_NEAREST]]
