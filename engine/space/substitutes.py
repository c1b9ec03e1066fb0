"""The words, and the other expressions, that could stand where some uses of an expression stand.

A similarity is a weighted mean of cosines. The corpus gives two: of the contexts by position, and
of the vectors in the space. In English, vectors from outside the corpus give two more: with the
consensus of the words that fit best, and with the phrase itself.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.expressions.description import is_verbal_and_is_name
from mwe_explorer.engine.expressions.matching import Uses
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.models.encoder import Encoder
from mwe_explorer.engine.space.halves import Halves, replicates, stays_among_best
from mwe_explorer.engine.space.neighbours import is_form_of, sample_of, sampled_vectors
from mwe_explorer.engine.space.outside_vectors import OutsideVectors, overall, trust_in_parts
from mwe_explorer.engine.space.positional import Columns, Places, Profiles
from mwe_explorer.engine.space.space import Neighbour, Space, unit
from mwe_explorer.engine.space.stand_ins import Expressions, Words

# What each cosine counts for, beside that of the telling contexts, and what a word of the wrong
# class loses. They were chosen on the demo's list of synonyms.
_FRAME = 0.5
_TOPIC = 0.08
_CONSENSUS = 0.2
_OWN_WORDS = 0.42
_ENCODER = 0.85
_OTHER_CLASS = 0.1
_NAME = 0.3
_STOP_WORD = 0.07
_FRAME_AGAINST_SUPPORT = 0.2

_VOTERS = 30
_LEADERS = 30
_ENCODED_USES = 12
_SIMILAR_WITHIN = 30


@dataclass(frozen=True)
class _Support:
    """How much support is needed in both halves of the uses."""

    of_each: float
    of_a_leader: float
    """Unless one of a list's first items has this much, the whole list is taken for chance."""


_WITH_OUTSIDE_VECTORS = _Support(0.09, 0.145)
_FROM_THE_CORPUS_ALONE = _Support(0.04, 0.06)
_OF_SIMILAR = _Support(0.025, 0.06)
_ANY = _Support(-np.inf, -np.inf)


@dataclass(frozen=True)
class Similar:
    expression: str
    similarity: float


class Evidence:
    """What stands around any set of an expression's uses: all, one period's, or a single one.

    Each array has a row for all those uses, and then one for each half of each split.
    """

    def __init__(self, pattern: Pattern, uses: Uses, columns: Columns, space: Space) -> None:
        corpus = space.corpus
        sample = sample_of(uses.without_repeats(corpus) or uses[:1])
        halves = Halves.of(sample.first, corpus)
        contexts = columns.around(Places.of([(pattern, sample)]), corpus)
        owners, members = halves.samples[:, halves.bundle_of].nonzero()
        self.pattern = pattern
        self.uses = uses
        self.has_halves = halves.bundles > 1
        self.is_verbal, self.is_name = is_verbal_and_is_name((pattern, sample), corpus)
        self._profiles = columns.profiles(contexts[members], owners, len(halves.samples))
        self._vectors = sampled_vectors(pattern, sample, halves, space)
        self._is_frame = columns.is_frame

    def compared(self, profiles: Profiles, vectors: Floats) -> tuple[Floats, Floats]:
        """Return how well each of some words or expressions fits, and its support.

        Support leaves out the frame. Any noun fits *a _ of*, in both halves of any uses.
        """
        telling = self._profiles.cosines(profiles, ~self._is_frame)
        telling += _TOPIC * (self._vectors @ vectors.T)
        frame = self._profiles.cosines(profiles, self._is_frame)
        return telling + _FRAME * frame, telling - _FRAME_AGAINST_SUPPORT * frame


