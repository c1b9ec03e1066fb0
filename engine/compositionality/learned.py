"""The method `learned`: a model of what dictionaries list, applied to what the corpus shows."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.expressions.discovery.signals import Signals
from mwe_explorer.engine.models.files import shipped
from mwe_explorer.engine.models.layers import Perceptron, input_table, sigmoid

RANKER = "discovery-ranker"

_CROWDING = 0.9  # chosen by reading the first 50 rows of the training corpora
_SCREENFUL = 30
_MIDDLE, _STRETCH = 5, 2  # only spread the scores over the scale; the order stays
_WORDINGS = {
    "company": ("keeps other company than its words", "keeps the same company as its words"),
    "attraction": ("its words mostly occur apart", "its rarest word is seldom far from it"),
    "boundaries": ("varied words stand around it", "the same words often adjoin it"),
    "fixedness": ("its wording varies", "it is nearly always worded the same"),
    "words": ("it has a rare word", "it is made of common words"),
    "frequency": ("it has few uses", "it has many uses"),
    "spread": ("it is spread over many documents", "it is bunched in a few documents"),
    "shape": ("its pattern of word classes",) * 2,
    "capitals": ("it is written in lower case", "it is written with capitals"),
}
"""For each group of signals: if its first is lower than the average candidate's, and if higher."""


@dataclass(frozen=True)
class Signal:
    name: str
    finding: str
    effect: float
    """On the log odds of being an idiom, against a candidate that is average in this respect."""


def idiom_log_odds(signals: Signals) -> Floats:
    """For each expression, the ranker's log odds that a dictionary would list it as an idiom."""
    return shipped(RANKER, Perceptron)(input_table(signals))[:, 0]


def explained(signals: Signals) -> list[Signal]:
    """What each group of signals says of their first expression, the weightiest group first."""
    ranker = shipped(RANKER, Perceptron)
    assert ranker.scaler
    inputs = input_table(signals)[0]
    is_above_average = ranker.scaler(inputs) > 0
    bounds = np.cumsum([0, *map(len, signals.values())]).tolist()
    found = []
    for name, (start, end) in zip(signals, pairwise(bounds), strict=True):
        without = inputs.copy()
        without[start:end] = np.nan
        effect = (ranker(inputs) - ranker(without)).item()
        if_lower, if_higher = _WORDINGS[name]
        finding = if_higher if is_above_average[start] else if_lower
        if np.isnan(inputs[start]):
            finding = "it has no cosine to go by"
        found.append(Signal(name, finding, round(effect, 3)))
    return sorted(found, key=lambda signal: -abs(signal.effect))


def learned_scores(
    log_odds: Floats, kinds: Ints, candidates: Floats, candidate_kinds: Ints
) -> Floats:
    """Scores from 0, for a sure idiom, to 1.

    An expression's odds fall with the number of candidates of its kind that are ahead of it, up to
    a screenful. Otherwise the top of a list would be a wall of phrasal verbs.
    """
    ahead = np.zeros(len(log_odds))
    for kind in np.unique(kinds).tolist():
        rivals = np.sort(-candidates[candidate_kinds == kind])
        ahead[kinds == kind] = rivals.searchsorted(-log_odds[kinds == kind])
    crowding = _CROWDING * np.log1p(ahead.clip(max=_SCREENFUL))
    return sigmoid((crowding - log_odds - _MIDDLE) / _STRETCH)
