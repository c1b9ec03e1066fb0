"""What the features need to know of each distinct word."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.models.hashing import text_hashes
from mwe_explorer.engine.models.word_shape import word_shape
from mwe_explorer.engine.space.space import Space, unit
from mwe_explorer.engine.usage.contexts import DistinctWords

_AFFIX = 5
_SHORTEST_PIECE = 4


@dataclass(frozen=True)
class WordTraits:
    """One entry for each of some `DistinctWords`. Strings are given as their hashes."""

    spelling: Ints
    lemma: Ints
    beginning: Ints
    ending: Ints
    word_class: Ints
    """A stand-in for the part of speech: a stop word itself; else case, verb or not, and suffix."""
    inflection: Ints
    is_stop: Mask
    vectors: Floats


@dataclass(frozen=True)
class CorpusWords:
    corpus: Corpus
    space: Space | None

    def look_up(self, distinct: DistinctWords) -> WordTraits:
        vocabulary, stop_words = self.corpus.vocabulary, self.corpus.language.stop_words or ()
        ids, lemmas = distinct.ids, distinct.lemmas
        is_stop = (ids >= vocabulary.content_end) | np.array([x in stop_words for x in lemmas])
        classes = map(_word_class, distinct.spellings, lemmas, is_stop, vocabulary.verbs[ids])
        return WordTraits(
            spelling=text_hashes(spelling.lower() for spelling in distinct.spellings),
            lemma=text_hashes(lemmas),
            beginning=text_hashes(lemma[:_AFFIX] for lemma in lemmas),
            ending=text_hashes(lemma[-_AFFIX:] for lemma in lemmas),
            word_class=text_hashes(classes),
            inflection=text_hashes(map(_inflection, distinct.spellings, lemmas)),
            is_stop=is_stop,
            vectors=self._vectors(distinct, is_stop),
        )

    def _vectors(self, distinct: DistinctWords, is_stop: Mask) -> Floats:
        """A word without a row borrows from the longest words that it begins and ends with."""
        if self.space is None:
            return np.zeros((len(is_stop), 0), np.float32)
        rows = np.zeros((len(is_stop), 2), np.intp)
        rows[:, 0] = np.where(distinct.ids < len(self.space.vectors), distinct.ids, 0)
        for entry in np.flatnonzero((rows[:, 0] == 0) & ~is_stop).tolist():
            lemma = distinct.lemmas[entry]
            sizes = range(len(lemma) - 3, _SHORTEST_PIECE - 1, -1)
            rows[entry] = (
                self._first_row(lemma[:size] for size in sizes),
                self._first_row(lemma[-size:] for size in sizes),
            )
        return unit(self.space.vectors[rows[:, 0]] + self.space.vectors[rows[:, 1]])

    def _first_row(self, pieces: Iterable[str]) -> int:
        return next(filter(None, map(self._rows.get, pieces)), 0)

    @cached_property
    def _rows(self) -> dict[str, int]:
        rows = range(1, len(self.space.vectors) if self.space else 0)
        return {self.corpus.vocabulary.lemmas[row]: row for row in rows}


def _word_class(spelling: str, lemma: str, is_stop: bool, is_verb: bool) -> str:
    shape = word_shape(spelling[:1])
    if is_stop and shape != "9":
        return lemma
    if shape in ("X", "9"):
        return shape
    return f"{'v' if is_verb else 'x'}-{spelling[-2:]}"


def _inflection(spelling: str, lemma: str) -> str:
    ending = "" if spelling.lower() == lemma else spelling[-2:].lower()
    return f"{spelling[:1].isupper()}-{ending}"
