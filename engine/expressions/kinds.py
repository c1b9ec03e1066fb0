"""The kind of an expression, from the parts of speech that its words have in its uses."""

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tags import Tag
from mwe_explorer.engine.corpus.word_classes import WordClass
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.discovery.signals import Phrases, capitals, ids_of
from mwe_explorer.engine.expressions.tagged_uses import TaggedUses
from mwe_explorer.engine.expressions.verbs import VERBS, HeadVerbs
from mwe_explorer.engine.formats.cells import name_key

KINDS = (
    *("name", "simile", "binomial", "phrasal verb", "verb idiom", "saying"),
    *("prepositional phrase", "compound", "noun phrase", "fixed phrase"),
)
"""An expression is of the first that fits. Their places are stored in workspaces."""
NO_KIND = -1
NAME, COMPOUND = KINDS.index("name"), KINDS.index("compound")
NOMINAL = (NAME, COMPOUND, KINDS.index("noun phrase"))
VERBAL = (KINDS.index("phrasal verb"), KINDS.index("verb idiom"))

_SHORTEST_SAYING = 4
_NOUNS = (Tag.NOUN, Tag.PROPN)
_ATTRIBUTES = (Tag.ADJ, Tag.PARTICIPLE, Tag.GERUND, Tag.NUM)


def kind_named(name: str) -> int:
    """Its place in `KINDS`, in any letter case, with hyphens or in the plural."""
    keys = [name_key(kind) for kind in KINDS]
    if (key := name_key(name).removesuffix("s")) not in keys:
        raise ExplorerError(f"There is no kind {name!r}. Choose one of: {', '.join(KINDS)}.")
    return keys.index(key)


def kinds_of(uses: TaggedUses, is_name: Mask, verbs: HeadVerbs) -> Ints:
    """Return each one's place in `KINDS`. In a language without rules, only names have a kind."""
    if not uses.corpus.language.prepositions:
        return np.where(is_name, NAME, NO_KIND).astype(np.int8)
    may_be_noun = ~uses.has_free_verb & ~_is_adverbial(uses)
    fits = [
        is_name,
        _is_simile(uses),
        _is_binomial(uses),
        verbs.is_verbal & _has_only_particles(uses, verbs.places),
        verbs.is_verbal,
        _is_saying(uses),
        _is_prepositional(uses),
        _is_compound(uses) & may_be_noun,
        _is_noun_phrase(uses) & may_be_noun,
    ]
    kinds = np.select(fits, range(len(fits)), len(fits))
    return np.where(uses.lengths > 1, kinds, NO_KIND).astype(np.int8)


def names_among(phrases: Phrases) -> Mask:
    """Tell which are names, by the capitals and the tags of their first and last part."""
    corpus, sample, is_part = phrases.corpus, phrases.sample, phrases.has(WordClass.CONTENT)
    at_first, at_last = (share > 0.5 for share in capitals(phrases))

    if corpus.language.capitalises_nouns:
        return at_first & at_last & _is_name_by_tags(phrases)
    # "of the United States" is one too, and "van Gogh".
    is_part = is_part & ~np.isin(phrases.lemmas, ids_of(corpus.language.name_particles, corpus))
    lead = sample.first + is_part.argmax(axis=1).take(sample.groups)
    has_name = phrases.share(corpus.classes_at(lead) & WordClass.CAPITALISED.value > 0) > 0.5
    has_title = _are_tagged(phrases, sample.first, Tag.NOUN, Tag.PROPN) & (phrases.lengths == 2)
    has_title &= _are_tagged(phrases, sample.last, Tag.PROPN)
    opens = np.where(is_part[:, 0], at_first | has_title, has_name)  # "père Goriot"
    is_inner_name = corpus.classes_at(sample.last - 1) & WordClass.CAPITALISED.value > 0
    is_inner_name &= corpus.classes_at(sample.last - 1) & WordClass.CONTENT.value > 0
    opens |= (phrases.lengths > 2) & (phrases.share(is_inner_name) > 0.5)  # "sœur Marie-Aimée"
    return opens & at_last & is_part.any(axis=1)


