"""Verdicts, folds, and the figures that say how good the verdicts are."""

import math
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask
from mwe_explorer.engine.formats.uses import UseLabel
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.statistics import wilson

SURE = 0.75
"""A verdict needs odds of three to one. With less, the use is unsure."""
FOLDS = 10
_FEWEST_OF_A_CLASS = 2

VerdictLabel = Literal["literal", "idiomatic", "unsure"]


@dataclass(frozen=True, slots=True)
class Verdict:
    probability: float
    """The probability that the use is idiomatic."""

    @classmethod
    def of(cls, log_odds: float) -> Self:
        return cls((1 + math.tanh(log_odds / 2)) / 2)

    @property
    def best_guess(self) -> UseLabel:
        return "idiomatic" if self.probability >= 0.5 else "literal"

    @property
    def confidence(self) -> float:
        """The probability that the best guess is right."""
        return round(max(self.probability, 1 - self.probability), 4)

    @property
    def label(self) -> VerdictLabel:
        return self.best_guess if self.confidence >= SURE else "unsure"


@dataclass(frozen=True)
class Share:
    """A proportion with Wilson's 95% interval."""

    value: float
    n: int
    interval: tuple[float, float]

    @classmethod
    def of(cls, hits: Mask) -> Self:
        n, value = len(hits), float(hits.mean())
        return cls(value, n, wilson(value, n))


@dataclass(frozen=True)
class Quality:
    n: int
    accuracy: float
    accuracy_interval: tuple[float, float]
    literal_precision: float | None
    literal_recall: float | None
    literal_f1: float | None

    @classmethod
    def of(cls, predicted: Mask, idiomatic: Mask) -> Self:
        right = Share.of(predicted == idiomatic)
        hits = int((~predicted & ~idiomatic).sum())
        said, real = int((~predicted).sum()), int((~idiomatic).sum())
        return cls(
            n=right.n,
            accuracy=right.value,
            accuracy_interval=right.interval,
            literal_precision=hits / said if said else None,
            literal_recall=hits / real if real else None,
            literal_f1=2 * hits / (said + real) if said + real else None,
        )


def folds(idiomatic: Mask, groups: Ints) -> Mask:
    """Which uses each fold holds out, as (uses, FOLDS).

    The deal is seeded, and gives each fold its share of every expression and of both classes.
    """
    order = np.lexsort((np.random.default_rng(0).random(len(groups)), idiomatic, groups))
    held_out: Mask = np.argsort(order)[:, None] % FOLDS == np.arange(FOLDS)
    return held_out


def needed_for_folds(idiomatic: Mask) -> str | None:
    """Which labels are lacking for a cross-validation, if any are."""
    sizes = {"literal": int((~idiomatic).sum()), "idiomatic": int(idiomatic.sum())}
    lacking = {name: _FEWEST_OF_A_CLASS - n for name, n in sizes.items() if n < _FEWEST_OF_A_CLASS}
    more = FOLDS - len(idiomatic)
    if more > sum(lacking.values()):
        needed = f"needs {counted(more, 'more label')}"
        by_class = " and ".join(f"{n} {name}" for name, n in lacking.items())
        return f"{needed} ({by_class})" if lacking else needed
    if not lacking:
        return None
    by_class = " and ".join(f"{n} more {name}" for name, n in lacking.items())
    return f"needs {by_class} {'labels' if sum(lacking.values()) > 1 else 'label'}"


def majority(idiomatic: Mask, groups: Ints, asked: Ints) -> Mask:
    """The commoner label of each `asked` group. A tie goes to the commoner label of all uses."""
    size = 1 + max(groups.max(initial=0), asked.max(initial=0))
    leads = np.bincount(groups, np.where(idiomatic, 1, -1), size)
    return np.where(leads == 0, leads.sum(), leads)[asked] >= 0
