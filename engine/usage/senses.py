"""The classifier of Katz and Giesbrecht (2006): a literal and an idiomatic vector, each from the
contexts of the uses so labelled, and the nearer one wins."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from mwe_explorer.engine.arrays import Floats, Mask
from mwe_explorer.engine.space.counting import distance_weights
from mwe_explorer.engine.space.space import Space
from mwe_explorer.engine.usage.contexts import COLUMNS, REACH, Contexts
from mwe_explorer.engine.usage.logistic import solve
from mwe_explorer.engine.usage.target import Target

_SLOPE_SCALE = 10
_AT_ONCE = 2048


@dataclass(frozen=True)
class Cosines:
    """The five that the paper reports. None where a vector is missing."""

    literal_idiomatic: float | None
    whole_literal: float | None
    whole_idiomatic: float | None
    composed_literal: float | None
    composed_idiomatic: float | None


def context_counts(contexts: Contexts, own: Mask, space: Space) -> sparse.csr_array:
    """Each use's window counted as the space counts one, less the expression's `own` words."""
    lemmas = contexts.lexicon.ids[contexts.words]
    distances = np.maximum(REACH - COLUMNS, COLUMNS - contexts.last).clip(1)
    reach = space.settings.reach
    counted = (lemmas > 0) & (lemmas < space.width) & (distances <= reach) & ~own
    weights = distance_weights(space.settings)[reach:][distances[counted] - 1]
    cells = (counted.nonzero()[0], lemmas[counted])
    return sparse.csr_array((weights, cells), (len(contexts), space.width))


def context_vectors(counts: sparse.csr_array, space: Space) -> Floats:
    pieces = range(0, max(counts.shape[0], 1), _AT_ONCE)
    return np.vstack([space.project(counts[at : at + _AT_ONCE].toarray()) for at in pieces])


def sense_vectors(counts: sparse.csr_array, idiomatic: Mask, space: Space) -> Floats:
    """The literal and the idiomatic vector; zeros for a class without uses."""
    return space.project(_sums(counts, idiomatic))


def cosines(senses: Floats, target: Target) -> Cosines:
    literal, idiomatic = senses
    pairs = [(a, b) for a in (target.whole, target.composed) for b in senses]
    return Cosines(
        *(float(a @ b) if a.any() and b.any() else None for a, b in [(literal, idiomatic), *pairs])
    )


def nearer_sense(
    counts: sparse.csr_array, idiomatic: Mask, asked: sparse.csr_array, space: Space
) -> Floats:
    """The log odds that each `asked` use is idiomatic, from one expression's labelled `counts`.

    The paper gives only the sign. The size is the difference of the two cosines, scaled by how well
    that difference tells each labelled use from the others.
    """
    usual = prior(idiomatic)
    if idiomatic.all() or not idiomatic.any():
        return np.full(asked.shape[0], usual)
    sums = _sums(counts, idiomatic)
    senses = space.project(sums)
    margins = context_vectors(asked, space) @ (senses[1] - senses[0])
    # A context with no known word is no nearer to either, and goes to the commoner class.
    return np.where(margins == 0, usual, margins * _slope(counts, idiomatic, sums, space))


def nearer_in_folds(
    counts: sparse.csr_array, idiomatic: Mask, held_out: Mask, space: Space
) -> Mask:
    """Which uses are nearer the idiomatic vector of the folds that they are not in."""
    vectors, predicted = context_vectors(counts, space), np.zeros(len(idiomatic), bool)
    for held in held_out.T[held_out.any(axis=0)]:
        senses = space.project(np.array([~idiomatic & ~held, idiomatic & ~held], "f4") @ counts)
        margins = vectors[held] @ (senses[1] - senses[0]) * senses.any(axis=1).all()
        predicted[held] = np.where(margins == 0, prior(idiomatic[~held]), margins) >= 0
    return predicted


def prior(idiomatic: Mask) -> float:
    """The log odds of the labels themselves, with one more of each."""
    return float(np.log((idiomatic.sum() + 1) / ((~idiomatic).sum() + 1)))


def nearness(counts: sparse.csr_array, vector: Floats, space: Space) -> Floats:
    return context_vectors(counts, space) @ vector


def _sums(counts: sparse.csr_array, idiomatic: Mask) -> Floats:
    sums: Floats = np.array([~idiomatic, idiomatic], np.float32) @ counts
    return sums


def _slope(counts: sparse.csr_array, idiomatic: Mask, sums: Floats, space: Space) -> float:
    rows, own = counts.toarray(), idiomatic.astype(int)
    vectors = space.project(rows)
    to_own = (vectors * space.project(sums[own] - rows)).sum(axis=1)
    to_other = (vectors * space.project(sums)[1 - own]).sum(axis=1)
    margins = _SLOPE_SCALE * np.where(idiomatic, to_own - to_other, to_other - to_own)[:, None]
    ones, zeros = np.ones_like(margins), np.zeros(len(margins))
    fitted = solve(lambda amounts: margins @ (margins.T @ amounts), idiomatic, ones, zeros)
    return max(_SLOPE_SCALE * (margins.T @ fitted).item(), 1.0)