def _is_name_by_tags(phrases: Phrases) -> Mask:
    """Where every noun has a capital, it takes a proper noun, or an adjective with a capital."""
    corpus, first, last = phrases.corpus, phrases.sample.first, phrases.sample.last
    opens, ends = (_are_tagged(phrases, at, Tag.PROPN) for at in (first, last))
    is_inside = corpus.breaks.take(first - 1) < Break.SENTENCE.value
    has_capital = corpus.classes_at(first) & WordClass.CAPITALISED.value > 0
    is_titled = 2 * phrases.share(is_inside & has_capital) > phrases.share(is_inside)
    is_titled &= _are_tagged(phrases, first, Tag.ADJ) & (phrases.share(is_inside) >= 0.3)
    # The tagger takes many a rare noun for a name, so "Wolf im Schafspelz" needs more than one.
    is_particle = np.isin(phrases.lemmas, ids_of(corpus.language.name_particles, corpus))
    is_part = phrases.has(WordClass.CONTENT)
    is_tight = (is_part | is_particle).sum(axis=1) >= phrases.lengths
    is_tight &= phrases.share(last - first < phrases.lengths.take(phrases.sample.groups)) > 0.5
    is_named = np.where(is_tight, opens | ends, opens & ends)
    found: Mask = (is_named | is_titled) & is_part[:, 0] & ~phrases.has_free_verb
    return found


def _are_tagged(phrases: Phrases, positions: Ints, *tags: Tag) -> Mask:
    return phrases.share(np.isin(phrases.corpus.tags.take(positions), tags)) > 0.5


def _is_simile(uses: TaggedUses) -> Mask:
    """*Sleep like a log*, *like a charm*, *good as gold*; but not *as a rule* or *look like*."""
    corpus, language = uses.corpus, uses.corpus.language
    likens = np.isin(uses.lemmas, ids_of(language.comparisons, corpus))
    equates = np.isin(uses.lemmas, ids_of(language.equatives, corpus))
    is_part, is_quality = uses.has(WordClass.CONTENT), uses.are_tagged(Tag.ADJ, Tag.ADV)
    opens = likens[:, 0] & uses.has(WordClass.ARTICLE)[:, 1]
    is_inside = is_part[:, :-1] & (likens[:, 1:] | (equates[:, 1:] & is_quality[:, :-1]))
    found: Mask = (opens | is_inside.any(axis=1)) & uses.last_of(uses.are_tagged(*_NOUNS))
    return found


def _is_binomial(uses: TaggedUses) -> Mask:
    """*Null and void*, *by fits and starts*, *de pies y manos*."""
    rows, lengths = np.arange(len(uses.lengths)), uses.lengths
    is_paired = uses.has(WordClass.CONJUNCTION)[rows, lengths - 2]
    is_paired &= ~uses.are_tagged(Tag.ADV, Tag.ADP, Tag.SCONJ)[rows, lengths - 2]
    is_led = _opens_with_preposition(uses) & uses.last_of(uses.has(WordClass.CONTENT))
    found: Mask = is_paired & (lengths >= 3) & (lengths <= 3 + is_led)
    return found


def _has_only_particles(uses: TaggedUses, verbs: Ints) -> Mask:
    places = np.arange(uses.is_word.shape[1])
    is_free = uses.has_free_verb[:, None]
    others = uses.is_word & np.where(is_free, places < verbs[:, None], places > verbs[:, None])
    is_particle = uses.has(WordClass.PREPOSITION | WordClass.PARTICLE)
    is_particle &= ~uses.are_tagged(Tag.DET, Tag.PRON)  # "saudar a"
    if uses.corpus.language.capitalises_nouns:
        is_particle &= ~uses.are_tagged(*_NOUNS)  # "Weg"
    return np.asarray(others.any(axis=1) & (is_particle | ~others).all(axis=1))


def _is_saying(uses: TaggedUses) -> Mask:
    """Tell which have a finite verb, are no subordinate clause, and mostly fill a clause."""
    corpus, sample = uses.corpus, uses.sample
    breaks = np.minimum(corpus.breaks[sample.first - 1], corpus.breaks[sample.last])
    stands_alone = (uses.share(breaks >= Break.CLAUSE.value) >= 0.5) | (uses.counts == 0)
    has_part = uses.has(WordClass.CONTENT).any(axis=1) | (uses.counts == 0)
    has_verb = uses.are_tagged(Tag.VERB, Tag.AUX)[:, 1:].any(axis=1)
    is_main = ~uses.are_tagged(Tag.ADP, Tag.SCONJ)[:, 0]
    found: Mask = (uses.lengths >= _SHORTEST_SAYING) & has_part & has_verb & is_main & stands_alone
    return found


def _is_prepositional(uses: TaggedUses) -> Mask:
    """*At stake*, *in spite of*; but not *to be sure* or *at all*."""
    is_verb = uses.share_tagged(Tag.VERB, Tag.INFINITIVE, Tag.AUX) >= 0.8
    has_verb = is_verb.any(axis=1) | (uses.has_free_verb & uses.last_of(uses.are_tagged(*VERBS)))
    opens_clause = uses.last_of(uses.are_tagged(Tag.SCONJ) | uses.has(WordClass.CONJUNCTION))
    has_noun = uses.are_tagged(*_NOUNS).any(axis=1)
    fits = _opens_with_preposition(uses) & (has_noun | uses.has(WordClass.CONTENT).any(axis=1))
    equates = np.isin(uses.lemmas[:, 0], ids_of(uses.corpus.language.equatives, uses.corpus))
    fits |= equates & uses.has(WordClass.ARTICLE)[:, 1] & has_noun  # "as a rule"
    found: Mask = fits & ~has_verb & ~opens_clause
    return found


