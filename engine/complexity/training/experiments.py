"""The paper's experiments, and ours, on any labelled rows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics import f1_score

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.complexity import result_tables
from mwe_explorer.engine.complexity.model.storage import shipped_model
from mwe_explorer.engine.complexity.mwe_types import TYPE_NAMES
from mwe_explorer.engine.complexity.phrases import (
    READERS,
    Labelled,
    Preset,
    expression_key,
    score_matrix,
)
from mwe_explorer.engine.complexity.prediction import type_places
from mwe_explorer.engine.complexity.result_tables import (
    BASELINE,
    Ablation,
    Accuracy,
    Band,
    Classification,
    Coverage,
    ExperimentTables,
    TypeFigures,
)
from mwe_explorer.engine.complexity.training.cross_validation import (
    FOLDS,
    Fold,
    Given,
    fit_fold,
    fold_masks,
)
from mwe_explorer.engine.complexity.training.pipeline import LEAST_ROWS, TrainingSet, is_modelled
from mwe_explorer.engine.formats.export import Cell, Table
from mwe_explorer.engine.statistics import Interval, middle_95, pearson, resampled, spearman

_RESAMPLES = 2000


def gain_interval(gains: Floats, groups: Ints) -> Interval:
    """A 95% bootstrap interval for the mean. The rows of a group are resampled together."""
    _, places, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    totals = np.bincount(places, gains)
    means = resampled(len(sizes), lambda at: totals[at].sum() / sizes[at].sum(), _RESAMPLES)
    return middle_95(means)


class Experiments:
    """A property for each of the `ExperimentTables`, which trains only what it needs."""

    def __init__(
        self,
        rows: Sequence[Labelled],
        preset: Preset = "default",
        progress: Callable[[str], None] = lambda step: None,
    ) -> None:
        self._data = TrainingSet.of(rows)
        self._preset = preset
        self._progress = progress
        self._rows = self._data.phrases
        self._phrases = [row.phrase for row in self._rows]
        self._truth = score_matrix(self._rows)
        self._modelled = is_modelled(self._rows)
        self._keys = np.array([expression_key(phrase) for phrase in self._phrases])
        self._is_test = np.array([row.split == "test" for row in self._rows], bool)

    def tables(self) -> ExperimentTables:
        return ExperimentTables(*(getattr(self, field.name) for field in fields(ExperimentTables)))

    @cached_property
    def test(self) -> tuple[Accuracy, ...]:
        """The data's own test split, by genre, after training on the rest."""
        if not (folds := self._test_split):
            return ()
        held_out = self._is_test
        genres = np.array([phrase.genre or "" for phrase in self._phrases])
        parts = {str(genre): genres == genre for genre in np.unique(genres[held_out]) if genre}
        return tuple(self._accuracies(folds, parts | {"whole test split": held_out}))

    @cached_property
    def folds(self) -> tuple[Accuracy, ...]:
        return (
            *self._accuracies(self._grouped, {"grouped folds": self._modelled}),
            *self._accuracies(self._folds(grouped=False), {"plain folds": self._modelled}),
        )

    @cached_property
    def ablation(self) -> tuple[Ablation, ...]:
        """Grouped folds, with the regressor trained again without each group of features."""
        folds = self._grouped
        runs = {"nothing": self._predicted}
        for group in folds[0].first_stage.features.groups:
            self._progress(f"Training without {group}")
            runs[group] = self._gathered(folds, [t.predicted_without(group) for t in folds])
        rows = []
        for column, readers in enumerate(READERS):
            scored = self._modelled & ~np.isnan(self._truth + self._predicted)[:, column]
            if not len(truth := self._truth[scored, column]):
                continue
            full = result_tables.mae(truth, self._predicted[scored, column])
            baseline = result_tables.mae(truth, BASELINE)
            for group, predicted in runs.items():
                mae = result_tables.mae(truth, predicted[scored, column])
                order = spearman(truth, predicted[scored, column], fewest=2)
                rows.append(Ablation(readers, group, len(truth), mae, mae - full, baseline, order))
        return tuple(rows)

    @cached_property
    def types(self) -> tuple[TypeFigures, ...]:
        places = [fold.inputs["everything"].types for fold in self._grouped]
        types = self._gathered(self._grouped, places).astype(int)
        return result_tables.by_type(types, self._truth, self._predicted)

    @cached_property
    def bands(self) -> tuple[Band, ...]:
        return result_tables.by_band(
            self._truth[self._modelled, 0], self._predicted[self._modelled, 0]
        )

    @cached_property
    def classifier(self) -> tuple[Classification, ...]:
        places = type_places(self._phrases)
        if not len(truth := places[places >= 0]):
            return ()
        # Where the shipped classifier stood in, it may have been trained on these very rows.
        borrowed = any(fold.model.types is shipped_model().types for fold in self._grouped)
        if borrowed and not self._data.may_borrow:
            return ()
        guesses = [fold.inputs["no type"].types for fold in self._grouped]
        predicted = self._gathered(self._grouped, guesses)[places >= 0].astype(int)
        commonest = np.full_like(truth, np.bincount(truth).argmax())
        scores = [
            float(score)
            for guess in (predicted, commonest)
            for score in ((guess == truth).mean(), f1_score(truth, guess, average="macro"))
        ]
        return (Classification(len(truth), *scores),)

    @cached_property
    def intervals(self) -> tuple[Coverage, ...]:
        """In grouped folds, by level and by type too, and then on the test split."""
        places = type_places(self._phrases)
        types = {name: places == place for place, name in enumerate(TYPE_NAMES)}
        rows: list[Coverage] = []
        for name, folds in (("grouped folds", self._grouped), ("test split", self._test_split)):
            if not folds:
                continue
            self._progress(f"Measuring the intervals on the {name}")
            both = [fold.intervals("expression only") for fold in folds]
            ours, baseline = (self._gathered(folds, each) for each in zip(*both, strict=True))
            predicted = self._gathered(folds, [fold.predicted("expression only") for fold in folds])
            for column, readers in enumerate(READERS):
                parts = {name: self._modelled}
                if folds is self._grouped:
                    levels = result_tables.by_level(predicted[:, column])
                    parts |= {level: part & self._modelled for level, part in levels.items()}
                    parts |= types
                rows += result_tables.coverages(
                    readers, parts, self._truth[:, column], ours[:, column], baseline[:, column]
                )
        return tuple(rows)

    def row_table(self) -> Table:
        """Each row's grouped fold, scores, held-out predictions and features, in input order."""
        names = list(dict.fromkeys(n for t in self._grouped for n in t.first_stage.features.names))
        rows: dict[int, tuple[Cell, ...]] = {}
        for number, fold in enumerate(self._grouped, 1):
            inputs = fold.inputs["everything"]
            own_names, values = inputs.features.names, inputs.features.values
            for index, place in enumerate(fold.held_out):
                phrase = self._phrases[place]
                guess = TYPE_NAMES[fold.inputs["no type"].types[index]]
                features = dict(zip(own_names, values[index], strict=True))
                numbers = [*self._truth[place], *self._predicted[place]]
                numbers += [features.get(name, np.nan) for name in names]
                rows[place] = (
                    *(phrase.expression, phrase.context, phrase.genre, phrase.type, guess, number),
                    *(round(float(value), 6) for value in numbers),
                )
        scores = ("complexity", "native", "non_native")
        columns = ("expression", "context", "genre", "type", "predicted_type", "fold", *scores)
        predictions = (f"predicted_{name}" for name in scores)
        return Table((*columns, *predictions, *names), [rows[place] for place in sorted(rows)])

    @cached_property
    def _test_split(self) -> list[Fold]:
        """It has one fold, or none if the data has no such split."""
        if not self._is_test.any() or (~self._is_test).sum() < LEAST_ROWS:
            return []
        self._progress("Training for the test split")
        words = [row for row in self._data.words if row.split != "test"]
        return [fit_fold(replace(self._data, words=words), self._is_test, self._preset)]

    @cached_property
    def _grouped(self) -> list[Fold]:
        return self._folds(grouped=True)

    @cached_property
    def _predicted(self) -> Floats:
        return self._gathered(self._grouped, [fold.predicted() for fold in self._grouped])

    def _folds(self, *, grouped: bool) -> list[Fold]:
        folds = []
        for number, held_out in enumerate(fold_masks(self._rows, grouped=grouped), 1):
            self._progress(f"Training {'grouped' if grouped else 'plain'} fold {number} of {FOLDS}")
            folds.append(fit_fold(self._data, held_out, self._preset))
        return folds

    def _gathered(self, folds: Sequence[Fold], parts: Iterable[ArrayLike]) -> Floats:
        """Each fold's results at the places of its rows, and NaN where no fold held a row out."""
        values = np.concatenate([np.asarray(part, float) for part in parts])
        whole = np.full((len(self._rows), *values.shape[1:]), np.nan)
        whole[np.concatenate([fold.held_out for fold in folds])] = values
        return whole

    def _accuracies(self, folds: Sequence[Fold], parts: dict[str, Mask]) -> Iterator[Accuracy]:
        modes = self._gathered(folds, [np.tile(t.modes, (len(t.held_out), 1)) for t in folds])
        for column, readers in enumerate(READERS):
            for given in self._conditions():
                predicted = self._gathered(folds, [fold.predicted(given) for fold in folds])
                known = self._modelled & ~np.isnan(self._truth + predicted + modes)[:, column]
                for name, part in parts.items():
                    if not (rows := part & known).any():
                        continue
                    truth, guess = self._truth[rows, column], predicted[rows, column]
                    rivals = abs(truth - BASELINE), abs(truth - modes[rows, column])
                    gains = min(rivals, key=np.sum) - abs(truth - guess)
                    gain_low, gain_high = gain_interval(gains, self._keys[rows])
                    yield Accuracy(
                        rows=name,
                        readers=readers,
                        given=given,
                        n=len(truth),
                        mae=result_tables.mae(truth, guess),
                        baseline_mae=float(rivals[0].mean()),
                        mode_mae=float(rivals[1].mean()),
                        gain_low=gain_low,
                        gain_high=gain_high,
                        spearman=spearman(truth, guess, fewest=2),
                        pearson=pearson(truth, guess),
                    )

    def _conditions(self) -> Iterator[Given]:
        """What the model may be told. Withholding what the data lacks would only repeat a row."""
        yield "everything"
        if any(phrase.type for phrase in self._phrases):
            yield "no type"
        if any(phrase.context or phrase.genre for phrase in self._phrases):
            yield "expression only"
