"""What a corpus shows of a phrase's fixedness and boundaries, as numbers for a model.

None of them says which content word a phrase holds, and all are read from a sample of its uses.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask, paired, row_hashes, run_starts, unpaired
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.corpus.tags import Tag, are_verbs, count_tags
from mwe_explorer.engine.corpus.vocabulary import NOTHING
from mwe_explorer.engine.corpus.word_classes import WordClass
from mwe_explorer.engine.expressions.matching import Match, Uses, spans_of
from mwe_explorer.engine.expressions.pattern import Pattern

Columns = list[Floats | Ints | Mask]
Signals = dict[str, Columns]
"""Columns, in named groups. A model reads them in this order."""

_USES_SAMPLED = 32
_WORDS_SAMPLED = 32
_TELLING_CLASSES = (
    WordClass.CONTENT,
    WordClass.DETERMINER,
    WordClass.PREPOSITION,
    WordClass.PARTICLE,
    WordClass.PRONOUN | WordClass.SUBJECT,
    WordClass.CONJUNCTION,
    WordClass.AUXILIARY,
    WordClass.ADVERB,
)


@dataclass(frozen=True)
class Phrases:
    lemmas: Ints
    """(phrases, width), filled up with NOTHING."""
    counts: Ints
    uses: Spans
    """Of their cores."""
    has_free_verb: Mask
    corpus: Corpus

    @classmethod
    def of(cls, matches: Sequence[Match], corpus: Corpus) -> Self:
        matches = list(map(_as_judged, matches))
        return cls(
            lemma_rows([pattern for pattern, _ in matches]),
            np.array([len(uses) for _, uses in matches], np.int64),
            spans_of(matches),
            np.array([pattern.has_free_verb for pattern, _ in matches], bool),
            corpus,
        )

    @cached_property
    def sample(self) -> Spans:
        return self.uses.sample(_USES_SAMPLED).in_text_order()

    @cached_property
    def lengths(self) -> Ints:
        lengths: Ints = np.count_nonzero(self.lemmas, axis=1).clip(1)
        return lengths

    @cached_property
    def classes(self) -> Ints:
        return self.corpus.lemma_classes.take(self.lemmas)

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.sample.groups, minlength=len(self.counts))

    def where(self, keep: Mask) -> Self:
        kept = self.lemmas[keep], self.counts[keep], self.uses.where(keep)
        return type(self)(*kept, self.has_free_verb[keep], self.corpus)

    def has(self, wanted: WordClass) -> Mask:
        """Which words of each phrase are in one of these classes."""
        return self.classes & wanted.value > 0

    def share(self, chosen: Mask | Ints) -> Floats:
        """For each phrase, the mean over its sampled uses."""
        totals = np.bincount(self.sample.groups, chosen, len(self.counts))
        return totals / np.maximum(self.sizes, 1)

    def sameness(self, values: Ints, is_counted: Mask | None = None) -> Floats:
        """The chance that two uses have the same value (Simpson 1949), unbiased by their number."""
        keys = paired(self.sample.groups, values.astype(np.uint32))
        keys = np.sort(keys if is_counted is None else keys[is_counted])
        firsts = run_starts(keys)
        alike = np.diff(firsts, append=len(keys))
        groups, _ = unpaired(keys[firsts])
        pairs = np.bincount(groups, alike * (alike - 1), len(self.counts))
        chances: Floats = pairs / np.maximum(self.sizes * (self.sizes - 1), 1)
        return chances

    def commonest(self, values: Ints, is_counted: Mask) -> tuple[Ints, Floats]:
        """For each phrase, the commonest of the counted values, and its share of all uses."""
        keys, counts = np.unique(paired(self.sample.groups, values)[is_counted], return_counts=True)
        groups, counted = unpaired(keys)
        best = np.zeros(len(self.counts), np.int64)
        np.maximum.at(best, groups, paired(counts, counted))
        most, commonest = unpaired(best)
        return commonest, most / np.maximum(self.sizes, 1)

    def tag_shares(self, tags: Ints) -> Floats:
        """(tags, phrases): the share of each phrase's uses that have each `Tag`."""
        counts = count_tags(self.sample.groups, tags, len(self.counts)).T
        shares: Floats = np.divide(counts, np.maximum(self.sizes, 1), dtype=np.float32)
        return shares

    @cached_property
    def repetition(self) -> Floats:
        """How often two uses have the same content words around them as a footer's do, or fill
        their paragraphs as a heading's do."""
        corpus, sample = self.corpus, self.sample
        lemmas = corpus.windows(sample.first, sample.last, 3)
        is_alone = (lemmas[:, 2] | lemmas[:, 3]) == NOTHING
        hashes = row_hashes(lemmas * (lemmas < corpus.vocabulary.content_end))
        return self.sameness(hashes >> 32, (hashes != 0) | is_alone)