def _opens_with_preposition(uses: TaggedUses) -> Mask:
    """The tags tell Portuguese *a* and French *des* from the articles that are spelt like them."""
    corpus, readings = uses.corpus, uses.corpus.readings_at(uses.sample.first)
    may_be = np.zeros(len(uses.sample.first), bool)
    may_be[
        readings[0][corpus.lemma_classes.take(readings[1]) & WordClass.PREPOSITION.value > 0]
    ] = True
    is_listed = uses.has(WordClass.PREPOSITION)[:, 0] | (uses.share(may_be) > 0.5)
    return is_listed & ~uses.are_tagged(Tag.ADJ, Tag.NOUN, Tag.DET)[:, 0]


def _is_adverbial(uses: TaggedUses) -> Mask:
    """Tell which open with an adjective in a case that no word before it asks for: *letzten
    Endes*, *guten Morgen*."""
    corpus, first = uses.corpus, uses.sample.first
    if not (endings := corpus.language.oblique_endings):
        return np.zeros(len(uses.counts), bool)
    is_governed = np.isin(corpus.tags.take(first - 1), [Tag.DET, Tag.ADP, Tag.ADJ, Tag.NUM])
    is_governed &= corpus.breaks.take(first - 1) < Break.CLAUSE.value
    spellings, shares = uses.commonest(corpus.spellings.take(first), ~is_governed)
    found = (shares >= 0.7) & uses.are_tagged(Tag.ADJ, Tag.GERUND)[:, 0]
    found[found] = [corpus.vocabulary.spelling(at).endswith(endings) for at in spellings[found]]
    return found


def _is_compound(uses: TaggedUses) -> Mask:
    """Tell which are a noun with its attributes, or content words that hyphens join."""
    is_noun, is_nominal = uses.are_tagged(*_NOUNS), uses.are_tagged(*_NOUNS, *_ATTRIBUTES)
    has_head = is_noun.any(axis=1) if uses.corpus.language.has_agreement else uses.last_of(is_noun)
    is_hyphenated = uses.share(uses.corpus.breaks.take(uses.sample.first) == Break.HYPHEN) >= 0.5
    is_nominal |= np.isin(uses.lemmas, ids_of(uses.corpus.language.name_particles, uses.corpus))
    are_parts = (uses.has(WordClass.CONTENT) | (uses.lemmas == 0)).all(axis=1)
    sample = uses.sample
    are_parts &= uses.share(sample.last - sample.first >= uses.lengths.take(sample.groups)) < 0.5
    if uses.corpus.language.has_agreement:
        has_head &= ~uses.are_tagged(Tag.GERUND)[:, 0]
    is_phrase = (
        ~uses.are_tagged(Tag.NUM)[:, 0] & has_head & (is_nominal | ~uses.is_word).all(axis=1)
    )
    found: Mask = are_parts & (is_phrase | is_hyphenated) & ~uses.repeats_itself
    return found


def _is_noun_phrase(uses: TaggedUses) -> Mask:
    """*Point of view*, *a great deal*; but not *face to face* or *head over heels*."""
    corpus, is_noun = uses.corpus, uses.are_tagged(*_NOUNS)
    is_nominal = uses.are_tagged(*_NOUNS, *_ATTRIBUTES, Tag.DET) | uses.has(WordClass.POSSESSIVE)
    before_others = np.logical_and.accumulate(is_nominal, axis=1)
    opens_well = uses.has(WordClass.CONTENT | WordClass.ARTICLE)[:, 0] | (uses.lemmas[:, 0] == 0)
    opens_well |= uses.has(WordClass.PREPOSITION)[:, 0]  # that is tagged as an article
    opens_well &= ~(uses.are_tagged(Tag.GERUND)[:, 0] & corpus.language.has_agreement)
    has_head = opens_well & (is_noun & before_others).any(axis=1)
    ends_well = uses.last_of(uses.are_tagged(*_NOUNS, *_ATTRIBUTES, Tag.INFINITIVE))
    is_linked = np.isin(uses.lemmas, ids_of(corpus.language.noun_links, corpus)).any(axis=1)
    is_determined = uses.share_after(WordClass.DETERMINER) >= 0.2
    is_noun_like = uses.last_of(before_others) | is_linked | is_determined | (uses.counts < 5)
    has_verb = uses.are_tagged(Tag.VERB, Tag.AUX).any(axis=1)
    found: Mask = has_head & ends_well & is_noun_like & ~has_verb & ~uses.repeats_itself
    return found
