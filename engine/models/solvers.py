"""A solver for the linear systems that fitting leads to."""

from collections.abc import Callable

import numpy as np

from mwe_explorer.engine.arrays import Floats


def conjugate_gradients(
    apply: Callable[[Floats], Floats],
    goal: Floats,
    enough: Floats,
    most_steps: int,
    diagonal: Floats | float = 1,
) -> Floats:
    """The x of `apply(x) = goal` for each column, preconditioned by the system's `diagonal`.

    It stops once each column's sum of residual² / diagonal is down to `enough`. SciPy's solver
    takes one column at a time; sharing the products is several times faster.
    """
    solution, residual, direction = np.zeros_like(goal), goal, goal / diagonal
    size = (residual * direction).sum(axis=0)
    for _ in range(most_steps):
        if (size <= enough).all():
            break
        image = apply(direction)
        step = size / np.maximum((direction * image).sum(axis=0), 1e-30)
        solution, residual = solution + step * direction, residual - step * image
        scaled = residual / diagonal
        size, previous = (residual * scaled).sum(axis=0), size
        direction = scaled + size / np.maximum(previous, 1e-30) * direction
    return solution
