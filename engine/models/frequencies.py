"""How common words and pairs of words are in the language at large, whatever the corpus."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import version

import numpy as np

from mwe_explorer.engine.arrays import Ints, Strings
from mwe_explorer.engine.formats.cache import CachedTable
from mwe_explorer.engine.models.files import shipped

BOOK_COUNTS = "book-counts-en"


@cache
def zipf_frequencies(language: str) -> Mapping[str, float]:
    """wordfreq's log10 of each word's uses in a billion: 'the' has 7.7, a rare word under 3."""

    def load() -> dict[str, float]:
        import wordfreq

        # Band i holds the words that are i centibels below a frequency of 1.
        bands = enumerate(wordfreq.get_frequency_list(language))
        return {word: 9 - band / 100 for band, words in bands for word in words}

    return CachedTable(f"wordfreq-{version('wordfreq')}-{language}", load, float)


@dataclass(frozen=True)
class BookCounts:
    """SymSpell's counts of English words and of the 242,000 commonest pairs, on one scale.

    wordfreq has no pairs. Users' complexity models were fitted on these very numbers, so the
    shipped table must not change.
    """

    words: Strings
    """Those that a spelling dictionary accepts, which leaves out most names."""
    word_counts: Ints
    firsts: Ints
    seconds: Ints
    """The rows of each pair's words. The pairs are sorted by `firsts`, and then by these."""
    pair_counts: Ints

    def of_word(self, word: str) -> int:
        """0 if the word is not listed."""
        return int(self.word_counts[self._rows[word]]) if word in self._rows else 0

    def rows(self, words: Iterable[str]) -> Ints:
        """The row of each lower-case word. One that is not listed gets the row after the last."""
        rows, unlisted = self._rows, len(self.words)
        return np.array([rows.get(word, unlisted) for word in words], np.int64)

    def of_pairs(self, firsts: Ints, seconds: Ints) -> Ints:
        """The count of each pair of `rows`, or 0 if it is not listed."""
        wanted = self._key(firsts, seconds)
        at = self._keys[:-1].searchsorted(wanted)
        return np.where(self._keys[at] == wanted, self.pair_counts[at], 0)

    def _key(self, firsts: Ints, seconds: Ints) -> Ints:
        """One number for each pair of rows, which sorts as the pairs do."""
        return firsts.astype(np.int64) * (len(self.words) + 1) + seconds

    @cached_property
    def _keys(self) -> Ints:
        return self._key(self.firsts, self.seconds)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}


def book_counts() -> BookCounts:
    return shipped(BOOK_COUNTS, BookCounts)
