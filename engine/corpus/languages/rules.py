"""What the engine needs to know of a language. The defaults suit any that simplemma knows."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from mwe_explorer.engine.corpus.languages import marks
from mwe_explorer.engine.corpus.languages.codes import table_of
from mwe_explorer.engine.formats.cache import CachedTable


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


class Paradigm(NamedTuple):
    """How a corpus declines a noun."""

    base: str
    forms: Counter[str]
    before_base: Counter[str]
    """The determiners and adjectives that stand before its base form."""


class Language:
    """Lemmas from simplemma, adjacent matching, and a stop list drawn from the corpus.

    A language with rules of its own overrides what it needs. All word lists hold lemmas.
    """

    stop_words: frozenset[str] | None = None
    """None takes the corpus's commonest words."""
    prepositions = words("")
    """May open a candidate: *at stake*."""
    particles = words("")
    """May close a candidate that opens with a verb: *carry out*."""
    verb_particles = words("")
    """Those that seldom follow a noun, and so show a verb: *cutting off*."""
    infinitive_markers = words("")
    """Prepositions that open no candidate when a verb follows."""
    links = words("")
    """The stop words that may stand inside a candidate. With none given, any may."""
    optional = words("")
    """Left out of an expression when it is cited, and skipped when it is matched."""
    placeholders = words("")
    """What dictionaries write for an open slot, as written: *take something into account*."""
    conjunctions = words("")
    subordinators = words("")
    subjects = words("")
    """A conjunction with one of these after it starts a new clause."""
    articles = words("")
    definite_articles = words("")
    demonstratives = words("")
    quantifiers = words("")
    possessives = words("")
    pronouns = words("")
    """Those that can be an object: *give it up*."""
    reflexives = words("")
    clitics = words("")
    """May stand before the verb of a reflexive idiom, and its auxiliary: *s'en aller*."""
    enclitics = words("")
    """Besides pronouns, what a hyphen may join to a verb, as written: *levou-a*, *dar-se-á*."""
    auxiliaries = words("")
    tense_auxiliaries = words("")
    """Those that make a tense or a passive of a participle, and never a mere state."""
    modals = words("")
    """Those that are never the free verb of an idiom."""
    adverbs = words("")
    """Those that lack the `adverb_ending`, and can stand inside a verb idiom."""
    adverb_ending = ""
    modifiers = words("")
    """The stop words that may stand before a noun as adjectives do: *a very close eye*."""
    noun_links = words("")
    """Prepositions that follow a noun far more often than a verb: *point of view*."""
    light_verbs = words("")
    """Are verbs whatever follows them. With none given, nothing is matched as a verb idiom."""
    any_possessive = ""
    """The lemma that every possessive also has as a reading: *lose one's temper*."""
    other_possessive = ""
    """What a headword has for an owner who is not the subject: *pull someone's leg*."""
    own_possessives: Mapping[str, str] = {}
    """The possessive of each subject pronoun."""
    plural_possessives = words("")
    any_reflexive = ""
    comparisons = words("")
    """Make a simile: *sleep like a log*."""
    equatives = words("")
    """Make one only after an adjective: *good as gold*."""
    negations = words("")
    """May stand before the verb of an idiom: *no dar abasto*."""
    negatives = words("")
    """All that negate a verb in a text, as written: *pas*, *jamais*, *sans*."""
    moving_pronouns: Mapping[str, tuple[str, ...]] = {}
    """How a text may spell each pronoun that is cited with a verb. With none given, a dictionary's
    verb idioms are found in a text as they are in a corpus."""
    person_endings: Mapping[str, tuple[str, ...]] = {}
    """How a finite verb ends if each of these pronouns is its reflexive: *nos damos*."""
    expletive = ""
    """The subject that refers to nothing: *es gibt*."""
    relative_pronoun = ""
    dative = ""
    """The preposition of an indirect object."""
    indefinite_start = ""
    """How every form of the indefinite article starts."""
    further_slots: Mapping[str, bool] = {}
    """The open slots that are not among the `placeholders`, and whether each is for an owner."""
    interchangeable: tuple[frozenset[str], ...] = ()
    """Sets of small words that make variants of one expression: *on/upon the whole*."""
    name_particles = words("")
    """The small words that mark a name: *von*."""
    persons = words("")
    """The pronouns that show an object to be a person."""
    slot_words: tuple[str, ...] = ()
    """What a headword has for an object that is a thing, and for a person."""
    reflexive_citation = ""
    """What opens the headword of a phrase with a free verb that is reflexive."""
    oblique_endings: tuple[str, ...] = ()
    """Those that an adjective with no determiner never has in the nominative."""
    has_possessive_nouns = False
    """Whether a noun can stand for that possessive: *pull the old boy's leg*."""
    joins_reflexives = False
    """Whether a reflexive may also follow its verb, after a hyphen: *rendez-vous*, *deu-se*."""
    has_proclitic_infinitives = False
    """Whether an infinitive has its pronouns before it: *y tenir*."""
    has_agreement = False
    """Whether a determiner changes with its noun's number and gender."""
    declines_participles = True
    """Whether a participle that serves as an adjective or a noun takes endings."""
    has_distinct_infinitives = False
    """Whether a verb's lemma is seldom that of a noun too."""
    accents = "áàâãéèêíìóòôõúùçάέήίόύώ"
    """The letters that may lose their accents as capitals."""
    letter_forms: Mapping[int, int] = str.maketrans("ёЁѐѝşţ", "еЕеиșț")
    """Letters that are written for others: Cyrillic vowels with marks, Romanian with a cedilla."""
    prefers_base_forms = True
    """Whether a word that is itself the lemma of other words is read as that lemma first."""
    capitalises_nouns = False
    has_free_verbs = False
    """Whether the verb that ends an expression may stand anywhere in its clause."""

    def __init__(self, code: str) -> None:
        self.code = code

    @cached_property
    def elisions(self) -> frozenset[str]:
        """The words that an apostrophe ends, though a letter follows it: *l'* in *l'air*.
        One that is listed with its apostrophe and what follows is an exception, and stays whole."""
        return frozenset()

    @cached_property
    def dictionary(self) -> Mapping[str, str]:
        """simplemma's table of forms and lemmas."""
        if not (name := self._table):
            return {}
        from importlib.metadata import version

        def load() -> Mapping[str, str]:
            from simplemma.strategies import DefaultDictionaryFactory

            return DefaultDictionaryFactory().get_dictionary(name)

        return CachedTable(f"simplemma-{version('simplemma')}-{name}", load, str)

    @cached_property
    def _table(self) -> str | None:
        return table_of(self.code)

    def knows(self, word: str) -> bool:
        """Whether the lemmatiser has a lower-case `word`, if only as a name."""
        return word in self.dictionary or word.capitalize() in self.dictionary

    def readings(self, word: str) -> tuple[str, ...]:
        """The lower-case lemmas that `word` can be a form of. The tagger may reorder them."""
        if not self.accents and word.isascii():
            return self._readings(word)
        found = (lemma for each in self._spellings(word) for lemma in self._readings(each))
        return tuple(dict.fromkeys(map(self.usual, found)))

    def _readings(self, word: str) -> tuple[str, ...]:
        """The same for one spelling. This is what a language's own rules replace."""
        import simplemma

        lower = word.lower()
        return (simplemma.lemmatize(lower, self._table).lower() if self._table else lower,)

    def _spellings(self, word: str) -> list[str]:
        """What to look up for `word`. The lemmatiser decides whether a mark makes another word:
        a spelling that it knows stands, and any other gives way to one that it does know."""
        plain = self._unmarked(word)
        guesses = [*dict.fromkeys([word, plain, marks.unstressed(plain)])]
        guesses += self._with_mark(plain.lower())
        if len(guesses) == 1 and (plain.islower() or not self.accents):
            return guesses
        known = list(islice((guess for guess in guesses if self.knows(guess.lower())), 1))
        # A capital may have lost its accent, even where it makes a word without: "A", "PASSE".
        for with_accents in marks.reaccented(plain, self.accents):
            if known := known + list(filter(self.knows, with_accents)):
                break
        return known or [plain]

    def _with_mark(self, word: str) -> Iterator[str]:
        """The spellings with an optional mark that the lemmatiser may have for a bare `word`."""
        return iter(())

    def todays_spelling(self, word: str) -> str:
        """How a word of an older book is written now."""
        return word

    def usual(self, lemma: str) -> str:
        """One spelling for a lemma that files or the lemmatiser have in several."""
        return self._unmarked(lemma)

    def _unmarked(self, word: str) -> str:
        return word if word.isascii() else marks.unmarked(word).translate(self.letter_forms) or word

    def respellings(self, word: str) -> set[str]:
        """Other spellings of `word` that `readings` cannot tell for such. If a corpus has both,
        they get one lemma: *Étienne* and *Etienne*."""
        if word.isascii() or not self.accents or self.knows(word.lower()):
            return set()
        return {other for other in marks.bare_capitals(word) if not self.knows(other.lower())}

    @cached_property
    def adpositions(self) -> frozenset[str]:
        return self.prepositions | self.particles

    @cached_property
    def noun_starts(self) -> frozenset[str]:
        return self.articles | self.possessives | self.quantifiers | {self.any_possessive}

    @cached_property
    def object_starts(self) -> frozenset[str]:
        slots = {self.any_possessive, self.any_reflexive}
        return self.articles | self.possessives | self.pronouns | self.reflexives | slots

    @cached_property
    def pronoun_forms(self) -> frozenset[str]:
        return frozenset(form for forms in self.moving_pronouns.values() for form in forms)

    @cached_property
    def further_slot_words(self) -> frozenset[str]:
        return words(" ".join(self.further_slots).lower())

    def joined_pronouns(self, word: str) -> tuple[str, ...]:
        """Return the pronouns that end a lower-case form of a verb: *ce* and *la* of *farcela*."""
        return ()

    def agreeing_forms(self, adjective: str) -> list[str]:
        """Return the other genders and numbers that a word would have if it were an adjective."""
        return []

    def prepositional_adverbs(self, preposition: str) -> tuple[str, ...]:
        """Return the words that stand for a preposition with its object: *darauf*, *worauf*."""
        return ()

    def cited(self, lemma: str, is_inside: bool) -> str:
        """What a word of a citation stands for: *his* in *lose his temper*, for any possessive."""
        if is_inside and lemma in self.possessives:
            return self.any_possessive or lemma
        return self.any_reflexive or lemma if is_inside and lemma in self.reflexives else lemma

    def reflexive_infinitive(self, clitics: list[str], verb: str) -> str:
        """How a reflexive verb is cited, with its other `clitics`."""
        return " ".join([self.any_reflexive, *clitics, verb])

    def negation_before(self, negation: str, word: str) -> str:
        """How one of the `negations` is written before a word: *n'avoir*, *ne faire*."""
        return negation

    def is_contraction(self, word: str) -> bool:
        """Whether `word` says more than its lemma, so that only itself may match it: *I'd*."""
        return False

    def nominative(self, adjective: str, noun: str, paradigm: Paradigm) -> tuple[str, str]:
        """An adjective and its noun as they are cited."""
        return adjective, noun

    def is_verb_form(self, word: str, lemma: str) -> bool:
        """Whether the reading `lemma` makes a verb of a lower-case `word` that could be another
        part of speech: *leave* for *left*."""
        return False

    def shows_verb(self, word: str, lemma: str) -> bool:
        """Whether `word` is a form of `lemma` that only a verb has."""
        return False

    def is_infinitive(self, lemma: str) -> bool:
        """Whether `lemma`, at the end of an expression, is a verb that is free to move."""
        return False

    def separations(self, verb: str) -> list[tuple[str, str]]:
        """The ways in which `verb` can split into a particle and a plain verb."""
        return []
