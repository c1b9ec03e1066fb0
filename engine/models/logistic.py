"""Logistic regression with a unit Gaussian prior, solved for many folds at once.

It works on one coefficient for each example (Rasmussen and Williams 2006, section 3.4), so that
a dozen labels cost little however many features there are. On 36 labels, the eleven fits that
follow a key press take 2 ms, against 81 ms in scikit-learn, which takes no starting log odds.
"""

from collections.abc import Callable

import numpy as np

from mwe_explorer.engine.arrays import Floats, Mask
from mwe_explorer.engine.models.layers import sigmoid
from mwe_explorer.engine.models.solvers import conjugate_gradients

Kernel = Callable[[Floats], Floats]
"""Multiplies the examples' Gram matrix with an (examples, folds) array."""

_TOLERANCE = 1e-4
_NEWTON_STEPS = 30
_INNER_STEPS = 50
_HALVINGS = 12


def solve(kernel: Kernel, truth: Mask, weights: Floats, offset: Floats) -> Floats:
    """The coefficients `a` that best fit `truth` with the log odds `offset + kernel(a)`.

    Each column of `weights` (examples, folds) is a fit of its own; weight 0 holds an example out.
    """
    signs = np.where(truth, 1, -1).astype(np.float32)[:, None]
    weights, offset = weights.astype(np.float32), offset.astype(np.float32)[:, None]

    def cost(coefficients: Floats, scores: Floats) -> Floats:
        losses = weights * np.logaddexp(0, -signs * (scores + offset)) + coefficients * scores / 2
        totals: Floats = losses.sum(axis=0, dtype=np.float64)
        return totals

    coefficients: Floats = np.zeros_like(weights)
    scores: Floats = np.zeros_like(weights)
    current = cost(coefficients, scores)
    for _ in range(_NEWTON_STEPS):
        miss = sigmoid(-signs * (scores + offset))
        slope, root = weights * signs * miss - coefficients, np.sqrt(weights * miss * (1 - miss))
        step = _newton_step(kernel, root, slope)
        change, length = kernel(step), np.ones(weights.shape[1], np.float32)
        for _ in range(_HALVINGS):
            reached = cost(coefficients + length * step, scores + length * change)
            if not (overshot := reached > current * (1 + 1e-6)).any():
                break
            length[overshot] /= 2
        coefficients, scores = coefficients + length * step, scores + length * change
        if (current - reached <= _TOLERANCE * current).all():
            break
        current = reached
    return coefficients


def _newton_step(kernel: Kernel, root: Floats, slope: Floats) -> Floats:
    """Newton's step, from a rough solution of `(I + root K root) x = root K slope`."""

    def apply(amounts: Floats) -> Floats:
        return amounts + root * kernel(root * amounts)

    enough = 0.01 * (slope * slope).sum(axis=0)
    return slope - root * conjugate_gradients(apply, root * kernel(slope), enough, _INNER_STEPS)
