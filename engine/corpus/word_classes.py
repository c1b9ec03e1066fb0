"""What can be said of a word without a tagger: its closed class, or that it has none."""

from enum import IntFlag, auto

import numpy as np

from mwe_explorer.engine.arrays import Ints
from mwe_explorer.engine.corpus.languages import Language
from mwe_explorer.engine.corpus.vocabulary import NOTHING, Vocabulary


class WordClass(IntFlag):
    """A word may be in several: *her* is a possessive, a determiner and a pronoun."""

    ANY = auto()
    CONTENT = auto()
    ARTICLE = auto()
    DETERMINER = auto()
    QUANTIFIER = auto()
    POSSESSIVE = auto()
    PRONOUN = auto()
    REFLEXIVE = auto()
    SUBJECT = auto()
    ADVERB = auto()
    PREPOSITION = auto()
    PARTICLE = auto()
    CONJUNCTION = auto()
    AUXILIARY = auto()
    OPTIONAL = auto()
    MODIFIER = auto()
    """May stand between a determiner or a preposition and its noun."""
    CAPITALISED = auto()
    PLAIN_PRONOUN = auto()
    """Is no determiner too, as *her* and *that* are, and so is no part of a noun's phrase."""
    ENCLITIC = auto()
    """Belongs to the verb before it, if a hyphen joins them."""


def classes_of_lemmas(vocabulary: Vocabulary, language: Language) -> Ints:
    """The `WordClass` flags of each lemma id."""
    classes = np.full(len(vocabulary.lemmas), WordClass.ANY.value, np.int32)
    classes[: vocabulary.content_end] |= (WordClass.CONTENT | WordClass.MODIFIER).value
    initials = vocabulary.lemmas.data.take(vocabulary.lemmas.starts[:-1])
    classes[(initials >= ord("0")) & (initials <= ord("9"))] |= WordClass.MODIFIER.value
    if language.adverb_ending:
        classes[vocabulary.lemmas.ends_with(language.adverb_ending)] |= WordClass.ADVERB.value
    for flag, names in {
        WordClass.ARTICLE | WordClass.DETERMINER: language.articles,
        WordClass.QUANTIFIER | WordClass.DETERMINER: language.quantifiers,
        WordClass.POSSESSIVE | WordClass.DETERMINER: language.possessives,
        WordClass.DETERMINER: language.demonstratives,
        WordClass.PRONOUN: language.pronouns,
        WordClass.REFLEXIVE | WordClass.PRONOUN: language.reflexives,
        WordClass.SUBJECT: language.subjects,
        WordClass.ADVERB: language.adverbs,
        WordClass.PREPOSITION: language.prepositions,
        WordClass.PARTICLE: language.particles,
        WordClass.CONJUNCTION: language.conjunctions,
        WordClass.AUXILIARY: language.auxiliaries,
        WordClass.OPTIONAL: language.optional,
        WordClass.MODIFIER: language.modifiers,
    }.items():
        classes[[vocabulary.find_lemma(name) for name in names]] |= flag.value
    is_plain = classes & (WordClass.PRONOUN | WordClass.DETERMINER).value == WordClass.PRONOUN.value
    classes[is_plain] |= WordClass.PLAIN_PRONOUN.value
    classes[NOTHING] = 0
    return classes


def classes_of_spellings(of_lemmas: Ints, vocabulary: Vocabulary, language: Language) -> Ints:
    classes: Ints = of_lemmas[vocabulary.lemma_of]
    for article in language.articles:  # "des" is the plural of "un" too
        classes[vocabulary.others(vocabulary.find_lemma(article))] |= WordClass.DETERMINER.value
    if enclitics := [at for at in map(vocabulary.find_spelling, language.enclitics) if at]:
        classes[enclitics] |= WordClass.ENCLITIC.value
    classes[vocabulary.capitalised] |= WordClass.CAPITALISED.value
    if language.capitalises_nouns:
        classes[vocabulary.capitalised] &= ~WordClass.MODIFIER.value
    return classes
