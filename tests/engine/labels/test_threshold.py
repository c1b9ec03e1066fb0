import numpy as np

from mwe_explorer.engine.labels.threshold import calibrated


def gold(seed, size, separation):
    random = np.random.default_rng(seed)
    idiomatic = random.random(size) < 0.25
    return random.normal(size=size) - separation * idiomatic, idiomatic


def share_that_moves(size, separation):
    found = [calibrated(*gold(seed, size, separation), 9.0, 5) for seed in range(100)]
    assert all((each.value == 9.0) == (each.basis == "uncalibrated") for each in found)
    return np.mean([each.basis == "best F" for each in found])


def test_gold_that_the_scores_know_nothing_of_seldom_moves_the_threshold():
    assert share_that_moves(60, separation=0) <= 0.05


def test_gold_that_the_scores_separate_moves_it():
    assert share_that_moves(60, separation=2) >= 0.9


def test_the_reason_has_both_figures():
    scores = np.arange(20.0)
    reason = calibrated(scores, scores >= 10, 9.0, 5).reason
    assert reason.startswith("held-out F 0.6") and reason.endswith("beat the baseline's 0.67")
