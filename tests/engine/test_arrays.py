from bisect import bisect_left

import numpy as np
import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from mwe_explorer.engine.arrays import Strings, join, sorted_with_order

LINES = st.lists(st.text("ab é😀", max_size=4), max_size=6)
NUMBERS = st.lists(st.integers(0, 40) | st.integers(0, 2**62), max_size=60)


@seed(0)
@given(LINES, LINES, st.randoms())
def test_joined_and_taken_strings_equal_those_of_a_list(ones, others, random):
    both = ones + others
    rows = random.choices(range(len(both)), k=len(both))
    taken = Strings.joined([Strings.of(ones), Strings.of(others)]).take(np.array(rows, int))
    assert list(taken) == [taken[at] for at in range(len(taken))] == [both[at] for at in rows]


@seed(0)
@given(NUMBERS, NUMBERS)
def test_a_join_finds_every_equal_pair_in_order(others, few):
    many = few[::-2] + others
    ours = zip(*join(np.array(many, np.int64), np.array(few, np.int64)), strict=True)
    assert list(ours) == [(i, j) for i, a in enumerate(many) for j, b in enumerate(few) if a == b]


def test_a_join_tells_apart_numbers_that_share_a_slot():
    few = np.random.default_rng(0).integers(2**62, size=2000)
    rows, places = join(np.r_[few, few + 1], few)
    assert rows.tolist() == places.tolist() == list(range(len(few)))


@seed(0)
@given(NUMBERS)
def test_keys_are_sorted_as_a_stable_argsort_would(keys):
    ordered, order = sorted_with_order(np.array(keys, np.int64))
    assert order.tolist() == sorted(range(len(keys)), key=keys.__getitem__)
    assert ordered.tolist() == sorted(keys)


@pytest.mark.parametrize("size", [0, 1, 64, 65, 400])
def test_sorted_strings_are_bisected_as_a_list_is(size):
    letters = np.random.default_rng(size).choice(["", "a", "b", "é", "😀"], (size + 200, 4))
    words = list(map("".join, letters))
    listed = sorted(words[:size])
    strings = Strings.of(listed)
    assert list(map(strings.bisect, words)) == [bisect_left(listed, word) for word in words]
