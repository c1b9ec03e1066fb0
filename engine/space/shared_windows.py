"""Where an expression's parts stand in each other's window, and so are not counted apart."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask, run_starts
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.expressions.matching import Match
from mwe_explorer.engine.space.counting import WINDOWS_AT_ONCE

_POSITION_BITS = 32


def shared_windows(matches: Sequence[Match], corpus: Corpus, reach: int) -> Spans:
    """One group for each part of each match: where it stands in a use or near another part.

    The windows of a word are read once, for all the pairs in which it is the rarer word.
    """
    parts: list[int] = []
    in_uses: list[Ints] = []
    pairs: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for pattern, uses in matches:
        groups = range(len(parts), len(parts) + len(pattern.parts))
        parts += [part.id for part in pattern.parts]
        in_uses += [uses.positions.ravel()] * len(groups)
        # A higher id is a rarer word.
        for common, rare in combinations(sorted(groups, key=parts.__getitem__), 2):
            pairs[parts[rare]].append((rare, common))

    used = Spans.of(in_uses)
    is_own = corpus.lemmas.take(used.first) == np.array(parts, np.int32)[used.groups]
    found_groups: list[int] = []
    found: list[Ints] = []
    wanted = np.zeros(corpus.vocabulary.content_end + 1, bool)
    for word, its_pairs in pairs.items():
        partners = [parts[common] for _, common in its_pairs]
        wanted[partners] = True
        for here, there, met in _encounters(word, wanted, corpus, reach):
            for (rare, common), partner in zip(its_pairs, partners, strict=True):
                with_partner = (met == partner).nonzero()[0]
                found_groups += [rare, common]
                found += [here[with_partner], there[with_partner]]
        wanted[partners] = False

    near = Spans.of(found)
    keys = np.r_[used.groups[is_own], np.array(found_groups, np.int64)[near.groups]]
    keys = np.sort((keys << _POSITION_BITS) + np.r_[used.first[is_own], near.first])
    groups_met, positions = np.divmod(keys[run_starts(keys)], 1 << _POSITION_BITS)
    return Spans(len(parts), groups_met, positions, positions)


def _encounters(
    word: int, wanted: Mask, corpus: Corpus, reach: int
) -> Iterator[tuple[Ints, Ints, Ints]]:
    """Each time a `wanted` lemma is in a window of `word`: the two positions, and the lemma."""
    positions = corpus.positions(word)
    for start in range(0, len(positions), 4 * WINDOWS_AT_ONCE):
        piece = positions[start : start + 4 * WINDOWS_AT_ONCE]
        windows = corpus.windows(piece, piece, reach).ravel()
        hits = wanted.take(windows, mode="clip").nonzero()[0]
        window, place = np.divmod(hits, 2 * reach)
        here = piece[window]
        yield here, here + place - reach + (place >= reach), windows[hits]
