"""One expression's uses as they are sorted at one moment, and the figures about them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.expressions.concordance import Concordance
from mwe_explorer.engine.formats.export import Records
from mwe_explorer.engine.space.space import Neighbour
from mwe_explorer.engine.usage.contexts import REACH
from mwe_explorer.engine.usage.labelled_use import Answer, LabelledUse
from mwe_explorer.engine.usage.senses import Cosines
from mwe_explorer.engine.usage.verdicts import Share, Verdict, VerdictLabel

Basis = Literal["labels", "pretrained", "other expressions", "guess"]
Order = Literal["literal first", "least certain first", "corpus order"]


@dataclass(frozen=True)
class Validation:
    """Accuracies by 10-fold cross-validation on all labels, however their uses were chosen."""

    accuracy: Share
    paper_accuracy: float | None
    majority: float

    @classmethod
    def of(cls, predicted: Mask, by_paper: Mask | None, idiomatic: Mask) -> Self:
        paper = None if by_paper is None else float((by_paper == idiomatic).mean())
        majority = float(max(idiomatic.mean(), (~idiomatic).mean()))
        return cls(Share.of(predicted == idiomatic), paper, majority)


@dataclass(frozen=True)
class UsageReport:
    expression: str
    uses: int
    basis: Basis
    """What the predictions rest on. A guess is nearness to the composed vector."""
    literal: int
    idiomatic: int
    model_labelled: int
    skipped: int
    not_in_corpus: int
    """Labels whose passage the corpus does not hold. They are kept, and learnt from."""
    needs: str | None
    """Why there is no validation."""
    validation: Validation | None
    sampled_share: Share | None
    """Of idiomatic uses, among those drawn at random."""
    predicted_share: float | None
    """Of idiomatic uses among all, by label or else by prediction."""
    cosines: Cosines
    literal_neighbours: list[Neighbour]
    idiomatic_neighbours: list[Neighbour]


@dataclass(frozen=True)
class Deal:
    """The use to label next."""

    row: int
    reason: Literal[
        "drawn at random", "least certain", "likeliest to be literal", "likeliest to be idiomatic"
    ]


@dataclass(frozen=True)
class ClassifiedUse:
    id: str
    expression: str
    label: str | None
    predicted: VerdictLabel
    confidence: float | None
    left: str
    match: str
    right: str


@dataclass(frozen=True)
class ClassifiedUses:
    uses: Concordance
    scores: Floats
    """The log odds of idiomatic; for a guess, minus the cosine with the composed vector."""
    answers: Mapping[int, LabelledUse]
    deal: Deal | None
    report: UsageReport

    def answer(self, row: int) -> Answer | None:
        return self.answers[row].answer if row in self.answers else None

    def verdict(self, row: int) -> Verdict | None:
        return None if self.report.basis == "guess" else Verdict.of(float(self.scores[row]))

    def nearness(self, row: int) -> float | None:
        """What a guess goes by."""
        return -float(self.scores[row]) if self.report.basis == "guess" else None

    def ordered(self, order: Order) -> Ints:
        if order == "corpus order":
            return np.arange(len(self.scores))
        by_doubt = order == "least certain first" and self.report.basis != "guess"
        return np.argsort(np.abs(self.scores) if by_doubt else self.scores, kind="stable")

    def records(self, order: Order = "literal first") -> Records[ClassifiedUse]:
        return Records.of(map(self._record, self.ordered(order).tolist()), ClassifiedUse)

    def _record(self, row: int) -> ClassifiedUse:
        line = self.uses.line(row, REACH)
        verdict = self.verdict(row)
        return ClassifiedUse(
            id=line.source,
            expression=self.report.expression,
            label=self.answers[row].label if row in self.answers else None,
            predicted=verdict.label if verdict else "unsure",
            confidence=verdict.confidence if verdict else None,
            left=line.left,
            match=line.match,
            right=line.right,
        )
