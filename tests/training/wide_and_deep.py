"""Fitting a `WideAndDeep` classifier with one hidden layer, by the least log loss."""

import numpy as np

from mwe_explorer.engine.arrays import run_starts
from mwe_explorer.engine.models.layers import Dense, Perceptron, sigmoid
from mwe_explorer.engine.models.wide_and_deep import WideAndDeep

BATCH = 256
DEEP_RATE = 0.004
WEIGHT_DECAY = 0.05
DROPOUT = 0.25
WIDE_STEPS = 32
"""The wide weights are rounded to so many steps in a unit, since coarse values compress well."""


def fit_averaged(inputs, targets, *, networks, **settings):
    """One network that gives the mean log odds of several, which differ in their seeds."""
    fitted = [fit_wide_and_deep(inputs, targets, seed=at, **settings) for at in range(networks)]
    inner, outer = zip(*(each.deep.layers for each in fitted), strict=True)
    layers = (
        _layer(
            np.hstack([each.weights for each in inner]), np.hstack([each.biases for each in inner])
        ),
        _layer(
            np.vstack([each.weights for each in outer]) / networks,
            np.mean([each.biases for each in outer], axis=0),
        ),
    )
    return WideAndDeep(
        _in_steps(np.mean([each.wide for each in fitted], axis=0)), Perceptron(layers)
    )


def fit_wide_and_deep(inputs, targets, *, buckets, hidden, epochs, wide_rate, seed=0):
    """`targets` is (rows, outputs). The wide part learns by AdaGrad, and the deep by AdamW."""
    dice = np.random.default_rng(seed)
    centre = inputs.numbers.mean(axis=0)
    spread = inputs.numbers.std(axis=0) + 0.1
    width, outputs = len(centre), targets.shape[1]
    inner = _layer(dice.normal(0, width**-0.5, (width, hidden)), np.zeros(hidden))
    base_rates = np.log(targets.mean(axis=0) + 1e-4)
    outer = _layer(dice.normal(0, 0.1 * hidden**-0.5, (hidden, outputs)), base_rates)
    adam = AdamW([inner.weights, inner.biases, outer.weights, outer.biases])
    wide = np.zeros((buckets, outputs), np.float32)
    wide_squares = np.full_like(wide, 0.1)

    order = np.concatenate([dice.permutation(len(inputs)) for _ in range(epochs)])
    batches = np.array_split(order, max(len(order) // BATCH, 1))
    for step, rows in enumerate(batches, 1):
        used = inputs.hashes[rows] % buckets
        numbers = (inputs.numbers[rows] - centre) / spread
        numbers *= dropout(numbers.shape, DROPOUT / 2, dice)
        sums = inner(numbers)
        slopes = (sums > 0) * dropout(sums.shape, DROPOUT, dice)
        units = sums * slopes
        errors = sigmoid(wide[used].sum(axis=1) + outer(units)) - targets[rows]

        back = errors @ outer.weights.T * slopes
        gradients = [numbers.T @ back, back.sum(axis=0), units.T @ errors, errors.sum(axis=0)]
        adam.step(gradients, rate=DEEP_RATE * (1 - step / len(batches)))
        touched, gradient = summed_by_bucket(used, errors)
        wide_squares[touched] += gradient**2
        wide[touched] -= wide_rate * gradient / np.sqrt(wide_squares[touched])

    # The first layer takes over the scaling, so the model reads the numbers as they come.
    weights = inner.weights / spread[:, None]
    deep = Perceptron((Dense(weights, inner.biases - centre @ weights), outer))
    return WideAndDeep(_in_steps(wide), deep)


class AdamW:
    """Changes its arrays in place (Loshchilov and Hutter 2019). Biases do not decay."""

    def __init__(self, arrays):
        self._arrays = arrays
        self._means = [np.zeros_like(array) for array in arrays]
        self._squares = [np.zeros_like(array) for array in arrays]
        self._steps = 0

    def step(self, gradients, rate):
        self._steps += 1
        for array, gradient, mean, square in zip(
            self._arrays, gradients, self._means, self._squares, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += max(0.01, 1 / self._steps) * (gradient**2 - square)
            decay = WEIGHT_DECAY if array.ndim > 1 else 0
            array -= rate * (mean / (np.sqrt(square) + 1e-6) + decay * array)


def _in_steps(wide):
    return (np.round(wide * WIDE_STEPS) / WIDE_STEPS).astype(np.float16)


def _layer(weights, biases):
    return Dense(weights.astype(np.float32), biases.astype(np.float32))


def dropout(shape, share, dice):
    return (dice.random(shape, np.float32) >= share) / np.float32(1 - share)


def summed_by_bucket(buckets, errors):
    """The distinct buckets of (rows, features), and the sum of the errors of each one's rows."""
    order = np.argsort(buckets, axis=None)
    in_order = buckets.ravel()[order]
    starts = run_starts(in_order)
    return in_order[starts], np.add.reduceat(errors[order // buckets.shape[1]], starts)
