"""A text to read: its words, indexed like a corpus, and the sentences that they form."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask
from mwe_explorer.engine.corpus.corpus import PADDING, Corpus, corpus_of
from mwe_explorer.engine.corpus.languages import Language
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tokens import Tokens, normal_form, tokenise
from mwe_explorer.engine.expressions.matching import find_all
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.models.hashing import text_hashes

Span = tuple[int, int]
"""A start and an end, in code points."""

MODEL_LANGUAGE = "en"
"""The only language that the model knows."""

_LONE_RETURN = re.compile(r"\r(?!\n)")
_PIECE_WORDS = 20_000
_INSIDE_EXPRESSIONS = frozenset(["", *"-/&.'#"])
_PLAIN_MARKS = str.maketrans("“”„«»‘’–—", '"""""\'\'--')


@dataclass(frozen=True)
class IndexedText:
    """Words are numbered from 0. In every column, the row after the last word is no word."""

    tokens: Tokens
    language: Language

    @classmethod
    def of(cls, text: str, language: Language) -> Self:
        return cls(tokenise(_LONE_RETURN.sub("\n", text), language.elisions), language)

    def pieces(self) -> Iterator["IndexedText"]:
        """The text in stretches of whole sentences, which bound the memory that reading takes."""
        tokens, start = self.tokens, 0
        while start < len(self):
            breaks = tokens.breaks[start + _PIECE_WORDS : start + 2 * _PIECE_WORDS]
            to_sentence_end = int(np.append(breaks >= Break.SENTENCE, True).argmax())
            end = start + _PIECE_WORDS + to_sentence_end + 1
            columns = (column[start:end] for column in (tokens.starts, tokens.ends, tokens.breaks))
            yield IndexedText(Tokens(tokens.text, *columns), self.language)
            start = end

    def __len__(self) -> int:
        return len(self.tokens.starts)

    @cached_property
    def corpus(self) -> Corpus:
        return corpus_of(self.tokens, self.language)

    @cached_property
    def spellings(self) -> list[str]:
        """The text's distinct spellings, the first of which is empty."""
        return [normal_form(spelling) for spelling in self.corpus.vocabulary.spellings]

    @cached_property
    def spelling_ids(self) -> Ints:
        return self.corpus.spellings[PADDING : PADDING + len(self) + 1]

    @cached_property
    def lemmas(self) -> list[str]:
        names = list(self.corpus.vocabulary.lemmas)
        return [names[at] for at in self.corpus.lemmas[PADDING : PADDING + len(self) + 1].tolist()]

    @cached_property
    def capitalised(self) -> Mask:
        return self.corpus.vocabulary.capitalised[self.spelling_ids]

    @cached_property
    def separators(self) -> list[str]:
        """What stands before each word, and after the last."""
        starts, ends = self.tokens.starts.tolist(), self.tokens.ends.tolist()
        edges = zip([max(starts[0] - 1, 0), *ends], [*starts, ends[-1] + 1], strict=True)
        return [self.tokens.text[start:end] for start, end in edges]

    @cached_property
    def marks(self) -> list[str]:
        """The separators' punctuation. Spaces count only round a hyphen, which they make a dash."""
        plain = (separator.translate(_PLAIN_MARKS) for separator in self.separators)
        return [mark if mark.strip() == "-" else "".join(mark.split()) for mark in plain]

    @cached_property
    def opens_sentence(self) -> Mask:
        """A line that starts with a capital is taken for a new sentence: headings and list items
        have no full stop."""
        after_line_end = np.array(["\n" in separator for separator in self.separators])
        opens: Mask = np.r_[True, self.tokens.breaks >= Break.SENTENCE]
        opens |= after_line_end & self.capitalised
        opens[-1] = True
        return opens

    @cached_property
    def clause_of(self) -> Ints:
        """Each word's clause: a stretch without the punctuation that no expression crosses."""
        stops = np.array([mark.strip() not in _INSIDE_EXPRESSIONS for mark in self.marks])
        return np.cumsum(stops | self.opens_sentence)

    def names_in(self, words: range) -> set[str]:
        """The spellings of some words, and every lemma that they can be read as."""
        _, lemmas = self.corpus.readings_at(PADDING + np.array(words))
        names = set(map(self.corpus.vocabulary.lemmas.__getitem__, lemmas.tolist()))
        return names.union(self.tokens.words[words.start : words.stop])

    def sentences(self) -> Iterator[range]:
        return (range(*edges) for edges in pairwise(np.flatnonzero(self.opens_sentence).tolist()))

    def beside(self, words: Ints, step: int | Ints) -> Ints:
        """The word `step` places on from each, or no word where its sentence has none."""
        there = np.clip(words + step, -1, len(self))
        return np.where(self._sentence_of[there] == self._sentence_of[words], there, len(self))

    def uses(self, patterns: Sequence[Pattern]) -> list[list[tuple[int, ...]]]:
        """For each pattern, the own words of each use. The workspace has settled what its words
        are; only their ids differ here."""
        found = find_all([pattern.in_corpus(self.corpus) for pattern in patterns], self.corpus)
        return [list(map(self._own_words, (uses.positions - PADDING).tolist())) for uses in found]

    def span(self, first: int, last: int) -> Span:
        return int(self.tokens.starts[first]), int(self.tokens.ends[last])

    def runs(self, words: Sequence[int]) -> tuple[Span, ...]:
        """The stretches of the text that hold these words and no others."""
        firsts = [word for word in words if word - 1 not in words]
        lasts = [word for word in words if word + 1 not in words]
        return tuple(map(self.span, firsts, lasts))

    def sentence_around(self, word: int) -> Span:
        """The sentence that holds a word, with the punctuation that closes it."""
        first, after = self._sentence_of.searchsorted(self._sentence_of[word] + np.arange(2))
        start, end = self.span(first, after - 1)
        return start, end + len(re.split(r"\s", self.separators[after])[0])

    def hashed(self, feature: Callable[[str], str]) -> Ints:
        """A column with the hash of a feature of each word's spelling."""
        return text_hashes(map(feature, self.spellings))[self.spelling_ids]

    def _own_words(self, matched: list[int]) -> tuple[int, ...]:
        """The matched words, with the articles that German matching skips: *auf der Hand*."""
        between = (word + 1 for word in matched if word + 2 in matched)
        articles = (word for word in between if self.lemmas[word] in self.language.optional)
        return tuple(sorted({*matched, *articles}))

    @cached_property
    def _sentence_of(self) -> Ints:
        return self.opens_sentence.cumsum()
