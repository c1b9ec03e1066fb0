"""Everything that the scoring methods need to know of some expressions, as columns."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple, Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask, Strings
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.expressions import association
from mwe_explorer.engine.expressions.matching import Uses, find_uses, spans_of
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.expressions.variants import usual_forms
from mwe_explorer.engine.space.composition import Composition, compose
from mwe_explorer.engine.space.space import MIN_WORDS, Space

_AT_ONCE = 128


@dataclass(frozen=True)
class Measures:
    """One entry in each column for each expression. NaN stands for what could not be measured."""

    expressions: Strings
    """In their commonest spelling."""
    keys: Strings
    reasons: Strings
    """Why there are no cosines, if there are none."""
    lengths: Ints
    names: Mask
    frequencies: Ints
    documents: Ints
    poles: Ints
    """(n, 2): the lemmas whose association is measured, the first and the last part."""
    pole_counts: Ints
    pole_distances: Ints
    meetings: Floats
    """How often the parts stand in one window, in the expression or not."""
    fixedness: Floats
    composed: Floats
    first_part: Floats
    last_part: Floats
    corpus_size: int

    def __len__(self) -> int:
        return len(self.frequencies)

    @property
    def npmi(self) -> Floats:
        return association.npmi(*self._table)

    @property
    def log_dice(self) -> Floats:
        return association.log_dice(*self._table)

    @property
    def log_likelihood(self) -> Floats:
        return association.log_likelihood(*self._table)

    @property
    def _table(self) -> tuple[Ints, Ints, Ints, int]:
        first, last = self.pole_counts.T
        return np.minimum(self.frequencies, np.minimum(first, last)), first, last, self.corpus_size

    def take(self, rows: Ints) -> Self:
        def pick(column: Any) -> Any:
            if isinstance(column, Strings):
                return Strings.of(map(column.__getitem__, rows.tolist()))
            return column[rows] if isinstance(column, np.ndarray) else column

        return type(self)(*(pick(getattr(self, field.name)) for field in fields(self)))

    @classmethod
    def joined(cls, pieces: Sequence[Self]) -> Self:
        def join(columns: list[Any]) -> Any:
            if isinstance(columns[0], Strings):
                return Strings.of(string for column in columns for string in column)
            return np.concatenate(columns) if isinstance(columns[0], np.ndarray) else columns[0]

        return cls(*(join([getattr(piece, f.name) for piece in pieces]) for f in fields(cls)))


class _Cosines(NamedTuple):
    reason: str
    meetings: float = np.nan
    composed: float = np.nan
    first_part: float = np.nan
    last_part: float = np.nan


def measure(patterns: Sequence[Pattern], corpus: Corpus, space: Space | None) -> Measures:
    """Measure any expressions: a build's candidates, a list, or one that was typed."""
    starts = range(0, max(len(patterns), 1), _AT_ONCE)
    return Measures.joined([_measure(patterns[at : at + _AT_ONCE], corpus, space) for at in starts])


def _measure(patterns: Sequence[Pattern], corpus: Corpus, space: Space | None) -> Measures:
    matches = [(pattern, find_uses(pattern, corpus)) for pattern in patterns]
    cosines = [_Cosines(_obstacle(*match, space)) for match in matches]
    if space is not None:
        ready = [at for at, each in enumerate(cosines) if not each.reason]
        for at, vectors in zip(ready, compose([matches[at] for at in ready], space), strict=True):
            cosines[at] = _cosines(patterns[at], vectors)
    forms = usual_forms(matches, corpus)
    in_documents, _ = spans_of(matches).by_document(corpus)
    places = [_poles(pattern, corpus) for pattern in patterns]
    pole_ids = [[p.words[at].id for at in pair] for p, pair in zip(patterns, places, strict=True)]
    poles = np.array(pole_ids, np.int32).reshape(-1, 2)
    numbers = np.array([each[1:] for each in cosines], np.float32).reshape(-1, 4)
    meetings, composed, first_part, last_part = numbers.T
    return Measures(
        expressions=Strings.of(form.text for form in forms),
        keys=Strings.of(pattern.key for pattern in patterns),
        reasons=Strings.of(each.reason for each in cosines),
        lengths=np.array([form.length for form in forms], np.int16),
        names=np.array([form.is_name for form in forms], bool),
        frequencies=np.array([len(uses) for _, uses in matches], np.int64),
        documents=np.bincount(in_documents, minlength=len(matches)),
        poles=poles,
        pole_counts=corpus.vocabulary.frequencies[poles],
        pole_distances=np.array([last - first for first, last in places], np.int16),
        meetings=meetings,
        fixedness=np.array([form.fixedness for form in forms], np.float32),
        composed=composed,
        first_part=first_part,
        last_part=last_part,
        corpus_size=corpus.size,
    )


def _poles(pattern: Pattern, corpus: Corpus) -> tuple[int, int]:
    """The places of the first and last part, or of a lone part and the rarest other word."""
    words = pattern.words
    parts = [at for at, word in enumerate(words) if word.is_part] or [0]
    others = [at for at in range(len(words)) if at not in parts]
    if len(parts) > 1 or not others:
        return parts[0], parts[-1]
    return parts[0], min(others, key=lambda at: corpus.vocabulary.counts[words[at].id])


def _obstacle(pattern: Pattern, uses: Uses, space: Space | None) -> str:
    if not len(uses):
        return "no uses"
    if len(pattern.words) < 2:
        return "a single word; give two or more"
    if not pattern.parts:
        return "only stop words, so no parts to compose"
    if space is None:
        return f"the corpus is too small for vectors; give {MIN_WORDS} varied words or more"
    return ""


def _cosines(pattern: Pattern, vectors: Composition) -> _Cosines:
    parts = pattern.parts
    meetings = min(vectors.together) if len(parts) > 1 else np.nan
    to_parts = vectors.part_similarities
    for part, similarity in zip(parts, to_parts, strict=True):
        if math.isnan(similarity):
            others = " or ".join(repr(other.written) for other in parts if other is not part)
            apart = f"apart from {others}" if others else "outside the expression"
            if vectors.whole.any():
                return _Cosines(f"{part.written!r} never occurs {apart}", meetings)
            return _Cosines("its uses have no frequent content words around them", meetings)
    return _Cosines("", meetings, vectors.similarity, to_parts[0], to_parts[-1])
