"""What becomes of an expression's PMI when one of its parts is swapped for similar words."""

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, row_hashes, run_starts
from mwe_explorer.engine.compositionality.measures import Measures
from mwe_explorer.engine.space.space import Space

_SUBSTITUTES = 10
_WORDS_AT_ONCE = 512
_UNSEEN = 0.5  # added to every count, so that substitutes never seen give a finite fall


def pmi_change(measures: Measures, space: Space) -> Floats:
    """The mean, over the parts in the pair, of PMI(substitutes, other) - PMI(part, other).

    The other word's own count cancels out, which leaves a ratio of two rates.
    """
    corpus = space.corpus
    swapped, kept = measures.pairs.ravel(), measures.pairs[:, ::-1].ravel()
    offsets = (measures.pair_distances[:, None] * np.array([-1, 1])).ravel()
    can_swap = (swapped < corpus.vocabulary.content_end) & (offsets != 0)
    rows = np.flatnonzero(can_swap & np.isfinite(measures.composed).repeat(2))
    substitutes = _substitutes(swapped[rows], space)
    joint = _count_beside(substitutes, kept[rows], offsets[rows], space)
    swapped_rate = (joint + _UNSEEN) / corpus.vocabulary.counts[substitutes].sum(axis=1)
    own_rate = (measures.unrepeated[rows // 2] + _UNSEEN) / measures.pair_counts.ravel()[rows]
    totals = np.bincount(rows // 2, np.log2(swapped_rate / own_rate), len(measures))
    swaps = np.bincount(rows // 2, minlength=len(measures))
    return np.where(swaps > 0, totals / np.maximum(swaps, 1), np.nan)


def _substitutes(words: Ints, space: Space) -> Ints:
    """The nearest other words of each word: (n, substitutes)."""
    distinct, places = np.unique(words, return_inverse=True)
    found = []
    for piece in np.array_split(distinct, 1 + len(distinct) // _WORDS_AT_ONCE):
        nearest, _ = space.nearest(space.project(space.word_counts(piece)), _SUBSTITUTES + 1)
        itself_last = np.argsort(nearest == piece[:, None], axis=1, kind="stable")
        found.append(np.take_along_axis(nearest, itself_last[:, :-1], axis=1))
    return np.concatenate(found)[places]


def _count_beside(substitutes: Ints, kept: Ints, offsets: Ints, space: Space) -> Floats:
    """How often any of row i's substitutes stands `offsets[i]` words from `kept[i]`."""
    corpus, limit = space.corpus, len(space.vectors)
    places = row_hashes(np.column_stack([kept, offsets]))
    order = np.argsort(places)
    joint = np.zeros(len(kept))
    for rows in np.split(order, run_starts(places[order]))[1:]:
        beside = corpus.lemmas.take(corpus.positions(kept[rows[0]]) + int(offsets[rows[0]]))
        counts = np.bincount(np.minimum(beside, limit), minlength=limit)
        joint[rows] = counts[substitutes[rows]].sum(axis=1)
    return joint
