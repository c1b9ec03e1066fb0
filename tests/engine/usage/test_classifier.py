import numpy as np
import pytest
from scipy import sparse, stats
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from mwe_explorer.engine.models.logistic import solve
from mwe_explorer.engine.usage import senses
from mwe_explorer.engine.usage.classifier import TrainingUses, fit, train
from mwe_explorer.engine.usage.features import UseFeatures
from mwe_explorer.engine.usage.verdicts import Quality, Share, folds, majority, needed_for_folds


def examples(size, groups=1, seed=0):
    dice = np.random.default_rng(seed)
    dense = np.c_[np.ones(size), dice.normal(size=(size, 5))].astype("f4")
    hashed = (dice.random((size, 40)) < 0.1).astype("f4")
    idiomatic = dense[:, 1] + hashed[:, 0] + dice.normal(size=size) > -0.8
    features = UseFeatures(dense, sparse.csr_array(hashed), np.zeros(size))
    return TrainingUses(features, idiomatic, dice.integers(groups, size=size))


@pytest.mark.parametrize(("size", "groups"), [(30, 1), (200, 3), (900, 2)])
def test_the_classifier_is_scikit_learns_on_shared_and_own_columns(size, groups):
    given = examples(size, groups)
    shared = np.c_[given.features.dense, given.features.hashed.toarray()]
    columns = np.hstack([shared, *(shared * (given.groups == g)[:, None] for g in range(groups))])
    sizes = np.bincount(given.idiomatic) + 1
    theirs = LogisticRegression(
        fit_intercept=False, class_weight=dict(enumerate(sizes.max() / sizes)), tol=1e-8
    )
    expected = theirs.fit(columns, given.idiomatic.astype(int)).decision_function(columns)
    ours = train(given)
    for group in range(groups):
        rows = np.flatnonzero(given.groups == group)
        assert ours.scores(given.features[rows], group) == pytest.approx(expected[rows], abs=0.03)


def test_each_fold_scores_as_a_classifier_that_never_saw_it():
    given = examples(60)
    held_out = folds(given.idiomatic, given.groups)
    _, unseen = fit(given, held_out)
    for held in held_out.T:
        apart = train(given[np.flatnonzero(~held)])
        expected = apart.scores(given.features[np.flatnonzero(held)], 0)
        assert unseen[held] == pytest.approx(expected, abs=0.03)


def test_the_solver_recovers_from_an_offset_that_is_sure_and_wrong():
    points = np.array([[10], [-10]] * 20, "f4")
    truth = points[:, 0] > 0
    offset = np.where(truth, -30.0, 30.0)
    found = solve(lambda a: points @ (points.T @ a), truth, np.ones((40, 1)), offset)
    assert ((offset + (points @ points.T @ found)[:, 0] > 0) == truth).all()


def test_a_new_expression_does_not_inherit_the_lean_of_the_others():
    given = examples(300, groups=3)
    scores = train(given).scores(given.features, group=99)
    assert scores[given.idiomatic].mean() == pytest.approx(-scores[~given.idiomatic].mean(), 1e-3)
    assert scores[given.idiomatic].mean() > 0


def test_the_papers_classifier_gives_each_use_the_nearer_sum():
    dice = np.random.default_rng(1)
    known, asked = dice.normal(size=(2, 40, 8)).astype("f4")
    idiomatic = dice.random(40) < 0.7
    sums = [known[~idiomatic].sum(axis=0), known[idiomatic].sum(axis=0)]
    nearer = metrics.pairwise.cosine_similarity(asked, sums).argmax(axis=1)
    assert ((senses.nearer_sense(known, idiomatic, asked) > 0) == nearer).all()

    held_out = folds(idiomatic, np.zeros(40, int))
    found = senses.nearer_in_folds(known, idiomatic, held_out)
    for held in held_out.T:
        apart = senses.nearer_sense(known[~held], idiomatic[~held], known[held])
        assert (found[held] == (apart > 0)).all()


@pytest.mark.parametrize("idiomatic", [True, False])
def test_with_one_class_the_papers_classifier_says_that_class(idiomatic):
    known = np.eye(3, dtype="f4")
    scores = senses.nearer_sense(known, np.full(3, idiomatic), -known)
    assert ((scores > 0) == idiomatic).all()


def test_folds_are_seeded_hold_each_use_once_and_share_out_the_rare_class():
    idiomatic = np.arange(100) >= 10
    held_out = folds(idiomatic, np.zeros(100, int))
    assert (held_out == folds(idiomatic, np.zeros(100, int))).all()
    assert (held_out.sum(axis=1) == 1).all()
    assert (held_out[~idiomatic].sum(axis=0) == 1).all()


@pytest.mark.parametrize(("hits", "n"), [(0, 5), (7, 12), (40, 40)])
def test_a_shares_interval_is_scipys_wilson_interval(hits, n):
    expected = stats.binomtest(hits, n).proportion_ci(method="wilson")
    assert Share.of(np.arange(n) < hits).interval == pytest.approx(tuple(expected), abs=1e-4)


def test_the_figures_are_scikit_learns_for_the_literal_class():
    predicted, idiomatic = np.random.default_rng(2).random((2, 50)) < 0.7
    found = Quality.of(predicted, idiomatic)
    expected = metrics.precision_recall_fscore_support(~idiomatic, ~predicted, average="binary")
    ours = (found.literal_precision, found.literal_recall, found.literal_f1)
    assert ours == pytest.approx(expected[:3])
    assert found.accuracy == metrics.accuracy_score(idiomatic, predicted)


def test_an_expression_without_a_majority_of_its_own_takes_everyones():
    idiomatic, groups = np.array([0, 0, 0, 1, 1, 0], bool), np.array([0, 0, 0, 1, 2, 2])
    assert majority(idiomatic, groups, np.arange(4)).tolist() == [False, True, False, False]


@pytest.mark.parametrize(
    ("literal", "idiomatic", "needed"),
    [
        (0, 0, "needs 10 more labels (2 literal and 2 idiomatic)"),
        (0, 12, "needs 2 more literal labels"),
        (9, 1, "needs 1 more idiomatic label"),
        (4, 5, "needs 1 more label"),
        (2, 8, None),
    ],
)
def test_too_few_labels_say_what_is_needed(literal, idiomatic, needed):
    assert needed_for_folds(np.arange(literal + idiomatic) >= literal) == needed
