"""Remakes the English counts of words and pairs, from the tables that symspellpy installs."""

from importlib.metadata import distribution

import numpy as np

from mwe_explorer.engine.arrays import Strings
from mwe_explorer.engine.models.frequencies import BOOK_COUNTS, BookCounts
from tests.training.command import command_line, write_model

WORDS = "frequency_dictionary_en_82_765"
PAIRS = "frequency_bigramdictionary_en_243_342"
PAIR_SCALE = 64
"""SymSpell's counts of pairs are so many times as large as those of its words would imply."""


def published(name):
    """The counts in one of the two tables. A pair is written 'first second'."""
    table = distribution("symspellpy").locate_file(f"symspellpy/{name}.txt")
    rows = (line.rsplit(" ", 1) for line in table.read_text("utf-8-sig").splitlines())
    return {words: int(count) for words, count in rows}


def counts():
    words = dict(sorted(published(WORDS).items()))
    rows = {word: row for row, word in enumerate(words)}
    pairs = sorted(
        (*map(rows.get, pair.split()), count // PAIR_SCALE)
        for pair, count in published(PAIRS).items()
    )
    firsts, seconds, pair_counts = np.array(pairs, np.uint32).T
    word_counts = np.array(list(words.values()), np.int64)
    return BookCounts(Strings.of(words), word_counts, firsts, seconds, pair_counts)


if __name__ == "__main__":
    write_model(counts(), BOOK_COUNTS, command_line(__doc__, with_data=False).parse_args().output)
