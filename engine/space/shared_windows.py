"""Where an expression's parts stand in each other's window, and so are not counted apart."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Lookup, paired, ranges, run_starts, unpaired
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.expressions.matching import Match
from mwe_explorer.engine.space.counting import WINDOWS_AT_ONCE
from mwe_explorer.engine.space.space import Space

_SEARCHES_PER_READ = 4  # reading a word's window costs about as much as so many index searches
_MANY_MEETINGS = 500
"""The windows of two words that meet so often are counted once for all their expressions."""
_POOLED_SHARE = 0.2
"""A partner that a part meets far less often than another would only split that one's pool."""


@dataclass(frozen=True)
class SharedWindows:
    """Where each part of each match stands in a use or near another part, outside repeats.

    A part's positions are those of its pool and its own, and none is in both. A pool holds the
    meetings of frequent partners: *red* near *tape* serves every expression with both words.
    """

    pools: Spans
    pool_of: Ints
    """For each part, its group in `pools`."""
    own: Spans
    """One group for each part."""

    def sizes(self) -> Ints:
        """How many positions each part has."""
        pooled = np.bincount(self.pools.groups, minlength=self.pools.size)
        sizes: Ints = pooled[self.pool_of] + np.bincount(self.own.groups, minlength=self.own.size)
        return sizes

    def counts(self, space: Space) -> Floats:
        """The words around each part's positions: (parts, width)."""
        counts = space.count(self.own.in_text_order())
        pooled = np.flatnonzero(self.pool_of)
        counts[pooled] += space.count(self.pools.in_text_order())[self.pool_of[pooled]]
        return counts


def shared_windows(matches: Sequence[Match], corpus: Corpus, reach: int) -> SharedWindows:
    parts: list[int] = []
    in_uses: list[Ints] = []
    pairs: list[tuple[int, int]] = []
    for pattern, uses in matches:
        numbers = range(len(parts), len(parts) + len(pattern.parts))
        parts += [part.id for part in pattern.parts]
        in_uses += [uses.positions.ravel()] * len(numbers)
        pairs += combinations(sorted(numbers, key=parts.__getitem__), 2)  # the rarer word last

    lemmas, of_pairs = np.array(parts, np.int32), np.array(pairs, np.int64).reshape(-1, 2)
    meetings, sides = _meetings(lemmas[of_pairs], corpus, reach)
    owners, sides = of_pairs.ravel(), sides.ravel()
    sizes = np.bincount(meetings.groups, minlength=meetings.size)[sides]
    largest = np.zeros(len(parts), sizes.dtype)
    np.maximum.at(largest, owners, sizes)
    is_pooled = (sizes >= _MANY_MEETINGS) & (sizes >= _POOLED_SHARE * largest[owners])
    pools, pool_of = _pools(meetings, owners[is_pooled], sides[is_pooled], len(parts))

    used = Spans.of(in_uses)
    is_own_word = corpus.lemmas.take(used.first) == lemmas.take(used.groups)
    is_own_word &= ~corpus.is_repeat(used.first)
    found = [
        paired(used.groups, used.first).compress(is_own_word),
        _handed_out(meetings, sides[~is_pooled], owners[~is_pooled]),
    ]
    keys = np.concatenate(found)
    if len(pools.first):
        groups, positions = unpaired(keys)
        pooled, wanted = paired(pools.groups, pools.first), paired(pool_of[groups], positions)
        keys = keys.compress(pooled.take(pooled.searchsorted(wanted), mode="clip") != wanted)
    return SharedWindows(pools, pool_of, _distinct(keys, len(parts)))


