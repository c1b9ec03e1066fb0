"""The classifier of Katz and Giesbrecht (2006): a literal and an idiomatic vector, each the sum of
the context vectors of the uses so labelled, and the nearer one wins."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from mwe_explorer.engine.arrays import Floats, Mask
from mwe_explorer.engine.models.logistic import solve
from mwe_explorer.engine.space.counting import distance_weights
from mwe_explorer.engine.space.space import Space, unit
from mwe_explorer.engine.usage.contexts import COLUMNS, REACH, Contexts
from mwe_explorer.engine.usage.target import Target

_SLOPE_SCALE = 10


@dataclass(frozen=True)
class Cosines:
    """The five that the paper reports. None where a vector is missing."""

    literal_idiomatic: float | None
    whole_literal: float | None
    whole_idiomatic: float | None
    composed_literal: float | None
    composed_idiomatic: float | None


def context_vectors(contexts: Contexts, own: Mask, space: Space) -> Floats:
    """For each use, the vectors of the words in its window summed, but not its `own`.

    One window's counts are too few to project as an expression's are.
    """
    lemmas, reach = contexts.distinct_words.ids[contexts.words], space.settings.reach
    distances = np.maximum(REACH - COLUMNS, COLUMNS - contexts.last).clip(1)
    counted = (lemmas > 0) & (lemmas < len(space.vectors)) & (distances <= reach) & ~own
    weights = distance_weights(space.settings)[reach:][distances[counted] - 1]
    cells = (counted.nonzero()[0], lemmas[counted])
    return unit(sparse.csr_array((weights, cells), (len(own), len(space.vectors))) @ space.vectors)


def sense_vectors(vectors: Floats, idiomatic: Mask) -> Floats:
    """The literal and the idiomatic vector; zeros for a class without uses."""
    return unit(_sums(vectors, idiomatic))


def cosines(senses: Floats, target: Target) -> Cosines:
    literal, idiomatic = senses
    pairs = [(a, b) for a in (target.whole, target.composed) for b in senses]
    return Cosines(
        *(float(a @ b) if a.any() and b.any() else None for a, b in [(literal, idiomatic), *pairs])
    )


def nearer_sense(vectors: Floats, idiomatic: Mask, asked: Floats) -> Floats:
    """The log odds that each `asked` use is idiomatic, from one expression's labelled `vectors`.

    The paper gives only the sign. The size is the difference of the two cosines, scaled by how well
    that difference tells each labelled use from the others.
    """
    margins = _margins(vectors, idiomatic, asked)
    return np.where(margins == 0, prior(idiomatic), margins * _slope(vectors, idiomatic))


def nearer_in_folds(vectors: Floats, idiomatic: Mask, held_out: Mask) -> Mask:
    """Which uses are nearer the idiomatic vector of the folds that they are not in."""
    predicted = np.zeros(len(idiomatic), bool)
    for held in held_out.T[held_out.any(axis=0)]:
        margins = _margins(vectors[~held], idiomatic[~held], vectors[held])
        predicted[held] = np.where(margins == 0, prior(idiomatic[~held]), margins) >= 0
    return predicted


def prior(idiomatic: Mask) -> float:
    """The log odds of the labels themselves, with one more of each."""
    return float(np.log((idiomatic.sum() + 1) / ((~idiomatic).sum() + 1)))


def _margins(vectors: Floats, idiomatic: Mask, asked: Floats) -> Floats:
    """Each asked use's cosine with the idiomatic vector, less that with the literal one.

    It is 0 where a sense is missing or a context has no known word. The commoner class then wins.
    """
    senses = sense_vectors(vectors, idiomatic)
    literal_sense, idiomatic_sense = senses
    if not (literal_sense.any() and idiomatic_sense.any()):
        return np.zeros(len(asked), asked.dtype)
    margins: Floats = asked @ (idiomatic_sense - literal_sense)
    return margins


def _sums(vectors: Floats, idiomatic: Mask) -> Floats:
    return np.array([~idiomatic, idiomatic], np.float32) @ vectors


def _slope(vectors: Floats, idiomatic: Mask) -> float:
    """What turns a margin into log odds, fitted on each labelled use with itself left out."""
    sums, own = _sums(vectors, idiomatic), idiomatic.astype(int)
    lead = (vectors * (unit(sums[own] - vectors) - unit(sums)[1 - own])).sum(axis=1)
    margins = _SLOPE_SCALE * np.where(idiomatic, lead, -lead)[:, None]
    ones, zeros = np.ones_like(margins), np.zeros(len(margins))
    fitted = solve(lambda amounts: margins @ (margins.T @ amounts), idiomatic, ones, zeros)
    return max(_SLOPE_SCALE * float((margins.T @ fitted).item()), 1.0)