def lemma_rows(patterns: Sequence[Pattern]) -> Ints:
    """Return the ids of each one's words, filled up with NOTHING."""
    lengths = np.array([len(pattern.words) for pattern in patterns], np.intp)
    is_word = np.arange(lengths.max(initial=2)) < lengths[:, None]
    rows = np.full(is_word.shape, NOTHING, np.int32)
    rows[is_word] = [word.id for pattern in patterns for word in pattern.words]
    return rows


def without_optional_end(pattern: Pattern) -> Pattern:
    """Return *fall in love* for *fall in love (with)*, since it is judged by what it always has."""
    if not pattern.alternatives or pattern.has_free_verb:
        return pattern
    forms = pattern.forms
    shortest = min(forms, key=lambda form: len(form.words))
    lemmas = [word.lemma for word in shortest.words]
    is_shared = all([word.lemma for word in form.words[: len(lemmas)]] == lemmas for form in forms)
    return shortest if is_shared else pattern


def _as_judged(match: Match) -> Match:
    pattern, uses = match
    if (shortest := without_optional_end(pattern)) is pattern:
        return match
    width = len(shortest.words)
    return shortest, Uses(uses.positions[:, :width], width)


def signals_of(phrases: Phrases, stem_shares: list[Floats]) -> Signals:
    """Return all groups of signals. `stem_shares` says, of the uses of each phrase without its
    first or last word, what share have that word."""
    return {
        "shape": _shape(phrases),
        "frequency": [np.log(np.maximum(phrases.counts, 1)), _log_rate(phrases.counts, phrases)],
        "words": _words(phrases),
        "attraction": _attraction(phrases, stem_shares),
        **signals_of_uses(phrases),
    }


def signals_of_uses(phrases: Phrases) -> Signals:
    """Return the groups that are read from the uses themselves, and not from any count."""
    return {
        **_fixedness(phrases),
        **_boundaries(phrases),
        **_tags(phrases),
        "usualness": _usualness(phrases),
        "spread": [
            np.sqrt(phrases.sameness(phrases.corpus.documents_of(phrases.sample.first))),
            np.sqrt(phrases.repetition),
        ],
    }


def _shape(phrases: Phrases) -> Columns:
    lemmas, classes, lengths = phrases.lemmas, phrases.classes, phrases.lengths
    vocabulary, rows = phrases.corpus.vocabulary, np.arange(len(lemmas))
    is_part = phrases.has(WordClass.CONTENT)
    is_inner = np.arange(2, lemmas.shape[1] + 1) < lengths[:, None]
    inner = np.bitwise_or.reduce(classes[:, 1:] * is_inner, axis=1)
    initials = vocabulary.lemmas.data[vocabulary.lemmas.starts[lemmas]] * is_part
    return [
        np.minimum(lengths, 6),
        lengths == 2,
        lengths == 3,
        np.minimum(is_part.sum(axis=1), 4),
        is_part.sum(axis=1) == 0,
        phrases.has_free_verb,
        np.full(len(lemmas), bool(phrases.corpus.language.prepositions)),
        np.full(len(lemmas), phrases.corpus.language.has_free_verbs),
        np.full(len(lemmas), bool(phrases.corpus.language.clitics)),
        _repeats(lemmas),
        _repeats(initials),  # alliteration
        *(vocabulary.verbs[edge] for edge in (lemmas[:, 0], lemmas[rows, lengths - 1])),
        *(
            flags & wanted.value > 0
            for flags in (classes[:, 0], classes[rows, lengths - 1], inner)
            for wanted in _TELLING_CLASSES
        ),
        inner & WordClass.ARTICLE.value > 0,
    ]


