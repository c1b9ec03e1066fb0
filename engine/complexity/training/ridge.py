"""Fitting a `KernelModel` by ridge regression, all outputs and inner folds in one system."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.complexity.features.blocks import FeatureSet
from mwe_explorer.engine.complexity.model.kernel import KernelModel, kernel
from mwe_explorer.engine.models.layers import Scaler
from mwe_explorer.engine.models.solvers import conjugate_gradients
from mwe_explorer.engine.models.word_tables import HashedTable

INNER_FOLDS = 5

_TOLERANCE = 1e-3
_MOST_STEPS = 300


@dataclass(frozen=True)
class KernelSettings:
    landmarks: int
    reach: float
    """The kernel's width, in units of the rows' total variance."""
    penalty: float
    cue_emphasis: float
    linear_emphasis: float = 0.0


@dataclass(frozen=True)
class Design:
    """Training rows as the columns of a linear model: the kernel's, the linear ones, the cues."""

    dense: Floats
    cues: sparse.csr_array
    scorer: Callable[[Floats, Floats], KernelModel]
    """Makes the `KernelModel` from that model's weights, (columns, outputs), and intercepts."""


def design(features: FeatureSet, settings: KernelSettings) -> Design:
    nonlinear = Scaler.fit(features.nonlinear, features.emphasis)
    linear = Scaler.fit(features.linear, settings.linear_emphasis)
    rows = nonlinear(features.nonlinear)
    width = np.array(settings.reach * max(rows.var(axis=0).sum(), 1), np.float32)
    landmarks = _landmarks(rows, settings.landmarks)
    whiten = _inverse_root(kernel(landmarks.astype(np.float32), landmarks, width))
    dense = np.hstack([kernel(rows, landmarks, width) @ whiten, linear(features.linear)])
    centre = dense.mean(axis=0)
    keys, cues = _cue_matrix(features, settings.cue_emphasis)

    def scorer(weights: Floats, intercept: Floats) -> KernelModel:
        on_dense, on_cues = np.split(weights.astype(np.float32), [len(centre)])
        on_kernel, on_linear = np.split(on_dense, [whiten.shape[1]])
        return KernelModel(
            nonlinear,
            linear,
            landmarks,
            width,
            weights=np.vstack([whiten @ on_kernel, on_linear]),
            intercept=(intercept - centre @ on_dense).astype(np.float32),
            remembered=HashedTable.of(keys, (on_cues * settings.cue_emphasis).astype(np.float16)),
        )

    return Design(dense - centre, cues, scorer)


def fit(
    features: FeatureSet, targets: Floats, importance: Floats, settings: KernelSettings
) -> KernelModel:
    """`targets` and `importance` are (rows, outputs); a row of no importance is not seen."""
    columns = design(features, settings)
    importance = importance.astype(np.float32)
    means = (importance * targets).sum(axis=0) / importance.sum(axis=0).clip(1e-9)
    weights = _solve(columns.dense, columns.cues, targets - means, importance, settings.penalty)
    return columns.scorer(weights, means)


def fit_with_held_out(
    features: FeatureSet, targets: Floats, keys: Ints, settings: KernelSettings
) -> tuple[KernelModel, Floats]:
    """A scorer, and each row's scores from an inner fold that saw no row with its key.

    A target that is NaN is not learnt from.
    """
    count, outputs = targets.shape
    importance = visibility(keys)[:, :, None] * ~np.isnan(targets)[:, None, :]
    repeated = np.tile(np.nan_to_num(targets), INNER_FOLDS + 1)
    scorer = fit(features, repeated, importance.reshape(count, -1), settings)
    scores = scorer(features).reshape(count, -1, outputs)
    return scorer.first(outputs), scores[np.arange(count), inner_fold(keys)]


def inner_fold(keys: Ints) -> Ints:
    """For each key, the inner fold that holds it out. Fold 0 holds out nothing."""
    return 1 + keys % INNER_FOLDS


def visibility(keys: Ints) -> Floats:
    """(rows, inner folds): 1 where the fold learns from the row."""
    sees: Floats = (inner_fold(keys)[:, None] != np.arange(INNER_FOLDS + 1)).astype(np.float32)
    return sees


def _landmarks(rows: Floats, count: int) -> Floats:
    """A sample of distinct rows.

    They are drawn by their place, since a draw by value would depend on a processor's rounding.
    """
    shuffled = np.random.default_rng(0).permutation(rows).astype(np.float16)
    _, firsts = np.unique(shuffled, axis=0, return_index=True)
    return shuffled[np.sort(firsts)[:count]]


def _inverse_root(gram: Floats) -> Floats:
    values, vectors = np.linalg.eigh(gram.astype(float))
    kept = values > 1e-3
    root: Floats = (vectors[:, kept] / np.sqrt(values[kept])).astype(np.float32)
    return root


def _cue_matrix(features: FeatureSet, emphasis: float) -> tuple[Ints, sparse.csr_array]:
    count = len(features.values)
    if features.cues is None:
        return np.zeros(0, np.uint32), sparse.csr_array((count, 0), dtype=np.float32)
    keys, columns = np.unique(features.cues.keys, return_inverse=True)
    entries = (features.cues.strengths * emphasis, columns, features.cues.starts)
    return keys, sparse.csr_array(entries, (count, len(keys)), copy=True)


def _solve(
    dense: Floats, cues: sparse.csr_array, targets: Floats, importance: Floats, penalty: float
) -> Floats:
    """The w of (X'DX + penalty I) w = X'Dy for each output, where X is [dense, cues].

    On MWE-CWI this takes 0.7 s, and scikit-learn's `Ridge`, called once for each output, 8.7 s.
    """
    split = dense.shape[1]

    def project(residuals: Floats) -> Floats:
        weighted = (importance * residuals).astype(np.float32)
        return np.vstack([dense.T @ weighted, cues.T @ weighted])

    def apply(weights: Floats) -> Floats:
        return project(dense @ weights[:split] + cues @ weights[split:]) + penalty * weights

    diagonal = np.vstack([(dense**2).T @ importance, (cues**2).T @ importance]) + penalty
    goal = project(targets)
    enough = _TOLERANCE**2 * (goal * (goal / diagonal)).sum(axis=0)
    return conjugate_gradients(apply, goal, enough, _MOST_STEPS, diagonal)
