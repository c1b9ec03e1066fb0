"""Whether an expression's rate goes with a property of the documents.

The statistic is the Poisson score: the sum, over the documents, of the property times the uses
beyond the document's due. Its null distribution is not Poisson's, which takes every use for
independent. Each document keeps its surplus whole, however bursty, and draws its property anew, as
that of a random word. The tails of that sum come from a saddlepoint approximation (Daniels 1954),
since a normal curve is far out for rare and bursty counts, and since shuffling would take millions
of rounds to reach the p-values that thousands of tests call for.

One author's documents share that author's habits. So where a field names enough authors, the test
takes an author's documents for one, as the intervals of a rate do.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask, balanced_ranges
from mwe_explorer.engine.corpus.fields.field import Field
from mwe_explorer.engine.distribution.authors import author_units, authors_of
from mwe_explorer.engine.expressions.by_document import DocumentCounts
from mwe_explorer.engine.statistics import adjusted_for_false_discovery

FALSE_DISCOVERY_RATE = 0.05
FEWEST_DOCUMENTS = 8
"""Fewer cannot be dealt to two sides in the 40 ways that a two-sided p-value of 0.05 takes."""
FEWEST_ON_A_SIDE = 3

_CELLS_AT_ONCE = 2**16
_TILTS = np.sinh(np.linspace(-19, 19, 4001)) / 1000
"""Where the generating function is tabulated: closely around 0, and out to 90,000."""
_LEVELS = 100
_HALVINGS = 14
_NEAR_THE_MEAN = 0.3
"""Within so many standard deviations, the saddlepoint's formula is 0/0 and a normal curve does."""


@dataclass(frozen=True)
class Significance:
    """The tests of one list of expressions. NaN stands for one that was not tested."""

    p_values: Floats
    """Two-sided."""
    obstacle: str | None = None
    """Why none could be tested, if that is so."""
    scope: str | None = None
    """What the tests made of the authors, in a few words, if any wrote several documents."""

    @classmethod
    def untested(cls, size: int, obstacle: str) -> Self:
        return cls(np.full(size, np.nan), obstacle)

    @cached_property
    def q_values(self) -> Floats:
        return adjusted_for_false_discovery(self.p_values)

    @cached_property
    def beyond_chance(self) -> Mask:
        return self.q_values <= FALSE_DISCOVERY_RATE

    def take(self, order: Ints) -> Self:
        """Put the same tests in another order."""
        return replace(self, p_values=self.p_values[order])

    def row(self, index: int) -> tuple[float | None, float | None]:
        """Return one test's p-value and q-value, to the few digits that an approximation has."""
        p_value, q_value = self.p_values[index], self.q_values[index]
        if np.isnan(p_value):
            return None, None
        return float(f"{p_value:.4g}"), float(f"{q_value:.4g}")

    def verdict(self, what: str, signs: Floats, ups_and_downs: str) -> str:
        """Say in a sentence what the tests of `what` come to.

        `ups_and_downs` words the numbers of those found with a positive and a negative sign.
        """
        if self.obstacle:
            return f"Cannot tell {what} from chance: {self.obstacle}."
        found, tested = signs[self.beyond_chance], int(np.isfinite(self.p_values).sum())
        level = f"q ≤ {FALSE_DISCOVERY_RATE}" + (f", {self.scope}" if self.scope else "")
        if not len(found):
            return (
                f"These documents cannot tell any {what} from chance ({level}; {tested:,} tested)."
            )
        numbers = ups_and_downs.format(np.count_nonzero(found > 0), np.count_nonzero(found < 0))
        return f"Beyond chance ({level}): {numbers}, of {tested:,}."


def score_test_by_author(
    counts: DocumentCounts, sizes: Ints, values: Floats, sides: Mask, author: Field | None
) -> Significance:
    """Make the `score_test` with authors for units if there are enough, and else with documents.

    `sides` is (2, documents). An author counts once on each side, with the mean value of those
    documents, so that a change within the authors' own work still shows. With too few authors,
    as when one is set against the rest, the question is taken to be about those very authors.
    """
    if author is None:
        return score_test(counts, sizes, values)
    documents = np.flatnonzero(sizes)
    authors, (first, second) = authors_of(documents, author), sides[:, documents]
    in_all, *on_each_side = (len(np.unique(authors[part])) for part in (..., first, second))
    if in_all == len(documents):
        return score_test(counts, sizes, values)
    if in_all < FEWEST_DOCUMENTS or min(on_each_side) < FEWEST_ON_A_SIDE:
        return replace(score_test(counts, sizes, values), scope="for these authors only")
    # Where the sides overlap, the documents on both make a third group.
    units, _ = author_units(authors, groups=first + 2 * second)
    words = np.bincount(units, sizes[documents])
    means = np.bincount(units, (sizes * values)[documents]) / words
    unit_of = np.zeros(len(sizes), np.int64)
    unit_of[documents] = units
    tested = score_test(counts.merged(unit_of), words.astype(np.int64), means)
    return replace(tested, scope="by author")


def score_test(counts: DocumentCounts, sizes: Ints, values: Floats) -> Significance:
    """Test each row of `counts` against the documents' `values`, which lie between -1 and 1.

    `sizes` are the documents' words. One that takes no part has a size of 0, and no uses.
    """
    shares = sizes / max(sizes.sum(), 1)
    centred = values.astype(float) - shares @ values
    uses = counts.frequencies
    scores, surpluses = _scores_and_surpluses(counts, shares, centred)
    p_values = np.where(uses > 0, 1.0, np.nan)
    variance = shares @ centred**2
    for sign in (1, -1):
        rows = np.flatnonzero(sign * scores > 1e-9 * uses)
        tail = _upper_tail(sign * scores[rows], surpluses.take(rows), sign * centred, shares)
        # However evenly they are spread, uses are no better evidence than independent ones.
        if_independent = _normal_tail(sign * scores[rows] / np.sqrt(variance * uses[rows]))
        p_values[rows] = np.minimum(2 * np.maximum(tail, if_independent), 1)
    return Significance(p_values)


