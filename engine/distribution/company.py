"""The company that a phrase keeps in each document, and how much of it differs between two sides.

A use is described by its topic, from the words of its window, and by the two words on each side of
it. What any word has around it in that period is taken away. Two documents are alike by the dot
product of their uses' descriptions. If nothing changed, documents on opposite sides are as alike as
those on one side. The shortfall is half the unbiased maximum mean discrepancy of Gretton et al.
(2012). No document is compared with itself, so neither one document's habit nor the number of uses
adds to it.
"""

from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, run_starts
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.distribution.divisions import LEFT_OUT, Division, Order
from mwe_explorer.engine.expressions.matching import Uses
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.space.counting import distance_weights
from mwe_explorer.engine.space.neighbours import sample_of
from mwe_explorer.engine.space.positional import Columns, Places
from mwe_explorer.engine.space.space import Space, unit

FEWEST_DOCUMENTS = 4
"""On each side. With three, the clearest difference comes about in one deal of ten."""
_MOST_USES = 200
"""So many are read from each half of a phrase's uses."""
_BACKGROUND_WORDS = 1000
_DEALS = 1000
_NEARNESS = np.array([1, 0.7, 1, 0.7], np.float32)
"""What the nearer and the further word count for, on the left and on the right."""
_COMMON = 0.005
"""A rarer context is too rare in the background to be worth taking away."""
_LEAST_SHARE = 0.003
_TYPICAL_SHARE = 0.05


@dataclass(frozen=True)
class Changes:
    """One entry in each column for each division. NaN stands for too few documents."""

    shares: Floats
    """Of the likeness within the sides, the share that is lost between them. It is 0 if they keep
    the same company, and 1 if they have no more in common than any two words, give or take."""
    errors: Floats
    """Roughly, the standard deviation that a share has by chance."""


@dataclass(frozen=True)
class Change:
    """One division's share, and the shares when its documents are dealt to the sides anew."""

    share: float
    error: float
    skewness: float
    documents: tuple[int, int]


