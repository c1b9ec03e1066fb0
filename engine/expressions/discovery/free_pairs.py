"""A sample of freely combined word pairs, from the rarest to the commonest, to compare with."""

import numpy as np

from mwe_explorer.engine.arrays import Ints, row_hashes
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.vocabulary import NOTHING
from mwe_explorer.engine.expressions.discovery.proposals import MIN_USES

_LARGEST_SHARE = 0.2
_BAND_SIZES = np.array([64] * 8 + [32, 16, 12, 12, 12])
"""How many pairs are drawn with 5 to 9 uses, 10 to 19, and so on. Common ones are slow."""


def free_pairs_among(runs: Ints, counts: Ints, corpus: Corpus) -> Ints:
    """Return the pairs that end in a content word and hold little of either word's uses.

    A row is a pair's count and its two lemmas.
    """
    pairs = runs[:, :2]
    is_free = (runs[:, 2] == NOTHING) & (pairs[:, 1] < corpus.vocabulary.content_end)
    is_free &= counts <= _LARGEST_SHARE * corpus.vocabulary.frequencies[pairs].min(axis=1)
    if corpus.language.has_free_verbs:  # "ich sage" would be matched across its clause, as no pair
        is_led_by_stop_word = pairs[:, 0] >= corpus.vocabulary.content_end
        is_free &= ~(is_led_by_stop_word & corpus.vocabulary.verbs[pairs[:, 1]])
    return np.column_stack([counts[is_free], pairs[is_free]])


def sample_by_uses(counted: Ints, corpus: Corpus) -> Ints:
    """Draw rows from each band of frequency. A sample of joined samples is that of the whole.

    Pairs of two content words come first. Few of those are both common and free, so a band is
    filled up with pairs such as *of war*, whose cosines lie much the same.
    """
    bands = np.log2(counted[:, 0] / MIN_USES).astype(int)
    has_stop_word = counted[:, 1] >= corpus.vocabulary.content_end
    order = np.lexsort((row_hashes(counted[:, ::-1]), has_stop_word, bands))
    order = order[bands[order] < len(_BAND_SIZES)]
    places = np.arange(len(order)) - bands[order].searchsorted(bands[order])
    sample: Ints = counted[order[places < _BAND_SIZES[bands[order]]]]
    return sample
