"""Fitting each part of a model. The settings were chosen by cross-validation on train and dev."""

import warnings
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPRegressor

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.complexity.features.blocks import FeatureSet
from mwe_explorer.engine.complexity.features.phrase_features import form_features
from mwe_explorer.engine.complexity.features.tokenised import TokenisedPhrases
from mwe_explorer.engine.complexity.features.word_features import word_facts
from mwe_explorer.engine.complexity.model.model import (
    STEP,
    Ordinal,
    PaperRegressor,
    TypeModel,
    WordModel,
)
from mwe_explorer.engine.complexity.mwe_types import TYPES
from mwe_explorer.engine.complexity.phrases import Phrase
from mwe_explorer.engine.complexity.prediction import type_places
from mwe_explorer.engine.complexity.training import ridge
from mwe_explorer.engine.models.layers import Dense, Perceptron, Scaler

WORDS = ridge.KernelSettings(landmarks=300, reach=2.5, penalty=0.2, cue_emphasis=0.5)
KINDS = ridge.KernelSettings(landmarks=400, reach=1.3, penalty=0.06, cue_emphasis=0.45)
PHRASES = ridge.KernelSettings(
    landmarks=800, reach=2.0, penalty=1.0, cue_emphasis=0.6, linear_emphasis=0.1
)
PAPER_LAYERS = (16,) * 6
# This penalty is for each row, since scikit-learn divides it by the number of rows. Without a
# penalty, the network loses to the baseline.
PAPER_PENALTY = 1.6e-4

# Rows of a rare type count for more, by this power of its rarity. That raises macro-F, and costs
# no accuracy.
RARE_TYPE_BOOST = 0.4
# Even the phrases with the lowest predictions are marked by more than one reader in a hundred.
LOWEST_SCORE = 0.01
_STEP_PENALTY = 1 / 3
_CERTAIN = 30.0  # A logit that leaves no doubt.


def fit_words(words: Sequence[str], scores: Floats, keys: Ints, classes: Ints) -> WordModel:
    """A word model whose output 0 learns from every word, and each other from an inner fold."""
    distinct, ids = np.unique(np.array(words, object), return_inverse=True)
    visible = ridge.visibility(keys)
    uses, totals = np.zeros((2, len(distinct), visible.shape[1]))
    np.add.at(uses, ids, visible)
    np.add.at(totals, ids, visible * scores[:, None])
    features = word_facts(distinct.tolist(), classes).features
    # A word judged many times is better known than one judged once, but is still one word.
    importance = 2 * uses / (uses + 1)
    return WordModel(ridge.fit(features, totals / uses.clip(1), importance, WORDS))


def fit_types(phrases: Sequence[Phrase], classes: Ints) -> TypeModel:
    """The type classifier. Every phrase must have a type, and there must be at least three."""
    form, places = form_features(TokenisedPhrases.of(phrases, classes)), type_places(phrases)
    columns = ridge.design(form, KINDS)
    boost = np.bincount(places)[places] ** -RARE_TYPE_BOOST
    # The rows' weights carry the penalty, since its argument has two names across scikit-learn 1.x.
    importance = boost / boost.mean() / KINDS.penalty
    softmax = LogisticRegression(tol=3e-4, max_iter=300)
    softmax.fit(sparse.hstack([columns.dense, columns.cues], "csr"), places, importance)
    weights = np.zeros((softmax.n_features_in_, len(TYPES)))
    intercept = np.full(len(TYPES), -np.inf)
    weights[:, softmax.classes_], intercept[softmax.classes_] = softmax.coef_.T, softmax.intercept_
    return TypeModel(columns.scorer(weights, intercept))


def fit_ordinal(features: FeatureSet, scores: Floats, keys: Ints) -> tuple[Ordinal, Floats]:
    """Return the default regressor, and each phrase's scores from an inner fold that never saw it.

    `scores` is (phrases, groups of readers), NaN where unknown. Repeats share one of the `keys`.
    """
    # The root keeps the few very hard phrases from outweighing the many easy ones.
    roots = np.sqrt(scores + 0.02)
    scorer, held_out = ridge.fit_with_held_out(features, roots, keys, PHRASES)
    edges = np.arange(STEP / 2, 1, STEP)
    lines = np.full((2, scores.shape[1], len(edges)), np.nan)
    for group, known in enumerate(~np.isnan(scores.T)):
        if known.any():
            raw, truth = held_out[known, group], scores[known, group]
            # Steps with no score between them part the rows alike, and so share one line.
            above = truth > edges[:, None]
            _, firsts, places = np.unique(above.sum(axis=1), return_index=True, return_inverse=True)
            lines[:, group] = np.transpose([_logistic(raw, above[at]) for at in firsts])[:, places]
    slopes, intercepts = lines
    regressor = Ordinal(scorer, slopes, intercepts, LOWEST_SCORE)
    return regressor, regressor.from_raw(held_out)


def _logistic(raw: Floats, above: Mask) -> tuple[float, float]:
    """The slope and intercept of the log-odds of being above a step. They never fall with `raw`."""
    if above.all() or not above.any():
        return 0, _CERTAIN if above.all() else -_CERTAIN
    centre, spread = float(raw.mean()), max(float(raw.std()), 1e-6)
    importance = np.full(len(raw), 1 / _STEP_PENALTY)
    line = LogisticRegression().fit((raw[:, None] - centre) / spread, above, importance)
    if (slope := line.coef_[0, 0] / spread) <= 0:
        return 0, np.log(above.sum() / (~above).sum())
    return slope, line.intercept_[0] - slope * centre


def fit_perceptron(features: FeatureSet, scores: Floats) -> PaperRegressor:
    """Six hidden layers and lbfgs, as in the paper, with a network for each group of readers."""
    values = features.values
    scaler = Scaler.fit(values[~np.isnan(scores[:, 0])])
    rows = scaler(values).astype(float)
    sizes = [rows.shape[1], *PAPER_LAYERS, 1]
    groups = scores.shape[1]
    layers = tuple(
        Dense(np.full((groups, inputs, outputs), np.nan), np.full((groups, 1, outputs), np.nan))
        for inputs, outputs in pairwise(sizes)
    )
    for group, known in enumerate(~np.isnan(scores.T)):
        if not known.any():
            continue
        network = MLPRegressor(
            hidden_layer_sizes=PAPER_LAYERS,
            solver="lbfgs",
            alpha=PAPER_PENALTY * known.sum(),
            random_state=0,
        )
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            network.fit(rows[known], scores[known, group])
        for layer, weights, biases in zip(layers, network.coefs_, network.intercepts_, strict=True):
            layer.weights[group] = weights
            layer.biases[group] = biases
    return PaperRegressor(Perceptron(layers, scaler))


def held_out_by_perceptron(features: FeatureSet, scores: Floats, keys: Ints) -> Floats:
    """Return each phrase's scores from networks that saw no phrase with its key."""
    folds = ridge.inner_fold(keys)
    held_out = np.full(scores.shape, np.nan)
    for fold in np.unique(folds):
        hidden = folds == fold
        visible = np.where(hidden[:, None], np.nan, scores)
        if not np.isnan(visible).all():
            held_out[hidden] = fit_perceptron(features, visible)(features)[hidden]
    return held_out