class Substitutes:
    """Ranks the words of a corpus by any `Evidence` from it."""

    def __init__(self, words: Words, space: Space, outside: OutsideVectors | None) -> None:
        self._outside_vectors = outside
        self._words = words
        self._space = space
        self._corpus = space.corpus

    def evidence(self, pattern: Pattern, uses: Uses) -> Evidence:
        return Evidence(pattern, uses, self._words.columns, self._space)

    def words(
        self,
        evidence: Evidence,
        top: int,
        encoder: Encoder | None = None,
        *,
        resampled: bool = True,
    ) -> list[Neighbour]:
        """Return the best substitutes. Unless `resampled` is off, as it must be for a single use,
        only those that have support in both halves of the uses."""
        if resampled and not evidence.has_halves:
            return []
        words, corpus = self._words, self._corpus
        # These are (samples, words). Gains are what a word gets for its class and its likes.
        fits, support = evidence.compared(words.profiles, self._vectors)
        gains, weight, needed = -self._penalties(evidence), 1 + _TOPIC, _FROM_THE_CORPUS_ALONE
        if (outside := self._outside) is not None:
            gains = gains + _CONSENSUS * (_consensus(fits + gains, outside) @ outside.T)
            suggested, credit = self._suggested(evidence, outside, encoder)
            fits += suggested
            support += credit * suggested
            weight += _CONSENSUS + (_ENCODER if encoder else _OWN_WORDS)
            needed = _WITH_OUTSIDE_VECTORS
        scores = (fits + gains)[0] / weight
        best = _supported(
            scores,
            support + gains,
            needed if resampled else _ANY,
            lambda row: not is_form_of(words.lemmas[row], evidence.pattern, corpus),
        )
        return [
            Neighbour(corpus.headword(words.lemmas.item(row)), scores.item(row))
            for row in islice(best, top)
        ]

    def _penalties(self, evidence: Evidence) -> Floats:
        """A verb is wanted for a verb, a name for a name, and a stop word only if it fits well."""
        lemmas, vocabulary = self._words.lemmas, self._corpus.vocabulary
        penalties: Floats = (
            _OTHER_CLASS * (vocabulary.verbs[lemmas] != evidence.is_verbal)
            + _NAME * (self._words.is_name != evidence.is_name)
            + _STOP_WORD * (lemmas >= vocabulary.content_end)
            + np.isin(lemmas, [word.id for word in evidence.pattern.words])
        )
        return penalties.astype(np.float32)

    def _suggested(
        self, evidence: Evidence, vectors: Floats, encoder: Encoder | None
    ) -> tuple[Floats, float]:
        """How far the phrase itself suggests each word, and what that counts for as support."""
        corpus, pattern, uses = self._corpus, evidence.pattern, evidence.uses
        outside = self._outside_vectors
        assert outside
        trust = trust_in_parts(pattern, uses, self._space, is_verbal=evidence.is_verbal)
        if encoder:
            phrase = outside.of_uses(pattern, sample_of(uses, _ENCODED_USES), corpus, encoder)
            phrase, credit = _ENCODER * outside.without_echo(phrase, pattern, trust), overall(trust)
        else:
            phrase, credit = _OWN_WORDS * outside.of_words(pattern, trust), 1.0
        suggested = vectors @ phrase
        # The vectors put "blockhead" near "head" for its spelling alone.
        for part in pattern.parts:
            suggested[np.strings.find(self._names, part.lemma) >= 0] = 0
        return suggested, credit

    @cached_property
    def _names(self) -> NDArray[np.str_]:
        return np.array(list(self._corpus.vocabulary.lemmas.take(self._words.lemmas)), np.str_)

    @cached_property
    def _vectors(self) -> Floats:
        """The words' vectors in the space. A stop word has zeros."""
        lemmas, vectors = self._words.lemmas, self._space.rounded_vectors
        return vectors[np.where(lemmas < len(vectors), lemmas, 0)].astype(np.float32)

    @cached_property
    def _outside(self) -> Floats | None:
        if self._words.outside is None:
            return None
        vectors = self._words.outside.astype(np.float32)
        return unit(vectors, out=vectors)


def similar_expressions(
    evidence: Evidence, others: Expressions, is_variant: Callable[[str], bool]
) -> Iterator[Similar]:
    """Yield the expressions that hold up in both halves of the uses, the most similar first."""
    fits, support = evidence.compared(others.profiles, others.vectors)
    fits -= np.float32(_OTHER_CLASS) * (others.is_verbal != evidence.is_verbal)
    scores = fits[0] * stays_among_best(fits, _SIMILAR_WITHIN) / (1 + _TOPIC)
    for row in _supported(
        scores, support, _OF_SIMILAR, lambda at: not is_variant(others.names[at])
    ):
        yield Similar(others.names[row], scores.item(row))


def _supported(
    scores: Floats, support: Floats, needed: _Support, is_wanted: Callable[[int], bool]
) -> Iterator[int]:
    """Yield the wanted rows that have the `needed` support, by falling score."""
    rows = np.flatnonzero((scores > 0) & replicates(support > needed.of_each))
    ranked = filter(is_wanted, rows[np.argsort(-scores[rows], kind="stable")].tolist())
    leaders = list(islice(ranked, _LEADERS))
    if replicates(support[:, leaders] > needed.of_a_leader).any():
        yield from chain(leaders, ranked)


def _consensus(fits: Floats, outside: Floats) -> Floats:
    """For each row, the mean outside vector of the best fitting words. One that is like the rest
    gains by it, and a stray one does not."""
    voters = min(_VOTERS, fits.shape[1])
    best = np.argpartition(-fits, voters - 1, axis=1)[:, :voters]
    votes = np.take_along_axis(fits, best, axis=1)
    votes -= votes.min(axis=1, keepdims=True)
    return unit(np.einsum("nk,nkd->nd", votes, outside[best]))
