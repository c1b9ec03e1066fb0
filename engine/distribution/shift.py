"""Whether an expression means something else in one subcorpus than in another.

Both sides are measured in the one space, against the one composed vector. A vector made of more
uses is less noisy and so lies nearer to it; each side therefore gives the same number of uses.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.arrays import Floats, Mask
from mwe_explorer.engine.corpus.fields.subcorpus import Subcorpus
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.concordance import Concordance
from mwe_explorer.engine.expressions.matching import Uses
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.space.composition import compose, leave_out_own_words, use_weights
from mwe_explorer.engine.space.space import Neighbour, Space
from mwe_explorer.engine.statistics import RESAMPLES, Z_95, Interval, wilson

FEWEST_USES = 5
_MOST_USES = 1000
_MOST_BUNDLES = 40
_ROUNDING = 1e-5
_FEWEST_DOCUMENTS = 5
"""With fewer on a side, single uses are resampled in their place."""


@dataclass(frozen=True)
class ShiftSide:
    subcorpus: str
    frequency: int
    cosine: float
    """Of the compared uses' vector and the composed vector."""
    interval: Interval
    idiomatic: float | None
    """The share of the compared uses that the classifier takes for idiomatic."""
    idiomatic_interval: Interval | None
    neighbours: list[Neighbour]


@dataclass(frozen=True)
class Shift:
    expression: str
    compared: int
    """Uses from each side."""
    difference: float
    """The second side's cosine less the first's: negative if it is less compositional there."""
    interval: Interval
    """95%, from a permutation test."""
    shifted: bool
    """Whether the interval leaves out 0."""
    first: ShiftSide
    second: ShiftSide

    @property
    def verdict(self) -> str:
        basis = f"{counted(self.compared, 'use')} from each side"
        if not self.shifted:
            return f"No clear change in how far it is from its parts' meaning ({basis})."
        lower, higher = sorted((self.first, self.second), key=lambda side: side.cosine)
        sides = f"in {lower.subcorpus} than in {higher.subcorpus}"
        return f"Further from its parts' meaning {sides} ({basis})."


def shift_of(
    expression: str,
    pattern: Pattern,
    uses: Uses,
    sides: tuple[Subcorpus, Subcorpus],
    space: Space,
    classify: Callable[[Uses], Mask | None],
    top: int = 10,
) -> Shift:
    """`classify` says which of some uses are idiomatic, if it can."""
    rows = [np.flatnonzero(side.holds(uses.first)) for side in sides]
    for side, own in zip(sides, rows, strict=True):
        if len(own) < FEWEST_USES:
            raise ExplorerError(
                f"{expression!r} has {counted(len(own), 'use')} in {side.name}, and needs "
                f"{FEWEST_USES} on each side. Widen that side."
            )
    composed = compose([(pattern, uses)], space)[0].composed if pattern.parts else np.zeros(1)
    if not composed.any():
        raise ExplorerError(
            f"{expression!r} has no composed vector to compare with. 'show' gives the reason."
        )
    compared, random = min(*map(len, rows), _MOST_USES), np.random.default_rng(0)
    measured, counts = [], []
    for side, own in zip(sides, rows, strict=True):
        sample = uses[np.sort(random.choice(own, compared, replace=False))]
        counts.append(_bundled_counts(pattern, sample, space))
        whole = space.project(counts[-1].sum(axis=0))
        cosine, verdicts = float(whole @ composed), classify(sample)
        interval = _around(cosine, _jackknife_margin(counts[-1], composed, space))
        share, share_interval = (None, None) if verdicts is None else _share(verdicts)
        near = space.neighbours(whole, top, [part.id for part in pattern.parts])
        measured.append(
            ShiftSide(side.name, len(own), cosine, interval, share, share_interval, near)
        )
    first, second = measured
    difference, margin = second.cosine - first.cosine, _chance_margin(counts, composed, space)
    shifted = abs(difference) > margin
    return Shift(
        expression, compared, difference, _around(difference, margin), shifted, first, second
    )


def _bundled_counts(pattern: Pattern, uses: Uses, space: Space) -> Floats:
    """The context counts of the uses, in a row for each bundle of documents: the uses of one
    document resemble each other, and so are never resampled apart."""
    distinct, documents = np.unique(space.corpus.documents_of(uses.first), return_inverse=True)
    units = documents if len(distinct) >= _FEWEST_DOCUMENTS else np.arange(len(uses))
    bundles = units % _MOST_BUNDLES
    weights = use_weights(Spans.of([uses.first], [uses.last]), space)
    counts = space.count(Spans(int(bundles.max()) + 1, bundles, uses.first, uses.last), weights)
    leave_out_own_words(counts, pattern)
    return counts


def _jackknife_margin(counts: Floats, composed: Floats, space: Space) -> float:
    """Half of a 95% interval of one side's cosine. A bootstrap would hold some uses twice, which
    sharpens their chance neighbours."""
    freedom = len(counts) - 1
    cosines = space.project(counts.sum(axis=0) - counts) @ composed
    student = Z_95 + (Z_95**3 + Z_95) / (4 * freedom)  # Fisher's expansion of t
    return student * float(np.std(cosines)) * math.sqrt(freedom)


def _chance_margin(counts: list[Floats], composed: Floats, space: Space) -> float:
    """The difference that 19 in 20 stay within when the bundles are dealt to the sides anew."""
    pooled = np.vstack(counts)
    is_first = np.tile(np.arange(len(pooled)) < len(counts[0]), (RESAMPLES, 1))
    is_first = np.random.default_rng(0).permuted(is_first, axis=1)
    first, second = (
        space.project(each.astype(np.float32) @ pooled) for each in (is_first, ~is_first)
    )
    return max(float(np.quantile(np.abs((second - first) @ composed), 0.95)), _ROUNDING)


def _around(value: float, margin: float) -> Interval:
    return value - margin, value + margin


def _share(idiomatic: Mask) -> tuple[float, Interval]:
    share = float(idiomatic.mean())
    return share, wilson(share, len(idiomatic))


def earlier_and_later(expression: str, concordance: Concordance) -> tuple[str, str]:
    """Name the two periods that divide the uses most evenly, cut between years if possible."""
    time = concordance.fields.require_time("a comparison with no --where or --against")
    documents = concordance.corpus.documents_of(concordance.uses.first)
    for field in (concordance.fields["year"], time):
        counts = np.bincount(field.codes[documents], minlength=len(field.values))
        used = np.flatnonzero(counts[: len(field.numbers)])
        if len(used) > 1:
            before = counts[used].cumsum()
            cut = int(np.abs(2 * before[:-1] - before[-1]).argmin())
            return field.condition(used[0], used[cut]), field.condition(used[cut + 1], used[-1])
    raise ExplorerError(
        f"{expression!r} is not used at two different dates. Name two sides with --where and "
        "--against."
    )
