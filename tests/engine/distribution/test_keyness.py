from math import log2

import pytest
from scipy.stats import power_divergence

from mwe_explorer.engine import ExplorerError

EARLY, LATE = "year=..1949", "year=1950.."
PLANTED = ["butter dish", "soup kettle", "anchor chain"]


def test_the_most_typical_of_the_first_side_comes_first_with_its_figures(dated_workspace):
    dying, _, rising = dated_workspace.compare(EARLY, LATE, expressions=PLANTED)
    early, late = (dated_workspace.corpus.subcorpora[side].words for side in (EARLY, LATE))
    assert (rising.expression, rising.frequency, rising.against_frequency) == (
        "butter dish",
        25,
        300,
    )
    expected = [325 * words / (early + late) for words in (early, late)]
    g2 = power_divergence([25, 300], expected, lambda_="log-likelihood").statistic
    assert rising.log_likelihood == pytest.approx(-g2)
    assert rising.log_ratio == pytest.approx(log2(25 / early / (300 / late)))
    assert dying.log_ratio == pytest.approx(log2(30 / early / (0.5 / late)))


def test_a_side_that_is_not_named_is_the_rest(dated_workspace):
    both = dated_workspace.compare(LATE, EARLY)
    assert "butter dish" in both[0].expression
    assert dated_workspace.compare(LATE) == both == dated_workspace.compare(against=EARLY)
    with pytest.raises(ExplorerError, match="No document lies outside"):
        dated_workspace.compare("year=1900..")