def _repeats(rows: Ints) -> Mask:
    ordered = np.sort(rows, axis=1)
    found: Mask = ((ordered[:, 1:] == ordered[:, :-1]) & (ordered[:, 1:] > 0)).any(axis=1)
    return found


def _words(phrases: Phrases) -> Columns:
    """How common its words are, and how the first, the last and the rarest behave elsewhere."""
    corpus, lemmas, rows = phrases.corpus, phrases.lemmas, np.arange(len(phrases.counts))
    counts = np.where(lemmas > 0, corpus.vocabulary.frequencies.take(lemmas), corpus.size)
    chosen = np.array(
        [lemmas[rows, counts.argmin(axis=1)], lemmas[:, 0], lemmas[rows, phrases.lengths - 1]]
    )
    words, places = np.unique(chosen, return_inverse=True)
    steps = corpus.vocabulary.counts[words, None] * np.arange(_WORDS_SAMPLED) // _WORDS_SAMPLED
    positions = corpus.index.take(corpus.index_starts[words, None] + steps, mode="clip")
    before = corpus.classes_at(positions - 1)
    habits = [
        _log_rate(corpus.vocabulary.frequencies[words], phrases),
        np.minimum(np.diff(corpus.vocabulary.lemmas.starts)[words], 13),
        (before & WordClass.DETERMINER.value > 0).mean(axis=1),
        (before & (WordClass.SUBJECT | WordClass.AUXILIARY).value > 0).mean(axis=1),
        (corpus.breaks.take(positions) >= Break.CLAUSE.value).mean(axis=1),
        (corpus.lemmas.take(positions + 1) < corpus.vocabulary.content_end).mean(axis=1),
    ]
    return [habit[each] for each in places.reshape(3, -1) for habit in habits]


def _attraction(phrases: Phrases, stem_shares: list[Floats]) -> Columns:
    corpus, lemmas, uses = phrases.corpus, phrases.lemmas, np.maximum(phrases.counts, 1)
    counts = np.where(lemmas > 0, corpus.vocabulary.frequencies.take(lemmas), corpus.size).clip(1)
    pmi = np.log(uses / corpus.size) - np.log(counts / corpus.size).sum(axis=1)
    of_rarest = np.minimum(uses / counts.min(axis=1), 1)
    shares = [np.clip(share, 1e-6, 1) for share in stem_shares]
    return [
        np.log(of_rarest),
        of_rarest,
        pmi / np.maximum(phrases.lengths - 1, 1),
        *map(np.log, shares),
        *shares,
    ]


def _fixedness(phrases: Phrases) -> Signals:
    corpus, first, last = phrases.corpus, phrases.sample.first, phrases.sample.last
    words = corpus.vocabulary.spellings
    ends_in_s = words.data[words.starts.take(corpus.spellings.take(last) + 1) - 2] == ord("s")
    own = (phrases.lengths - phrases.has_free_verb).take(phrases.sample.groups)
    is_hyphenated = corpus.breaks.take(first) == Break.HYPHEN.value
    return {
        "spelling": [phrases.sameness(corpus.spellings.take(at)) for at in (last, first, last - 1)],
        "gaps": [phrases.share(last - first >= own)],
        "endings": [phrases.share(ends_in_s), phrases.share(is_hyphenated)],
    }


