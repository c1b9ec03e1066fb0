"""The rows of the tables that the experiments give, and those that ship with the model."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from functools import cache
from typing import Any, get_args, get_type_hints

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.complexity.levels import LEVELS, levels_of
from mwe_explorer.engine.complexity.model.model import STEP
from mwe_explorer.engine.complexity.mwe_types import TYPE_NAMES, type_named, types_of_kind
from mwe_explorer.engine.complexity.phrases import READERS, Readers
from mwe_explorer.engine.models.files import SHIPPED_FOLDER

BASELINE = STEP
"""The paper's baseline always predicts this."""

FEW = 30
"""A type's figures rest on too little with fewer phrases than this."""

FEW_PREDICTED = 10
"""A corpus's type is not ranked with fewer predictions than this."""

SHIPPED_FIGURES = "complexity.json"


@dataclass(frozen=True)
class Accuracy:
    """Held-out error, beside that of the two baselines."""

    rows: str
    """Which rows were held out: a kind of folds, or a genre of the test split."""
    readers: Readers
    given: str
    """What the model was told besides the expression."""
    n: int
    mae: float
    baseline_mae: float
    mode_mae: float
    """The error of always predicting the most common training value."""
    gain_low: float
    """With `gain_high`, a paired 95% interval for how far `mae` is below the better baseline."""
    gain_high: float
    spearman: float | None
    pearson: float | None


@dataclass(frozen=True)
class Ablation:
    readers: Readers
    without: str
    """The group of features that was left out of training, or 'nothing'."""
    n: int
    mae: float
    change: float
    baseline_mae: float
    spearman: float | None


@dataclass(frozen=True)
class TypeFigures:
    readers: Readers
    type: str
    n: int
    mean: float
    """This and `sd` are of the readers' scores."""
    sd: float | None
    prediction: float
    """The mean of the predictions."""
    mae: float
    baseline_mae: float
    marked_n: int
    """Phrases that at least one reader marked: the paper's means leave out the rest."""
    marked_mean: float | None
    marked_sd: float | None

    @property
    def few(self) -> bool:
        return self.n < FEW


@dataclass(frozen=True)
class CorpusType:
    """A corpus's expressions of one type. The idiomatic ones are in no figure of predictions."""

    readers: Readers
    type: str
    n: int
    idiomatic: int
    """With `hard`, `medium` and `easy`, this adds up to `n`."""
    hard: int
    medium: int
    easy: int
    prediction: float | None
    """The mean of the predictions. Their median and their outer deciles follow."""
    prediction_p10: float | None
    prediction_median: float | None
    prediction_p90: float | None
    uses: int
    per_million: float
    """Uses in a million words: of them all, and then of the idiomatic and of the hard ones."""
    idiomatic_per_million: float
    hard_per_million: float
    idioms: tuple[str, ...]
    """The commonest of the idiomatic ones."""
    hardest: tuple[str, ...]
    """The hardest of the others."""
    paper_n: int
    """How many phrases of this type MWE-CWI has. The mean and sd are of its readers' scores."""
    paper_mean: float
    paper_sd: float | None

    @property
    def few(self) -> bool:
        return self.n - self.idiomatic < FEW_PREDICTED

    @property
    def counts_only_labelled(self) -> bool:
        """Whether this type's entries get numbers, so that `idiomatic` leaves them out."""
        return type_named(self.type) in types_of_kind("phrasal verb", is_entered=True)


@dataclass(frozen=True)
class Band:
    """How the predictions differ between phrases that readers found easy and hard."""

    complexity: str
    n: int
    mean: float
    prediction: float
    prediction_sd: float | None


@dataclass(frozen=True)
class Classification:
    n: int
    accuracy: float
    macro_f: float
    baseline_accuracy: float
    """The accuracy of always naming the most common type."""
    baseline_macro_f: float


@dataclass(frozen=True)
class Coverage:
    """How often held-out intervals hold the readers' score, from the expression alone."""

    rows: str
    """Which held-out rows: all, those with one level of prediction, or those of one type."""
    readers: Readers
    n: int
    coverage: float
    width: float
    baseline_coverage: float
    """The baseline reaches equally far on both sides of every prediction, within 0 and 1."""
    baseline_width: float


