"""What writers put inside an idiom: *keep a close eye on*, *give it up*, *rise fast through*.

Only verb idioms are loose. Compounds and set phrases stay tight, but for a possessor.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.languages import Language
from mwe_explorer.engine.corpus.verb_forms import SELDOM_A_VERB, verb_prior
from mwe_explorer.engine.corpus.word_classes import WordClass

SLOT_WIDTH = 3
_USES_THAT_SHOW_A_VERB = 20


class Gap(NamedTuple):
    """Up to `width` words, each in one of the `classes`."""

    classes: int
    width: int

    @classmethod
    def of(cls, classes: WordClass, width: int) -> Self:
        return cls(classes.value, width)

    @classmethod
    def of_slots(cls, slots: int) -> Self:
        """What `*` and *something* stand for."""
        return cls(_ANY if slots else 0, slots * SLOT_WIDTH)

    @property
    def slots(self) -> int:
        return self.width // SLOT_WIDTH if self.classes == _ANY else 0


_ANY = WordClass.ANY.value
_NOUN_PHRASE = WordClass.DETERMINER | WordClass.MODIFIER
_LIGHT = WordClass.PRONOUN | WordClass.ENCLITIC | WordClass.ADVERB

NO_GAP = Gap(0, 0)
JOINED = Gap.of(WordClass.ENCLITIC, 0)
"""Only a hyphen stands before the word."""
OBJECT = Gap.of(_NOUN_PHRASE | _LIGHT, 3)
_PRONOUN_OR_ADVERB = Gap.of(_LIGHT, 2)
_ADVERB = Gap.of(WordClass.ADVERB, 2)
_MODIFIERS = Gap.of(WordClass.MODIFIER, 2)
_BEFORE_BARE_NOUN = _LIGHT & ~WordClass.PRONOUN | WordClass.PLAIN_PRONOUN  # not "take her place"
_AMOUNT = Gap.of(WordClass.QUANTIFIER | WordClass.MODIFIER | _BEFORE_BARE_NOUN, 2)
_POSSESSOR = Gap.of(_NOUN_PHRASE, 3)
_ARTICLE = Gap.of(WordClass.OPTIONAL, 1)
_AFTER_CLITIC = Gap.of(WordClass.AUXILIARY | WordClass.PREPOSITION | _LIGHT, 3)  # "s'en est"
_UP_TO_THE_NOUN = Gap.of(WordClass.MODIFIER, 3)


def opens_with_verb(lemmas: Sequence[str], corpus: Corpus, *, has_object: bool = False) -> bool:
    """Whether an expression is a verb idiom. Whatever its uses, the second word has a say: no noun
    stands before an article, and *fire* is a verb in *fire up* but none in *fire engine*."""
    language, vocabulary = corpus.language, corpus.vocabulary
    if len(lemmas) < 2 or language.has_free_verbs or not language.light_verbs:
        return False
    first, second = lemmas[:2]
    if first in language.light_verbs or leading_clitics(lemmas, language):
        return True
    if first in (language.stop_words or ()):
        return False
    if has_object or second in language.object_starts:
        return True
    if second in language.particles and len(lemmas) == 2:
        return True  # at worst, a pronoun between the two counts
    may_be_verb = language.has_distinct_infinitives or second in language.adpositions
    if second in language.noun_links or not may_be_verb:
        return False
    lemma = vocabulary.find_lemma(first)
    if vocabulary.verbs[lemma] or vocabulary.counts[lemma] >= _USES_THAT_SHOW_A_VERB:
        return bool(vocabulary.verbs[lemma])
    return verb_prior(first, language) > SELDOM_A_VERB


def leading_clitics(lemmas: Sequence[str], language: Language) -> int:
    """How many pronouns stand before the verb of a reflexive idiom: two in *s'en prendre à*."""
    if lemmas[0] != language.any_reflexive or not language.clitics:
        return 0
    return next((at for at, lemma in enumerate(lemmas) if lemma not in language.clitics), 0)


def gaps_in(
    lemmas: Sequence[str], is_part: Sequence[bool], is_verbal: bool, language: Language
) -> Iterator[tuple[int, Gap, bool]]:
    """Each word that may follow a gap: its place, the gap, and whether any determiner will do."""
    verb = leading_clitics(lemmas, language)
    for at in range(1, len(lemmas)):
        if language.has_free_verbs:
            gap = _in_verb_final_phrase(lemmas, is_part, at, language)
        elif lemmas[at] == language.any_possessive and language.has_possessive_nouns:
            # After an auxiliary, a content word is a participle: "had reduced our numbers".
            gap = NO_GAP if lemmas[at - 1] in language.auxiliaries else _POSSESSOR
        elif at <= verb:
            gap = _AFTER_CLITIC if at == verb else NO_GAP
        elif is_verbal:
            gap = _in_verb_idiom(lemmas[verb:], is_part[verb:], at - verb, language)
        else:
            gap = NO_GAP
        if gap.width == 0 and language.optional:
            gap = _ARTICLE
        is_any = is_verbal and lemmas[at] in language.articles and any(is_part[at + 1 : at + 2])
        if gap.width or is_any:
            yield at, gap, is_any


def _in_verb_idiom(
    lemmas: Sequence[str], is_part: Sequence[bool], at: int, language: Language
) -> Gap:
    before, word = lemmas[at - 1], lemmas[at]
    if at > 1:
        if is_part[at] and (before in language.noun_starts or before in language.prepositions):
            return _MODIFIERS
        return _ADVERB if word in language.prepositions else NO_GAP
    if before in language.auxiliaries and not is_part[at]:
        return _ADVERB
    if word in language.adpositions:
        # Three words vouch for each other; of two, "gave a talk up north" would be a use.
        if any(is_part[2:]):
            return OBJECT
        return _PRONOUN_OR_ADVERB if word in language.particles else _ADVERB
    return _AMOUNT if is_part[at] and before not in language.auxiliaries else _PRONOUN_OR_ADVERB


def _in_verb_final_phrase(
    lemmas: Sequence[str], is_part: Sequence[bool], at: int, language: Language
) -> Gap:
    if lemmas[at - 1] in language.prepositions and is_part[at]:
        return _UP_TO_THE_NOUN
    # An object and its phrase drift apart: "die Flinte nicht gleich ins Korn werfen".
    has_verb = len(lemmas) > at + 2 and language.is_infinitive(lemmas[-1])
    if has_verb and is_part[at - 1] and lemmas[at] in language.prepositions:
        return Gap.of(WordClass.MODIFIER | _LIGHT, 3)
    return NO_GAP
