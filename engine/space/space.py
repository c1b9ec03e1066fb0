"""The space itself: word vectors, and the projection that puts any context counts beside them."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.space.counting import count_contexts
from mwe_explorer.engine.space.settings import SpaceSettings

MIN_WORDS = 500
MIN_CONTENT_WORDS = 10
_MIN_NEIGHBOUR_COUNT = 12  # a rarer word resembles whatever it happened to stand beside
_FEWEST_NEIGHBOURS = 200
_NOISE = 0.005  # a smaller cosine is shown as 0.00, and rounding decides its order


@dataclass(frozen=True)
class Neighbour:
    word: str
    similarity: float


@dataclass(frozen=True)
class Space:
    corpus: Corpus
    settings: SpaceSettings
    counts: Floats
    """(common words, width), by lemma id both ways."""
    basis: Floats
    """(width, dimensions)."""
    rounded_vectors: Floats
    """As they are stored: in half precision, which moves a cosine by less than 0.0005."""

    @cached_property
    def vectors(self) -> Floats:
        """(rows, dimensions), each of unit length."""
        vectors = self.rounded_vectors.astype(np.float32)
        return unit(vectors, out=vectors)

    @property
    def width(self) -> int:
        return len(self.basis)

    def count(self, spans: Spans, weights: Floats | None = None) -> Floats:
        return count_contexts(spans, self.width, self.corpus, self.settings, weights)

    def word_counts(self, lemmas: Ints) -> Floats:
        """The words' rows. Those too rare to have one are counted now."""
        counts = self.counts.take(lemmas, axis=0, mode="clip")
        rare = np.flatnonzero(lemmas >= len(self.counts))
        words, places = np.unique(lemmas[rare], return_inverse=True)
        counts[rare] = self.count(Spans.of(list(map(self.corpus.positions, words))))[places]
        return counts

    def project(self, counts: Floats) -> Floats:
        """Rows of counts as vectors of unit length; zeros where there is nothing to go by."""
        # In single precision, a row's rounding would depend on how many rows come with it.
        vectors = weigh(counts, self.corpus, self.settings) @ self._exact_basis
        return unit(vectors.astype(np.float32))

    @cached_property
    def _exact_basis(self) -> Floats:
        return self.basis.astype(np.float64)

    def neighbours(
        self, vector: Floats, top: int = 10, without: Collection[int] = ()
    ) -> list[Neighbour]:
        lemmas, similarities = self.nearest(vector[None], top + len(without))
        found = zip(lemmas[0].tolist(), similarities[0].tolist(), strict=True)
        others = [(word, value) for word, value in found if word not in without and value > _NOISE]
        return [Neighbour(self.corpus.headword(word), value) for word, value in others[:top]]

    def cosines(self, vectors: Floats) -> Floats:
        """Each unit vector's cosine with each word that can be a neighbour, by its lemma's id."""
        return vectors.astype(np.float32) @ self.vectors[: self._well_attested].T

    def nearest(self, vectors: Floats, top: int) -> tuple[Ints, Floats]:
        """The ids and cosines of the words nearest to each unit vector, both (n, top)."""
        similarities = self.cosines(vectors)[:, 1:]
        top = min(top, similarities.shape[1])
        best = np.argpartition(-similarities, top - 1, axis=1)[:, :top]
        values = np.take_along_axis(similarities, best, axis=1)
        order = np.lexsort((best, -values), axis=1)
        return np.take_along_axis(best, order, 1) + 1, np.take_along_axis(values, order, 1)

    @cached_property
    def _well_attested(self) -> int:
        counts = self.corpus.vocabulary.counts[1 : len(self.vectors)]
        return 1 + max(int((counts >= _MIN_NEIGHBOUR_COUNT).sum()), _FEWEST_NEIGHBOURS)


def shape_of(corpus: Corpus, settings: SpaceSettings) -> tuple[int, int, int] | None:
    """Rows, width and dimensions, the unused lemma 0 included; None if there can be no space."""
    if obstacle_to_vectors(corpus):
        return None
    words = _content_words(corpus)
    columns = min(settings.columns, words)
    dimensions = min(settings.dimensions, columns - settings.dropped)
    return 1 + min(settings.rows, words), 1 + columns, dimensions


def obstacle_to_vectors(corpus: Corpus) -> str:
    """Why the corpus can have no space, with the remedy; empty if it can."""
    if corpus.size < MIN_WORDS:
        return f"the corpus is too small for vectors; give {MIN_WORDS} varied words or more"
    if (words := _content_words(corpus)) < MIN_CONTENT_WORDS:
        return (
            f"apart from numbers and stop words the corpus has {counted(words, 'different word')}, "
            f"and vectors need {MIN_CONTENT_WORDS}; give running text"
        )
    return ""


def _content_words(corpus: Corpus) -> int:
    return int(np.count_nonzero(corpus.vocabulary.counts[: corpus.vocabulary.content_end]))


def weigh(counts: Floats, corpus: Corpus, settings: SpaceSettings) -> Floats:
    """Counts as they are, or as positive PMI against each column's share of the corpus."""
    if settings.weighting == "raw":
        return counts
    columns = np.maximum(corpus.unrepeated_counts[: counts.shape[-1]], 1)
    lift: Floats = counts * (columns.sum() / columns).astype(np.float32)
    lift /= np.maximum(counts.sum(axis=-1, keepdims=True), 1e-6)
    np.maximum(lift, 1, out=lift)
    np.log(lift, out=lift)
    return lift


def basis_of(gram: Floats, dimensions: int, dropped: int) -> Floats:
    """The leading right singular vectors of X, from its Gram matrix XᵀX."""
    _, directions = np.linalg.eigh(gram.astype(np.float64))
    basis = directions[:, ::-1][:, dropped : dropped + dimensions]
    signs = np.sign(basis[np.abs(basis).argmax(axis=0), np.arange(dimensions)])
    return np.ascontiguousarray(basis * signs, np.float32)


def unit(vectors: Floats, out: Floats | None = None) -> Floats:
    """Each vector at length 1; zeros stay zeros."""
    lengths = np.sqrt(np.einsum("...d,...d->...", vectors, vectors))[..., None]
    units: Floats = np.divide(vectors, np.maximum(lengths, 1e-12), out=out)
    return units
