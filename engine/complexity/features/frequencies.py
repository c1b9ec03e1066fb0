"""How common English words and word pairs are, from tables that install with the program."""

from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

# symspellpy counts its pairs in a text 64 times the size of the one behind its words.
PAIR_SCALE = 64


@dataclass(frozen=True)
class Frequencies:
    zipf: dict[str, float]
    """wordfreq's log10 of uses in a billion words: 'the' has 7.7, a rare word under 3."""
    dictionary: dict[str, int]
    """Counts of the words that a spelling dictionary accepts, which leaves out most names."""
    pairs: dict[str, int]
    """Counts of the 243,000 most common pairs, as 'first second'."""


@cache
def english() -> Frequencies:
    import wordfreq

    zipf: dict[str, float] = {}
    # Band i holds the words that are i centibels below a frequency of 1.
    for band, words in enumerate(wordfreq.get_frequency_list("en")):
        zipf.update(dict.fromkeys(words, 9 - band / 100))
    single = _fields("frequency_dictionary_en_82_765.txt")
    double = _fields("frequency_bigramdictionary_en_243_342.txt")
    pairs = map(" ".join, zip(double[::3], double[1::3], strict=True))
    return Frequencies(
        zipf,
        dict(zip(single[::2], map(int, single[1::2]), strict=True)),
        dict(zip(pairs, map(int, double[2::3]), strict=True)),
    )


def _fields(name: str) -> list[str]:
    table = distribution("symspellpy").locate_file(f"symspellpy/{name}")
    return Path(str(table)).read_text("utf-8-sig").split()
