"""The words, and the other expressions, that could stand where some uses of an expression stand.

A similarity is a weighted mean of cosines. The corpus gives two: of the contexts by position, and
of the vectors in the space. In English, vectors from outside the corpus give two more.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.expressions.discovery.signals import Phrases
from mwe_explorer.engine.expressions.kinds import names_among, verbs_among
from mwe_explorer.engine.expressions.matching import Uses
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.models.encoder import Encoder
from mwe_explorer.engine.space.halves import Halves, holds_up
from mwe_explorer.engine.space.neighbours import is_form_of, sample_of, sampled_vectors
from mwe_explorer.engine.space.outside_vectors import outside_vectors
from mwe_explorer.engine.space.positional import Columns, Places
from mwe_explorer.engine.space.space import Neighbour, Space, unit
from mwe_explorer.engine.space.stand_ins import Expressions, Words

_TOPIC = 0.2
_OTHER_CLASS = 0.1
_VOTERS = 30
_CONSENSUS = 0.2
_OWN_WORDS = 0.35
_ENCODER = 0.5
_STOP_WORD = 0.8
_WITHIN = 300
_SIMILAR_WITHIN = 30
_CONSIDERED = 5


@dataclass(frozen=True)
class Similar:
    expression: str
    similarity: float


class Evidence:
    """What stands around any set of an expression's uses: all, one period's, or a single one.

    Each array has a row for all those uses, and then one for each half of each split.
    """

    def __init__(self, pattern: Pattern, uses: Uses, columns: Columns, space: Space) -> None:
        corpus, sample = space.corpus, sample_of(uses)
        halves = Halves.of(sample.first, corpus)
        contexts = columns.around(Places.of([(pattern, sample)]), corpus)
        owners, members = halves.samples[:, halves.bundle_of].nonzero()
        phrases = Phrases.of([(pattern, sample)], corpus)
        self.pattern = pattern
        self.uses = uses
        self.profiles = columns.profiles(contexts[members], owners, len(halves.samples))
        self.vectors = sampled_vectors(pattern, sample, halves, space)
        self.is_verbal = bool(verbs_among([pattern], phrases)[0])
        self.is_name = bool(names_among(phrases)[0])


class Substitutes:
    def __init__(self, words: Words, space: Space) -> None:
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
        only those that the corpus bears out in both halves of the uses."""
        words, vocabulary = self._words, self._corpus.vocabulary
        fits = evidence.profiles.cosines(words.profiles)
        fits += _TOPIC * (evidence.vectors @ self._vectors.T)
        is_other_class = vocabulary.verbs[words.lemmas] != evidence.is_verbal
        is_other_class |= words.is_name != evidence.is_name
        fits -= np.float32(_OTHER_CLASS) * is_other_class
        fits[:, np.isin(words.lemmas, [word.id for word in evidence.pattern.words])] = -1
        scores, total = fits[0], 1 + _TOPIC
        if self._outside is not None:
            fits += _CONSENSUS * (_consensus(fits, self._outside) @ self._outside.T)
            own = self._own_meaning(evidence, encoder)
            scores = fits[0] + self._outside @ own
            total += _CONSENSUS + float(np.linalg.norm(own))
        best = np.argsort(-scores, kind="stable")[: _CONSIDERED * top]
        if resampled:
            best = best[holds_up(fits, _WITHIN)[best]]
        found = [
            (lemma, score / total)
            for lemma, score in zip(words.lemmas[best].tolist(), scores[best].tolist(), strict=True)
            if score > 0 and not is_form_of(vocabulary.lemmas[lemma], evidence.pattern)
        ]
        return [Neighbour(self._corpus.headword(lemma), score) for lemma, score in found[:top]]

    def _own_meaning(self, evidence: Evidence, encoder: Encoder | None) -> Floats:
        outside, pattern = outside_vectors(self._corpus.language_code), evidence.pattern
        assert outside
        if encoder:
            return _ENCODER * outside.encoded(" ".join(w.written for w in pattern.words), encoder)
        vectors = outside.lemmas[outside.lemmas.rows(word.lemma for word in pattern.words)]
        weights = np.array([1 if word.is_part else _STOP_WORD for word in pattern.words], "f4")
        return _OWN_WORDS * unit(weights @ vectors)

    @cached_property
    def _vectors(self) -> Floats:
        """The words' vectors in the space. A stop word has zeros."""
        lemmas, vectors = self._words.lemmas, self._space.rounded_vectors
        return vectors[np.where(lemmas < len(vectors), lemmas, 0)].astype(np.float32)

    @cached_property
    def _outside(self) -> Floats | None:
        rounded = self._words.outside
        return None if rounded is None else unit(rounded.astype(np.float32))


def similar_expressions(evidence: Evidence, others: Expressions) -> list[Similar]:
    """Return the expressions that hold up in both halves of the uses, the most similar first."""
    fits = evidence.profiles.cosines(others.profiles)
    fits += _TOPIC * (evidence.vectors @ others.vectors.astype(np.float32).T)
    fits -= np.float32(_OTHER_CLASS) * (others.is_verbal != evidence.is_verbal)
    held = np.flatnonzero(holds_up(fits, _SIMILAR_WITHIN))
    held = held[np.argsort(-fits[0, held], kind="stable")].tolist()
    return [Similar(others.names[row], float(fits[0, row]) / (1 + _TOPIC)) for row in held]


def _consensus(fits: Floats, outside: Floats) -> Floats:
    """For each row, the mean outside vector of the best fitting words. One that is like the rest
    gains by it, and a stray one does not."""
    voters = min(_VOTERS, fits.shape[1])
    best = np.argpartition(-fits, voters - 1, axis=1)[:, :voters]
    votes = np.take_along_axis(fits, best, axis=1)
    votes -= votes.min(axis=1, keepdims=True)
    return unit(np.einsum("nk,nkd->nd", votes, outside[best]))
