import numpy as np
import pytest

from mwe_explorer.engine.complexity.model.intervals import ErrorBands
from mwe_explorer.engine.complexity.model.storage import shipped_model
from mwe_explorer.engine.complexity.phrases import READERS
from mwe_explorer.engine.complexity.prediction import predict


def noisier_when_hard(count, seed):
    random = np.random.default_rng(seed)
    predicted = random.uniform(0.02, 0.5, count)
    return predicted, predicted * random.uniform(0.2, 1.8, count)


def test_intervals_hold_nine_new_scores_in_ten_and_widen_where_errors_do():
    bands = ErrorBands.fit(*noisier_when_hard(4000, seed=0))
    predicted, truth = noisier_when_hard(20_000, seed=1)
    low, high = bands(predicted).T
    holds = (low <= truth) & (truth <= high)
    is_low = predicted < 0.15
    assert [holds[is_low].mean(), holds[~is_low].mean()] == pytest.approx([0.91, 0.91], abs=0.035)
    assert (high - low)[~is_low].mean() > 2 * (high - low)[is_low].mean()


@pytest.mark.parametrize(("count", "has_one"), [(0, False), (8, False), (9, True)])
def test_too_few_errors_to_promise_nine_in_ten_give_no_interval(count, has_one):
    bands = ErrorBands.fit(*noisier_when_hard(count, seed=0))
    assert np.isfinite(bands(np.array([0.1]))).all() == has_one


def test_predictions_that_tie_leave_no_band_without_errors():
    predicted = np.repeat([0.0, 0.05, 0.1], [5, 2000, 5])
    bands = ErrorBands.fit(predicted, predicted + 0.1)
    assert bands(np.array([0.0, 0.05, 0.9])).tolist() == [[0, 0.1], [0.05, 0.15], [0.9, 1]]


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_a_shipped_model_gives_a_harder_phrase_a_wider_interval_around_its_score(preset):
    rows = predict(["last year", "sectarian insurgency"], shipped_model(preset))
    for readers in READERS:
        widths = []
        for row in rows:
            low, high = row.interval(readers)
            assert 0 <= low <= row.score(readers) <= high <= 1
            widths.append(high - low)
        assert widths[0] < widths[1]


def test_the_easiest_phrases_score_one_reader_in_a_hundred_and_keep_their_order():
    scores = predict(["of the", "in the world", "last year", "good day"]).column("non_native")
    assert 0.01 <= scores.min() < 0.012
    assert len(set(scores)) > 2
