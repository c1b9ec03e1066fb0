"""The words around uses, in one form whether the uses come from the corpus or from other text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tokens import normal_form, tokenise
from mwe_explorer.engine.corpus.vocabulary import NOTHING
from mwe_explorer.engine.expressions.matching import Uses

REACH = 30
"""How many words are kept on each side of a use."""
_LONGEST_USE = 28
COLUMNS = np.arange(2 * REACH + _LONGEST_USE)
_CHARACTERS = 40 * REACH  # enough for REACH words, so that a long text is never read whole
# Text that a tagger has been through sets hyphens and clitics apart: "tit - for - tat", "do n't".
_SET_APART = re.compile(r"(?<=\w) (?=- \w|n['’]t\b|['’](?:d|ll|re|ve|m)\b)|(?<=\w -) (?=\w)")


@dataclass(frozen=True, slots=True)
class Quote:
    """A use as text. `match` runs from its first word to its last."""

    left: str
    match: str
    right: str

    @classmethod
    def within(cls, text: str, spans: Sequence[tuple[int, int]]) -> Self:
        """The use whose words stand at the character `spans` of `text`."""
        start, end = min(start for start, _ in spans), max(end for _, end in spans)
        left, right = text[max(start - _CHARACTERS, 0) : start], text[end : end + _CHARACTERS]
        return cls(left, text[start:end], right)


@dataclass(frozen=True)
class DistinctWords:
    """The different words that some contexts hold. Entry 0 stands for an empty place."""

    spellings: list[str]
    corpus: Corpus
    spelling_ids: Ints | None = None
    """Given if the words were taken from the corpus."""

    @cached_property
    def ids(self) -> Ints:
        """Each one's lemma's id in the corpus, or NOTHING."""
        vocabulary = self.corpus.vocabulary
        ids = vocabulary.lemma_of[self._found]
        for entry in np.flatnonzero(self._found == NOTHING)[1:].tolist():
            ids[entry] = vocabulary.find_lemma(self.lemmas[entry])
        return ids

    @cached_property
    def lemmas(self) -> list[str]:
        """Each word's lemma. The corpus is asked first, which keeps the lemmas that its files gave
        and spares loading the lemmatiser."""
        vocabulary, readings = self.corpus.vocabulary, self.corpus.language.readings
        known = vocabulary.lemma_of[self._found].tolist()
        return [
            vocabulary.lemmas[lemma] if lemma or not word else readings(normal_form(word))[0]
            for word, lemma in zip(self.spellings, known, strict=True)
        ]

    @cached_property
    def _found(self) -> Ints:
        if self.spelling_ids is not None:
            return self.spelling_ids
        return np.array([NOTHING, *map(self.corpus.vocabulary.find_spelling, self.spellings[1:])])


@dataclass(frozen=True)
class Contexts:
    """Each array has a row for each use, whose first word stands in column REACH."""

    distinct_words: DistinctWords
    words: Ints
    breaks: Ints
    """The `Break` after each word."""
    last: Ints
    """(uses, 1): the column of the use's last word."""

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, rows: Ints | Mask | slice) -> Self:
        return type(self)(self.distinct_words, self.words[rows], self.breaks[rows], self.last[rows])

    def unbroken(self, limit: Break) -> Mask:
        """Which words are joined to their use, with no break as strong as `limit` between."""
        strong = (self.breaks >= limit.value) & ((COLUMNS < REACH) | (self.last <= COLUMNS))
        pieces = np.cumsum(strong, axis=1, dtype=np.int8) - strong
        same: Mask = pieces == pieces[:, REACH, None]
        return same


def in_columns(table: Ints, columns: Ints) -> Ints:
    """Return one cell of each use's row. `columns` is (uses, 1)."""
    return table[np.arange(len(table)), columns[:, 0]]


def contexts_in_corpus(uses: Uses, corpus: Corpus) -> Contexts:
    first, vocabulary = uses.positions.min(axis=1), corpus.vocabulary
    places = first[:, None] + COLUMNS - REACH
    distinct, words = np.unique(
        np.r_[NOTHING, corpus.spellings[places].ravel()], return_inverse=True
    )
    distinct_words = DistinctWords(
        list(map(vocabulary.spelling, distinct.tolist())), corpus, distinct
    )
    lengths = uses.positions.max(axis=1) - first + 1
    return _trimmed(distinct_words, words[1:].reshape(places.shape), corpus.breaks[places], lengths)


def contexts_in_text(
    text: str, uses: Sequence[Sequence[tuple[int, int]]], corpus: Corpus
) -> Contexts:
    """Each use is given as the character spans of its words."""
    return contexts_of_quotes([Quote.within(text, use) for use in uses], corpus)


def contexts_of_quotes(quotes: Sequence[Quote], corpus: Corpus) -> Contexts:
    words = np.zeros((len(quotes), len(COLUMNS)), np.int32)
    breaks, lengths = np.zeros(words.shape, np.uint8), np.ones(len(quotes), np.intp)
    entries = {"": 0}
    for row, quote in enumerate(quotes):
        text, start, end = _closed_up(quote)
        tokens = tokenise(text, corpus.language.elisions)
        first = int(tokens.ends.searchsorted(start, "right"))
        lengths[row] = tokens.starts.searchsorted(end) - first
        kept = slice(max(first - REACH, 0), first - REACH + len(COLUMNS))
        found = [entries.setdefault(word, len(entries)) for word in tokens.words[kept]]
        start = max(REACH - first, 0)
        words[row, start : start + len(found)] = found
        breaks[row, start : start + len(found)] = tokens.breaks[kept]
    return _trimmed(DistinctWords(list(entries), corpus), words, breaks, lengths)


def _closed_up(quote: Quote) -> tuple[str, int, int]:
    """A quote's text as people would write it, and where the match starts and ends in that."""
    text = quote.left + quote.match + quote.right
    edges = np.cumsum([len(quote.left), len(quote.match)])
    removed = [space.start() for space in _SET_APART.finditer(text)]
    start, end = edges - np.searchsorted(removed, edges)
    return _SET_APART.sub("", text), start, end


def _trimmed(distinct_words: DistinctWords, words: Ints, breaks: Ints, lengths: Ints) -> Contexts:
    """Blank what lies out of reach. A context's edge ends a sentence, as a quote's does."""
    last = REACH - 1 + lengths.clip(1, _LONGEST_USE)[:, None]
    kept = Contexts(distinct_words, words, breaks, last).unbroken(Break.CONTEXT)
    words = (words * (kept & (last + REACH >= COLUMNS))).astype(np.int32)
    at_edge = (words == 0) | (np.pad(words[:, 1:], ((0, 0), (0, 1))) == 0)
    return Contexts(distinct_words, words, np.where(at_edge, Break.SENTENCE.value, breaks), last)
