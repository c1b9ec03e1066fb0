"""Many phrases as one flat run of words, so that each distinct word is looked up once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.complexity.features.blocks import Cues
from mwe_explorer.engine.complexity.features.word_features import WordFacts, word_facts
from mwe_explorer.engine.complexity.phrases import Phrase, words_of
from mwe_explorer.engine.formats.expression_column import spaced
from mwe_explorer.engine.models.frequencies import book_counts

# A pair that is not in the table is taken to be a little rarer than the rarest that is.
UNLISTED_PAIR = 1.2

_EDGE = np.uint32(1)
"""Stands in a pair of stems for what lies before a phrase or after it."""


@dataclass(frozen=True)
class TokenisedPhrases:
    phrases: Sequence[Phrase]
    words: list[list[str]]
    """Each phrase's words. A phrase with none has the empty word, so that no run is empty."""
    facts: WordFacts
    ids: Ints
    """For each running word, its row in `facts`."""
    sizes: Ints

    @classmethod
    def of(cls, phrases: Sequence[Phrase], classes: Ints) -> Self:
        words = [words_of(_unshouted(phrase.expression)) or [""] for phrase in phrases]
        rows: dict[str, int] = {}
        ids = [rows.setdefault(word, len(rows)) for word in chain.from_iterable(words)]
        sizes = np.array([len(run) for run in words])
        return cls(phrases, words, word_facts(list(rows), classes), np.array(ids), sizes)

    @cached_property
    def firsts(self) -> Ints:
        return np.cumsum(self.sizes) - self.sizes

    @cached_property
    def lasts(self) -> Ints:
        return np.cumsum(self.sizes) - 1

    def fact(self, name: str) -> Floats:
        """One fact of each running word."""
        return self.facts.fact(name)[self.ids]

    def highest(self, values: Floats) -> Floats:
        """Each phrase's highest value, from a value for each running word."""
        return np.maximum.reduceat(values, self.firsts)

    def lowest(self, values: Floats) -> Floats:
        return np.minimum.reduceat(values, self.firsts)

    def total(self, values: Floats) -> Floats:
        return np.add.reduceat(values, self.firsts)

    def mean(self, values: Floats) -> Floats:
        return self.total(values) / self.sizes

    @cached_property
    def pair_frequencies(self) -> Floats:
        """For each running word, the Zipf frequency of the pair that it starts; NaN at an end."""
        counts = book_counts()
        rows = counts.rows(word.lower() for word in chain.from_iterable(self.words))
        per_billion = counts.of_pairs(rows, np.roll(rows, -1)) / 1000
        per_billion[self.lasts] = np.nan
        frequencies: Floats = np.log10(per_billion.clip(10**UNLISTED_PAIR))
        return frequencies

    @cached_property
    def cues(self) -> Cues:
        """Each word, each pair of neighbours, and the first and last word as such."""
        stems = self.facts.stems[self.ids].astype(np.uint32)
        following = np.roll(stems, -1)
        following[self.lasts] = _EDGE
        keys = np.r_[stems, _paired(stems, following), _paired(_EDGE, stems[self.firsts])]
        owners = np.repeat(np.arange(len(self.sizes)), self.sizes)
        by_phrase = np.argsort(np.r_[owners, owners, owners[self.firsts]], kind="stable")
        return Cues(keys[by_phrase], np.r_[0, np.cumsum(2 * self.sizes + 1)])


def _paired(first: Ints | np.uint32, second: Ints) -> Ints:
    """One hash from two. The multiplier makes their order count."""
    return np.asarray(first * np.uint32(0x9E3779B1) + second)


def _unshouted(expression: str) -> str:
    """Lower the case of a phrase typed in capitals, whose words would pass for acronyms."""
    return expression.lower() if expression.isupper() and " " in spaced(expression) else expression
