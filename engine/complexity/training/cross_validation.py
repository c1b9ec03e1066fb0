"""Training with some rows held out, and predicting those."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Literal

import numpy as np
from sklearn.model_selection import GroupKFold, KFold

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.complexity.model.intervals import in_hundredths, rows_to_cover
from mwe_explorer.engine.complexity.model.model import Model
from mwe_explorer.engine.complexity.phrases import (
    Labelled,
    Phrase,
    Preset,
    expression_key,
    score_matrix,
    sentence_key,
)
from mwe_explorer.engine.complexity.prediction import RegressorInput, regressor_input
from mwe_explorer.engine.complexity.training.pipeline import (
    FirstStage,
    TrainingSet,
    fit_first_stage,
    is_modelled,
    with_intervals,
)
from mwe_explorer.engine.errors import ExplorerError

FOLDS = 5

Given = Literal["everything", "no type", "expression only"]
GIVEN: tuple[Given, ...] = ("everything", "no type", "expression only")

_LEAST_EXPRESSIONS = 4 * FOLDS


@dataclass(frozen=True)
class Fold:
    held_out: Ints
    """Places among the training set's phrases."""
    first_stage: FirstStage
    model: Model
    inputs: dict[Given, RegressorInput]
    modes: Floats
    """The most common training score, for each group of readers."""

    def predicted(self, given: Given = "everything") -> Floats:
        return self.model.regressor(self.inputs[given].features)

    def predicted_without(self, group: str) -> Floats:
        features = self.inputs["everything"].features.without(group)
        return self.first_stage.model(without=group).regressor(features)

    def intervals(self, given: Given) -> tuple[Floats, Floats]:
        """Return the model's intervals, and those of one width that the same errors would give.

        Each is (held-out phrases, groups of readers, 2).
        """
        inner, scores = self.first_stage.held_out(), self.first_stage.scores
        predicted = self.predicted(given)
        constant = map(_of_one_width, predicted.T, abs(scores - inner).T)
        ours = with_intervals(self.model, inner, scores).intervals(predicted)
        return ours, np.stack(list(constant), axis=1)


def fold_masks(rows: Sequence[Labelled], *, grouped: bool) -> list[Mask]:
    """Grouped folds keep an expression's rows together; plain ones test on its repeats."""
    keys = [expression_key(row.phrase) for row in rows]
    if (distinct := len(set(keys))) < _LEAST_EXPRESSIONS:
        raise ExplorerError(
            f"cross-validation needs {_LEAST_EXPRESSIONS} different expressions, and has "
            f"{distinct}; add more, or check a model against them with 'complexity errors'"
        )
    splitter = (GroupKFold if grouped else KFold)(FOLDS, shuffle=True, random_state=0)
    splits = splitter.split(keys, groups=keys if grouped else None)
    return [np.isin(np.arange(len(rows)), held_out) for _, held_out in splits]


def visible_part(data: TrainingSet, held_out: Mask) -> TrainingSet:
    """What may be learnt from. The words of held-out sentences were judged by the same readers
    at the same sitting as their phrases, so they are held out too."""
    hidden = {sentence_key(row.phrase) for row in compress(data.phrases, held_out)}
    return replace(
        data,
        phrases=list(compress(data.phrases, ~held_out)),
        words=[row for row in data.words if sentence_key(row.phrase) not in hidden],
    )


def fit_fold(data: TrainingSet, held_out: Mask, preset: Preset) -> Fold:
    visible = visible_part(data, held_out)
    first_stage = fit_first_stage(visible, preset)
    model = first_stage.model()
    places = np.flatnonzero(held_out)
    phrases = [row.phrase for row in compress(data.phrases, held_out)]
    inputs = {given: regressor_input([_told(p, given) for p in phrases], model) for given in GIVEN}
    scores = score_matrix(visible.phrases)[is_modelled(visible.phrases)]
    return Fold(places, first_stage, model, inputs, np.array([_mode(s) for s in scores.T]))


def _of_one_width(predicted: Floats, misses: Floats) -> Floats:
    known = np.sort(misses[~np.isnan(misses)])
    needed = rows_to_cover(len(known))
    reach = known[needed - 1] if needed <= len(known) else np.nan
    return in_hundredths(predicted[:, None] + [-reach, reach])


def _mode(values: Floats) -> float:
    """The most common of the values that are not NaN; the lowest, in a tie."""
    distinct, counts = np.unique(values[~np.isnan(values)].round(6), return_counts=True)
    return float(distinct[counts.argmax()]) if len(distinct) else np.nan


def _told(phrase: Phrase, given: Given) -> Phrase:
    if given == "expression only":
        return Phrase(phrase.expression)
    return replace(phrase, type=None) if given == "no type" else phrase
