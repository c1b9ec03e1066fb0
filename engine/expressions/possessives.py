"""How a headword cites a possessive: *lose one's temper*, *pull someone's leg*, *upon my word*."""

from collections.abc import Iterator

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tags import Tag
from mwe_explorer.engine.expressions.citation import Citation
from mwe_explorer.engine.expressions.discovery.signals import ids_of
from mwe_explorer.engine.expressions.tagged_uses import TaggedUses
from mwe_explorer.engine.expressions.verbs import HeadVerbs

_NEARLY_ALWAYS = 0.85
_SUBJECT_REACH = 3


def owner_weights(uses: TaggedUses, verbs: HeadVerbs) -> Floats:
    """Return how well each use's owner suits a headword. A dictionary has one owner in mind, in
    the third person, and the noun's number follows: *his mind*, and not *their minds*."""
    corpus, language = uses.corpus, uses.corpus.language
    has_slot, places = _slots(uses)
    owners = corpus.lemmas.take(uses.positions_of(places))
    is_poor = np.isin(owners, ids_of(language.plural_possessives, corpus))
    if language.has_agreement:
        is_poor = owners != corpus.vocabulary.find_lemma(language.any_possessive)
    weights = np.where(has_slot, np.where(verbs.is_verbal, 0.01, 0.3), 1.0)
    return np.where(is_poor, weights.take(uses.sample.groups), 1.0)


def cited_possessives(
    citations: list[Citation], uses: TaggedUses, verbs: HeadVerbs
) -> Iterator[Citation]:
    """Yield each with a word for any owner, unless it has just one. Where determiners agree with
    their noun, there is no such word."""
    corpus, language = uses.corpus, uses.corpus.language
    if language.has_agreement:
        yield from citations
        return
    has_slot, places = _slots(uses)
    rows, nouns = np.arange(len(places)), np.minimum(places + 1, uses.lengths - 1)
    owners = corpus.lemmas.take(uses.positions_of(places))
    may_be_object = uses.share(np.isin(owners, ids_of(language.persons, corpus))) > 0.6
    has_slot &= ~may_be_object | uses.are_tagged(Tag.NOUN, Tag.ADJ)[rows, nouns]  # "see her back"
    _, one_owner = uses.commonest(owners, np.ones(len(owners), bool))
    has_slot &= verbs.is_verbal | (one_owner < _NEARLY_ALWAYS)
    is_anothers = verbs.is_verbal & _is_anothers(owners, uses)
    are_several = uses.share(np.isin(owners, ids_of(language.plural_possessives, corpus))) == 1
    for at, cited in enumerate(citations):
        if has_slot[at]:
            owner = language.other_possessive if is_anothers[at] else language.any_possessive
            cited, noun = cited.with_word(places[at], owner), uses.patterns[at].words[nouns[at]]
            if are_several[at] and _has_one_each(noun.id, corpus):
                cited = cited.with_word(nouns[at], noun.lemma)
        yield cited


def _slots(uses: TaggedUses) -> tuple[Mask, Ints]:
    """Return which have a slot for any possessive, and its place."""
    slots = np.isin(uses.lemmas, ids_of([uses.corpus.language.any_possessive], uses.corpus))
    return np.count_nonzero(slots, axis=1) > 0, slots.argmax(axis=1)


def _is_anothers(owners: Ints, uses: TaggedUses) -> Mask:
    """Tell which mostly have an owner who is not the pronoun that stands before the verb."""
    corpus, first = uses.corpus, uses.sample.first
    own = np.zeros(len(corpus.vocabulary.lemmas), np.int32)
    for subject, possessive in corpus.language.own_possessives.items():
        own[ids_of([subject], corpus)] = corpus.vocabulary.find_lemma(possessive)
    expected, is_open = np.zeros(len(first), np.int32), np.ones(len(first), bool)
    for step in range(1, _SUBJECT_REACH + 1):
        is_open &= corpus.breaks.take(first - step) < Break.CLAUSE.value
        expected = np.where(is_open, own.take(corpus.lemmas.take(first - step)), expected)
        is_open &= np.isin(corpus.tags.take(first - step), [Tag.AUX, Tag.ADV, Tag.PART])
    has_subject = expected > 0
    return uses.share(has_subject & (owners != expected)) > 0.6 * uses.share(has_subject)


def _has_one_each(noun: int, corpus: Corpus) -> bool:
    """Tell whether a single owner nearly always has one of it: *his mind*, but *his eyes*."""
    language, positions = corpus.language, corpus.positions(noun)
    single = ids_of(language.possessives - language.plural_possessives, corpus)
    owned = corpus.spellings.take(positions[np.isin(corpus.lemmas.take(positions - 1), single)])
    base = corpus.vocabulary.find_spelling(corpus.vocabulary.lemmas[noun])
    return bool((owned == base).sum() >= _NEARLY_ALWAYS * len(owned))