@dataclass(frozen=True)
class ExperimentTables:
    """The tables of `complexity evaluate`. One that the data cannot fill is empty."""

    test: tuple[Accuracy, ...]
    folds: tuple[Accuracy, ...]
    ablation: tuple[Ablation, ...]
    types: tuple[TypeFigures, ...]
    bands: tuple[Band, ...]
    classifier: tuple[Classification, ...]
    intervals: tuple[Coverage, ...]


def row_kind(table: str) -> type[Any]:
    """The class of the rows of one of the `ExperimentTables`."""
    kind: type[Any] = get_args(get_type_hints(ExperimentTables)[table])[0]
    return kind


@cache
def shipped_figures() -> ExperimentTables:
    """What was measured for the shipped model's design on MWE-CWI, all of it on held-out rows."""
    tables = json.loads((SHIPPED_FOLDER / SHIPPED_FIGURES).read_bytes())
    names = (field.name for field in fields(ExperimentTables))
    return ExperimentTables(*(tuple(row_kind(n)(**row) for row in tables[n]) for n in names))


def mae(truth: Floats, predicted: Floats | float) -> float:
    return float(abs(truth - predicted).mean())


def by_type(types: Ints, truth: Floats, predicted: Floats) -> tuple[TypeFigures, ...]:
    """For each group of readers, the types that occur, hardest first. Scores: (rows, READERS)."""
    figures: list[TypeFigures] = []
    for readers, scores, guesses in zip(READERS, truth.T, predicted.T, strict=True):
        known = ~np.isnan(scores + guesses)
        group = []
        for place in np.unique(types[known]):
            rows = known & (types == place)
            group.append(_type_figures(readers, TYPE_NAMES[place], scores[rows], guesses[rows]))
        figures += sorted(group, key=lambda row: -row.mean)
    return tuple(figures)


def by_band(truth: Floats, predicted: Floats) -> tuple[Band, ...]:
    names = ("under 0.05", "0.05 to under 0.15", "0.15 to under 0.3", "0.3 and over")
    places = np.digitize(truth.round(6), [0.05, 0.15, 0.3])
    bands = []
    for place in np.unique(places):
        scores, guesses = truth[places == place], predicted[places == place]
        means = float(scores.mean()), float(guesses.mean())
        bands.append(Band(names[place], len(scores), *means, _sd(guesses)))
    return tuple(bands)


def by_level(predicted: Floats) -> dict[str, Mask]:
    places = levels_of(predicted)
    return {f"predicted {level}": places == place for place, level in enumerate(LEVELS)}


def coverages(
    readers: Readers, parts: Mapping[str, Mask], truth: Floats, ours: Floats, baseline: Floats
) -> Iterator[Coverage]:
    """Measure two sets of intervals, each (rows, 2), on each part of the rows."""
    known = ~np.isnan(truth + ours[:, 0])
    for name, part in parts.items():
        if (rows := part & known).any():
            figures = *_covered(truth[rows], ours[rows]), *_covered(truth[rows], baseline[rows])
            yield Coverage(name, readers, int(rows.sum()), *figures)


def _covered(truth: Floats, ends: Floats) -> tuple[float, float]:
    """Return the share of the scores that their intervals hold, and the mean width."""
    low, high = ends.T
    scores = truth.round(6)
    return float(((low <= scores) & (scores <= high)).mean()), float((high - low).mean())


def _type_figures(readers: Readers, name: str, truth: Floats, predicted: Floats) -> TypeFigures:
    marked = truth[truth > 0]
    return TypeFigures(
        readers=readers,
        type=name,
        n=len(truth),
        mean=float(truth.mean()),
        sd=_sd(truth),
        prediction=float(predicted.mean()),
        mae=mae(truth, predicted),
        baseline_mae=mae(truth, BASELINE),
        marked_n=len(marked),
        marked_mean=float(marked.mean()) if len(marked) else None,
        marked_sd=_sd(marked),
    )


def _sd(values: Floats) -> float | None:
    return float(values.std(ddof=1)) if len(values) > 1 else None
