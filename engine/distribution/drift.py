"""Whether an expression's company changed by more than everything's company drifts.

Between two periods, the words around every phrase differ by more than chance. So the null
hypothesis is empirical (Efron 2004): the change is that of the controls, which are phrases of like
frequency between the same two sides, or that of the expression's own parts if theirs is greater.
Around it lie the controls' spread, and the chance of which documents fell on which side.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from statistics import NormalDist

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.distribution.company import FEWEST_DOCUMENTS, Change, Companies, Company
from mwe_explorer.engine.distribution.divisions import LEFT_OUT, Division, Order
from mwe_explorer.engine.expressions.by_document import DocumentCounts
from mwe_explorer.engine.expressions.matching import Match

LEVEL = 0.05
_CONTROLS = 150
_FEWEST_CONTROLS = 10
_LEAST_SPREAD = 0.08
"""Even where nothing else drifts, a change of a few hundredths is a change of habit."""
_SPREAD_WITHOUT_CONTROLS = 0.16
"""It is that of two centuries of speeches."""
_WITHIN_ONE_DEVIATION = 0.683
_EFFICIENCY = 0.5
"""A spread that is told from a quantile is about as sure as a deviation of half as many."""
_MATCHED_AT_ONCE = 200


@dataclass(frozen=True)
class Pool:
    """Some phrases of the corpus: those to test, or those that can serve as controls."""

    expressions: Sequence[str]
    keys: Sequence[str]
    counts: DocumentCounts
    matches: Callable[[Ints], list[Match]]
    """It finds the uses of some rows."""

    def has_enough(self, order: Order, fewest: int) -> Mask:
        """Say which rows can be divided with the `fewest` uses and enough documents a side."""
        totals = _Totals.of(self.counts, order)
        uses, documents = (
            np.minimum(below, below[-1] - below) for below in (totals.uses, totals.documents)
        )
        return np.asarray(((uses >= fewest) & (documents >= FEWEST_DOCUMENTS)).any(axis=0))


@dataclass(frozen=True)
class Subject:
    """An expression to test, and its two sides."""

    match: Match
    division: Division


@dataclass(frozen=True)
class Drift:
    """What becomes of the controls between two sides."""

    controls: int
    usual: float | None
    """The median change. None if there are too few controls to tell."""
    spread: float
    """The standard deviation of their changes, less what chance adds."""

    @classmethod
    def of(cls, shares: Floats, errors: Floats) -> "Drift":
        """Medians and quantiles are not moved by the few controls that did change their meaning."""
        shares, errors = shares[~np.isnan(shares)], errors[~np.isnan(shares)]
        if len(shares) < _FEWEST_CONTROLS:
            return cls(len(shares), None, _SPREAD_WITHOUT_CONTROLS)
        usual = max(float(np.median(shares)), 0.0)
        needed = np.quantile((shares - usual) ** 2 - errors**2, _WITHIN_ONE_DEVIATION)
        return cls(len(shares), usual, math.sqrt(max(float(needed), _LEAST_SPREAD**2)))


@dataclass(frozen=True)
class DriftTest:
    change: Change
    drift: Drift
    parts: float | None
    """The change that its parts surely have elsewhere. None if they are too rare to tell."""

    @property
    def expected(self) -> float:
        return max(self.drift.usual or 0, self.parts or 0)

    @property
    def p_value(self) -> float:
        """The chance of so great a change in an expression that only drifts."""
        change, drift = self.change, self.drift
        deviate = (change.share - self.expected) / self._deviation
        deviate = _unskewed(deviate, change.skewness * (change.error / self._deviation) ** 3)
        if drift.usual is not None:
            # The spread is itself an estimate, so the tail is Student's (Welch 1947).
            freedom = _EFFICIENCY * drift.controls * (self._deviation / drift.spread) ** 4
            size = math.sqrt((freedom - 0.5) * math.log1p(deviate**2 / freedom))
            deviate = math.copysign(size, deviate)
        one, other = change.documents
        clearest_deal = (1 + (one == other)) / math.comb(one + other, one)
        return max(math.erfc(deviate / math.sqrt(2)) / 2, clearest_deal)

    @property
    def rules_out_a_new_meaning(self) -> bool:
        """Whether the change is clearly less than halfway from the expected to a whole one."""
        halfway = (self.expected + 1) / 2
        return (halfway - self.change.share) / self._deviation > NormalDist().inv_cdf(1 - LEVEL)

    @property
    def _deviation(self) -> float:
        return math.hypot(self.change.error, self.drift.spread)


def _unskewed(deviate: float, skewness: float) -> float:
    """Return the normal deviate with the same tail as a gamma's (Wilson and Hilferty 1931)."""
    if skewness < 0.01:
        return deviate
    return 6 / skewness * (math.cbrt(1 + skewness * deviate / 2) - 1) + skewness / 6


