import json

from mwe_explorer.engine.compositionality.methods import METHODS
from tests.tui.driving import running


async def set_threshold(user, value):
    await user.type(f"t{value}")
    await user.press("enter")


def shown(user, name):
    """The words after a figure's name, in the pane on the right."""
    return next(line[-33:] for line in user.lines if line[-33:].startswith(name))[
        len(name) :
    ].split()


async def test_the_figures_and_counts_are_those_of_the_engine_at_any_threshold(judged_workspace):
    judged = judged_workspace.gold.judged("composed")
    async with running(judged_workspace) as user:
        await user.press("2")
        assert shown(user, "  held out")[0] == f"{judged.cross_validated_f1:.2f}"
        assert shown(user, "  baseline")[0] == f"{judged.baseline_f1:.2f}"
        assert shown(user, "AUC")[0] == f"{judged.auc:.2f}"
        for count in (2, 7):
            value = round(float(judged.scores[count - 1 : count + 1].mean()), 6)
            await set_threshold(user, value)
            counts = judged.at(value)
            low, high = counts.f1_interval
            assert shown(user, "precision")[0] == f"{counts.precision:.2f}"
            assert shown(user, "recall")[0] == f"{counts.recall:.2f}"
            assert shown(user, "F") == [f"{counts.f1:.2f}", f"{low:.2f}", "to", f"{high:.2f}"]
            hits, misses = counts.true_positives, counts.false_negatives
            assert shown(user, "● idiomatic") == [str(hits), str(misses)]
            assert f"{counts.false_positives} false positive" in user.screen


async def test_precision_is_a_dash_when_nothing_is_flagged(judged_workspace):
    async with running(judged_workspace) as user:
        await user.press("2")
        await set_threshold(user, "-5,0")
        assert shown(user, "precision") == ["–"]
        assert shown(user, "recall") == ["0.00"]


async def test_keys_and_the_mouse_move_the_slider_and_b_returns_to_the_best(judged_workspace):
    best = judged_workspace.gold.threshold("composed").value
    scale = judged_workspace._contents.scorer.scale("composed")
    async with running(judged_workspace) as user:
        await user.press("2")
        await set_threshold(user, 0.3)
        await user.press("right", "right", "shift+left")
        assert shown(user, "threshold") == ["0.27", "your", "own"]
        await user.click("◀")
        assert shown(user, "threshold")[0] == "0.26"
        await user.click("─▶")
        assert user.app.session.threshold.value > scale.high - 0.05
        await user.press("b")
        assert (user.app.session.threshold.value, shown(user, "threshold")[1]) == (best, "best")


async def test_a_typed_threshold_that_is_no_number_is_refused_in_place(judged_workspace):
    async with running(judged_workspace) as user:
        before = user.app.session.threshold
        for text in ("nan", "high"):
            await set_threshold(user, text)
            assert "That is not a number" in user.screen
            await user.press("escape")
        assert user.app.session.threshold == before


async def test_it_lists_what_just_changed_sides(judged_workspace):
    [row] = judged_workspace.score(["red tape"], method="composed")
    async with running(judged_workspace) as user:
        await user.press("2")
        await set_threshold(user, row.score)
        await set_threshold(user, row.score + 1e-6)
        assert "1 just flagged" in user.screen
        assert any("● red tape" in line[53:] for line in user.lines)
        await set_threshold(user, row.score)
        assert "1 just unflagged" in user.screen


async def test_enter_on_a_miss_shows_it_on_the_explore_tab(judged_workspace):
    async with running(judged_workspace) as user:
        await user.press("2")
        await set_threshold(user, -5)
        await user.press("tab", "enter")
        assert "▸1 Explore" in user.screen
        assert "▸soup bowl" in user.screen


async def test_the_comparison_shows_every_method_and_switches_to_one(judged_workspace):
    results = judged_workspace.gold.compare()
    async with running(judged_workspace) as user:
        await user.press("2", "v")
        for result in results:
            line = next(each for each in user.lines[3:] if f" {result.method} " in each)
            assert result.auc is None or f"{result.auc:.2f}" in line
        await user.press("down", "enter")
        assert f"✓ {list(METHODS)[1]}" in user.screen
        await user.press("escape")
        assert shown(user, "AUC")[0] == f"{results[1].auc:.2f}"


async def test_with_no_gold_it_says_how_to_get_some_and_loads_a_file(toy_workspace, toy_gold):
    async with running(toy_workspace) as user:
        await user.press("2", "b")
        assert "A score below the threshold is flagged as an idiom." in user.lines[1]
        assert "needs 5 labels of each kind" in user.screen
        assert "uncalibrated" in user.screen
        assert "d deals random candidates" in user.screen
        await user.type(f"o{toy_gold}")
        await user.press("enter")
        assert "Labels: 10 from toy-gold.tsv" in user.screen
        assert "Read '1' as idiomatic" in user.words
        assert shown(user, "threshold")[1] == "best"


async def test_a_few_labels_leave_the_threshold_uncalibrated_and_it_says_so(toy_workspace):
    toy_workspace.gold.label("red tape", True)
    toy_workspace.gold.label("apple pie", False)
    async with running(toy_workspace) as user:
        await user.press("2")
        assert "calibrating takes 5 of each kind" in user.screen
        await user.press("b")
        assert shown(user, "threshold")[1] == "uncalibrated"


async def test_a_bad_gold_file_is_a_message_and_the_gold_stays(judged_workspace, tmp_path):
    (tmp_path / "bad.csv").write_text("expression,label\nred tape,maybe\n")
    async with running(judged_workspace) as user:
        await user.type(f"2o{tmp_path / 'bad.csv'}")
        await user.press("enter")
        assert "line 2: label 'maybe'" in user.words
        assert "Labels: 10 from toy-gold.tsv" in user.screen


async def test_the_exported_evaluation_is_that_of_the_screen(judged_workspace, toy_gold, tmp_path):
    async with running(judged_workspace) as user:
        await user.press("2")
        await set_threshold(user, 0.5)
        await user.press("e", "enter")
        await user.type(str(tmp_path / "out.json"))
        await user.press("enter")
    record = json.loads((tmp_path / "out.json").read_text())
    assert record["f1"] == judged_workspace.evaluate(toy_gold, threshold=0.5, method="composed").f1
    assert record["corpus"]["fingerprint"] == judged_workspace._contents.manifest.fingerprint
    assert (record["threshold"], record["method"]) == (0.5, "composed")


async def test_the_demo_shows_its_free_pairs_and_calls_its_gold_model_labelled(demo_copy):
    median = demo_copy._contents.scorer.free_pair_scores("composed")[1]
    async with running(demo_copy) as user:
        await user.press("2")
        assert "free phrases" in user.screen
        assert "model-labelled" in user.line_with("Labels:")
        await user.pilot.resize_terminal(140, 40)
        await user.settle()
        assert f"free phrases, median {median:.2f}" in user.screen


async def test_the_slider_follows_a_drag_even_off_its_line(judged_workspace):
    async with running(judged_workspace) as user:
        await user.press("2")
        y = user.lines.index(user.line_with("◀"))
        await user.pilot.mouse_down(offset=(10, y))
        start = user.app.session.threshold.value
        await user.pilot.hover(offset=(30, y - 3))
        await user.pilot.mouse_up(offset=(30, y - 3))
        await user.pilot.hover(offset=(40, y))
        await user.settle()
        assert user.app.session.threshold.value > start
        assert user.line_with("◀").index("◆") == 30
