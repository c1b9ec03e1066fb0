import numpy as np
import pytest

from mwe_explorer.engine.compositionality.evaluation import ScoredGold
from mwe_explorer.engine.compositionality.methods import METHODS
from mwe_explorer.engine.compositionality.metrics import Confusion
from mwe_explorer.engine.formats.gold import Judgement
from mwe_explorer.engine.ranking.filters import Filter

ABOVE_EVERY_SCORE = 1000.0


def judged(idiomatic, names):
    items = [Judgement(str(at), bool(each), None) for at, each in enumerate(idiomatic)]
    return ScoredGold.of(items, np.arange(len(items)) / 10, np.array(names, bool))


@pytest.mark.parametrize("method", METHODS)
def test_no_method_and_no_threshold_flags_a_name(demo_workspace, method):
    options = {"method": method, "threshold": ABOVE_EVERY_SCORE}
    name, other = demo_workspace.score(["Persian Gulf", "good offices"], **options)
    assert name.score is not None
    assert (name.flagged, other.flagged) == (False, True)
    assert not demo_workspace.rank(names="only", flagged=True, **options)
    assert demo_workspace.rank(names="only", flagged=False, top=1, **options)
    names = demo_workspace.lists.ranked(method, Filter(names="only"), threshold=ABOVE_EVERY_SCORE)
    assert names.flagged == len(names.between(-ABOVE_EVERY_SCORE, ABOVE_EVERY_SCORE)) == 0


def test_a_name_in_a_text_is_not_flagged(demo_workspace):
    reading = demo_workspace.read("Ships left the Persian Gulf, and kept in mind the war.")
    [name] = [each for each in reading.findings if each.expression == "Persian Gulf"]
    assert name.flagged(ABOVE_EVERY_SCORE) is False


def test_evaluation_counts_what_the_lists_flag(demo_workspace):
    gold = {"Persian Gulf": False, "White House": True, "good offices": True, "fiscal year": False}
    found = demo_workspace.evaluate(gold, threshold=ABOVE_EVERY_SCORE)
    assert (found.names, found.confusion) == (2, Confusion(1, 1, 1, 1))


def test_names_move_the_best_threshold_but_not_the_baseline_or_the_auc():
    idiomatic = [1, 0, 0, 0, 1, 0]
    plain, with_names = judged(idiomatic, [0] * 6), judged(idiomatic, [0, 1, 1, 1, 0, 0])
    assert (plain.best_threshold, plain.best_f1) == (0.05, pytest.approx(2 / 3))
    assert (with_names.best_threshold, with_names.best_f1) == (0.45, 1)
    assert (with_names.baseline_f1, with_names.auc) == (plain.baseline_f1, plain.auc)


def test_a_gold_whose_only_idioms_are_names_has_no_best_threshold():
    found = judged([1, 1, 0, 0], [1, 1, 0, 0]).evaluate()
    assert (found.best_threshold, found.recall, found.cross_validated_f1) == (None, 0, 0)
