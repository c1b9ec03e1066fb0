"""The default classifier: logistic regression with shared weights plus each expression's own.

Its scores are what labels add to `UseFeatures.start`, the log odds that a use is idiomatic.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.models.logistic import Kernel, solve
from mwe_explorer.engine.usage.features import UseFeatures

_LARGEST_GRAM = 400


@dataclass(frozen=True)
class TrainingUses:
    features: UseFeatures
    idiomatic: Mask
    groups: Ints
    """Which expression each is a use of."""

    def __len__(self) -> int:
        return len(self.groups)

    def __getitem__(self, rows: Ints) -> Self:
        return type(self)(self.features[rows], self.idiomatic[rows], self.groups[rows])


@dataclass(frozen=True)
class UseClassifier:
    examples: TrainingUses
    coefficients: Floats

    def scores(self, features: UseFeatures, group: int | None = None) -> Floats:
        """Score uses of one expression. A `group` without examples gets only shared weights."""
        scores = self._weighted(features, group)
        return scores if (self.examples.groups == group).any() else scores - self._middle

    @cached_property
    def _middle(self) -> float:
        """The score halfway between the two classes' mean scores by the shared weights.

        How often other expressions are literal says little about a new one, so this is subtracted.
        """
        scores, idiomatic = self._weighted(self.examples.features, None), self.examples.idiomatic
        if idiomatic.all() or not idiomatic.any():
            return 0
        return float(scores[idiomatic].mean() + scores[~idiomatic].mean()) / 2

    def _weighted(self, features: UseFeatures, group: int | None) -> Floats:
        known = self.examples.features
        amounts = self.coefficients * (1 + (self.examples.groups == group)).astype("f4")
        scores: Floats = features.dense @ (amounts @ known.dense)
        scores += features.hashed @ (known.hashed.T @ amounts)
        return scores


def train(examples: TrainingUses) -> UseClassifier:
    return fit(examples, np.zeros((len(examples), 0), bool))[0]


def fit(
    examples: TrainingUses,
    held_out: Mask,
    offset: Floats | float = 0,
    other_labels: Mask | None = None,
) -> tuple[UseClassifier, Floats]:
    """The classifier, and each example's log odds from the column of `held_out` that lacked it.

    To go on from a classifier of other expressions, give its scores as `offset` and its labels.
    """
    offset = examples.features.start + offset
    kernel = _shared_and_own(examples)
    used = np.c_[np.ones(len(examples), bool), ~held_out]
    weights = _balanced(examples.idiomatic, used, other_labels)
    coefficients = solve(kernel, examples.idiomatic, weights, offset)
    unseen = offset + (kernel(coefficients)[:, 1:] * held_out).sum(axis=1)
    return UseClassifier(examples, coefficients[:, 0]), unseen


def _balanced(idiomatic: Mask, used: Mask, other_labels: Mask | None) -> Floats:
    """Weights (examples, folds) that make both classes count alike.

    Without them, the rarer class would seldom be predicted.
    """
    classes = np.array([~idiomatic, idiomatic], np.float32)
    sizes = classes @ used + 1
    if other_labels is not None:
        sizes += np.bincount(other_labels, minlength=2)[:, None]
    weights: Floats = used * (classes.T @ (sizes.max(axis=0) / sizes))
    return weights


def _shared_and_own(examples: TrainingUses) -> Kernel:
    """The kernel of the whole model.

    Two uses of one expression count twice in it: through the shared weights, and through their own.
    """
    shared, groups = _kernel(examples.features), np.unique(examples.groups)
    if len(groups) == 1:
        return lambda amounts: 2 * shared(amounts)
    members = [np.flatnonzero(examples.groups == group) for group in groups]
    own = [(rows, _kernel(examples.features[rows])) for rows in members]

    def multiply(amounts: Floats) -> Floats:
        product = shared(amounts)
        for rows, kernel in own:
            product[rows] += kernel(amounts[rows])
        return product

    return multiply


def _kernel(features: UseFeatures) -> Kernel:
    """Multiplication by the features' Gram matrix, which is formed only if it is small."""
    dense, hashed = features.dense, features.hashed
    present, columns = np.unique(hashed.indices, return_inverse=True)
    narrow = sparse.csr_array((hashed.data, columns, hashed.indptr), (len(dense), len(present)))
    transposed = narrow.T
    if len(features) > _LARGEST_GRAM:
        return lambda amounts: dense @ (dense.T @ amounts) + narrow @ (transposed @ amounts)
    gram = dense @ dense.T + (narrow @ transposed).toarray()
    return lambda amounts: gram @ amounts
