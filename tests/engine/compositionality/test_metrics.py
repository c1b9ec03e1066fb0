import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.stats import spearmanr
from sklearn.metrics import f1_score, precision_score, recall_score, roc_auc_score

from mwe_explorer.engine.compositionality import metrics
from mwe_explorer.engine.statistics import bootstrap, spearman

tied_scores = st.integers(-9, 9).map(lambda n: n / 10)
judged = st.lists(st.tuples(tied_scores, st.booleans()), min_size=3, max_size=40).map(
    lambda rows: tuple(map(np.array, zip(*rows, strict=True)))
)


@given(judged, tied_scores)
def test_precision_recall_and_f_agree_with_scikit_learn(data, threshold):
    scores, idiomatic = data
    counts = metrics.confusion(scores < threshold, idiomatic)
    ours = np.array([counts.precision, counts.recall, counts.f1], float)
    measures = (precision_score, recall_score, f1_score)
    theirs = [each(idiomatic, scores < threshold, zero_division=np.nan) for each in measures]
    assert ours == pytest.approx(theirs, nan_ok=True)


@given(judged)
def test_auc_and_spearman_agree_with_scikit_learn_and_scipy(data):
    scores, idiomatic = data
    assume(len(set(idiomatic)) == 2 and len(set(scores)) > 1)
    assert metrics.auc(scores, idiomatic) == pytest.approx(roc_auc_score(idiomatic, -scores))
    expected = spearmanr(scores, scores[::-1]).statistic
    assert spearman(scores, scores[::-1]) == pytest.approx(expected)


@given(judged)
def test_no_threshold_beats_the_best(data):
    scores, idiomatic = data
    assume(idiomatic.any())
    best = metrics.confusion(scores < metrics.best_threshold(scores, idiomatic), idiomatic).f1
    assert best == max(metrics.confusion(scores < t, idiomatic).f1 for t in [*scores, 1])


def test_a_threshold_tuned_on_noise_flatters_its_list():
    random = np.random.default_rng(0)
    lists = [(random.normal(size=30), np.arange(30) < 6) for _ in range(30)]
    tuned = [metrics.confusion(s < metrics.best_threshold(s, y), y).f1 for s, y in lists]
    assert np.mean([metrics.cross_validated_f1(*each) for each in lists]) < np.mean(tuned) - 0.05


def test_intervals_hold_the_figure_and_narrow_with_more_items():
    few, many = metrics.Confusion(6, 3, 3, 8), metrics.Confusion(600, 300, 300, 800)
    assert (
        few.f1_interval[0] < many.f1_interval[0] < few.f1 < many.f1_interval[1] < few.f1_interval[1]
    )
    values = np.random.default_rng(0).normal(size=400)
    low, high = bootstrap(400, lambda rows: values[rows].mean())
    assert high - low == pytest.approx(2 * 1.96 / 20, rel=0.15)


def test_figures_are_undefined_with_one_class():
    scores, nothing = np.array([0.1, 0.2, 0.3]), np.zeros(3, bool)
    assert metrics.auc(scores, nothing) is None
    assert metrics.best_threshold(scores, nothing) is None
    assert metrics.cross_validated_f1(scores, nothing) is None
