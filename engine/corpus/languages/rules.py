"""What the engine needs to know of a language. The defaults suit any that simplemma knows."""

from collections.abc import Mapping
from functools import cached_property


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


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
    infinitive_markers = words("")
    """Prepositions that open no candidate when a verb follows."""
    links = words("")
    """The stop words that may stand inside a candidate. With none given, any may."""
    optional = words("")
    """Left out of an expression when it is cited, and skipped when it is matched."""
    not_modifiers = words("")
    """Never stand between a preposition and its noun."""
    placeholders = words("")
    """What dictionaries write for an open slot, as written: *take something into account*."""
    conjunctions = words("")
    subjects = words("")
    """A conjunction with one of these after it starts a new clause."""
    prefers_base_forms = True
    """Whether a word that is itself the lemma of other words is read as that lemma first."""
    capitalises_nouns = False
    has_free_verbs = False
    """Whether the verb that ends an expression may stand anywhere in its clause."""

    def __init__(self, code: str) -> None:
        self.code = code

    @cached_property
    def dictionary(self) -> Mapping[str, str]:
        """simplemma's table of forms and lemmas, which is slow to load."""
        from simplemma.strategies import DefaultDictionaryFactory

        return DefaultDictionaryFactory().get_dictionary(self.code)

    def readings(self, word: str) -> tuple[str, ...]:
        """The lower-case lemmas that `word` can be a form of, the likeliest first."""
        import simplemma

        return (simplemma.lemmatize(word.lower(), self.code).lower(),)

    def modifiers_after(self, lemma: str) -> int:
        """How many determiners and adjectives may stand between `lemma` and the next part."""
        return 0

    def shows_verb(self, word: str, lemma: str) -> bool:
        """Whether `word` is a form of `lemma` that only a verb has."""
        return False

    def is_infinitive(self, lemma: str) -> bool:
        """Whether `lemma`, at the end of an expression, is a verb that is free to move."""
        return False

    def separations(self, verb: str) -> list[tuple[str, str]]:
        """The ways in which `verb` can split into a particle and a plain verb."""
        return []