def drift_tests(
    subjects: Sequence[Subject],
    pool: Pool,
    order: Order,
    companies: Companies,
    progress: Callable[[float], None] = lambda _: None,
) -> list[DriftTest | None]:
    """Test each subject; None stands for too few documents. `progress` is told the share done.

    A subject's result does not depend on the others. They only share the work on the controls.
    """
    divisions, division_of = np.unique(
        np.array([each.division for each in subjects], int).reshape(-1, 3),
        axis=0,
        return_inverse=True,
    )
    totals, row_of = _Totals.of(pool.counts, order), {key: at for at, key in enumerate(pool.keys)}
    own_rows = [row_of.get(each.match[0].key) for each in subjects]
    controls = [
        totals.most_like(subject, row, order)
        for subject, row in zip(subjects, own_rows, strict=True)
    ]
    others = sorted({row for each in controls for row in each.tolist()} - set(own_rows))
    shares, errors = np.full((2, len(pool.keys), len(divisions)), np.nan, np.float32)
    done = (step / (len(subjects) + len(others)) for step in count())

    def measured(match: Match, row: int | None) -> Company:
        progress(next(done))
        company = companies.of(*match)
        if row is not None:
            changes = company.changes(divisions)
            shares[row], errors[row] = changes.shares, changes.errors
        return company

    changes = [
        measured(subject.match, row).change(subject.division)
        for subject, row in zip(subjects, own_rows, strict=True)
    ]
    for start in range(0, len(others), _MATCHED_AT_ONCE):
        rows = others[start : start + _MATCHED_AT_ONCE]
        for match, row in zip(pool.matches(np.array(rows)), rows, strict=True):
            measured(match, row)
    tests: list[DriftTest | None] = []
    for subject, change, own, column in zip(
        subjects, changes, controls, division_of.ravel(), strict=True
    ):
        if change is None:
            tests.append(None)
            continue
        drift = Drift.of(shares[own, column], errors[own, column])
        test = DriftTest(change, drift, None)
        # The parts can only raise a p-value, so a list need not ask them about the unremarkable.
        if len(subjects) == 1 or test.p_value <= LEVEL:
            parts = _change_of_parts(companies.of_parts(*subject.match), subject.division)
            test = DriftTest(change, drift, parts)
        tests.append(test)
    return tests


def _change_of_parts(parts: Sequence[Company], division: Division) -> float | None:
    """Return the parts' mean change less its standard error: a rare part explains nothing."""
    changes = [part.changes(np.array([division])) for part in parts]
    measured = [each for each in changes if not np.isnan(each.shares[0])]
    if not measured:
        return None
    total = sum(each.shares.item() for each in measured)
    error = math.hypot(*(each.errors.item() for each in measured))
    return max(float(total - error) / len(measured), 0.0)


@dataclass(frozen=True)
class _Totals:
    """The uses and the documents that each phrase of a pool has below each rank: (ranks, rows)."""

    uses: Floats
    documents: Floats

    @classmethod
    def of(cls, counts: DocumentCounts, order: Order) -> "_Totals":
        counts = counts.within(order.ranks != LEFT_OUT)
        shape = (max(order.ranks.max(), 1) + 2, len(counts))
        cells = (order.ranks[counts.documents] + 1) * len(counts)
        cells += np.arange(len(counts)).repeat(counts.spans)
        uses, documents = (
            np.bincount(cells, weights, math.prod(shape)).reshape(shape).cumsum(0, np.float32)
            for weights in (counts.counts, None)
        )
        return cls(uses, documents)

    def most_like(self, subject: Subject, own_row: int | None, order: Order) -> Ints:
        """Return the rows whose frequencies on the two sides are nearest to the subject's."""
        own, ends = order.counted(subject.match[1]), list(subject.division)
        frequencies = np.array([[len(order.within(side, own))] for side in subject.division.sides])
        is_usable = np.diff(self.documents[ends], axis=0).min(axis=0) >= FEWEST_DOCUMENTS
        if own_row is not None:
            is_usable[own_row] = False
        rows = np.flatnonzero(is_usable)
        ratios = np.diff(self.uses[ends][:, rows], axis=0) / frequencies.clip(1)
        nearest: Ints = rows[np.argsort(np.abs(np.log(ratios)).sum(axis=0), kind="stable")]
        return nearest[:_CONTROLS]
