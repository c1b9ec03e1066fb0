import numpy as np
from hypothesis import given, seed
from hypothesis import strategies as st

from mwe_explorer.engine.arrays import Strings

LINES = st.lists(st.text("ab é😀", max_size=4), max_size=6)


@seed(0)
@given(LINES, LINES, st.randoms())
def test_joined_and_taken_strings_equal_those_of_a_list(ones, others, random):
    both = ones + others
    rows = random.choices(range(len(both)), k=len(both))
    taken = Strings.joined([Strings.of(ones), Strings.of(others)]).take(np.array(rows, int))
    assert list(taken) == [taken[at] for at in range(len(taken))] == [both[at] for at in rows]
