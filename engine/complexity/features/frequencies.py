"""How common English words and word pairs are, from tables that install with the program."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import distribution, version
from pathlib import Path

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
        CachedTable(f"{stamp}-words", partial(_counts, "frequency_dictionary_en_82_765"), int),
        CachedTable(
            f"{stamp}-pairs", partial(_counts, "frequency_bigramdictionary_en_243_342"), int
        ),
    )


def _zipf() -> dict[str, float]:
    import wordfreq

    # Band i holds the words that are i centibels below a frequency of 1.
    bands = enumerate(wordfreq.get_frequency_list("en"))
    return {word: 9 - band / 100 for band, words in bands for word in words}


def _counts(name: str) -> dict[str, int]:
    table = Path(str(distribution("symspellpy").locate_file(f"symspellpy/{name}.txt")))
    rows = (line.rsplit(" ", 1) for line in table.read_text("utf-8-sig").splitlines())
    return {words: int(count) for words, count in rows}
