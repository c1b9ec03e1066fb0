"""Where an expression's parts stand in each other's window, and so are not counted apart."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from mwe_explorer.engine.arrays import Ints, join, run_starts
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.expressions.matching import Match
from mwe_explorer.engine.space.counting import WINDOWS_AT_ONCE

_POSITION_BITS = 32
_SEARCHES_PER_READ = 4  # reading a word's window costs about as much as so many index searches


def shared_windows(matches: Sequence[Match], corpus: Corpus, reach: int) -> Spans:
    """One group for each part of each match: where it stands in a use or near another part."""
    parts: list[int] = []
    in_uses: list[Ints] = []
    pairs: list[tuple[int, int]] = []
    for pattern, uses in matches:
        groups = range(len(parts), len(parts) + len(pattern.parts))
        parts += [part.id for part in pattern.parts]
        in_uses += [uses.positions.ravel()] * len(groups)
        pairs += combinations(sorted(groups, key=parts.__getitem__), 2)  # the rarer word last

    used, lemmas = Spans.of(in_uses), np.array(parts, np.int32)
    is_own = corpus.lemmas.take(used.first) == lemmas.take(used.groups)
    found = [(used.groups << _POSITION_BITS | used.first).compress(is_own)]
    common, rare = np.array(pairs, np.int64).reshape(-1, 2).T
    pair, here, there = _encounters(lemmas[rare], lemmas[common], corpus, reach)
    found += [rare.take(pair) << _POSITION_BITS | here, common.take(pair) << _POSITION_BITS | there]
    keys = np.sort(np.concatenate(found))
    keys = keys.take(run_starts(keys))
    positions = keys & (1 << _POSITION_BITS) - 1
    return Spans(len(parts), keys >> _POSITION_BITS, positions, positions)


def _encounters(words: Ints, partners: Ints, corpus: Corpus, reach: int) -> tuple[Ints, Ints, Ints]:
    """Each time a word has its partner in its window: which pair it is, and the two positions."""
    partners_of: dict[int, set[int]] = {}
    for word, partner in zip(words.tolist(), partners.tolist(), strict=True):
        partners_of.setdefault(word, set()).add(partner)
    places = Spans.of([_worth_reading(*each, corpus, reach) for each in partners_of.items()]).first
    is_partner = np.zeros(partners.max(initial=0) + 2, bool)
    is_partner[partners] = True
    cells, seen = [places[:0]], [places[:0]]
    for start in range(0, len(places), WINDOWS_AT_ONCE):
        piece = places[start : start + WINDOWS_AT_ONCE]
        lemmas = corpus.windows(piece, piece, reach).ravel()
        hits = is_partner.take(lemmas, mode="clip").nonzero()[0]
        cells.append(hits + start * 2 * reach)
        seen.append(lemmas.take(hits))
    cell = np.concatenate(cells)
    keys = corpus.lemmas.take(places).astype(np.int64).take(cell // (2 * reach)) << 32
    rows, pairs = join(keys | np.concatenate(seen), words.astype(np.int64) << 32 | partners)
    window, place = np.divmod(cell.take(rows), 2 * reach)
    here = places.take(window)
    return pairs, here, here + place - reach + (place >= reach)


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