@dataclass(frozen=True)
class _Surpluses:
    """The documents' uses beyond their due, as (3, expressions): bursts, other surpluses, deficits.

    Each of the three stands for its documents by so many equal ones as have the same sum and the
    same sum of squares (Kish 1965). So the work on the tails does not grow with the corpus.
    """

    sizes: Floats
    documents: Floats

    @classmethod
    def of(cls, sums: Floats, squares: Floats) -> Self:
        is_filled = (np.abs(sums) > 1e-9) & (squares > 0)
        sizes = np.divide(squares, sums, out=np.zeros_like(sums), where=is_filled)
        return cls(sizes, np.divide(sums, sizes, out=np.zeros_like(sums), where=is_filled))

    def take(self, rows: Ints) -> Self:
        return type(self)(self.sizes[:, rows], self.documents[:, rows])

    def total(self, values: Floats) -> Floats:
        """Sum over the documents a value that is given for each of the three."""
        total: Floats = (self.documents * values).sum(axis=0)
        return total


def _scores_and_surpluses(
    counts: DocumentCounts, shares: Floats, centred: Floats
) -> tuple[Floats, _Surpluses]:
    scores, sums, squares = np.zeros(len(counts)), *np.zeros((2, 3, len(counts)))
    used, all_shares_squared = np.flatnonzero(counts.spans), shares @ shares
    for batch in balanced_ranges(counts.spans[used], _CELLS_AT_ONCE):
        rows = used[batch.start : batch.stop]
        cells = slice(counts.starts[rows[0]], counts.starts[rows[-1] + 1])
        starts = counts.starts[rows] - cells.start
        documents, observed = counts.documents[cells], counts.counts[cells].astype(float)
        spans = np.diff(starts, append=len(observed))
        uses = np.add.reduceat(observed, starts)
        due = shares.take(documents) * uses.repeat(spans)
        beyond = np.maximum(observed - due, 0)
        surplus, surplus_squared = (np.add.reduceat(each, starts) for each in (beyond, beyond**2))
        bursts = beyond * (beyond > (surplus_squared / np.maximum(surplus, 1e-9)).repeat(spans))
        burst, burst_squared = (np.add.reduceat(each, starts) for each in (bursts, bursts**2))
        # A document without a use is not among the cells, and falls short by all its due.
        all_squared = np.add.reduceat(observed * (observed - 2 * due), starts)
        all_squared += uses**2 * all_shares_squared
        scores[rows] = np.add.reduceat(observed * centred.take(documents), starts)
        sums[:, rows] = burst, surplus - burst, -surplus
        squares[:, rows] = (
            burst_squared,
            surplus_squared - burst_squared,
            all_squared - surplus_squared,
        )
    return scores, _Surpluses.of(sums, squares)


def _upper_tail(scores: Floats, surpluses: _Surpluses, values: Floats, shares: Floats) -> Floats:
    """Return the chance of a score as high, by the formula of Lugannani and Rice (1980)."""
    cumulant, slope, curvature = _generating_function(values, shares)
    sizes = surpluses.sizes
    deviation = np.sqrt(surpluses.total(sizes**2) * (shares @ values**2)).clip(min=1e-12)

    def at(table: Floats, tilt: Floats) -> Floats:
        return np.asarray(np.interp(tilt * sizes, _TILTS, table))

    # The saddlepoint is the tilt under which the score would be the mean.
    low, high = 0.01 / deviation, 1000 / deviation
    for _ in range(_HALVINGS):
        tilt = np.sqrt(low * high)
        is_short = surpluses.total(sizes * at(slope, tilt)) < scores * (1 - 1e-9)
        low, high = np.where(is_short, tilt, low), np.where(is_short, high, tilt)
    exponent = (tilt * scores - surpluses.total(at(cumulant, tilt))).clip(1e-12, 700)
    root = np.sqrt(2 * exponent)
    reach = tilt * np.sqrt(surpluses.total(sizes**2 * at(curvature, tilt))).clip(min=1e-12)
    bound = np.exp(-exponent)
    tail = _normal_tail(root) + bound / math.sqrt(2 * math.pi) * (1 / reach - 1 / root)
    # The formula fails at the highest score that there can be. There, Chernoff's bound is exact.
    tail = np.where(tail > 0, np.minimum(tail, bound), bound)
    return np.where(root < _NEAR_THE_MEAN, _normal_tail(scores / deviation), tail)


def _generating_function(values: Floats, shares: Floats) -> tuple[Floats, Floats, Floats]:
    """Tabulate the cumulant generating function of a random word's value, and two derivatives."""
    level_of = np.rint((values - values.min()) * _LEVELS / 2).astype(int)
    weights, sums = np.bincount(level_of, shares), np.bincount(level_of, shares * values)
    levels, weights = sums[weights > 0] / weights[weights > 0], weights[weights > 0]
    exponents = _TILTS[:, None] * levels
    highest = exponents.max(axis=1)
    tilted = weights * np.exp(exponents - highest[:, None])
    total = tilted.sum(axis=1)
    mean = tilted @ levels / total
    variance = (tilted * (levels - mean[:, None]) ** 2).sum(axis=1) / total
    return highest + np.log(total), mean, variance


def _normal_tail(deviates: Floats) -> Floats:
    return np.array([math.erfc(each) / 2 for each in (deviates / math.sqrt(2)).tolist()])