@dataclass(frozen=True)
class Company:
    """The documents that use a phrase, by rising rank."""

    ranks: Ints
    weights: Floats
    """A document with k uses counts for the square root of k."""
    likeness: Floats
    """(documents, documents), times both weights. The diagonal is 0."""

    def changes(self, divisions: Ints) -> Changes:
        """Measure many `divisions` (n, 3) at once, from running sums."""
        start, cut, end = self.ranks.searchsorted(divisions).T
        is_testable = np.minimum(cut - start, end - cut) >= FEWEST_DOCUMENTS
        shares, errors = np.full((2, len(divisions)), np.nan)
        start, cut, end = start[is_testable], cut[is_testable], end[is_testable]
        if not len(start):
            return Changes(shares, errors)
        sums = np.zeros((len(self.ranks) + 1,) * 2)
        sums[1:, 1:] = self.likeness.cumsum(axis=0).cumsum(axis=1)
        weights, squares = (np.append(0, each.cumsum()) for each in (self.weights, self.weights**2))

        def block(top: Ints, bottom: Ints, left: Ints, right: Ints) -> Floats:
            total: Floats = sums[bottom, right] - sums[top, right]
            return total - sums[bottom, left] + sums[top, left]

        first, second = weights[cut] - weights[start], weights[end] - weights[cut]
        first_pairs = first**2 - (squares[cut] - squares[start])
        second_pairs = second**2 - (squares[end] - squares[cut])
        within = block(start, cut, start, cut) / first_pairs / 2
        within += block(cut, end, cut, end) / second_pairs / 2
        between = block(start, cut, cut, end) / (first * second)
        # Each pair of documents adds noise of its own, in proportion to what it counts for.
        one, other = cut - start, end - cut
        noise = self._noise * np.sqrt(
            one * (one - 1) / first_pairs**2 / 2
            + other * (other - 1) / second_pairs**2 / 2
            + one * other / (first * second) ** 2
        )
        scale = _scale(within, noise)
        shares[is_testable], errors[is_testable] = (within - between) / scale, noise / scale
        return Changes(shares, errors)

    def change(self, division: Division) -> Change | None:
        """Measure one division, and chance by permutation. None if it has too few documents."""
        start, cut, end = self.ranks.searchsorted(division).tolist()
        if min(cut - start, end - cut) < FEWEST_DOCUMENTS:
            return None
        likeness, weights = self.likeness[start:end, start:end], self.weights[start:end]
        first = np.tile((np.arange(start, end) < cut).astype(float), (1 + _DEALS, 1))
        np.random.default_rng(0).permuted(first[1:], axis=1, out=first[1:])
        second = 1 - first
        to_first = first @ likeness
        to_second = likeness.sum(axis=0) - to_first
        within = sum(
            np.einsum("nd,nd->n", sums, side) / ((side @ weights) ** 2 - side @ weights**2) / 2
            for side, sums in ((first, to_first), (second, to_second))
        )
        between = np.einsum("nd,nd->n", to_first, second) / (first @ weights) / (second @ weights)
        lost = within - between
        by_chance = lost[1:] - lost[1:].mean()
        noise = max(float(by_chance.std()), 1e-6)
        scale = float(_scale(np.asarray(within)[0], np.array(noise)))
        skewness = float(np.mean(by_chance**3)) / noise**3
        share = float(lost[0] - lost[1:].mean()) / scale
        return Change(share, noise / scale, skewness, (cut - start, end - cut))

    @property
    def _noise(self) -> float:
        """How far a pair's likeness lies from what each document's likeness to all predicts."""
        weights, size = self.weights, len(self.weights)
        own = self.likeness.sum(axis=1) / (weights.sum() - weights)
        beyond = self.likeness - np.outer(own, weights) - np.outer(weights, own)
        beyond += own.sum() / weights.sum() * np.outer(weights, weights)
        np.fill_diagonal(beyond, 0)
        return max(float(np.sqrt(np.vdot(beyond, beyond) / (size * (size - 3)))), 1e-6)


def _scale(within: Floats, noise: Floats) -> Floats:
    """A likeness that is lost in the noise would blow a share up."""
    return np.maximum(within, noise)


@dataclass(frozen=True)
class _Contexts:
    topics: Floats
    """(uses, dimensions), of unit length."""
    columns: Ints
    """(uses, 4): the contexts by position."""
    values: Floats
    """What each of those counts for. A row has unit length."""


