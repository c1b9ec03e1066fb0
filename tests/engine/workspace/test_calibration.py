from mwe_explorer.engine.workspace.browsing import glance
from mwe_explorer.engine.workspace.calibration import calibrate
from mwe_explorer.engine.workspace.listing import Filter


def test_what_crossed_is_what_is_flagged_at_one_threshold_and_not_the_other(toy_workspace):
    rows = [row for row in toy_workspace.rank() if row.score is not None]
    for row in rows[::3]:
        toy_workspace.gold.label(row.expression, True)
    calibration = calibrate(toy_workspace, "composed", Filter())
    low, high = rows[2].score, rows[9].score
    expected = {row.expression for row in rows if (row.score < low) != (row.score < high)}
    for ends in ((low, high), (high, low)):
        assert sorted(item.expression for item in calibration.crossed(*ends)) == sorted(expected)


def test_a_glance_is_the_detail_without_its_interval(toy_workspace):
    detail = toy_workspace.show("red tape", top=5)
    seen = glance(toy_workspace, "red tape", "composed", 2, 5)
    assert (seen.detail.score, seen.detail.neighbours) == (detail.score, detail.neighbours)
    assert (seen.detail.interval, len(seen.concordance)) == (None, detail.frequency)
