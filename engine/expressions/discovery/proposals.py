"""Proposing candidates: every recurring run of words, with the signals that prune them.

No tagger is used, and next to no rule: a run is dropped here only if it cannot be a phrase.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.corpus.tags import Tag, universal
from mwe_explorer.engine.corpus.vocabulary import NOTHING
from mwe_explorer.engine.corpus.word_classes import WordClass
from mwe_explorer.engine.expressions.discovery.runs import Runs
from mwe_explorer.engine.expressions.discovery.signals import Phrases, ids_of, signals_of
from mwe_explorer.engine.models.layers import input_table

MIN_USES = 5
MAX_LENGTH = 8
FIRST, LAST = 0, 1
"""The edges of a run."""

_WORDS_PER_USE = 15_000_000
_LONGEST_BESIDE_A_VERB = 4
_MIN_LIFT, _LIFT_IF_CLOSED = 1.5, 0.3
_CLOSED = 0.2
_MOSTLY_ARTICLE = 0.7
_OWN_READING = 0.1
_ONE_OWNER = 0.9  # chosen by reading the rows that it drops
_USES_SAMPLED, _USES_CHECKED = 12, 200
_PROPOSALS_PER_LOT = 8000
_PLAIN = WordClass.CONTENT | WordClass.PREPOSITION | WordClass.PARTICLE
_CORE_STARTS = WordClass.PREPOSITION | WordClass.CONTENT | WordClass.QUANTIFIER
_NO_START = WordClass.ARTICLE | WordClass.POSSESSIVE
_NO_END = WordClass.ARTICLE | WordClass.POSSESSIVE | WordClass.CONJUNCTION


@dataclass(frozen=True)
class Proposals:
    phrases: Phrases
    edges: Ints
    """At which each was grown last."""
    stem_shares: Floats
    """Of the uses of the run without that word, the share that have it."""
    every_run: Ints
    """The lemmas of all recurring runs, proposed or not."""
    every_count: Ints

    def signal_tables(self) -> Iterator[Floats]:
        """Yield the pruner's inputs in lots, since a row takes kilobytes to make."""
        lots = np.arange(len(self.edges)) // _PROPOSALS_PER_LOT
        for lot in range(1 + lots.max(initial=0)):
            is_in_lot = lots == lot
            signals = signals_of(self.phrases.where(is_in_lot), [self.stem_shares[is_in_lot]])
            signals["shape"].append(self.edges[is_in_lot] == FIRST)
            yield input_table(signals)


class _Grown(NamedTuple):
    runs: Runs
    edge: int
    has_free_verb: bool = False


def propose(words: range, corpus: Corpus) -> Proposals:
    """The runs that start with one of `words`, alone and with a verb beside them."""
    is_verb = _verbs(corpus)
    every, counts, kept, samples = [], [], [], []
    for grown in _recurring(words, is_verb, corpus):
        every.append(padded(grown.runs.lemmas))
        counts.append(grown.runs.counts)
        runs = grown.runs.where(_has_fitting_words(grown.runs, is_verb, corpus))
        runs = runs.where(_is_used_as_phrase(grown._replace(runs=runs), corpus))
        samples.append(runs.sample(_USES_SAMPLED))
        origin = np.full((2, len(runs)), np.c_[grown.edge, grown.has_free_verb].T)
        kept.append((padded(runs.lemmas), runs.counts, runs.counts / runs.stem_counts, *origin))
    lemmas, uses, shares, edges, is_free = map(np.concatenate, zip(*kept, strict=True))
    phrases = Phrases(lemmas, uses, Spans.joined(samples), is_free > 0, corpus)
    return Proposals(phrases, edges, shares, np.concatenate(every), np.concatenate(counts))


