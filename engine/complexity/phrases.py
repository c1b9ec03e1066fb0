"""Phrases, with and without readers' judgements."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.models.hashing import text_hash

Readers = Literal["all", "native", "non_native"]
READERS: tuple[Readers, ...] = ("all", "native", "non_native")

Preset = Literal["default", "paper"]
Split = Literal["train", "dev", "test"]

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)?")
_NOT_ASCII_LETTERS = re.compile(r"[^A-Za-z]+")


@dataclass(frozen=True)
class Phrase:
    expression: str
    """As it stands in running text: capitals are the main sign of a name."""
    context: str | None = None
    genre: str | None = None
    type: str | None = None


@dataclass(frozen=True)
class Labelled:
    """A phrase or a single word, and how hard readers found it, from 0 to 1."""

    phrase: Phrase
    complexity: float
    native: float | None = None
    non_native: float | None = None
    split: Split | None = None

    def score(self, readers: Readers) -> float | None:
        return (self.complexity, self.native, self.non_native)[READERS.index(readers)]


@dataclass(frozen=True)
class Prediction:
    """A score is None if the model never learnt from those readers, or the phrase has no word.

    The fields that end in `_low` and `_high` are the ends of each score's 90% interval. They are
    None for an idiomatic expression, and with a model that has no intervals.
    """

    expression: str
    type: str
    complexity: float | None
    native: float | None
    non_native: float | None
    idiomatic: bool
    """Its words do not give its meaning, and the scores are only of its words. It is never easy."""
    complexity_low: float | None
    complexity_high: float | None
    native_low: float | None
    native_high: float | None
    non_native_low: float | None
    non_native_high: float | None

    def score(self, readers: Readers) -> float | None:
        return (self.complexity, self.native, self.non_native)[READERS.index(readers)]

    def interval(self, readers: Readers) -> tuple[float, float] | None:
        low, high = (
            (self.complexity_low, self.complexity_high),
            (self.native_low, self.native_high),
            (self.non_native_low, self.non_native_high),
        )[READERS.index(readers)]
        return None if low is None or high is None else (low, high)


def readers_name(readers: Readers) -> str:
    return f"{readers.replace('_', '-')} readers"


def score_matrix(rows: Sequence[Labelled]) -> Floats:
    """(rows, READERS), NaN where a group of readers gave no score."""
    scores = [[row.score(readers) for readers in READERS] for row in rows]
    return np.array(scores, float).reshape(-1, len(READERS))


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.replace("’", "'"))


def expression_key(phrase: Phrase) -> int:
    """A hash that two spellings of one expression share."""
    return text_hash(" ".join(words_of(phrase.expression.casefold())))


def sentence_key(phrase: Phrase) -> int:
    """A hash that two copies of one sentence share. A phrase with no context stands for itself.

    Only its first ASCII letters count: MWE-CWI and CWI 2018 garble other characters in different
    ways, and do not always end a sentence at the same place.
    """
    letters = _NOT_ASCII_LETTERS.sub("", phrase.context or "")
    return text_hash(letters[:80].lower()) if letters else expression_key(phrase)
