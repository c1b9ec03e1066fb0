import numpy as np

from mwe_explorer.engine.models.hashing import text_hashes
from mwe_explorer.engine.models.wide_and_deep import Inputs
from tests.training.wide_and_deep import fit_wide_and_deep


def test_a_network_learns_from_hashed_features_and_from_numbers():
    dice = np.random.default_rng(0)
    words, numbers = dice.choice(["up", "down", "off"], 6000), dice.normal(50, 9, (6000, 2))
    same_side = (numbers[:, 0] > 50) == (numbers[:, 1] > 50)  # which no line separates
    targets = np.column_stack([words == "up", same_side])
    inputs, rows = Inputs.of([[text_hashes(words)]], [numbers]), np.arange(6000)
    network = fit_wide_and_deep(
        inputs[rows < 5000], targets[:5000], buckets=64, hidden=32, epochs=20, wide_rate=0.1
    )
    right = (network.probabilities(inputs[rows >= 5000]) > 0.5) == targets[5000:]
    assert (right.mean(axis=0) > 0.9).all()
