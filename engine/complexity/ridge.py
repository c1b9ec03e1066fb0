"""Fitting a `Machine` by ridge regression, all outputs and inner folds in one system."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.complexity.machine import Inputs, Machine, Scaler, kernel
from mwe_explorer.engine.solving import conjugate_gradients

INNER_FOLDS = 5

_TOLERANCE = 1e-3
_MOST_STEPS = 300


@dataclass(frozen=True)
class Settings:
    landmarks: int
    reach: float
    """The kernel's width, in units of the rows' total variance."""
    penalty: float
    cue_emphasis: float
    straight_emphasis: float = 0.0


@dataclass(frozen=True)
class Design:
    """Training rows as the columns of a linear model: the kernel's, the straight ones, the cues."""

    dense: Floats
    cues: sparse.csr_array
    machine: Callable[[Floats, Floats], Machine]
    """From that model's weights, (columns, outputs), and intercepts."""


def design(inputs: Inputs, settings: Settings, emphasis: Floats) -> Design:
    curved = Scaler.fit(inputs.curved, emphasis)
    straight = Scaler.fit(inputs.straight, settings.straight_emphasis)
    rows = curved(inputs.curved)
    width = np.array(settings.reach * max(rows.var(axis=0).sum(), 1), np.float32)
    landmarks = _landmarks(rows, settings.landmarks)
    whiten = _inverse_root(kernel(landmarks.astype(np.float32), landmarks, width))
    dense = np.hstack([kernel(rows, landmarks, width) @ whiten, straight(inputs.straight)])
    centre = dense.mean(axis=0)
    keys, cues = _cue_matrix(inputs, settings.cue_emphasis)

    def machine(weights: Floats, intercept: Floats) -> Machine:
        on_dense, on_cues = np.split(weights.astype(np.float32), [len(centre)])
        on_kernel, on_straight = np.split(on_dense, [whiten.shape[1]])
        return Machine(
            *(curved, straight, landmarks, width),
            np.vstack([whiten @ on_kernel, on_straight]),
            (intercept - centre @ on_dense).astype(np.float32),
            keys,
            (on_cues * settings.cue_emphasis).astype(np.float16),
        )

    return Design(dense - centre, cues, machine)


def fit(
    inputs: Inputs, targets: Floats, importance: Floats, settings: Settings, emphasis: Floats
) -> Machine:
    """`targets` and `importance` are (rows, outputs); a row of no importance is not seen."""
    columns = design(inputs, settings, emphasis)
    importance = importance.astype(np.float32)
    means = (importance * targets).sum(axis=0) / importance.sum(axis=0).clip(1e-9)
    weights = _solve(columns.dense, columns.cues, targets - means, importance, settings.penalty)
    return columns.machine(weights, means)


def fit_with_held_out(
    inputs: Inputs, targets: Floats, keys: Ints, settings: Settings, emphasis: Floats
) -> tuple[Machine, Floats]:
    """A machine, and each row's scores from a twin that saw no row with its key.

    A target that is NaN is not learnt from.
    """
    count, outputs = targets.shape
    importance = visibility(keys)[:, :, None] * ~np.isnan(targets)[:, None, :]
    repeated = np.tile(np.nan_to_num(targets), INNER_FOLDS + 1)
    machine = fit(inputs, repeated, importance.reshape(count, -1), settings, emphasis)
    scores = machine(inputs).reshape(count, -1, outputs)
    return machine.first(outputs), scores[np.arange(count), blind_twin(keys)]


def blind_twin(keys: Ints) -> Ints:
    """For each key, the twin that does not see it. Twin 0 sees everything."""
    return 1 + keys % INNER_FOLDS


def visibility(keys: Ints) -> Floats:
    """(rows, twins): 1 where the twin sees the row."""
    sees: Floats = (blind_twin(keys)[:, None] != np.arange(INNER_FOLDS + 1)).astype(np.float32)
    return sees


def _landmarks(rows: Floats, count: int) -> Floats:
    """Distinct rows, drawn by their place: a draw by value would turn on a processor's rounding."""
    shuffled = np.random.default_rng(0).permutation(rows).astype(np.float16)
    _, firsts = np.unique(shuffled, axis=0, return_index=True)
    return shuffled[np.sort(firsts)[:count]]


def _inverse_root(gram: Floats) -> Floats:
    values, vectors = np.linalg.eigh(gram.astype(float))
    kept = values > 1e-3
    root: Floats = (vectors[:, kept] / np.sqrt(values[kept])).astype(np.float32)
    return root


def _cue_matrix(inputs: Inputs, emphasis: float) -> tuple[Ints, sparse.csr_array]:
    count = len(inputs.curved)
    if inputs.cues is None:
        return np.zeros(0, np.uint32), sparse.csr_array((count, 0), dtype=np.float32)
    keys, columns = np.unique(inputs.cues.keys, return_inverse=True)
    entries = (inputs.cues.strengths * emphasis, columns, inputs.cues.starts)
    return keys, sparse.csr_array(entries, (count, len(keys)), copy=True)


def _solve(
    dense: Floats, cues: sparse.csr_array, targets: Floats, importance: Floats, penalty: float
) -> Floats:
    """The w of (X'DX + penalty I) w = X'Dy for each output, where X is [dense, cues]."""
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
