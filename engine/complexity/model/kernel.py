"""The scoring function behind the word, type and complexity models: a sum of three parts.

A Gaussian kernel over some columns (through landmarks: Williams and Seeger 2001), a linear term
over others, and a weight for each hashed cue, which is how a model remembers words that it has met
without holding any text. Applying it takes numpy alone.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.complexity.features.blocks import Cues, FeatureSet
from mwe_explorer.engine.models.layers import Scaler
from mwe_explorer.engine.models.word_tables import HashedTable


@dataclass(frozen=True)
class KernelModel:
    nonlinear: Scaler
    linear: Scaler
    landmarks: Floats
    width: Floats
    """A scalar: the squared distance at which the kernel falls to 1/e."""
    weights: Floats
    """(landmarks + linear columns, outputs)"""
    intercept: Floats
    remembered: HashedTable
    """The weights of each cue that was met in training."""

    def __call__(self, features: FeatureSet) -> Floats:
        """The scores, as (rows, outputs)."""
        near = kernel(self.nonlinear(features.nonlinear), self.landmarks, self.width)
        scores: Floats = near @ self.weights[: len(self.landmarks)] + self.intercept
        scores += self.linear(features.linear) @ self.weights[len(self.landmarks) :]
        return scores + self.recall(features.cues) if features.cues else scores

    def recall(self, cues: Cues) -> Floats:
        """The part of the scores that comes from remembered cues."""
        weighted = self.remembered[cues.keys] * cues.strengths[:, None]
        return np.add.reduceat(weighted, cues.starts[:-1])

    def first(self, outputs: int) -> Self:
        """The same model with only so many of its outputs."""
        return replace(
            self,
            weights=self.weights[:, :outputs],
            intercept=self.intercept[:outputs],
            remembered=replace(self.remembered, rows=self.remembered.rows[:, :outputs]),
        )


def kernel(rows: Floats, landmarks: Floats, width: Floats) -> Floats:
    """exp(-|row - landmark|^2 / width) for every pair, with one matrix product and no copy."""
    landmarks = landmarks.astype(np.float32)
    near: Floats = rows @ (landmarks.T * (2 / width))
    near -= (rows**2).sum(axis=1, keepdims=True) / width
    near -= (landmarks**2).sum(axis=1) / width
    np.exp(near, out=near)
    return near