def least_uses(corpus: Corpus) -> int:
    """Return the uses that a run needs: more from 90M words on, to bound the number of runs."""
    return max(MIN_USES, corpus.size // _WORDS_PER_USE)


def padded(lemmas: Ints) -> Ints:
    return np.pad(lemmas.astype(np.int32), ((0, 0), (0, MAX_LENGTH - lemmas.shape[1])))


def _recurring(words: range, is_verb: Mask, corpus: Corpus) -> Iterator[_Grown]:
    symbols, runs = symbols_of(corpus), Runs.of_words(words, corpus)
    first = runs.lemmas[:, 0]
    is_seed = (symbols[first] == first) & ~_is(first, WordClass.OPTIONAL, corpus)
    runs = runs.where(is_seed & (runs.counts >= least_uses(corpus)))
    return _grown_from(runs, symbols, is_verb, corpus)


def _grown_from(runs: Runs, symbols: Ints, is_verb: Mask, corpus: Corpus) -> Iterator[_Grown]:
    if runs.length <= _LONGEST_BESIDE_A_VERB:
        yield from _with_verbs(runs, is_verb, corpus)
    if runs.length < MAX_LENGTH:
        for longer in runs.grown(symbols, least_uses(corpus), corpus):
            yield _Grown(longer, LAST)
            yield from _grown_from(longer, symbols, is_verb, corpus)


def _with_verbs(runs: Runs, is_verb: Mask, corpus: Corpus) -> Iterator[_Grown]:
    first, last = runs.lemmas[:, 0], runs.lemmas[:, -1]
    is_core = _is(last, WordClass.CONTENT, corpus)
    if corpus.language.has_free_verbs:
        is_core &= _is(first, _CORE_STARTS, corpus)
        cores = runs.where(is_core)
        sample = cores.thinned(_USES_CHECKED)
        cores = cores.where(~_is_verb_at(sample.last, sample, corpus))
        # Matching, which looks farther, finds more.
        found = cores.with_free_verbs(is_verb, least_uses(corpus) - 1, corpus)
        yield _Grown(found, LAST, has_free_verb=True)
    elif corpus.language.light_verbs:
        cores = runs.where(is_core & _is(first, WordClass.PREPOSITION, corpus))
        found = cores.after_verbs(is_verb, least_uses(corpus), corpus)
        # Those that are mostly unbroken are found as plain runs.
        yield _Grown(
            found.where(found.share(found.last - found.first >= found.length) > 0.5), FIRST
        )


def _has_fitting_words(runs: Runs, is_verb: Mask, corpus: Corpus) -> Mask:
    """Tell which runs can be phrases by their lemmas alone: not one that ends where none does."""
    language, first, last = corpus.language, runs.lemmas[:, 0], runs.lemmas[:, -1]
    keep = ~_is(first, _NO_START, corpus) & ~_is(last, _NO_END, corpus)
    keep &= last != corpus.vocabulary.find_lemma(language.any_possessive)
    marks_infinitive = np.isin(first, ids_of(language.infinitive_markers, corpus))
    keep &= ~(marks_infinitive & _opens_verb_idiom(runs, is_verb, corpus))
    if language.has_free_verbs and runs.length == 2:  # "wir haben" would match every other clause
        keep &= ~(_is(first, WordClass.SUBJECT, corpus) & _is(last, WordClass.AUXILIARY, corpus))
    return keep


def _is_used_as_phrase(grown: _Grown, corpus: Corpus) -> Mask:
    """Tell which runs can be phrases by their uses, of which a sample is enough."""
    uses, first = grown.runs.thinned(_USES_CHECKED), grown.runs.lemmas[:, 0]
    keep = grown.runs.counts >= _uses_beyond_chance(grown._replace(runs=uses), corpus)
    # Portuguese "a" and French "des" are prepositions, and articles too.
    is_article = uses.share(corpus.tags.take(uses.first) == Tag.DET) > _MOSTLY_ARTICLE
    keep &= ~(is_article & _is(first, WordClass.PREPOSITION, corpus))
    keep &= ~_has_object_for_owner(uses, corpus)
    if corpus.language.has_free_verbs and not grown.has_free_verb:
        # A phrase with a verb at its edge is proposed with that verb set free.
        keep &= ~_is_verb_at(uses.first, uses, corpus) & ~_is_verb_at(uses.last, uses, corpus)
    # "building society" is no form of a verb idiom, though "building" can be one of "build".
    is_own = corpus.lemmas.take(uses.first) == first.repeat(uses.counts)
    return keep & (uses.share(is_own) >= _OWN_READING)


def _uses_beyond_chance(grown: _Grown, corpus: Corpus) -> Floats:
    """Return the uses that each run needs to show that its newest word is not there by chance."""
    runs = grown.runs
    first, last = runs.lemmas[:, 0], runs.lemmas[:, -1]
    added = last if grown.edge == LAST else first
    by_chance = runs.stem_counts * corpus.vocabulary.frequencies[added] / corpus.size
    # Pronouns and auxiliaries cling to whole classes of words, so they have more to prove.
    is_plain = _is(added, _PLAIN, corpus) & (_is(first, _PLAIN, corpus) | (runs.length > 2))
    beyond_chance = 3 * np.sqrt(by_chance) + 2
    least = np.where(is_plain, _MIN_LIFT * by_chance, 2.5 * by_chance + beyond_chance)
    if grown.has_free_verb:
        return least
    # A pause after two common words is a sign in itself: "di fatto," and "she gave in."
    is_closed = runs.share(corpus.breaks.take(runs.last) >= Break.CLAUSE.value) >= _CLOSED
    if runs.length == 2:  # a noun and an auxiliary or a pronoun make no phrase
        is_closed &= is_plain | (runs.share(corpus.tags.take(runs.first) == Tag.NOUN) < 0.5)
    if_closed = np.where(is_plain, _LIFT_IF_CLOSED * by_chance, by_chance + beyond_chance)
    return np.where(is_closed, if_closed, least)


def _has_object_for_owner(runs: Runs, corpus: Corpus) -> Mask:
    """Whether its possessive is an object: only *her* stands in *take her up*, but any owner does
    in *turn her back*."""
    language = corpus.language
    is_slot = runs.lemmas[:, 1:] == corpus.vocabulary.find_lemma(language.any_possessive)
    owned = runs.where(has_slot := is_slot.any(axis=1))
    slots = owned.last - is_slot[has_slot, ::-1].argmax(axis=1).repeat(owned.counts)
    objects = ids_of(language.persons & language.possessives, corpus)
    shares = np.zeros(len(runs))
    shares[has_slot] = owned.share(np.isin(corpus.lemmas.take(slots), objects))
    return shares >= _ONE_OWNER


def _opens_verb_idiom(runs: Runs, is_verb: Mask, corpus: Corpus) -> Mask:
    """Whether the words after the first would be read as one: *to give up*, but not *to date*."""
    if runs.length < 3 or corpus.language.has_free_verbs:
        return np.zeros(len(runs), bool)
    second, third = runs.lemmas[:, 1], runs.lemmas[:, 2]
    after_verb = WordClass.PARTICLE | WordClass.DETERMINER | WordClass.PRONOUN
    is_followed = _is(third, after_verb, corpus) | (
        third == corpus.vocabulary.find_lemma(corpus.language.any_possessive)
    )
    found: Mask = is_verb[second] | (_is(second, WordClass.CONTENT, corpus) & is_followed)
    return found


def _is_verb_at(edge: Ints, runs: Runs, corpus: Corpus) -> Mask:
    """Tell which runs mostly have a full verb at one edge, unlike *in Frieden*."""
    return runs.share(universal(corpus.tags.take(edge)) == Tag.VERB) > 0.5


def _is(lemmas: Ints, wanted: WordClass, corpus: Corpus) -> Mask:
    return corpus.lemma_classes.take(lemmas) & wanted.value > 0


def _verbs(corpus: Corpus) -> Mask:
    is_verb = corpus.vocabulary.verbs & (corpus.lemma_classes & WordClass.CONTENT.value > 0)
    is_verb[ids_of(corpus.language.light_verbs, corpus)] = True
    return is_verb


def symbols_of(corpus: Corpus) -> Ints:
    """What each lemma counts as in a run: *his* as any possessive, a number as NOTHING."""
    vocabulary, language = corpus.vocabulary, corpus.language
    symbols = np.arange(len(vocabulary.lemmas), dtype=np.int32)
    starts = vocabulary.lemmas.starts[vocabulary.content_end :]
    is_number = vocabulary.lemmas.data[starts[:-1]] <= ord("9")
    is_letter = np.diff(starts) <= 2
    has_class = corpus.lemma_classes[vocabulary.content_end :] != WordClass.ANY.value
    symbols[vocabulary.content_end :] *= ~is_number & (has_class | ~is_letter)
    for name in language.possessives | language.reflexives:
        symbols[vocabulary.find_lemma(name)] = vocabulary.find_lemma(language.cited(name, True))
    symbols[[NOTHING, *ids_of(language.placeholders, corpus)]] = NOTHING
    return symbols
