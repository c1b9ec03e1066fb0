from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from mwe_explorer.engine.compositionality.control import Control
from mwe_explorer.tui.explore.evidence import cosine_scale
from tests.tui.driving import running


@given(st.floats(-1, 1), st.floats(0, 0.4), st.floats(0.2, 0.5), st.integers(40, 140))
def test_a_cosine_outside_the_bracket_is_drawn_outside_it(cosine, low, breadth, width):
    control = Control(low, low + breadth / 2, low + breadth)
    line = cosine_scale(SimpleNamespace(cosine=cosine, control=control), width).plain
    assert len(line) <= width and line.count("◆") == 1
    if cosine < control.low:
        assert line.index("◆") < line.index("├")
    if cosine > control.high:
        assert line.index("◆") > line.index("┤")


async def test_a_phrase_of_stop_words_has_substitutes_though_it_has_no_neighbours(
    demo_copy, as_shipped
):
    detail = demo_copy.show("no more")
    async with running(demo_copy) as user:
        await user.type("/no more")
        await user.press("enter")
        assert detail.substitutes[0].word in user.screen and not detail.neighbours
        assert detail.neighbours_reason in user.screen
