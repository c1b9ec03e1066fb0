"""How strongly two words attract each other, from their joint and separate counts.

Every function takes the joint count, the two words' counts and the size of the corpus.
"""

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints

Counts = Ints | Floats


def npmi(joint: Counts, first: Counts, second: Counts, size: int) -> Floats:
    """Normalised pointwise mutual information, from -1 to 1 (Bouma 2009); NaN if never seen."""
    with np.errstate(divide="ignore", invalid="ignore"):
        share = np.where(joint > 0, joint / size, np.nan)
        pmi = np.log(share / (first / size) / (second / size))
        return np.clip(pmi / -np.log(share), -1, 1)


def log_dice(joint: Counts, first: Counts, second: Counts, size: int) -> Floats:
    """14 for words that always stand together, and one less for each halving (Rychlý 2008)."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return 14 + np.log2(np.where(joint > 0, 2 * joint / (first + second), np.nan))


def log_likelihood(joint: Counts, first: Counts, second: Counts, size: int) -> Floats:
    """G² of the two-by-two table (Dunning 1993), negative where the words avoid each other."""
    observed = np.array(
        [joint, first - joint, second - joint, size - first - second + joint], float
    )
    rows, columns = first / size, second / size
    expected = size * np.array(
        [rows * columns, rows * (1 - columns), (1 - rows) * columns, (1 - rows) * (1 - columns)]
    )
    with np.errstate(divide="ignore", invalid="ignore"):
        terms = np.where(observed > 0, observed * np.log(observed / expected), 0)
        return np.where(joint > 0, 2 * terms.sum(axis=0) * np.sign(joint - expected[0]), np.nan)
