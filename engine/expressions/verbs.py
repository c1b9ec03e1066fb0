"""The verb that heads an expression, if one does, and whether it still conjugates."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tags import Tag, are_verbs
from mwe_explorer.engine.corpus.word_classes import WordClass
from mwe_explorer.engine.expressions.discovery.signals import ids_of
from mwe_explorer.engine.expressions.tagged_uses import TaggedUses

VERBS = tuple(tag for tag in Tag if tag.is_verb)

# Chosen by reading the first candidates of six languages.
_NEARLY_ALWAYS, _MOSTLY, _OFTEN = 0.85, 0.6, 0.3
_FAR_FEWER = 6
_ENOUGH_USES = 5


@dataclass(frozen=True)
class HeadVerbs:
    """One entry for each expression."""

    places: Ints
    """Where its verb would stand: last if it is free, and else after any clitics and negation."""
    is_verbal: Mask
    """Whether a verb heads it."""
    is_frozen: Mask
    """Whether that word has set in one form: *according to*, *es decir*, *but not least*."""

    @classmethod
    def of(cls, uses: TaggedUses) -> Self:
        language = uses.corpus.language
        places = uses.lengths - 1 if language.has_free_verbs else _after_clitics(uses)
        word = _Word(uses, places)
        if not language.prepositions:
            return cls(places, *np.zeros((2, len(places)), bool))
        if not language.has_free_verbs:
            is_frozen = _is_frozen_first(word)
            # "face to face"
            is_frozen |= uses.repeats_itself & uses.has(WordClass.PREPOSITION)[:, 1]
            return cls(places, word.is_verb & ~is_frozen, is_frozen)
        is_verb = uses.has_free_verb & word.is_verb
        is_frozen = uses.has_free_verb & (~is_verb | _is_frozen_last(word))
        has_subject = is_verb & _has_subject(word)
        return cls(places, (is_verb & ~is_frozen) | has_subject, is_frozen | has_subject)


def _after_clitics(uses: TaggedUses) -> Ints:
    corpus, language = uses.corpus, uses.corpus.language
    is_clitic = np.isin(uses.lemmas, ids_of(language.clitics, corpus))
    if not language.has_proclitic_infinitives:  # only a reflexive verb is cited with its pronouns
        is_clitic &= np.isin(uses.lemmas[:, :1], ids_of([language.any_reflexive], corpus))
    is_clitic &= ~uses.are_tagged(Tag.ADP)  # "en riant"
    leads = is_clitic | np.isin(uses.lemmas, ids_of(language.negations, corpus))
    places: Ints = np.minimum(leads.argmin(axis=1), uses.lengths - 1)
    return places


class _Word:
    """What the uses show of the word that may be each expression's verb."""

    def __init__(self, uses: TaggedUses, places: Ints) -> None:
        corpus, groups, rows = uses.corpus, uses.sample.groups, np.arange(len(places))
        self.uses, self.cell = uses, (rows, places)
        self.next_cell = rows, np.minimum(places + 1, uses.lengths - 1)
        self.positions = at = uses.positions_of(places)
        # Where the words and their neighbours suggest a verb, a tagger that errs is outvoted.
        looks_verbal = np.array([p.opens_with_verb or p.has_free_verb for p in uses.patterns], bool)
        markers = ids_of(corpus.language.infinitive_markers, corpus)
        is_marked = np.isin(corpus.lemmas.take(at - 1), markers)
        is_marked |= corpus.classes_at(at - 1) & WordClass.SUBJECT.value > 0
        is_marked &= corpus.breaks.take(at - 1) == Break.NONE
        as_verb = are_verbs(corpus.tags.take(at)) | (is_marked & looks_verbal.take(groups))
        self.is_verb: Mask = uses.share(as_verb) >= np.where(looks_verbal, _OFTEN, _MOSTLY)
        is_written_so = looks_verbal | uses.are_tagged(*VERBS)[self.cell]
        self.is_verb |= (uses.counts == 0) & is_written_so
        is_counted = as_verb | ~self.is_verb.take(groups)
        has_capital = corpus.vocabulary.capitalised.take(corpus.spellings.take(at))
        is_counted &= ~has_capital | (uses.share(has_capital) > _MOSTLY).take(groups)
        # Its commonest spelling as a verb, and the share of that.
        self.spelling, share = uses.commonest(corpus.spellings.take(at), is_counted)
        self.share = share / uses.share(is_counted).clip(min=0.01)
        self.has_one_form = (self.share >= _NEARLY_ALWAYS) & (uses.sizes >= _ENOUGH_USES)
        self.is_set_inflected = self.has_one_form.copy()
        for row in self.has_one_form.nonzero()[0].tolist():
            spelt = corpus.vocabulary.spelling(self.spelling.item(row)).lower()
            self.is_set_inflected[row] = spelt != uses.patterns[row].words[places[row]].lemma
        self.is_finite = uses.are_tagged(Tag.VERB, Tag.AUX)[self.cell]


