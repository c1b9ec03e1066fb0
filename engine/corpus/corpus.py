"""A corpus as arrays: one entry for each word, and an index from lemmas to positions."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property
from statistics import mode

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask, Strings, balanced_ranges, ranges, stretches
from mwe_explorer.engine.corpus.boundaries import Boundaries
from mwe_explorer.engine.corpus.languages import Language, language_of
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tagger import tag_text
from mwe_explorer.engine.corpus.tags import count_tags
from mwe_explorer.engine.corpus.tokens import Tokens
from mwe_explorer.engine.corpus.vocabulary import NOTHING, Vocabulary, lemmatise, make_vocabulary
from mwe_explorer.engine.corpus.word_classes import classes_of_lemmas, classes_of_spellings

PADDING = 64
"""Empty positions at both ends, so that a window never runs off the arrays."""
_WORDS_AT_ONCE = 2**20


@dataclass(frozen=True)
class Corpus:
    language_code: str
    vocabulary: Vocabulary
    spellings: Ints
    lemmas: Ints
    breaks: Ints
    """The `Break` after each word."""
    tags: Ints
    """The `Tag` of each word: the one that its file gave, or else the tagger's, or else none."""
    index: Ints
    """Every position, ordered by its lemma and then by itself."""
    index_starts: Ints
    context_starts: Ints
    """The first position of each context, and then the end of the last."""
    document_starts: Ints
    repeat_bounds: Ints
    """The start and the end of each stretch that is a copy of earlier text, in turn."""

    @cached_property
    def language(self) -> Language:
        return language_of(self.language_code)

    @property
    def size(self) -> int:
        return len(self.index)

    @property
    def has_tags(self) -> bool:
        return self.vocabulary.has_tags

    @cached_property
    def lemma_classes(self) -> Ints:
        """Each lemma's `WordClass` flags."""
        return classes_of_lemmas(self.vocabulary, self.language)

    @cached_property
    def spelling_classes(self) -> Ints:
        return classes_of_spellings(self.lemma_classes, self.vocabulary, self.language)

    def classes_at(self, positions: Ints) -> Ints:
        return self.spelling_classes.take(self.spellings.take(positions))

    def lemmas_of(self, spelling: int) -> list[int]:
        """Return every reading of one spelling, the likeliest first."""
        starts, others = self._other_readings
        further = others[starts[spelling] : starts[spelling + 1]].tolist()
        return [self.vocabulary.lemma_of.item(spelling), *sorted(further)]

    def other_readings(self, spellings: Ints) -> tuple[Ints, Ints]:
        """Every reading but the likeliest: its index in `spellings`, and the lemma."""
        starts, others = self._other_readings
        unsure = self._is_ambiguous.take(spellings).nonzero()[0]
        ambiguous = spellings.take(unsure)
        owners, places = ranges(starts.take(ambiguous), starts[1:].take(ambiguous))
        return unsure.take(owners), others.take(places)

    def readings_at(self, positions: Ints) -> tuple[Ints, Ints]:
        """Every reading of every word: its index in `positions`, and the lemma."""
        places, others = self.other_readings(spellings := self.spellings.take(positions))
        return (
            np.concatenate([np.arange(len(positions)), places]),
            np.concatenate([self.vocabulary.lemma_of.take(spellings), others]),
        )

    def can_spell(self, lemmas: Ints) -> Mask:
        """Tell which spellings have one of these lemmas as any reading."""
        vocabulary = self.vocabulary
        is_given = np.zeros(len(vocabulary.lemmas), bool)
        is_given[lemmas] = True
        found = is_given.take(vocabulary.lemma_of)
        _, others = ranges(vocabulary.other_starts[lemmas], vocabulary.other_starts[lemmas + 1])
        found[vocabulary.other_spellings[others]] = True
        return found

    def positions(self, lemma: int) -> Ints:
        """Where `lemma` is the likeliest reading, in ascending order."""
        return self.index[self.index_starts[lemma] : self.index_starts[lemma + 1]]

    def possible_positions(self, lemma: int) -> Ints:
        """Where `lemma` is any of the readings, in ascending order."""
        if not len(self.vocabulary.others(lemma)):
            return self.positions(lemma)
        return np.sort(np.concatenate([self.positions(lemma), self.other_positions(lemma)]))

    def other_positions(self, lemma: int) -> Ints:
        """Where `lemma` is a reading, though not the likeliest."""
        others = self.vocabulary.others(lemma)
        is_other = np.zeros(len(self.vocabulary.spellings), bool)
        is_other[others] = True
        # One by one, since together they can be a third of the corpus.
        hosts = map(self.positions, set(self.vocabulary.lemma_of[others].tolist()))
        return np.concatenate([self.index[:0], *(at[is_other[self.spellings[at]]] for at in hosts)])

    def count_after(self, firsts: Collection[int], second: int) -> int:
        """Count how often a spelling follows one of some others, from the rarer side."""
        lemma_of = self.vocabulary.lemma_of.item
        hosts = [self.positions(lemma) for lemma in set(map(lemma_of, firsts))]
        places = self.positions(lemma_of(second))
        if sum(map(len, hosts)) < len(places):
            places = np.concatenate([places[:0], *hosts]) + 1
        before = self.spellings.take(places[self.spellings.take(places) == second] - 1)
        return sum(int(np.count_nonzero(before == first)) for first in firsts)

    def headword(self, lemma: int) -> str:
        """A lemma with the capitals that it nearly always has: *Congress*, *Wasser*."""
        name, positions = self.vocabulary.lemmas[lemma], self.positions(lemma)
        sample = self.spellings[positions[:: 1 + len(positions) // 20]].tolist()
        forms = list(map(self.vocabulary.spelling, sample))
        if 5 * sum(map(str.islower, forms)) >= len(forms):
            return name
        return mode([form for form in forms if form.lower() == name] or [name])

    def documents_of(self, positions: Ints) -> Ints:
        return self._documents.reached(positions) - 1

    @cached_property
    def document_bounds(self) -> Ints:
        """The first position of each document, and then the end of the last."""
        return np.append(self.document_starts, PADDING + self.size)

    @cached_property
    def has_few_documents(self) -> bool:
        """Whether it is mostly a book or two: two documents hold over four fifths of its words."""
        return bool(5 * np.sort(np.diff(self.document_bounds))[-2:].sum() > 4 * self.size)

    def is_repeat(self, positions: Ints) -> Mask:
        """Which positions lie in a later copy of a passage. The first copy is no repeat."""
        if not len(self.repeat_bounds):
            return np.zeros(len(positions), bool)
        return (self._repeats.reached(positions) & 1).astype(bool)

    @cached_property
    def unrepeated_counts(self) -> Ints:
        """How often each lemma is the likeliest reading, outside repeated text."""
        counts = self.vocabulary.counts.copy()
        cuts = np.union1d(self.repeat_bounds, np.arange(0, len(self.lemmas), _WORDS_AT_ONCE))
        copies = np.flatnonzero(self.is_repeat(cuts))
        for batch in balanced_ranges(cuts[copies + 1] - cuts[copies], _WORDS_AT_ONCE):
            own = copies[batch.start : batch.stop]
            _, positions = ranges(cuts[own], cuts[own + 1])
            counts -= np.bincount(self.lemmas.take(positions), minlength=len(counts))
        return counts

    def contexts_of(self, positions: Ints) -> Ints:
        return self._contexts.reached(positions) - 1

    def windows(self, first: Ints, last: Ints, reach: int) -> Ints:
        """The lemmas before each `first` and after each `last`, as (n, 2 * reach) in text order.

        Whatever lies beyond the context is NOTHING.
        """
        starts = np.empty((len(first), 2), np.intp)
        starts[:, 0], starts[:, 1] = first - reach, last + 1
        windows = stretches(self.lemmas, starts, reach)
        context = self.contexts_of(first)
        before = np.minimum(first - self.context_starts.take(context), reach)
        after = np.minimum(self.context_starts[1:].take(context) - starts[:, 1], reach)
        cut = (before + after < 2 * reach).nonzero()[0]
        if len(cut):
            shapes = before.take(cut) * (reach + 1) + after.take(cut)
            windows[cut] = windows.take(cut, axis=0) * _inside(reach).take(shapes, axis=0)
        return windows

    @cached_property
    def _contexts(self) -> Boundaries:
        return Boundaries(self.context_starts, len(self.lemmas))

    @cached_property
    def _documents(self) -> Boundaries:
        return Boundaries(self.document_starts, len(self.lemmas))

    @cached_property
    def _repeats(self) -> Boundaries:
        return Boundaries(self.repeat_bounds, len(self.lemmas))

    @cached_property
    def _other_readings(self) -> tuple[Ints, Ints]:
        """Where each spelling's further lemmas start, and those lemmas."""
        vocabulary = self.vocabulary
        lemmas = np.arange(len(vocabulary.lemmas)).repeat(np.diff(vocabulary.other_starts))
        counts = np.bincount(vocabulary.other_spellings, minlength=len(vocabulary.spellings))
        return np.r_[0, np.cumsum(counts)], lemmas[vocabulary.other_spellings.argsort()]

    @cached_property
    def _is_ambiguous(self) -> Mask:
        return np.diff(self._other_readings[0]) > 0


@cache
def _inside(reach: int) -> Ints:
    """A row for each number of words before and after: ones where a window then has a word."""
    before, after = np.divmod(np.arange((reach + 1) ** 2)[:, None], reach + 1)
    steps = np.arange(reach)
    return np.hstack([steps[::-1] < before, steps < after]).astype(np.int32)


def corpus_of(tokens: Tokens, language: Language) -> Corpus:
    """A text as a corpus in memory. Its word i is at position `PADDING + i`."""
    distinct = sorted(set(tokens.words))
    id_of = {spelling: at for at, spelling in enumerate(distinct, 1)}
    spellings = np.array([id_of[word] for word in tokens.words], np.int32)
    lemmatised = lemmatise(Strings.of(distinct), language.code)
    tags = tag_text(lemmatised.features, spellings - 1, tokens.breaks, language)
    tag_counts = count_tags(spellings - 1, tags, len(distinct))
    vocabulary = make_vocabulary(distinct, tag_counts, lemmatised, language)
    lemmas = vocabulary.lemma_of[spellings]
    breaks = np.pad(tokens.breaks[:-1], (PADDING, PADDING + 1), constant_values=Break.DOCUMENT)
    end = PADDING + len(spellings)
    return Corpus(
        language_code=language.code,
        vocabulary=vocabulary,
        spellings=np.pad(spellings, PADDING, constant_values=NOTHING),
        lemmas=np.pad(lemmas, PADDING, constant_values=NOTHING),
        breaks=breaks,
        tags=np.pad(tags, PADDING),
        index=(PADDING + np.argsort(lemmas, kind="stable")).astype(np.int32),
        index_starts=np.r_[0, np.cumsum(vocabulary.counts)],
        context_starts=PADDING + np.flatnonzero(breaks[PADDING - 1 : end] >= Break.CONTEXT),
        document_starts=np.array([PADDING]),
        repeat_bounds=np.empty(0, np.int64),
    )