class Companies:
    """Describes the uses of any phrase or word against the backgrounds of an order's strata."""

    def __init__(self, space: Space, columns: Columns, order: Order) -> None:
        self._space = space
        self._columns = columns
        self._order = order
        self._corpus = corpus = space.corpus
        counts = corpus.vocabulary.counts[: len(space.vectors), None]
        self._vectors = space.vectors * np.log(corpus.size / counts.clip(1)).astype(np.float32)
        self._topics, self._shares = self._backgrounds()
        self._common = np.flatnonzero(self._shares.max(axis=0) > _COMMON)

    def of(self, pattern: Pattern, uses: Uses) -> Company:
        uses = self._sample(uses)
        return self._company(self._contexts(uses, Places.of([(pattern, uses)]), pattern), uses)

    def of_parts(self, pattern: Pattern, uses: Uses) -> list[Company]:
        """Describe each part where it stands outside the expression."""
        companies = []
        for part in pattern.parts:
            positions = self._corpus.positions(part.id)
            apart = self._sample(Uses(positions[~np.isin(positions, uses.positions), None], 1))
            places = Places.of_words(Spans.of([apart.first]))
            companies.append(self._company(self._contexts(apart, places, pattern), apart))
        return companies

    def _sample(self, uses: Uses) -> Uses:
        order = self._order
        uses = order.counted(uses)
        if len(uses) <= _MOST_USES or (halves := order.halves(uses)) is None:
            return sample_of(uses, _MOST_USES)
        samples = [sample_of(order.within(side, uses), _MOST_USES) for side in halves.sides]
        return Uses(np.vstack([each.positions for each in samples]), uses.core_width)

    def _contexts(self, uses: Uses, places: Places, pattern: Pattern | None = None) -> _Contexts:
        from scipy import sparse  # slow to import, and not needed for the first frame

        settings = self._space.settings
        windows = self._corpus.windows(uses.first, uses.last, settings.reach)
        windows[windows >= len(self._vectors)] = 0
        for part in pattern.parts if pattern else ():
            windows[windows == part.id] = 0
        rows, places_in_window = windows.nonzero()
        weights = distance_weights(settings).take(places_in_window)
        starts = rows.searchsorted(np.arange(len(uses) + 1))
        shape = len(uses), len(self._vectors)
        counts = sparse.csr_array((weights, windows[rows, places_in_window], starts), shape)
        columns = self._columns.around(places, self._corpus)
        values = unit(_NEARNESS * self._columns.are_known(columns))
        return _Contexts(unit(counts @ self._vectors), columns, values)

    def _backgrounds(self) -> tuple[Floats, Floats]:
        """Return each stratum's mean topic, and its mean of each context by position."""
        corpus, order = self._corpus, self._order
        sizes = np.diff(corpus.document_bounds) * (order.ranks != LEFT_OUT)
        topics = np.zeros((order.strata.max() + 1, self._vectors.shape[1]), np.float32)
        shares = np.zeros((len(topics), len(self._columns.shares)), np.float32)
        for stratum in np.unique(order.strata[sizes > 0]):
            own = sizes * (order.strata == stratum)
            ends = own.cumsum()
            steps = np.random.default_rng(0).integers(ends[-1], size=2 * _BACKGROUND_WORDS)
            documents = ends.searchsorted(steps, "right")
            positions = corpus.document_bounds[documents + 1] - (ends[documents] - steps)
            positions = positions[corpus.lemmas[positions] < corpus.vocabulary.content_end]
            places = Places.of_words(Spans.of([positions]))
            contexts = self._contexts(Uses(positions[:, None], 1), places)
            topics[stratum] = contexts.topics.sum(axis=0) / max(len(positions), 1)
            np.add.at(shares[stratum], contexts.columns, contexts.values / max(len(positions), 1))
        return topics, shares

    def _company(self, contexts: _Contexts, uses: Uses) -> Company:
        order = self._order
        documents, owners, counts = np.unique(
            self._corpus.documents_of(uses.first), return_inverse=True, return_counts=True
        )
        columns = np.sort(np.append(contexts.columns, self._common))
        columns = columns[run_starts(columns)]
        cells = owners[:, None] * len(columns) + columns.searchsorted(contexts.columns)
        beside = np.zeros((len(documents), len(columns)), np.float32)
        np.add.at(beside.ravel(), cells.ravel(), contexts.values.ravel())
        topics = (owners == np.arange(len(documents))[:, None]).astype(np.float32) @ contexts.topics
        # A favourite neighbour is damped, or a change of fashion in it would outweigh all the rest.
        shares = beside.sum(axis=0) / max(len(uses), 1) + 2 * self._columns.shares[columns]
        damping = ((_TYPICAL_SHARE / (shares + _LEAST_SHARE)) ** 0.25).astype(np.float32)
        strata, sizes = order.strata[documents], counts[:, None].astype(np.float32)
        topics -= sizes * self._topics[strata]
        beside -= sizes * self._shares[:, columns][strata]
        by_rank = np.argsort(order.ranks[documents], kind="stable")
        described = (np.hstack([topics, beside * damping]) / np.sqrt(sizes))[by_rank]
        likeness = (described @ described.T).astype(float)
        np.fill_diagonal(likeness, 0)
        return Company(order.ranks[documents[by_rank]], np.sqrt(counts[by_rank]), likeness)
