from dataclasses import astuple, replace

import numpy as np
import pytest
from scipy import stats

from mwe_explorer.engine.complexity.phrases import Labelled
from mwe_explorer.engine.complexity.result_tables import by_type, coverages, shipped_figures
from mwe_explorer.engine.complexity.training.cross_validation import fit_fold, fold_masks
from mwe_explorer.engine.complexity.training.experiments import Experiments, gain_interval
from mwe_explorer.engine.complexity.training.pipeline import TrainingSet
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.statistics import spearman


@pytest.fixture(scope="module")
def experiments(invented):
    return Experiments([replace(row, native=None, non_native=None) for row in invented])


def test_grouped_folds_keep_an_expressions_repeats_together_and_plain_ones_do_not(invented):
    shouted = [
        replace(row, phrase=replace(row.phrase, expression=row.phrase.expression.upper()))
        for row in invented
    ]
    for grouped in (True, False):
        masks = np.array(fold_masks(invented + shouted, grouped=grouped))
        assert (masks.sum(axis=0) == 1).all()
        assert (masks[:, :80] == masks[:, 80:]).all() == grouped


@pytest.mark.parametrize("with_words", [True, False])
def test_no_label_of_a_held_out_sentence_changes_its_prediction(invented, with_words):
    held_out = np.array([row.split == "test" for row in invented])

    def predicted(spoilt_split):
        rows = [Labelled(row.phrase, 1.0) if row.split == spoilt_split else row for row in invented]
        words = [
            replace(row, phrase=replace(row.phrase, expression=word))
            for row in rows
            for word in row.phrase.expression.split()
        ]
        data = TrainingSet(rows, words if with_words else [], may_borrow=False)
        return fit_fold(data, held_out, "default").predicted()[:, 0]

    assert (predicted("test") == predicted("none")).all()
    assert (predicted("train") != predicted("none")).all()


def test_the_table_of_folds_can_be_worked_out_from_the_rows(experiments, invented):
    table = experiments.row_table()
    column = dict(zip(table.columns, zip(*table.rows, strict=True), strict=True))
    assert list(column["expression"]) == [row.phrase.expression for row in invented]
    assert set(column["fold"]) == {1, 2, 3, 4, 5}
    assert set(column["words"]) == {2}
    truth, predicted = np.array(column["complexity"]), np.array(column["predicted_complexity"])
    first = experiments.folds[0]
    assert (first.rows, first.given, first.n) == ("grouped folds", "everything", 80)
    assert first.mae == pytest.approx(abs(truth - predicted).mean(), abs=1e-5)
    assert first.baseline_mae == pytest.approx(0.25)
    assert first.gain_low > 0


def test_the_test_split_is_scored_by_genre_and_whole(experiments):
    rows = [(row.rows, row.n) for row in experiments.test if row.given == "everything"]
    assert rows == [("Tales", 16), ("whole test split", 16)]


def test_tables_that_the_data_cannot_fill_are_empty(experiments, invented):
    assert experiments.classifier == ()
    assert {row.readers for row in experiments.folds} == {"all"}
    assert Experiments([replace(row, split=None) for row in invented]).test == ()


def test_the_ablation_finds_the_one_feature_that_matters(invented):
    rows = [
        Labelled(replace(row.phrase, genre=genre), score)
        for row in invented[:24]
        for genre, score in (("Tales", 0.1), ("Law", 0.6))
    ]
    ablation = Experiments(rows, "paper").ablation
    assert len(ablation) == 1 + 6
    assert [row.without for row in ablation if row.change > 0.1] == ["genre"]


def test_coverage_counts_the_scores_that_lie_between_the_ends_or_on_them():
    truth = np.array([0.0, 0.1 + 0.2, 0.35, np.nan])
    ours, wide = np.tile([0.0, 0.3], (4, 1)), np.tile([0.0, 0.5], (4, 1))
    [row] = coverages(
        "all", {"some": np.ones(4, bool), "none": np.zeros(4, bool)}, truth, ours, wide
    )
    assert astuple(row) == pytest.approx(("some", "all", 3, 2 / 3, 0.3, 1, 0.5))


def test_no_held_out_label_changes_an_interval(invented):
    held_out = np.array([row.split == "test" for row in invented])
    spoilt = [Labelled(row.phrase, 1.0) if row.split == "test" else row for row in invented]
    honest, other = (
        fit_fold(TrainingSet(rows, [], may_borrow=False), held_out, "default").intervals(
            "everything"
        )
        for rows in (invented, spoilt)
    )
    assert np.array_equal(honest, other)


def test_too_few_expressions_for_five_folds_are_refused(invented):
    with pytest.raises(ExplorerError, match="needs 20 different expressions, and has 6"):
        Experiments(invented[:6] * 10).tables()


def test_the_papers_means_leave_out_the_phrases_that_nobody_marked():
    truth = np.array([[0.0], [0.1], [0.3]]) * [1, np.nan, np.nan]
    (row,) = by_type(np.zeros(3, int), truth, np.zeros((3, 3)))
    assert (row.n, row.marked_n) == (3, 2)
    assert (row.mean, row.marked_mean, row.marked_sd) == pytest.approx((0.4 / 3, 0.2, 0.02**0.5))


def test_the_metrics_agree_with_scipy():
    random = np.random.default_rng(0)
    first, second = random.integers(5, size=(2, 400)) / 20
    assert spearman(first, second) == pytest.approx(stats.spearmanr(first, second)[0])
    assert spearman(first, second * 0) is None
    theirs = stats.bootstrap([first], np.mean, method="percentile", random_state=random)
    ours = gain_interval(first, np.arange(400))
    assert ours == pytest.approx(tuple(theirs.confidence_interval), abs=0.001)
    repeated = gain_interval(np.tile(first, 4), np.tile(np.arange(400), 4))
    assert repeated == pytest.approx(ours)


@pytest.mark.full_size
def test_the_shipped_figures_are_measured_again_on_the_published_test_split(published_rows):
    measured, shipped = Experiments(published_rows).test, shipped_figures().test
    assert [row.mae for row in measured] == pytest.approx([row.mae for row in shipped], abs=2e-4)
    whole = [row for row in measured if (row.rows, row.readers) == ("whole test split", "all")]
    assert [row.n for row in whole] == [296] * 3
    assert all(row.gain_low > 0 and row.spearman > 0.4 for row in whole)
