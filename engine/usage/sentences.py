"""The uses of one expression in their sentences, as the pretrained weights see them.

Only the first and the last word of a use need be marked, and an article before them does not count,
so it makes no difference whether a file marks all of an idiom's words or only the main ones.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask
from mwe_explorer.engine.corpus.languages import Language
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tokens import normal_form
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.models.hashing import text_hashes
from mwe_explorer.engine.usage.contexts import COLUMNS, REACH, Contexts, in_columns
from mwe_explorer.engine.usage.syntax import Syntax

_STEM = 3


@dataclass(frozen=True)
class Citation:
    """An expression as it is cited, less its articles and open slots."""

    words: list[str]
    articles: list[str]
    key: str
    has_slot: bool
    opens_with_preposition: bool

    @classmethod
    def of(cls, pattern: Pattern, language: Language) -> Self:
        slots, stop_words = (language.any_possessive, language.any_reflexive), language.stop_words
        cited = [w for w in pattern.words if w.lemma not in {*slots, *language.articles}]
        kept = cited or list(pattern.words)
        return cls(
            [w.lemma if w.lemma in (stop_words or ()) else folded(w.written) for w in kept],
            [folded(w.written) for w in pattern.words if w.lemma in language.articles],
            " ".join(word.lemma for word in kept),
            any(word.gap.slots or word.lemma in slots for word in pattern.words),
            pattern.words[0].lemma in language.adpositions,
        )

    @property
    def names(self) -> Ints:
        """The hashes that it is looked up by: of its wording, and failing that of its lemmas."""
        return text_hashes([f"{' '.join(self.words)}|{' '.join(self.articles)}", self.key])

    def place_of(self, word: str) -> int:
        """Which of its words `word` is, or looks like a form of; -1 if none."""
        if word in self.words:
            return self.words.index(word)
        return self._stems.get(word[:_STEM], -1)

    @cached_property
    def _stems(self) -> dict[str, int]:
        return {word[:_STEM]: at for at, word in enumerate(self.words) if len(word) >= _STEM}


@dataclass(frozen=True)
class UseSentences:
    """The uses of one expression, each in its sentence. The arrays are those of `Contexts`."""

    citation: Citation
    spellings: list[str]
    lower: list[str]
    words: Ints
    wider: Ints
    """As `words`, with those of the sentences around."""
    breaks: Ints
    first: Ints
    last: Ints
    """(uses, 1): the columns of each use's ends."""
    syntax: Syntax

    @classmethod
    def of(cls, contexts: Contexts, pattern: Pattern) -> Self:
        language = contexts.distinct_words.corpus.language
        citation = Citation.of(pattern, language)
        entries, places = np.unique(np.r_[0, contexts.words.ravel()], return_inverse=True)
        wider = places[1:].reshape(contexts.words.shape)
        words = wider * contexts.unbroken(Break.SENTENCE)
        spellings = [contexts.distinct_words.spellings[entry] for entry in entries.tolist()]
        lower = list(map(folded, spellings))
        on_article = np.array([lower[word] in citation.articles for word in words[:, REACH]], bool)
        first = REACH + (on_article[:, None] & (contexts.last > REACH))
        breaks, last = contexts.breaks, contexts.last
        syntax = Syntax.of(spellings, words, breaks, (first, last), language)
        return cls(citation, spellings, lower, words, wider, breaks, first, last, syntax)

    def at(self, columns: Ints) -> Ints:
        """Return each use's word in its entry of `columns`, which is (uses, 1). Column 0 stands
        for no word."""
        return in_columns(self.words, columns) * (columns[:, 0] > 0)

    @cached_property
    def places(self) -> Ints:
        """For each distinct word, its `Citation.place_of`."""
        return np.array(list(map(self.citation.place_of, self.lower)))

    @cached_property
    def own(self) -> Mask:
        """Which words are the expression's own: a use's ends, and those between that look it."""
        at_an_end = (self.first == COLUMNS) | (self.last == COLUMNS)
        own: Mask = at_an_end | (self._inside & (self.places[self.words] >= 0))
        return own

    @cached_property
    def between(self) -> Mask:
        """Which other words stand among a use's own."""
        return self._inside & ~self.own

    @cached_property
    def _inside(self) -> Mask:
        return (self.first <= COLUMNS) & (self.last >= COLUMNS)


def folded(word: str) -> str:
    return normal_form(word).lower()
