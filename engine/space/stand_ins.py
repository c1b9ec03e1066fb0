"""The words and expressions of a corpus that may be offered as substitutes, with their contexts.

All expressions of a corpus share these tables, so they are made once and kept.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from mwe_explorer.engine.arrays import Floats, Ints, Mask, Strings
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.corpus.word_classes import WordClass
from mwe_explorer.engine.expressions.matching import Match, spans_of
from mwe_explorer.engine.space.composition import use_weights
from mwe_explorer.engine.space.neighbours import sample_of
from mwe_explorer.engine.space.outside_vectors import outside_vectors
from mwe_explorer.engine.space.positional import Columns, Places, Profiles
from mwe_explorer.engine.space.space import Space

_MOST_WORDS = 12_000
_FEWEST_USES = 5
_USES_OF_A_WORD = 600
_USES_OF_AN_EXPRESSION = 200
_GRAMMAR = WordClass.ARTICLE | WordClass.POSSESSIVE | WordClass.SUBJECT | WordClass.AUXILIARY
_NAME_SHARE = 0.7


@dataclass(frozen=True)
class Words:
    """The commonest lemmas, but for articles, auxiliaries and the like."""

    columns: Columns
    lemmas: Ints
    profiles: Profiles
    is_name: Mask
    outside: NDArray[np.int8] | None
    """Their vectors from outside the corpus, if the language has any."""

    @classmethod
    def of(cls, corpus: Corpus) -> Self:
        vocabulary, columns = corpus.vocabulary, Columns.of(corpus)
        is_fit = (vocabulary.counts >= _FEWEST_USES) & (corpus.lemma_classes & _GRAMMAR.value == 0)
        fit = np.flatnonzero(is_fit)
        fit = fit[np.argsort(-vocabulary.counts[fit], kind="stable")[:_MOST_WORDS]].tolist()
        names = {lemma: vocabulary.lemmas[lemma] for lemma in fit}
        names = {
            at: name for at, name in names.items() if at < vocabulary.content_end or _is_word(name)
        }
        samples = {lemma: _sample(lemma, corpus) for lemma in names}
        names = {at: name for at, name in names.items() if len(samples[at]) >= _FEWEST_USES}
        uses = Spans.of([samples[lemma] for lemma in names]).in_text_order()
        contexts = columns.around(Places.of_words(uses), corpus)
        table = outside.lemmas if (outside := outside_vectors(corpus.language_code)) else None
        return cls(
            columns=columns,
            lemmas=np.array(list(names), np.int32),
            profiles=columns.profiles(contexts, uses.groups, uses.size),
            is_name=_are_names(uses, corpus),
            outside=table.rounded[table.rows(names.values())].astype(np.int8) if table else None,
        )


@dataclass(frozen=True)
class Expressions:
    """The candidates that other expressions are compared with."""

    names: Strings
    profiles: Profiles
    rounded_vectors: Floats
    """In the space, in half precision."""
    is_verbal: Mask

    @cached_property
    def vectors(self) -> Floats:
        return self.rounded_vectors.astype(np.float32)

    @classmethod
    def of(
        cls,
        names: Strings,
        matches: Sequence[Match],
        is_verbal: Mask,
        columns: Columns,
        space: Space,
    ) -> Self:
        matches = [
            (pattern, sample_of(uses.without_repeats(space.corpus), _USES_OF_AN_EXPRESSION))
            for pattern, uses in matches
        ]
        uses = spans_of(matches)
        contexts = columns.around(Places.of(matches), space.corpus)
        vectors = space.project(space.count(uses, use_weights(uses, space)))
        profiles = columns.profiles(contexts, uses.groups, uses.size)
        return cls(names, profiles, vectors.astype(np.float16), is_verbal)


def _is_word(lemma: str) -> bool:
    """Whether a stop word is neither a number, a contraction nor a stray letter."""
    return lemma.isalpha() and (len(lemma) > 1 or not lemma.isascii())


def _sample(lemma: int, corpus: Corpus) -> Ints:
    """Some of a word's positions, evenly spaced, without those in repeated text."""
    positions = corpus.positions(lemma)
    positions = positions[:: 1 + len(positions) // _USES_OF_A_WORD]
    return positions[~corpus.is_repeat(positions)]


def _are_names(uses: Spans, corpus: Corpus) -> Mask:
    """Which words mostly have a capital inside a sentence, where that marks a name."""
    if corpus.language.capitalises_nouns:
        return np.zeros(uses.size, bool)
    is_inside = corpus.breaks.take(uses.first - 1) < Break.CLAUSE.value
    has_capital = corpus.vocabulary.capitalised.take(corpus.spellings.take(uses.first))
    capitals = np.bincount(uses.groups, is_inside & has_capital, uses.size)
    return capitals > _NAME_SHARE * np.bincount(uses.groups, is_inside, uses.size)
