import numpy as np
import pytest

from mwe_explorer.engine.models.frequencies import book_counts
from mwe_explorer.engine.models.hashing import text_hashes
from mwe_explorer.engine.models.word_shape import word_shape
from mwe_explorer.engine.models.word_tables import HashedTable
from tests.training.book_counts import PAIR_SCALE, PAIRS, WORDS, published


@pytest.mark.parametrize(
    ("word", "shape"), [("iPhone4", "xXx9"), ("Über", "Xx"), ("U.S.", "X.X."), ("", "")]
)
def test_a_shape_names_each_run_of_one_kind_of_character(word, shape):
    assert word_shape(word) == shape


def test_a_hashed_table_gives_zeros_for_what_it_lacks():
    table = HashedTable.of(text_hashes(["red", "tape"]), np.array([[1, 2], [3, 4]]))
    asked = text_hashes(["tape", "blue", "red", ""])
    assert table[asked].tolist() == [[3, 4], [0, 0], [1, 2], [0, 0]]
    assert HashedTable.of(text_hashes([]), np.zeros((0, 2)))[asked].tolist() == [[0, 0]] * 4


def test_the_shipped_counts_are_symspells():
    counts, words, pairs = book_counts(), published(WORDS), published(PAIRS)
    assert {word: counts.of_word(word) for word in counts.words} == words
    firsts, seconds = counts.rows(" ".join(pairs).split()).reshape(-1, 2).T
    assert (counts.of_pairs(firsts, seconds) * float(PAIR_SCALE)).tolist() == list(pairs.values())


def test_a_word_or_pair_that_is_not_listed_has_no_count():
    counts = book_counts()
    firsts = counts.rows(["tape", "qzx", "the", "qzx"])
    seconds = counts.rows(["zebra", "the", "qzx", "qzx"])
    assert counts.of_pairs(firsts, seconds).tolist() == [0, 0, 0, 0]
    assert counts.of_word("qzx") == 0
