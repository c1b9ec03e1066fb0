"""A small classifier: hashed features vote directly, and numbers pass through a hidden layer
(after Cheng et al. 2016, "wide and deep"). scikit-learn has no model with both paths."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask, row_hashes, run_starts
from mwe_explorer.engine.models.solvers import sigmoid

_BATCH = 256
_RATE = 0.004
_DECAY = 0.05
_DROPOUT = 0.25


@dataclass(frozen=True)
class Inputs:
    hashes: Ints
    """(rows, features): what each feature is, as any integer."""
    numbers: Floats

    @classmethod
    def of(
        cls, features: Sequence[Sequence[Ints]], numbers: Sequence[Floats | Ints | Mask]
    ) -> Self:
        """Each feature is one column of hashes, or several that count only together."""
        joined = [
            row_hashes(np.column_stack([np.full(len(columns[0]), salt), *columns]))
            for salt, columns in enumerate(features, 1)
        ]
        return cls(np.column_stack(joined), np.column_stack(numbers).astype(np.float32))

    def __len__(self) -> int:
        return len(self.hashes)

    def __getitem__(self, rows: Ints | Mask) -> Self:
        return type(self)(self.hashes[rows], self.numbers[rows])


@dataclass(frozen=True)
class Network:
    votes: Floats
    """(buckets, outputs). Features share the buckets, so no word can be read back from them."""
    inner: Floats
    inner_bias: Floats
    outer: Floats
    outer_bias: Floats

    def __call__(self, inputs: Inputs) -> Floats:
        """(rows, outputs): the probability of each output, on its own."""
        hidden = np.maximum(inputs.numbers @ self.inner + self.inner_bias, 0)
        return self.output(_buckets(inputs, len(self.votes)), hidden)

    def output(self, buckets: Ints, hidden: Floats) -> Floats:
        votes = self.votes[buckets].sum(axis=1, dtype=np.float32)
        return sigmoid(votes + hidden @ self.outer + self.outer_bias)


def fit_network(
    inputs: Inputs, targets: Mask, *, buckets: int, hidden: int, epochs: int, vote_rate: float
) -> Network:
    """Least log loss on `targets`, (rows, outputs): AdaGrad for the votes, AdamW for the layers."""
    dice, outputs = np.random.default_rng(0), targets.shape[1]
    centre, spread = inputs.numbers.mean(axis=0), inputs.numbers.std(axis=0) + 0.1
    width = len(centre)
    layers = [
        array.astype(np.float32)
        for array in (
            dice.normal(0, width**-0.5, (width, hidden)),
            np.zeros(hidden),
            dice.normal(0, 0.1 * hidden**-0.5, (hidden, outputs)),
            np.log(targets.mean(axis=0) + 1e-4),
        )
    ]
    network = Network(np.zeros((buckets, outputs), np.float32), *layers)
    vote_squares = np.full_like(network.votes, 0.1)
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    order = np.concatenate([dice.permutation(len(inputs)) for _ in range(epochs)])
    batches = np.array_split(order, max(len(order) // _BATCH, 1))
    all_buckets = _buckets(inputs, buckets)
    for step, rows in enumerate(batches, 1):
        numbers, used = (inputs.numbers[rows] - centre) / spread, all_buckets[rows]
        numbers *= _dropout(numbers.shape, _DROPOUT / 2, dice)
        sums = numbers @ network.inner + network.inner_bias
        slopes = (sums > 0) * _dropout(sums.shape, _DROPOUT, dice)
        errors = network.output(used, sums * slopes) - targets[rows]
        back = errors @ network.outer.T * slopes
        gradients = (
            numbers.T @ back,
            back.sum(axis=0),
            (sums * slopes).T @ errors,
            errors.sum(axis=0),
        )
        rate = _RATE * (1 - step / len(batches))
        for layer, gradient, mean, square in zip(layers, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += max(0.01, 1 / step) * (gradient**2 - square)
            layer -= rate * (mean / (np.sqrt(square) + 1e-6) + _DECAY * (layer.ndim - 1) * layer)
        touched, gradient = _summed_by_bucket(used, errors)
        vote_squares[touched] += gradient**2
        network.votes[touched] -= vote_rate * gradient / np.sqrt(vote_squares[touched])
    inner = network.inner / spread[:, None]
    votes = (np.round(network.votes * 32) / 32).astype(np.float16)  # coarse values compress well
    return Network(votes, inner, network.inner_bias - centre @ inner, *layers[2:])


def _buckets(inputs: Inputs, count: int) -> Ints:
    return (inputs.hashes >> 32) % count


def _dropout(shape: tuple[int, ...], share: float, dice: np.random.Generator) -> Floats:
    return (dice.random(shape, np.float32) >= share) / np.float32(1 - share)


def _summed_by_bucket(buckets: Ints, errors: Floats) -> tuple[Ints, Floats]:
    order = np.argsort(buckets, axis=None)
    starts = run_starts(in_order := buckets.ravel()[order])
    return in_order[starts], np.add.reduceat(errors[order // buckets.shape[1]], starts)
