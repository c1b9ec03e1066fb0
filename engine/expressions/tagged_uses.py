"""A sample of some expressions' uses, word by word, with the part of speech that each word has."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.corpus.tagger import features_of, tag_text
from mwe_explorer.engine.corpus.tags import Tag, count_tags
from mwe_explorer.engine.corpus.tokens import normal_form
from mwe_explorer.engine.corpus.word_classes import WordClass
from mwe_explorer.engine.expressions.clauses import clause_words
from mwe_explorer.engine.expressions.discovery.signals import Phrases
from mwe_explorer.engine.expressions.gaps import leading_clitics
from mwe_explorer.engine.expressions.matching import Match, Uses
from mwe_explorer.engine.expressions.pattern import Pattern

_USES_SAMPLED = 100


@dataclass(frozen=True)
class TaggedUses(Phrases):
    """Each pattern is taken in its main form, whatever alternatives it has."""

    patterns: Sequence[Pattern]
    positions: Ints
    """(uses, width): where each word of its pattern stands, and past the end the last again."""

    @classmethod
    def of(cls, matches: Sequence[Match], corpus: Corpus) -> Self:
        sampled = [(pattern, uses[:: 1 + len(uses) // _USES_SAMPLED]) for pattern, uses in matches]
        phrases = Phrases.of(sampled, corpus)
        width = phrases.lemmas.shape[1]
        positions = [_by_word(*match, width, corpus) for match in sampled]
        return cls(
            lemmas=phrases.lemmas,
            counts=np.array([len(uses) for _, uses in matches], np.int64),
            uses=phrases.uses,
            has_free_verb=phrases.has_free_verb,
            corpus=corpus,
            patterns=[pattern for pattern, _ in matches],
            positions=np.concatenate([phrases.lemmas[:0], *positions]),
        )

    @cached_property
    def sample(self) -> Spans:
        return self.uses

    @cached_property
    def lengths(self) -> Ints:
        return np.array([len(pattern.words) for pattern in self.patterns], np.intp)

    @cached_property
    def is_word(self) -> Mask:
        """(phrases, width): which places hold a word."""
        return np.arange(self.lemmas.shape[1]) < self.lengths[:, None]

    @cached_property
    def repeats_itself(self) -> Mask:
        """Which end with the word that opens them: *day by day*, *piano piano*."""
        return np.array([p.words[0].lemma == p.words[-1].lemma for p in self.patterns], bool)

    def positions_of(self, places: Ints) -> Ints:
        """Return where each use has the word in its phrase's place."""
        groups = self.sample.groups
        return self.positions[np.arange(len(groups)), places.take(groups)]

    def share_tagged(self, *tags: Tag) -> Floats:
        """Return for each word of each phrase the share of its uses with one of these tags."""
        shares: Floats = self._tag_shares[:, :, list(tags)].sum(axis=2)
        return shares

    def are_tagged(self, *tags: Tag) -> Mask:
        """Tell which words mostly have one of these tags."""
        return self.share_tagged(*tags) >= 0.5

    def last_of(self, columns: Mask) -> Mask:
        """Return what a (phrases, width) table has for each phrase's last word."""
        return columns[np.arange(len(columns)), self.lengths - 1]

    def share_after(self, wanted: WordClass) -> Floats:
        """Return the share of uses that follow a word of these classes, in the same clause."""
        before = self.sample.first - 1
        is_joined = self.corpus.breaks.take(before) < Break.CLAUSE.value
        return self.share(is_joined & (self.corpus.classes_at(before) & wanted.value > 0))

    def share_in_clause(self, chosen: Mask, fits: Callable[[Ints], Mask]) -> Floats:
        """Return for the chosen the share of uses whose clause has a position that `fits`."""
        sample = self.sample
        rows = np.flatnonzero(chosen.take(sample.groups))
        clause = clause_words(sample.first[rows], sample.last[rows], self.corpus)
        found = rows[clause.phrases[fits(clause.positions)]]
        return self.share(np.bincount(found, minlength=len(sample.first)) > 0)

    def opening_articles(
        self, reach: int, is_counted: Mask | bool = True
    ) -> tuple[list[str], Floats]:
        """Return the commonest article within `reach` words before each, and its share."""
        corpus, there = self.corpus, self.sample.first - 1
        for _ in range(reach - 1):
            there = there - (corpus.tags.take(there) == Tag.ADJ)
        is_article = is_counted & (corpus.classes_at(there) & WordClass.ARTICLE.value > 0)
        is_article &= corpus.tags.take(there) != Tag.PRON
        spellings, _ = self.commonest(corpus.spellings.take(there), is_article)
        _, shares = self.commonest(corpus.lemmas.take(there), is_article)
        spelt = map(corpus.vocabulary.spelling, spellings.tolist())
        return [normal_form(each).lower() for each in spelt], shares

    @cached_property
    def _tag_shares(self) -> Floats:
        """(phrases, width, tags). What has no use is tagged as it is written."""
        size, width = self.lemmas.shape
        cells = self.sample.groups[:, None] * width + np.arange(width)
        tags = self.corpus.tags.take(self.positions)
        counts = count_tags(cells.ravel(), tags.ravel(), size * width).reshape(
            size, width, len(Tag)
        )
        if (is_unused := self.counts == 0).any():
            rows, places = (self.is_word & is_unused[:, None]).nonzero()
            unused = [self.patterns[row] for row in is_unused.nonzero()[0]]
            counts[rows, places, _tags_as_written(unused, self.corpus)] = 1
        shares: Floats = counts * self.is_word[:, :, None] / self.sizes.clip(1)[:, None, None]
        return shares


def _by_word(pattern: Pattern, uses: Uses, width: int, corpus: Corpus) -> Ints:
    columns = [*range(len(pattern.core)), *[uses.core_width] * pattern.has_free_verb]
    positions = uses.positions.take(columns + columns[-1:] * (width - len(columns)), axis=1)
    language = corpus.language
    if language.joins_reflexives and leading_clitics([w.lemma for w in pattern.words], language):
        is_joined = corpus.breaks.take(positions[:, 0]) == Break.HYPHEN.value
        is_joined &= corpus.classes_at(positions[:, 0]) & WordClass.PRONOUN.value == 0
        positions[is_joined, :2] = positions[is_joined, 1::-1]  # "deu-se conta"
    return positions


def _tags_as_written(patterns: Sequence[Pattern], corpus: Corpus) -> Ints:
    """Return the tags of all their words, each pattern being a sentence of its own."""
    language = corpus.language
    words = [word.written for pattern in patterns for word in pattern.words]
    breaks = np.zeros(len(words), np.uint8)
    breaks[np.cumsum([len(pattern.words) for pattern in patterns]) - 1] = Break.SENTENCE
    features = features_of(words, language)
    return tag_text(features, np.arange(len(words)), breaks, language)
