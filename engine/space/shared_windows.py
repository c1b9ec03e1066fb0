"""Where an expression's parts stand in each other's window, and so are not counted apart."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from mwe_explorer.engine.arrays import Ints, run_starts
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.expressions.matching import Match
from mwe_explorer.engine.space.counting import WINDOWS_AT_ONCE

_POSITION_BITS = 32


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
    found = [(used.groups << _POSITION_BITS | used.first)[is_own]]
    common, rare = np.array(pairs, np.int64).reshape(-1, 2).T
    close = Spans.of([_close_to(parts[a], parts[b], corpus, reach) for a, b in pairs])
    for pair, here, there in _encounters(close, lemmas[common], corpus, reach):
        found += [rare[pair] << _POSITION_BITS | here, common[pair] << _POSITION_BITS | there]
    keys = np.sort(np.concatenate(found))
    keys = keys[run_starts(keys)]
    positions = keys & (1 << _POSITION_BITS) - 1
    return Spans(len(parts), keys >> _POSITION_BITS, positions, positions)


def _close_to(partner: int, word: int, corpus: Corpus, reach: int) -> Ints:
    """The positions of `word` within reach of `partner`, in its context or not.

    Searching the index is several times faster than reading all the word's windows.
    """
    own, others = corpus.positions(word), corpus.positions(partner)
    if not len(others):
        return others
    nearest = others.take(others.searchsorted(own - reach), mode="clip")
    found: Ints = own[abs(nearest - own) <= reach]
    return found


def _encounters(
    words: Spans, partners: Ints, corpus: Corpus, reach: int
) -> Iterator[tuple[Ints, Ints, Ints]]:
    """Each time a word has its group's partner in its window: the group and the two positions."""
    for start in range(0, len(words.first), 4 * WINDOWS_AT_ONCE):
        piece = slice(start, start + 4 * WINDOWS_AT_ONCE)
        groups, positions = words.groups[piece], words.first[piece]
        is_met = corpus.windows(positions, positions, reach) == partners.take(groups)[:, None]
        window, place = np.divmod(is_met.ravel().nonzero()[0], 2 * reach)
        here = positions[window]
        yield groups[window], here, here + place - reach + (place >= reach)
