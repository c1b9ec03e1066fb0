import numpy as np
import pytest
from scipy.stats import bootstrap

from mwe_explorer.engine.compositionality.comparison import compare
from mwe_explorer.engine.formats.gold import Judgement


def test_the_paired_interval_is_scipys_and_tells_a_poor_method_from_a_twin():
    random = np.random.default_rng(1)
    idiomatic = random.random(150) < 0.4
    good = random.normal(size=150) - 1.5 * idiomatic
    poor = good + 3 * random.normal(size=150)
    items = [Judgement(str(at), bool(label)) for at, label in enumerate(idiomatic)]
    methods = {"poor": poor, "good": good, "twin": 2 * good}
    worse, best, twin, *_ = compare(items, methods, np.arange(150), np.zeros(150, bool))

    def difference(labels, one, other):
        pairs = labels[:, None] > labels
        return np.mean((one[:, None] < one)[pairs]) - np.mean((other[:, None] < other)[pairs])

    expected = bootstrap(
        (idiomatic, poor, good),
        difference,
        paired=True,
        n_resamples=200,
        method="percentile",
        rng=0,
    )
    assert worse.difference == pytest.approx(difference(idiomatic, poor, good))
    assert worse.difference_interval == pytest.approx(tuple(expected.confidence_interval), abs=0.03)
    assert (worse.best, best.p_value) == ("good", None) and worse.p_value < 0.01
    assert (twin.difference_interval, twin.p_value) == ((0, 0), 1)
