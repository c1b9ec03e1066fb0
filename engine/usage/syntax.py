"""The grammar around a use, by the tagger: it tells *ran into trouble* from *ran into the shed*."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.corpus.languages import Language
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tagger import features_of, tagger_of
from mwe_explorer.engine.corpus.tags import NOUNS, Tag, universal
from mwe_explorer.engine.corpus.tokens import normal_form
from mwe_explorer.engine.usage.contexts import COLUMNS, in_columns

_TAGGED_WORDS = 8  # on each side of a use
_PHRASE_WORDS = 5
_IS_NOUN = np.isin(list(Tag), NOUNS)
_OPENS_A_PHRASE = np.isin(list(Tag), (Tag.DET, Tag.PRON, Tag.ADJ, Tag.NUM, Tag.ADP))


@dataclass(frozen=True)
class Syntax:
    """The first two axes of each array are those of `Contexts.words`."""

    chances: Floats
    """(tagged words + 1, tags): how likely each tag is. Row 0 is zeros, for no word."""
    rows: Ints
    """Each word's row of `chances`."""
    tags: Ints
    breaks: Ints

    @classmethod
    def of(
        cls,
        spellings: list[str],
        words: Ints,
        breaks: Ints,
        ends: tuple[Ints, Ints],
        language: Language,
    ) -> Self:
        """Tag the words near each use, whose first and last columns are `ends`."""
        first, last = ends
        distances = np.maximum(first - COLUMNS, COLUMNS - last)
        is_near = (words > 0) & (distances <= _TAGGED_WORDS)
        chances = np.zeros((1 + is_near.sum(), len(Tag)), np.float32)
        if (tagger := tagger_of(language)) and is_near.any():
            entries, places = np.unique(words[is_near], return_inverse=True)
            distinct = [normal_form(spellings[at]) for at in entries.tolist()]
            features = features_of(distinct, language)
            after = np.where(np.roll(is_near, -1, axis=1), breaks, Break.SENTENCE.value)
            chances[1:] = tagger.probabilities(features, places, after[is_near])
        rows = is_near.cumsum().reshape(words.shape) * is_near
        return cls(chances, rows, universal(chances.argmax(axis=1))[rows], breaks)

    def tag_at(self, columns: Ints) -> Ints:
        """Return each use's tag in its entry of `columns`, which is (uses, 1)."""
        return in_columns(self.tags, columns)

    def chances_at(self, columns: Ints) -> Floats:
        return self.chances[in_columns(self.rows, columns)]

    def noun_after(self, columns: Ints) -> Ints:
        """Return the column of the head of the noun phrase that follows, with any preposition
        before it, or else 0."""
        noun, is_open = np.zeros(len(columns), np.intp), np.ones(len(columns), bool)
        for step in range(1, 1 + _PHRASE_WORDS):
            there = columns + step
            is_noun = _IS_NOUN[self.tag_at(there)]
            is_open &= in_columns(self.breaks, there - 1) < Break.CLAUSE
            is_open &= is_noun | (_OPENS_A_PHRASE[self.tag_at(there)] & (noun == 0))
            noun = np.where(is_open & is_noun, there[:, 0], noun)
        return noun[:, None]

    def last_of(self, tags: tuple[Tag, ...], among: Mask) -> Ints:
        """Return the last column `among` these whose word has one of the tags, or else 0."""
        columns: Ints = (COLUMNS * (among & np.isin(self.tags, tags))).max(axis=1, keepdims=True)
        return columns
