import numpy as np
from hypothesis import given, seed
from hypothesis import strategies as st

from mwe_explorer.engine.corpus.boundaries import Boundaries

END = 3000


@seed(0)
@given(st.lists(st.integers(0, END)))
def test_the_boundaries_reached_are_those_that_a_search_finds(starts):
    starts, positions = np.array(sorted(starts), np.int64), np.arange(END)
    reached = Boundaries(starts, END).reached(positions)
    assert reached.tolist() == starts.searchsorted(positions, "right").tolist()
