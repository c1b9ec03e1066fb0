"""The scoring function behind the word, type and complexity models: a sum of three parts.

A Gaussian kernel over some columns (through landmarks: Williams and Seeger 2001), a straight line
over others, and a weight for each hashed cue, which is how a model remembers words that it has met
without holding any text. Applying it takes numpy alone.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints

_MOST_DEVIATIONS = 5


@dataclass(frozen=True)
class Cues:
    """Row i has the hashes `keys[starts[i]:starts[i + 1]]`, and at least one."""

    keys: Ints
    starts: Ints

    @property
    def strengths(self) -> Floats:
        """For each key, a value that gives every row unit length."""
        counts = np.diff(self.starts)
        return np.repeat(counts**-0.5, counts).astype(np.float32)


@dataclass(frozen=True)
class Inputs:
    """NaN means unknown, and is read as the training mean."""

    curved: Floats
    straight: Floats
    cues: Cues | None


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
class Machine:
    curved: Scaler
    straight: Scaler
    landmarks: Floats
    width: Floats
    """A scalar: the squared distance at which the kernel falls to 1/e."""
    weights: Floats
    """(landmarks + straight columns, outputs)"""
    intercept: Floats
    keys: Ints
    key_weights: Floats

    def __call__(self, inputs: Inputs) -> Floats:
        """(rows, outputs)"""
        near = kernel(self.curved(inputs.curved), self.landmarks, self.width)
        scores: Floats = near @ self.weights[: len(self.landmarks)] + self.intercept
        scores += self.straight(inputs.straight) @ self.weights[len(self.landmarks) :]
        return scores + self.recall(inputs.cues) if inputs.cues else scores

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
