"""The method `learned`: how set a phrase is in its form, joined with what its cosine shows.

Everything here is in log odds until the last step. A `margin` is how far those lie above the level
at which an expression is flagged by default.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.compositionality.control import ControlCurve
from mwe_explorer.engine.compositionality.measures import Measures
from mwe_explorer.engine.compositionality.ranker import Ranker
from mwe_explorer.engine.models.layers import sigmoid
from mwe_explorer.engine.statistics import Z_80

THRESHOLD = 0.5
"""The score of a margin of 0."""
COSINE_TERMS = ("shortfall", "excess", "lone part", "parts")

_FLAGGED_ODDS = -2.4  # low, since the dictionaries lack most idioms
_HIGHEST_NAME = -0.3
_STRETCH = 3  # only spreads the scores over the scale
_STEADY_USES = 30
_SHARPNESS = 3
# The rest orders the top of a list. It was chosen by reading the first rows.
_RIVALS = 500
_LIFT, _LIFTED = 1.5, 800  # the lift falls with the log of a place, to nothing at the 800th
_PLAIN = 50  # with one part or none, a place counts so many times
_USES_TO_SHOW = 400  # 400 uses cost one place, and 40 cost a hundred
_FADE = 0.3


def cosine_terms(measures: Measures, controls: ControlCurve | None) -> Floats:
    """Return (n, `COSINE_TERMS`), in standard deviations of the cosines of free phrases.

    The shortfall is how far a cosine lies below those of free phrases with as many uses, so few
    uses can show little of it. The excess is how far it reaches into the range of free phrases
    with a steady vector. Noise only lowers a cosine, so that counts whatever the number of uses.
    It is left out for a lone part, of which the ratings say nothing. A row without a cosine is
    zeros, which is no evidence.
    """
    if controls is None:
        return np.zeros((len(measures), len(COSINE_TERMS)))
    lows, _, highs = controls.quantiles.T
    deviation = max(float(np.mean(highs - lows)) / (2 * Z_80), 0.01)
    steady_median = controls.along(np.array([_STEADY_USES]))[0, 1]
    has_cosine, cosines = np.isfinite(measures.composed), np.nan_to_num(measures.composed)
    shortfall = (controls.along(measures.unrepeated)[:, 1] - cosines) / deviation
    excess = _softplus((cosines - steady_median) / deviation + Z_80)
    several, lone = has_cosine & measures.has_parts, has_cosine & ~measures.has_parts
    return np.column_stack([has_cosine * shortfall, several * excess, lone, several])


def margins_of(measures: Measures, controls: ControlCurve | None, ranker: Ranker) -> Floats:
    """Names are graded among themselves, but stay below 0: a name is no idiom."""
    evidence = (cosine_terms(measures, controls) * ranker.cosine_weights).sum(axis=1)
    margins = measures.log_odds + evidence - _FLAGGED_ODDS
    of_names = _HIGHEST_NAME - _softplus(_HIGHEST_NAME - margins - ranker.name_weight)
    return np.where(measures.names, of_names, margins)


@dataclass(frozen=True)
class Rivals:
    """The best of the flagged candidates, which compete for the top of the list."""

    margins: Floats
    kinds: Ints
    floor: float
    """The margin that they all exceed."""

    @classmethod
    def among(cls, margins: Floats, kinds: Ints) -> Self:
        flagged = np.sort(margins[margins > 0])
        floor = float(flagged[-_RIVALS - 1]) if len(flagged) > _RIVALS else 0.0
        return cls(margins[margins > floor], kinds[margins > floor], floor)

    def ahead_of(self, margins: Floats, kinds: Ints) -> Floats:
        """Count, for each expression, the rivals of its kind that have a larger margin."""
        ahead = np.zeros(len(margins))
        for kind in np.unique(kinds).tolist():
            rivals = np.sort(-self.margins[self.kinds == kind])
            ahead[kinds == kind] = rivals.searchsorted(-margins[kinds == kind])
        return ahead


def learned_scores(measures: Measures, margins: Floats, rivals: Rivals) -> Floats:
    """Return scores from 0, for a sure idiom, to 1.

    The first rivals of each kind are lifted, or the top of a list would be a wall of phrasal verbs.
    Those with few uses to show are lifted less, as are those with too few content words to paint a
    picture. The lift fades out at the floor, so it changes the order of the rivals and no more.
    """
    places = 1 + rivals.ahead_of(margins, measures.kinds)
    places *= np.where(measures.has_parts, 1, _PLAIN)
    places += (_USES_TO_SHOW / np.maximum(measures.unrepeated, 1)) ** 2
    lift = _LIFT * np.log(_LIFTED / places).clip(min=0)
    lift *= ((margins - rivals.floor) / _FADE).clip(0, 1)
    return sigmoid(-(margins + lift) / _STRETCH)


def _softplus(values: Floats) -> Floats:
    """Return max(values, 0), with its corner rounded. NaN stays NaN."""
    corner = np.log1p(np.exp(-_SHARPNESS * np.abs(values))) / _SHARPNESS
    softened: Floats = np.maximum(values, 0) + corner
    return softened
