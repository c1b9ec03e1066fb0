"""The method `learned`: a model of what dictionaries list, applied to what the corpus shows."""

from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.expressions.discovery.signals import Signals
from mwe_explorer.engine.models.solvers import sigmoid
from mwe_explorer.engine.perceptron import Perceptron, shipped_perceptron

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


def ranker() -> Perceptron:
    return shipped_perceptron("discovery-ranker")


def explained(signals: Signals) -> list[Signal]:
    """For the first expression of `signals`, the weightiest first."""
    model = ranker()
    inputs = model.standardised(signals)[0]
    bounds = np.cumsum([0, *map(len, signals.values())]).tolist()
    found = []
    for (name, columns), start, end in zip(signals.items(), bounds, bounds[1:], strict=False):
        averaged = inputs.copy()
        averaged[start:end] = 0
        effect = float(model.log_odds(inputs) - model.log_odds(averaged))
        finding = _WORDINGS[name][bool(inputs[start] > 0)]
        if np.isnan(columns[0][0]):
            finding = "it has no cosine to go by"
        found.append(Signal(name, finding, round(effect, 3)))
    return sorted(found, key=lambda signal: -abs(signal.effect))


def learned_scores(
    log_odds: Floats, kinds: Ints, candidates: Floats, candidate_kinds: Ints
) -> Floats:
    """From 0 for a sure idiom to 1. The odds fall with each of the first candidates of the same
    kind that are ahead, or the top of a list would be a wall of phrasal verbs."""
    ahead = np.zeros(len(log_odds))
    for kind in np.unique(kinds).tolist():
        rivals = np.sort(-candidates[candidate_kinds == kind])
        ahead[kinds == kind] = rivals.searchsorted(-log_odds[kinds == kind])
    return sigmoid(
        (_CROWDING * np.log1p(ahead.clip(max=_SCREENFUL)) - log_odds - _MIDDLE) / _STRETCH
    )
