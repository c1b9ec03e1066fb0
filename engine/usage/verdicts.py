"""Verdicts, folds, and the figures that say how good the verdicts are."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask
from mwe_explorer.engine.formats.uses import UseLabel
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.statistics import wilson

FOLDS = 10
_FEWEST_OF_A_CLASS = 2


@dataclass(frozen=True, slots=True)
class Verdict:
    label: UseLabel
    confidence: float
    """That label's probability."""

    @classmethod
    def of(cls, log_odds: float) -> Self:
        confidence = round(1 / (1 + math.exp(-abs(log_odds))), 4)
        return cls("idiomatic" if log_odds >= 0 else "literal", confidence)

    @property
    def probability(self) -> float:
        """The probability that the use is idiomatic."""
        return self.confidence if self.label == "idiomatic" else 1 - self.confidence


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
