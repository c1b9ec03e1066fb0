"""The fitted model of the method `learned`. `tests/training/discovery.py` remakes it."""

from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.expressions.discovery.signals import Signals
from mwe_explorer.engine.models.files import shipped
from mwe_explorer.engine.models.layers import Perceptron, input_table

RANKER = "discovery-ranker"


@dataclass(frozen=True)
class Ranker:
    network: Perceptron
    """From the signals of a phrase's form to the log odds that a dictionary lists it."""
    cosine_weights: Floats
    """What each of `learned.cosine_terms` adds to those."""
    name_weight: float
    """The network takes a name for no set phrase. This undoes that, so that names are graded."""

    def set_phrase_odds(self, table: Floats) -> Floats:
        """Return the network's log odds for each row of signals.

        In single precision, a row's sums would be rounded in an order that depends on how many
        rows come with it, and a score would differ from one list to another.
        """
        assert self.network.scaler
        inputs = self.network.scaler(table).astype(np.float64)
        return Perceptron(self.network.layers)(inputs)[:, 0].astype(np.float32)


def ranker() -> Ranker:
    return shipped(RANKER, Ranker)


def set_phrase_odds(signals: Signals) -> Floats:
    return ranker().set_phrase_odds(input_table(signals))
