"""Logistic regression with a unit Gaussian prior, solved for many folds at once.

It works on one coefficient for each example (Rasmussen and Williams 2006, section 3.4), so that
a dozen labels cost little however many features there are.
"""

from collections.abc import Callable

import numpy as np

from mwe_explorer.engine.arrays import Floats, Mask

Kernel = Callable[[Floats], Floats]
"""Multiplies the examples' Gram matrix with an (examples, folds) array."""

_TOLERANCE = 1e-4
_NEWTON_STEPS = 30
_INNER_STEPS = 50
_HALVINGS = 12


def probability(log_odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def solve(kernel: Kernel, truth: Mask, weights: Floats, offset: Floats) -> Floats:
    """The coefficients `a` that best fit `truth` with the log odds `offset + kernel(a)`.

    Each column of `weights` (examples, folds) is a fit of its own; weight 0 holds an example out.
    """
    signs = np.where(truth, 1, -1).astype(np.float32)[:, None]
    weights, offset = weights.astype(np.float32), offset.astype(np.float32)[:, None]

    def cost(coefficients: Floats, scores: Floats) -> Floats:
        losses = weights * np.logaddexp(0, -signs * (scores + offset)) + coefficients * scores / 2
        return losses.sum(axis=0, dtype=np.float64)  # type: ignore[no-any-return]

    coefficients: Floats = np.zeros_like(weights)
    scores: Floats = np.zeros_like(weights)
    current = cost(coefficients, scores)
    for _ in range(_NEWTON_STEPS):
        miss = probability(-signs * (scores + offset))
        slope, root = weights * signs * miss - coefficients, np.sqrt(weights * miss * (1 - miss))
        pull = kernel(slope)
        step = slope - root * _conjugate_gradients(kernel, root, root * pull, slope)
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


def _conjugate_gradients(kernel: Kernel, root: Floats, goal: Floats, slope: Floats) -> Floats:
    """Roughly the x of `(I + root K root) x = goal`: an error small beside `slope` will do."""
    found, residual, direction = np.zeros_like(goal), goal, goal
    size, enough = (goal * goal).sum(axis=0), 0.01 * (slope * slope).sum(axis=0)
    for _ in range(_INNER_STEPS):
        if (size <= enough).all():
            break
        image = direction + root * kernel(root * direction)
        length = size / ((direction * image).sum(axis=0) + 1e-30)
        found, residual = found + length * direction, residual - length * image
        size, before = (residual * residual).sum(axis=0), size
        direction = residual + size / (before + 1e-30) * direction
    return found
