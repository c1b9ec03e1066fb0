"""The verbs in the clause around a phrase, in a language that lets them stand anywhere in it."""

from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.arrays import Ints, ranges
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tags import are_verbs
from mwe_explorer.engine.corpus.word_classes import WordClass

CLAUSE_REACH = 20
"""How many words a free verb may stand from the start of its phrase."""


@dataclass(frozen=True)
class ClauseWords:
    """The words that could be the verb of a phrase's clause, one entry for each."""

    phrases: Ints
    positions: Ints
    particles: Ints
    """The position of the particle that closes the clause, as in "gab ... ab"; or else 0."""


def clause_bounds(first: Ints, last: Ints, corpus: Corpus) -> tuple[Ints, Ints]:
    """The first and the last position of each phrase's clause."""
    bounds = []
    for way, edge in ((-1, first), (+1, last)):
        edge, rows = edge.copy(), np.arange(len(edge))
        while len(rows):
            there = edge.take(rows) + way
            goes_on = corpus.breaks.take(there - (way > 0)) < Break.CLAUSE.value
            goes_on &= way * (there - first.take(rows)) <= CLAUSE_REACH
            # "und es", "aber wir": a new clause starts, though no comma says so.
            joints = np.flatnonzero(corpus.classes_at(there) & WordClass.CONJUNCTION.value)
            goes_on[joints] &= corpus.classes_at(there[joints] + 1) & WordClass.SUBJECT.value == 0
            rows = rows[goes_on]
            edge[rows] += way
        bounds.append(edge)
    return bounds[0], bounds[1]


def clause_words(first: Ints, last: Ints, corpus: Corpus) -> ClauseWords:
    starts, ends = clause_bounds(first, last, corpus)
    is_closed = (ends > last) & (corpus.classes_at(ends) & WordClass.PARTICLE.value > 0)
    sides, positions = ranges(np.r_[starts, last + 1], np.r_[first, ends + 1 - is_closed])
    # A capital inside a clause makes a noun ("Stellen", "Fallen"), but not in a headline.
    is_noun = corpus.classes_at(positions) & WordClass.CAPITALISED.value > 0
    is_noun &= corpus.breaks.take(positions - 1) < Break.CLAUSE.value
    is_noun &= ~are_verbs(corpus.tags.take(positions))
    phrases = sides[~is_noun] % max(len(first), 1)
    return ClauseWords(phrases, positions[~is_noun], (ends * is_closed).take(phrases))
