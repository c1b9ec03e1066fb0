from hypothesis import given
from hypothesis import strategies as st

from mwe_explorer.engine.space.plane import Point
from mwe_explorer.tui.explore.map import map_lines

shares = st.floats(0, 1)


@given(st.lists(st.tuples(shares, shares), min_size=1, max_size=8), st.integers(40, 90))
def test_every_label_is_whole_and_inside_the_map_even_where_points_coincide(places, width):
    points = [Point(f"w{n}語", "near whole", x, y) for n, (x, y) in enumerate(places)]
    lines = map_lines(points, width, 20)
    drawn = [point for point in points if any(f"• {point.label}" in line.plain for line in lines)]
    assert len(drawn) == sum(line.plain.count("•") for line in lines[:-1]) >= min(len(points), 4)
    assert all(line.cell_len <= width for line in lines)


def test_points_keep_their_order_across_and_down():
    lines = map_lines([Point("a", "whole", 0, 0), Point("b", "composed", 1, 1)], 40, 10)
    assert lines[0].plain == "◆ a"
    assert lines[-2].plain == " " * 30 + "◇ b"
