"""A fitted model, and how it is applied. Nothing here needs more than numpy."""

from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.complexity.features.blocks import FeatureSet
from mwe_explorer.engine.complexity.features.word_features import WordFacts
from mwe_explorer.engine.complexity.model.intervals import ErrorBands
from mwe_explorer.engine.complexity.model.kernel import KernelModel
from mwe_explorer.engine.complexity.phrases import Preset
from mwe_explorer.engine.models.layers import Perceptron, sigmoid, softmax

STEP = 0.05
"""One reader in twenty."""

SHARPNESS = 5
PAPER_STEPS = np.array([STEP, 2 * STEP, 2 * STEP])


@dataclass(frozen=True)
class WordModel:
    """The complexity of single words."""

    scorer: KernelModel

    def __call__(self, facts: WordFacts) -> Floats:
        """(words, outputs, 2): the score, and the score from the word's form alone."""
        features = facts.features
        assert features.cues
        scores = self.scorer(features)
        return np.stack([scores, scores - self.scorer.recall(features.cues)], axis=-1).clip(0, 1)


@dataclass(frozen=True)
class TypeModel:
    """The probability of each type, from the expression alone."""

    scorer: KernelModel

    def __call__(self, form: FeatureSet) -> Floats:
        return softmax(self.scorer(form))


@dataclass(frozen=True)
class Ordinal:
    """The default regressor: a raw score, then the chance that it exceeds each step of 0.05.

    The steps' chances add up to the mean complexity, and their roundings to the median, which has
    the least absolute error but ties most phrases. `SHARPNESS` goes most of the way from the first
    to the second, so the order of the raw scores survives.
    """

    scorer: KernelModel
    slopes: Floats
    """(groups of readers, steps), as are the intercepts."""
    intercepts: Floats
    lowest: float = 0.0
    """Scores approach this in place of 0, which sharpening alone would all but reach."""

    def __call__(self, features: FeatureSet) -> Floats:
        return self.from_raw(self.scorer(features))

    def from_raw(self, raw: Floats) -> Floats:
        logits = raw.astype(float)[:, :, None] * self.slopes
        scores: Floats = STEP * sigmoid(SHARPNESS * (logits + self.intercepts)).sum(axis=2)
        # Scores below twice the lowest are squeezed and not cut off, so that their order stays.
        return np.maximum(scores, self.lowest + scores / 2).clip(0, 1)


@dataclass(frozen=True)
class PaperRegressor:
    """The paper's regressor: a network of rectified units for each group of readers."""

    networks: Perceptron
    """Each layer is (groups of readers, inputs, outputs)."""

    def __call__(self, features: FeatureSet) -> Floats:
        scores: Floats = np.round(np.round(self.unrounded(features) / PAPER_STEPS) * PAPER_STEPS, 2)
        return scores

    def unrounded(self, features: FeatureSet) -> Floats:
        return self.networks(features.values)[:, :, 0].T.clip(0, 1)


@dataclass(frozen=True)
class Model:
    words: WordModel
    types: TypeModel
    regressor: Ordinal | PaperRegressor
    """Gives (phrases, groups of readers), NaN for a group that it never learnt from."""
    genres: tuple[str, ...]
    seen: Ints
    """The `sentence_key` of every row that it learnt from."""
    classes: Ints
    """The `closed_classes` that it was trained with."""
    errors: tuple[ErrorBands, ...] = ()
    """One for each group of readers. A model of format 3 or earlier has none."""

    def intervals(self, scores: Floats) -> Floats:
        """Return (phrases, groups of readers, 2) for the regressor's scores; NaN if unknown."""
        if not self.errors:
            return np.full((*scores.shape, 2), np.nan)
        ends = [bands(column) for bands, column in zip(self.errors, scores.T, strict=True)]
        return np.stack(ends, axis=1)

    @property
    def preset(self) -> Preset:
        return "paper" if isinstance(self.regressor, PaperRegressor) else "default"

    @property
    def remembered(self) -> Ints:
        """The cues that the regressor has a weight for."""
        if isinstance(self.regressor, Ordinal):
            return self.regressor.scorer.remembered.keys
        return np.zeros(0, np.uint32)