def _boundaries(phrases: Phrases) -> Signals:
    """Whether it is a whole phrase: what stands beside it, and how much that varies."""
    corpus, first, last = phrases.corpus, phrases.sample.first, phrases.sample.last
    sides: list[Columns] = []
    for beside, breaks in ((first - 1, corpus.breaks[first - 1]), (last + 1, corpus.breaks[last])):
        is_joined, lemmas = breaks < Break.CLAUSE.value, corpus.lemmas.take(beside)
        classes = corpus.classes_at(beside) * is_joined
        side: Columns = [
            np.sqrt(phrases.sameness(lemmas, is_joined)),
            np.sqrt(phrases.sameness(lemmas, classes & WordClass.CONTENT.value > 0)),
            phrases.share(~is_joined),
            phrases.share(breaks >= Break.SENTENCE.value),
            phrases.share(breaks == Break.HYPHEN.value),
            phrases.share(corpus.vocabulary.verbs.take(lemmas) & is_joined),
            *(phrases.share(classes & wanted.value > 0) for wanted in _TELLING_CLASSES),
        ]
        sides.append(side)
    before, after = sides
    return {"either side": [np.maximum(before[0], after[0])], "before": before, "after": after}


def _tags(phrases: Phrases) -> Signals:
    """The parts of speech at its edges, before its last word, and beside it in its clause."""
    corpus, first, last = phrases.corpus, phrases.sample.first, phrases.sample.last
    is_joined_before = corpus.breaks.take(first - 1) < Break.CLAUSE.value
    is_joined_after = corpus.breaks.take(last) < Break.CLAUSE.value
    tags = {
        "first tag": corpus.tags.take(first),
        "last tag": corpus.tags.take(last),
        "inner tag": corpus.tags.take(last - 1) * (last - first > 1),
        "tag before": corpus.tags.take(first - 1) * is_joined_before,
        "tag after": corpus.tags.take(last + 1) * is_joined_after,
    }
    signals: Signals = {name: [*phrases.tag_shares(each)[1:-1]] for name, each in tags.items()}
    # "ver en" looks like a phrasal verb, but in a Romance language it is seldom an expression.
    is_governed = are_verbs(tags["first tag"]) & (tags["last tag"] == Tag.ADP)
    is_romance_pair = (phrases.lengths == 2) & bool(corpus.language.clitics)
    signals["last tag"].append(phrases.share(is_governed) * is_romance_pair)
    return signals


def _usualness(phrases: Phrases) -> Columns:
    """How usual the spelling and the tag that its first and its last word have are for that word,
    and how constant the tag is. *At stake* and *by and by* keep what their words seldom have."""
    corpus, vocabulary = phrases.corpus, phrases.corpus.vocabulary
    columns: Columns = []
    for at in (phrases.sample.first, phrases.sample.last):
        lemmas, spellings, tags = (
            of.take(at) for of in (corpus.lemmas, corpus.spellings, corpus.tags)
        )
        totals = vocabulary.counts.take(lemmas).clip(1)
        columns += [
            phrases.share(vocabulary.spelling_counts.take(spellings) / totals),
            phrases.share(vocabulary.tag_counts[lemmas, tags] / totals),
            phrases.sameness(tags),
        ]
    return columns


def capitals(phrases: Phrases) -> list[Floats]:
    """The shares of uses whose first and whose last word have a capital that opens no sentence."""
    corpus, first, last = phrases.corpus, phrases.sample.first, phrases.sample.last
    at_first, at_last = (
        corpus.vocabulary.capitalised[corpus.spellings[at]] for at in (first, last)
    )
    opens = corpus.breaks.take(first - 1) >= Break.SENTENCE.value
    return [phrases.share(at_first & (at_last | ~opens)), phrases.share(at_last)]


def ids_of(lemmas: Iterable[str], corpus: Corpus) -> list[int]:
    """Those of a language's word list that the corpus has."""
    return [found for found in map(corpus.vocabulary.find_lemma, lemmas) if found]


def _log_rate(counts: Ints, phrases: Phrases) -> Floats:
    return np.log(np.maximum(counts, 1) / phrases.corpus.size)
