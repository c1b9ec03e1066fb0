"""How common English words and word pairs are, from tables that install with the program."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version

from mwe_explorer.engine.datasets import symspell
from mwe_explorer.engine.formats.cache import CachedTable

# symspellpy counts its pairs in a text 64 times the size of the one behind its words.
PAIR_SCALE = 64


@dataclass(frozen=True)
class Frequencies:
    zipf: Mapping[str, float]
    """wordfreq's log10 of uses in a billion words: 'the' has 7.7, a rare word under 3."""
    dictionary: Mapping[str, int]
    """Counts of the words that a spelling dictionary accepts, which leaves out most names."""
    pairs: Mapping[str, int]
    """Counts of the 243,000 most common pairs, as 'first second'."""


@cache
def english() -> Frequencies:
    stamp = f"symspellpy-{version('symspellpy')}"
    return Frequencies(
        CachedTable(f"wordfreq-{version('wordfreq')}-en", _zipf, float),
        CachedTable(f"{stamp}-words", symspell.word_counts, int),
        CachedTable(f"{stamp}-pairs", symspell.pair_counts, int),
    )


def _zipf() -> dict[str, float]:
    import wordfreq

    # Band i holds the words that are i centibels below a frequency of 1.
    bands = enumerate(wordfreq.get_frequency_list("en"))
    return {word: 9 - band / 100 for band, words in bands for word in words}
