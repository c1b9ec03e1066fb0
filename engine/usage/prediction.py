"""Predicting and evaluating whole lists of uses."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.uses import UseLabel
from mwe_explorer.engine.models.encoder import Encoder
from mwe_explorer.engine.space.space import MIN_WORDS
from mwe_explorer.engine.usage import senses
from mwe_explorer.engine.usage.batch import UseBatch
from mwe_explorer.engine.usage.classifier import TrainingUses, fit, train
from mwe_explorer.engine.usage.labelled_use import LabelledUse, idiomatic_among
from mwe_explorer.engine.usage.pretrained import MANY_LABELS
from mwe_explorer.engine.usage.trainer import UseTrainer
from mwe_explorer.engine.usage.verdicts import (
    FOLDS,
    Quality,
    Verdict,
    folds,
    majority,
    needed_for_folds,
)

_GUESSES = (
    "With no labelled uses, these are guesses from how near each context is to the composed "
    "vector. Give --train FILE, or label uses in the app."
)


@dataclass(frozen=True, slots=True)
class UsePrediction:
    id: str
    label: UseLabel
    confidence: float
    expression: str


@dataclass(frozen=True)
class ExpressionResult:
    expression: str
    n: int
    literal: int
    accuracy: float
    majority: float


@dataclass(frozen=True)
class UsageEvaluation(Quality):
    trained_on: int
    folds: int | None
    """None if the uses were tested against separate training uses."""
    majority: Quality
    """Of always giving the training uses' commoner label."""
    expression_majority: Quality
    cosines: senses.Cosines | None
    """Given if all uses are of one expression."""
    expressions: list[ExpressionResult]


def predict(
    trainer: UseTrainer,
    uses: Sequence[LabelledUse],
    known: Sequence[LabelledUse],
    *,
    paper: bool,
    encoder: Encoder | None,
) -> tuple[list[UsePrediction], list[str]]:
    """A prediction for each of `uses`, whose labels are not looked at, and what to know of them."""
    is_guess = not known and (paper or not trainer.pretrained)
    asked = _batch(trainer, uses, encoder, needs_vectors=paper or is_guess)
    scores = asked.guesses() if is_guess else _scores(trainer, asked, known, paper)
    verdicts = zip(uses, map(Verdict.of, scores.tolist()), strict=True)
    rows = [UsePrediction(u.source, v.best_guess, v.confidence, u.expression) for u, v in verdicts]
    return rows, [_GUESSES] if is_guess else _caveats(trainer, uses, known, paper, encoder)


def evaluate_against(
    trainer: UseTrainer,
    uses: Sequence[LabelledUse],
    known: Sequence[LabelledUse],
    *,
    paper: bool,
    encoder: Encoder | None,
) -> UsageEvaluation:
    """`uses` as the test set of a classifier trained on the `known` ones."""
    asked, labels = _batch(trainer, uses, encoder, needs_vectors=paper), idiomatic_among(known)
    groups = np.array([trainer.group(use.expression) for use in known])
    predicted = _scores(trainer, asked, known, paper) >= 0
    overall = majority(labels, np.zeros_like(groups), np.zeros_like(asked.groups))
    own = majority(labels, groups, asked.groups)
    return _evaluation(uses, asked, predicted, overall, own, len(known), None)


def cross_validate(
    trainer: UseTrainer, uses: Sequence[LabelledUse], *, paper: bool, encoder: Encoder | None
) -> UsageEvaluation:
    labels = idiomatic_among(uses)
    if needed := needed_for_folds(labels):
        raise ExplorerError(f"Cross-validation {needed}. Label more uses, or name a file of them.")
    batch = _batch(trainer, uses, encoder, needs_vectors=paper)
    groups, held_out = batch.groups, folds(labels, _in_order_of_appearance(batch))
    if paper:
        predicted = batch.paper_in_folds(labels, held_out)
    else:
        predicted = fit(TrainingUses(batch.features, labels, groups), held_out)[1] >= 0
    overall, own = np.zeros((2, len(uses)), bool)
    one_group = np.zeros_like(groups)
    for held in held_out.T:
        overall[held] = majority(labels[~held], one_group[~held], one_group[held])
        own[held] = majority(labels[~held], groups[~held], groups[held])
    return _evaluation(uses, batch, predicted, overall, own, len(uses), FOLDS)


def _batch(
    trainer: UseTrainer,
    uses: Sequence[LabelledUse],
    encoder: Encoder | None,
    *,
    needs_vectors: bool,
) -> UseBatch:
    if needs_vectors and trainer.space is None:
        raise ExplorerError(f"This corpus has no vectors. Build one of over {MIN_WORDS} words.")
    return trainer.batch_of(uses, encoder)


def _in_order_of_appearance(batch: UseBatch) -> Ints:
    """Group numbers depend on what was asked before, and the folds must not."""
    _, first, inverse = np.unique(batch.groups, return_index=True, return_inverse=True)
    return first[inverse]


def _scores(
    trainer: UseTrainer, asked: UseBatch, known: Sequence[LabelledUse], paper: bool
) -> Floats:
    if not known:
        return asked.pretrained
    taught, labels = trainer.batch_of(known), idiomatic_among(known)
    if paper:
        return asked.paper_scores(taught, labels)
    return asked.scores(train(TrainingUses(taught.features, labels, taught.groups)))


def _caveats(
    trainer: UseTrainer,
    uses: Sequence[LabelledUse],
    known: Sequence[LabelledUse],
    paper: bool,
    encoder: Encoder | None,
) -> list[str]:
    notes, model = [], trainer.pretrained
    if encoder and (paper or not model or not model.encoded):
        notes.append("The encoder was not used. It serves the default classifier, in English.")
    if len({use.label for use in known}) == 1:
        notes.append(f"Every training use is {known[0].label}. Add some of the other kind.")
    taught = {trainer.key(use.expression) for use in known}
    if new := [use for use in uses if trainer.key(use.expression) not in taught]:
        has_weights = model and len(known) < MANY_LABELS
        judge = "the pretrained weights" if has_weights else "what other expressions taught"
        how = "get the commoner label" if paper else f"are judged by {judge}"
        notes.append(
            f"Uses of expressions without labels of their own {how}: {len(new):,} of "
            f"{len(uses):,}, such as those of {new[0].expression!r}."
        )
    return notes


def _evaluation(
    uses: Sequence[LabelledUse],
    batch: UseBatch,
    predicted: Mask,
    overall: Mask,
    own: Mask,
    trained_on: int,
    fold_count: int | None,
) -> UsageEvaluation:
    labels, results, cosines = idiomatic_among(uses), [], None
    for group, target in batch.targets.items():
        rows = np.flatnonzero(batch.groups == group)
        right, usual = (float((each[rows] == labels[rows]).mean()) for each in (predicted, own))
        name, literal = uses[rows[0]].expression, int((~labels[rows]).sum())
        results.append(ExpressionResult(name, len(rows), literal, right, usual))
        if len(batch.targets) == 1:
            cosines = senses.cosines(senses.sense_vectors(batch.vectors, labels), target)
    return UsageEvaluation(
        **vars(Quality.of(predicted, labels)),
        trained_on=trained_on,
        folds=fold_count,
        majority=Quality.of(overall, labels),
        expression_majority=Quality.of(own, labels),
        cosines=cosines,
        expressions=sorted(results, key=lambda result: result.expression),
    )
