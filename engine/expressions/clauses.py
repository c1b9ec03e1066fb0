"""The verbs in the clause around a phrase, in a language that lets them stand anywhere in it."""

from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask, ranges, stretches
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


def clause_words(
    first: Ints, last: Ints, corpus: Corpus, is_wanted: Mask | None = None
) -> ClauseWords:
    """Return the words around each phrase in its clause. `is_wanted` narrows them by spelling."""
    starts, ends = _between_punctuation(first, last, corpus)
    sides, positions = ranges(np.r_[starts, last + 1], np.r_[first, ends + 1])
    spellings = corpus.spellings.take(positions).astype(np.intp)
    classes = corpus.spelling_classes.take(spellings)

    # "und es", "aber wir": a new clause starts, though no comma says so.
    joints = (classes & WordClass.CONJUNCTION.value > 0).nonzero()[0]
    joints = joints[corpus.classes_at(positions[joints] + 1) & WordClass.SUBJECT.value > 0]
    before, after = np.split(joints, [sides[joints].searchsorted(len(first))])
    np.maximum.at(starts, sides[before], positions[before] + 1)
    np.minimum.at(ends, sides[after] - len(first), positions[after] - 1)

    if is_wanted is not None:
        rows = is_wanted.take(spellings).nonzero()[0]
        sides, positions, classes = sides.take(rows), positions.take(rows), classes.take(rows)
    phrases = sides % max(len(first), 1)
    ends = ends.take(phrases)
    is_closed = ends > last.take(phrases)
    is_closed &= corpus.classes_at(ends) & WordClass.PARTICLE.value > 0
    is_inside = (positions >= starts.take(phrases)) & (positions <= ends - is_closed)
    # A capital inside a clause makes a noun ("Stellen", "Fallen"), but not in a headline.
    is_noun = classes & WordClass.CAPITALISED.value > 0
    is_noun &= corpus.breaks.take(positions - 1) < Break.CLAUSE.value
    is_noun &= ~are_verbs(corpus.tags.take(positions))
    rows = (is_inside & ~is_noun).nonzero()[0]
    return ClauseWords(phrases.take(rows), positions.take(rows), (ends * is_closed).take(rows))


def _between_punctuation(first: Ints, last: Ints, corpus: Corpus) -> tuple[Ints, Ints]:
    """Return how far each phrase's surroundings reach on both sides without a break of a clause."""

    def words_passed(breaks: Ints) -> Ints:
        stops = breaks >= Break.CLAUSE.value
        stops[:, -1] = True
        passed: Ints = stops.argmax(axis=1)
        return passed

    width = CLAUSE_REACH + 1
    before = stretches(corpus.breaks, first[:, None] - width, width)[:, ::-1]
    after = stretches(corpus.breaks, last[:, None], width)
    farthest = np.maximum(first + CLAUSE_REACH, last)
    return first - words_passed(before), np.minimum(last + words_passed(after), farthest)