def _is_frozen_first(word: _Word) -> Mask:
    uses, corpus = word.uses, word.uses.corpus
    # "shook" is most of "shake" in a novel, so it takes far fewer other forms than the verb has.
    in_all_forms = corpus.vocabulary.frequencies[uses.lemmas[word.cell]].clip(1)
    others = 1 - corpus.vocabulary.spelling_counts[word.spelling] / in_all_forms
    is_set = (_FAR_FEWER * (1 - word.share) < others) & (others * uses.sizes >= _ENOUGH_USES)
    # A participle with no object or particle may be all that is left of its verb.
    as_participle = uses.share_tagged(Tag.PARTICIPLE, Tag.GERUND, Tag.ADJ)[word.cell]
    is_bare = ~uses.has(WordClass.DETERMINER | WordClass.PRONOUN)[word.next_cell]
    is_bare &= ~np.isin(uses.lemmas[word.next_cell], ids_of(corpus.language.verb_particles, corpus))
    is_frozen = word.has_one_form & is_set & (word.is_finite | is_bare)
    is_frozen |= word.is_set_inflected & is_bare & (as_participle >= _NEARLY_ALWAYS)
    is_frozen |= (word.share >= _MOSTLY) & _is_clause(word)
    opens_clause = uses.share(corpus.breaks.take(word.positions - 1) >= Break.CLAUSE.value)
    is_frozen |= word.is_set_inflected & word.is_finite & (opens_clause >= _MOSTLY)  # "es decir"
    found: Mask = is_frozen & (uses.share_tagged(Tag.INFINITIVE)[word.cell] < 0.2)
    return found


def _is_clause(word: _Word) -> Mask:
    """Tell which have a second finite verb, or a hyphen and a subject after the first, so that no
    infinitive can stand for it: *coûte que coûte*, *n'est-ce pas*."""
    uses = word.uses
    is_second = uses.are_tagged(Tag.VERB, Tag.AUX) | (
        uses.lemmas == uses.lemmas[word.cell][:, None]
    )
    is_second[word.next_cell] &= word.next_cell[1] == word.cell[1]  # likelier a noun: "deu conta"
    has_two = (is_second.sum(axis=1) > 1) & ~uses.has(WordClass.CONJUNCTION).any(axis=1)
    is_joined = uses.share(uses.corpus.breaks.take(word.positions) == Break.HYPHEN) >= _MOSTLY
    is_subject = uses.has(WordClass.SUBJECT | WordClass.DETERMINER | WordClass.CONJUNCTION)
    found: Mask = word.is_finite & (has_two | (is_joined & is_subject[word.next_cell]))
    return found


def _is_frozen_last(word: _Word) -> Mask:
    """Tell which free verbs never move, in a form that no infinitive or auxiliary accounts for."""
    uses, corpus = word.uses, word.uses.corpus
    stays = uses.share(word.positions == uses.sample.last + 1) >= _NEARLY_ALWAYS
    is_frozen = word.is_set_inflected & stays
    auxiliaries = ids_of(corpus.language.tense_auxiliaries, corpus)
    is_tense = uses.share_in_clause(is_frozen, lambda at: np.isin(corpus.lemmas[at], auxiliaries))
    found: Mask = is_frozen & (is_tense < _MOSTLY)
    return found


def _has_subject(word: _Word) -> Mask:
    """Tell which free verbs have one finite form, as their own noun asks: *die Hütte brennt*."""
    uses = word.uses
    has_article = uses.opening_articles(reach=2)[1] >= _MOSTLY
    may_be = word.is_set_inflected & word.is_finite & uses.are_tagged(Tag.NOUN)[:, 0] & has_article
    subject = WordClass.SUBJECT.value
    others = uses.share_in_clause(may_be, lambda at: uses.corpus.classes_at(at) & subject > 0)
    found: Mask = may_be & (others < _OFTEN)
    return found
