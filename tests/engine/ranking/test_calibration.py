from dataclasses import replace

from mwe_explorer.engine.ranking.filters import Filter


def test_what_crossed_is_what_is_flagged_at_one_threshold_and_not_the_other(toy_workspace):
    rows = [row for row in toy_workspace.rank(method="composed") if row.score is not None]
    for row in rows[::3]:
        toy_workspace.gold.label(row.expression, True)
    calibration = toy_workspace.lists.calibration("composed", Filter())
    low, high = rows[2].score, rows[9].score
    expected = {row.expression for row in rows if (row.score < low) != (row.score < high)}
    for ends in ((low, high), (high, low)):
        assert sorted(item.expression for item in calibration.crossed(*ends)) == sorted(expected)


def test_the_interval_can_be_left_out_and_the_rest_is_the_same(toy_workspace):
    detail = toy_workspace.show("red tape", method="composed")
    assert detail.interval is not None
    assert toy_workspace.show("red tape", interval=False, method="composed") == replace(
        detail, interval=None
    )
