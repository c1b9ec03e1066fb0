"""The form of a use: how its words are inflected, ordered and spaced, and what stands beside them.

Idioms keep to one canonical form more than literal uses do (Fazly, Cook and Stevenson 2009).
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mwe_explorer.engine.arrays import Ints, row_hashes
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.usage.contexts import COLUMNS, REACH, Contexts
from mwe_explorer.engine.usage.word_traits import WordTraits

_WIDE_GAP = 3


class Trait(NamedTuple):
    """Use `rows[i]` has the trait that the i-th entries of `values` name together."""

    rows: Ints
    values: tuple[Ints, ...]


def traits(contexts: Contexts, roles: Ints, words: WordTraits) -> Iterator[Trait]:
    entries, every = contexts.words, np.arange(len(contexts))
    rows, columns = roles.nonzero()
    role, own = roles[rows, columns], entries[rows, columns]
    yield Trait(rows, (words.spelling[own],))
    yield Trait(rows, (role, words.inflection[own]))

    # The whole use: its wording, and its order of roles with the gaps between them.
    is_first = np.diff(rows, prepend=-1) > 0
    gap = np.where(is_first, 0, np.diff(columns, prepend=0) - 1)
    rank = np.arange(len(rows)) - rows.searchsorted(rows)
    for value in (words.spelling[own], 2 * role + (gap > 0)):
        sequences = np.zeros((len(every), int(rank.max(initial=0)) + 1), np.int64)
        sequences[rows, rank] = value
        yield Trait(every, (row_hashes(sequences),))
    later = np.flatnonzero(~is_first)
    yield Trait(rows[later], (role[later - 1], role[later], np.minimum(gap[later], _WIDE_GAP)))
    between = (COLUMNS > REACH) & (contexts.last > COLUMNS) & (roles == 0)
    yield Trait(between.nonzero()[0], (words.word_class[entries[between]],))

    for step, end in ((-1, np.full(len(every), REACH)), (+1, contexts.last[:, 0])):
        # The neighbour of each own word, or the punctuation that comes first.
        free = roles[rows, columns + step] == 0
        mark = contexts.breaks[rows, columns + min(step, 0)][free]
        neighbour = entries[rows, columns + step][free]
        for name in (words.spelling, words.word_class):
            seen = np.where(mark < Break.CLAUSE, name[neighbour], mark)
            yield Trait(rows[free], (role[free], seen))
        near, far = entries[every, end + step], entries[every, end + 2 * step]
        yield Trait(every, (words.lemma[far],))
        yield Trait(every, (words.word_class[far],))
        yield Trait(every, (words.word_class[near], words.word_class[far]))
