"""The scoring function behind the word, type and complexity models: a sum of three parts.

A Gaussian kernel over some columns (through landmarks: Williams and Seeger 2001), a linear term
over others, and a weight for each hashed cue, which is how a model remembers words that it has met
without holding any text. Applying it takes numpy alone.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.complexity.features.blocks import Cues, FeatureSet

_MOST_DEVIATIONS = 5


@dataclass(frozen=True)
class Scaler:
    centre: Floats
    factor: Floats

    @classmethod
    def fit(cls, values: Floats, emphasis: Floats | float = 1.0, floor: float = 0.3) -> Self:
        """Standardise, but never blow up a column that hardly varies, such as a rare flag."""
        known = np.ma.masked_invalid(values.astype(float))
        spread = known.std(axis=0).filled(0)
        factor = np.where(spread > 1e-9, emphasis / np.maximum(spread, floor), 0)
        return cls(known.mean(axis=0).filled(0).astype(np.float32), factor.astype(np.float32))

    def __call__(self, values: Floats) -> Floats:
        scaled = (values.astype(np.float32) - self.centre) * self.factor
        scaled[np.isnan(scaled)] = 0
        return scaled.clip(-_MOST_DEVIATIONS, _MOST_DEVIATIONS)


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
    keys: Ints
    key_weights: Floats

    def __call__(self, features: FeatureSet) -> Floats:
        """(rows, outputs)"""
        near = kernel(self.nonlinear(features.nonlinear), self.landmarks, self.width)
        scores: Floats = near @ self.weights[: len(self.landmarks)] + self.intercept
        scores += self.linear(features.linear) @ self.weights[len(self.landmarks) :]
        return scores + self.recall(features.cues) if features.cues else scores

    def recall(self, cues: Cues) -> Floats:
        """The part of the scores that comes from remembered cues."""
        if not len(self.keys):
            return np.zeros((len(cues.starts) - 1, len(self.intercept)), np.float32)
        places = np.searchsorted(self.keys, cues.keys).clip(max=len(self.keys) - 1)
        strengths = cues.strengths * (self.keys[places] == cues.keys)
        return np.add.reduceat(self.key_weights[places] * strengths[:, None], cues.starts[:-1])

    def first(self, outputs: int) -> Self:
        return replace(
            self,
            weights=self.weights[:, :outputs],
            intercept=self.intercept[:outputs],
            key_weights=self.key_weights[:, :outputs],
        )


def kernel(rows: Floats, landmarks: Floats, width: Floats) -> Floats:
    """exp(-|row - landmark|^2 / width) for every pair, with one matrix product and no copy."""
    landmarks = landmarks.astype(np.float32)
    near: Floats = rows @ (landmarks.T * (2 / width))
    near -= (rows**2).sum(axis=1, keepdims=True) / width
    near -= (landmarks**2).sum(axis=1) / width
    np.exp(near, out=near)
    return near