def _meetings(pairs: Ints, corpus: Corpus, reach: int) -> tuple[Spans, Ints]:
    """Where each side of each distinct pair of lemmas stands near the other, a group for a side.
    With them comes the group of each cell of `pairs`, which is (n, 2), the rarer lemma last."""
    distinct, places = np.unique(paired(pairs[:, 0], pairs[:, 1]), return_inverse=True)
    common, rare = unpaired(distinct)
    pair, at_rare, at_common = _encounters(rare, common, corpus, reach)
    keys = np.concatenate([paired(2 * pair, at_common), paired(2 * pair + 1, at_rare)])
    keys = keys.compress(~corpus.is_repeat(np.concatenate([at_common, at_rare])))
    return _distinct(keys, 2 * len(distinct)), np.column_stack([2 * places, 2 * places + 1])


def _pools(meetings: Spans, owners: Ints, sides: Ints, parts: int) -> tuple[Spans, Ints]:
    """One pool for each set of sides that a part owns, and each part's pool. Pool 0 is empty."""
    sides_of: dict[int, set[int]] = {}
    for owner, side in zip(owners.tolist(), sides.tolist(), strict=True):
        sides_of.setdefault(owner, set()).add(side)
    numbers: dict[frozenset[int], int] = {frozenset(): 0}
    pool_of = np.zeros(parts, np.int64)
    for owner, its_sides in sides_of.items():
        pool_of[owner] = numbers.setdefault(frozenset(its_sides), len(numbers))
    members = [(side, pool) for its_sides, pool in numbers.items() for side in its_sides]
    pooled_sides, pools = np.array(members, np.int64).reshape(-1, 2).T
    return _distinct(_handed_out(meetings, pooled_sides, pools), len(numbers)), pool_of


def _handed_out(meetings: Spans, sides: Ints, owners: Ints) -> Ints:
    """The keys that give all the positions of `sides[i]` to the group `owners[i]`."""
    starts, ends = meetings.groups.searchsorted(sides), meetings.groups.searchsorted(sides + 1)
    index, rows = ranges(starts, ends)
    return paired(owners.take(index), meetings.first.take(rows))


def _distinct(keys: Ints, size: int) -> Spans:
    """The keys of groups and positions as spans of one word, in order and each once."""
    keys = np.sort(keys)
    groups, positions = unpaired(keys.take(run_starts(keys)))
    return Spans(size, groups, positions, positions)


def _encounters(words: Ints, partners: Ints, corpus: Corpus, reach: int) -> tuple[Ints, Ints, Ints]:
    """Each time a word has its partner in its window: which pair it is, and the two positions."""
    partners_of: dict[int, set[int]] = {}
    for word, partner in zip(words.tolist(), partners.tolist(), strict=True):
        partners_of.setdefault(word, set()).add(partner)
    places = Spans.of([_worth_reading(*each, corpus, reach) for each in partners_of.items()]).first
    is_partner = np.zeros(partners.max(initial=0) + 2, bool)
    is_partner[partners] = True
    wanted, found = Lookup(paired(words, partners)), [np.empty((3, 0), np.int32)]
    for start in range(0, len(places), WINDOWS_AT_ONCE):
        piece = places[start : start + WINDOWS_AT_ONCE]
        lemmas = corpus.windows(piece, piece, reach).ravel()
        cells = is_partner.take(lemmas, mode="clip").nonzero()[0]
        centres = corpus.lemmas.take(piece).take(cells // (2 * reach))
        rows, pairs = wanted.pairs(paired(centres, lemmas.take(cells)))
        window, place = np.divmod(cells.take(rows), 2 * reach)
        here = piece.take(window)
        found.append(np.array([pairs, here, here + place - reach + (place >= reach)], np.int32))
    pairs, here, there = np.hstack(found)
    return pairs, here, there


def _worth_reading(word: int, partners: set[int], corpus: Corpus, reach: int) -> Ints:
    """The positions of `word` that may have one of its partners within reach."""
    own = corpus.positions(word)
    if len(partners) >= _SEARCHES_PER_READ:
        return own
    starts, is_close = own - reach, np.zeros(len(own), bool)
    for others in filter(len, map(corpus.positions, partners)):
        nearest = others.take(others.searchsorted(starts), mode="clip")
        is_close |= abs(nearest - own) <= reach
    return own.compress(is_close)
