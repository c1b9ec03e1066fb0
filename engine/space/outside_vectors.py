"""English word vectors from outside the corpus, which steady what a small corpus says."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.expressions.matching import Uses
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.expressions.pattern_word import PatternWord
from mwe_explorer.engine.models.encoder import Encoder
from mwe_explorer.engine.models.files import shipped
from mwe_explorer.engine.models.word_tables import WordVectors
from mwe_explorer.engine.space.composition import compose
from mwe_explorer.engine.space.space import Space, unit

OUTSIDE_VECTORS = "word-vectors-en"

_TRANSPARENT = 0.3
"""A part whose cosine with the whole is so high keeps all its meaning in it."""
_TRUST_IN_A_VERB, _TRUST_IN_A_LONE_PART, _TRUST_IN_ONE_OF_SEVERAL = 0.75, 0.4, 0.1
_SMALL_WORDS = 0.8
_REACH = 5


@dataclass(frozen=True)
class OutsideVectors:
    """The encoder's vectors of common lemmas, cut to their principal components.

    The usage model's vectors are too coarse for this: with them the demo's figure falls from 0.33
    to 0.25.
    """

    lemmas: WordVectors
    mean: Floats
    components: Floats
    """(the encoder's dimensions, the lemmas')."""
    signature: Floats
    """That of the encoder."""

    def of_words(self, pattern: Pattern, trust: Floats) -> Floats:
        """Sum the vectors of an expression's words, each part as far as it is trusted.

        Stop words count only beside a lone part, as the *back* of *go back* does.
        """
        total = _scaled_sum(trust[:, None] * self._of(pattern.parts))
        if len(trust) > 1:
            return total
        small_words = self._of([word for word in pattern.words if not word.is_part])
        return total + _SMALL_WORDS * overall(trust) * _scaled_sum(small_words)

    def without_echo(self, vector: Floats, pattern: Pattern, trust: Floats) -> Floats:
        """Take each part's direction out of a phrase's vector, as far as it is not trusted."""
        for part, share in zip(self._of(pattern.parts), (1 - trust) ** 2, strict=True):
            vector = vector - share * (vector @ part) * part
        return vector

    def of_uses(self, pattern: Pattern, uses: Uses, corpus: Corpus, encoder: Encoder) -> Floats:
        """Average the encoder's vectors of the phrase alone and of the phrase in these uses."""

        def text(start: int, end: int) -> str:
            return " ".join(map(corpus.vocabulary.spelling, corpus.spellings[start:end].tolist()))

        encoder.check(self.signature)
        alone = ["", " ".join(word.written for word in pattern.words), ""]
        in_context = [
            [text(start - _REACH, start), text(start, end), text(end, end + _REACH)]
            for start, end in zip(uses.first.tolist(), (uses.last + 1).tolist(), strict=True)
        ]
        phrases = unit(np.array([each[1] for each in encoder.vectors([alone, *in_context])]))
        both = unit(np.array([phrases[0], phrases[1:].mean(axis=0)]))
        mean: Floats = unit((both - self.mean) @ self.components).mean(axis=0)
        return mean

    def _of(self, words: Sequence[PatternWord]) -> Floats:
        return self.lemmas[self.lemmas.rows(word.lemma for word in words)]


def outside_vectors(language_code: str) -> OutsideVectors | None:
    return shipped(OUTSIDE_VECTORS, OutsideVectors) if language_code == "en" else None


def trust_in_parts(pattern: Pattern, uses: Uses, space: Space, *, is_verbal: bool) -> Floats:
    """Say how far each part keeps its meaning in these uses, from 0 to 1, by its cosine with them.

    A lone part says something even where its cosine is low, above all the verb of a phrasal verb.
    """
    if not pattern.parts:
        return np.zeros(0, np.float32)
    if len(pattern.parts) > 1:
        least = _TRUST_IN_ONE_OF_SEVERAL
    elif is_verbal and space.corpus.vocabulary.verbs[pattern.parts[0].id]:
        least = _TRUST_IN_A_VERB
    else:
        least = _TRUST_IN_A_LONE_PART
    cosines = np.nan_to_num(compose([(pattern, uses)], space)[0].part_similarities)
    trust: Floats = least + (1 - least) * (cosines / _TRANSPARENT).clip(0, 1)
    return trust.astype(np.float32)


def overall(trust: Floats) -> float:
    """Return the trust in a whole phrase, which is that in its least trusted part."""
    return float(trust.min()) if len(trust) else _TRUST_IN_A_LONE_PART


def _scaled_sum(vectors: Floats) -> Floats:
    """The sum of unrelated unit vectors, scaled to about unit length."""
    total: Floats = vectors.sum(axis=0) / max(len(vectors), 1) ** 0.5
    return total
