import numpy as np
from scipy import stats

from mwe_explorer.engine.statistics import adjusted_for_false_discovery


def test_q_values_are_those_of_scipy():
    p_values = np.random.default_rng(0).random(500).round(2) ** 3
    expected = stats.false_discovery_control(p_values)
    assert np.allclose(adjusted_for_false_discovery(p_values), expected)


def test_what_was_not_tested_does_not_count_towards_false_discoveries():
    adjusted = adjusted_for_false_discovery(np.array([0.04, np.nan, 0.01]))
    assert np.allclose(adjusted, [0.04, np.nan, 0.02], equal_nan=True)
    assert not len(adjusted_for_false_discovery(np.zeros(0)))
