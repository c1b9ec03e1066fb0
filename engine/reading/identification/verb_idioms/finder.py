"""What a use of a verb idiom must have in any order of words: its cited forms and articles."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from mwe_explorer.engine.corpus.corpus import PADDING
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tags import NOUNS, Tag
from mwe_explorer.engine.expressions.dictionaries import is_worded_as
from mwe_explorer.engine.expressions.pattern_word import PatternWord
from mwe_explorer.engine.expressions.verb_idioms import VerbIdiom
from mwe_explorer.engine.reading.identification.text import IndexedText

# Each is a number of words.
_LONGEST_INSERTION = 5
_CLAUSE_REACH = 20

_ATTRIBUTES = Tag.ADJ, Tag.ADV, Tag.NUM, Tag.PARTICIPLE
CONJUNCTIONS = Tag.CCONJ, Tag.SCONJ


class Finder:
    """It holds a text as plain lists, and the tests that do not depend on the order of words."""

    def __init__(self, text: IndexedText) -> None:
        self.text, self.language, self.lemmas = text, text.language, text.lemmas
        own = slice(PADDING, PADDING + len(text) + 1)
        self.tags: list[int] = text.corpus.tags[own].tolist()
        self.breaks: list[int] = text.corpus.breaks[own].tolist()
        self.written = [text.spellings[at].lower() for at in text.spelling_ids.tolist()]
        self._places: dict[str, list[int]] = {}
        for at, word in enumerate(self.written):
            self._places.setdefault(word, []).append(at)
        self._forms: dict[str, set[int]] = {}

    def around(self, idiom: VerbIdiom, fixed: list[int]) -> list[int] | None:
        """Return all the words of the use that has these fixed words, if there is one."""
        for verb in self.verbs_for(idiom, fixed):
            if self.is_as_cited(idiom, fixed) and (words := self.with_verb(idiom, verb, fixed)):
                return words + self.articles_in(idiom, fixed)
        return None

    def verbs_for(self, idiom: VerbIdiom, fixed: list[int]) -> Iterator[int]:
        """Yield the places at which a form of the idiom's verb could govern these fixed words."""
        raise NotImplementedError

    def with_verb(self, idiom: VerbIdiom, verb: int, fixed: list[int]) -> list[int] | None:
        """Return these words and those that go with the verb, or None if any is missing."""
        raise NotImplementedError

    def forms_of(self, lemma: str) -> set[int]:
        """Return the places of the words that can be read as `lemma`."""
        if lemma not in self._forms:
            corpus = self.text.corpus
            found = corpus.vocabulary.find_lemma(lemma)
            places = (corpus.possible_positions(found) - PADDING).tolist() if found else ()
            # The lemmatiser takes some infinitives for adjectives: "wahren", "spannen".
            self._forms[lemma] = {*places, *self._places.get(lemma, ())}
        return self._forms[lemma]

    def verbs_of(self, idiom: VerbIdiom) -> set[int]:
        """Return the places of the idiom's verb, and of its stem if it has a particle to lose."""
        stems = (self.forms_of(stem) for _, stem in self.language.separations(idiom.verb))
        return self.forms_of(idiom.verb).union(*stems)

    def walk(self, start: int, step: int, reach: int = _CLAUSE_REACH) -> Iterator[int]:
        """Yield the words beside `start`, to the left or the right, as far as any punctuation."""
        for at in range(start + step, start + step * (reach + 1), step):
            if not 0 <= at < len(self.text) or self.breaks[min(at, at - step)] >= Break.CLAUSE:
                return
            yield at

    def is_verb(self, at: int) -> bool:
        return Tag.VERB <= self.tags[at] <= Tag.AUX

    def is_adverb(self, at: int) -> bool:
        is_listed = self.lemmas[at] in self.language.adverbs
        return is_listed or self.tags[at] == Tag.ADV or self.written[at] in self.language.negatives

    def is_as_cited(self, idiom: VerbIdiom, fixed: list[int]) -> bool:
        """Tell whether the fixed words have their cited forms, with only attributes among them."""
        for word, article, at in zip(idiom.fixed, idiom.articles, fixed, strict=True):
            may_be_plural = self.is_indefinite(article) and word.is_part
            if not (may_be_plural or self._has_cited_form(word, at, is_last=at == fixed[-1])):
                return False
        return not any(
            self.tags[at] in (*NOUNS, Tag.VERB) and not word.gap.slots
            for word, (before, own) in zip(idiom.fixed[1:], pairwise(fixed), strict=True)
            for at in range(before + 1, own)
        )

    def determiner_of(self, noun: int) -> int | None:
        """Return the determiner before a word and its attributes, if it has one."""
        at = self.before_attributes(noun)
        if at is None or self.lemmas[at] in self.language.prepositions:
            return None
        return at if self.lemmas[at] in self.language.articles or self.tags[at] == Tag.DET else None

    def before_attributes(self, noun: int) -> int | None:
        words = self.walk(noun, -1, _LONGEST_INSERTION)
        return next((at for at in words if not self.is_attribute(at)), None)

    def has_article(self, cited: str, word: PatternWord, noun: int) -> bool:
        """Tell whether a noun's determiner can stand for the one that is cited, or for none.

        A definite article gives way only to a possessive: *prendre un air* is not *prendre l'air*.
        An indefinite one gives way to any other determiner, but to the definite only before an
        attribute or a plural: *dar el primer paso* is *dar un paso*, and *dare la mano* is not
        *dare una mano*.
        """
        language, at = self.language, self.determiner_of(noun)
        if at is None:
            return not cited or self.is_indefinite(cited)
        is_article, has_attribute = self.lemmas[at] in language.articles, at < noun - 1
        if not cited:
            is_indefinite = self.is_indefinite(self.written[at])
            is_amount = self.lemmas[at] in language.quantifiers | language.negatives
            is_plural = word.written.lower() != word.lemma  # "die Konsequenzen ziehen"
            return is_amount or is_plural or (is_indefinite and has_attribute)
        if self.is_indefinite(cited):
            is_varied = has_attribute or self.written[noun] != word.written.lower()
            return not is_article or is_varied or self.is_indefinite(self.written[at])
        is_possessive = at in self.forms_of(language.any_possessive)
        return is_possessive or (is_article and not self.is_indefinite(self.written[at]))

    def articles_in(self, idiom: VerbIdiom, fixed: list[int]) -> list[int]:
        """Return the determiners that stand for the cited articles."""
        nouns = (at for at, article in zip(fixed, idiom.articles, strict=True) if article)
        return [at for at in map(self.determiner_of, nouns) if at is not None]

    def first_among(self, places: Iterable[int], spellings: Iterable[str]) -> int | None:
        return next((at for at in places if self.written[at] in spellings), None)

    def is_partitive(self, at: int) -> bool:
        """Tell whether it is the *de* of *pas de* or *beaucoup de*."""
        return self.lemmas[at] in self.language.noun_links and self.is_adverb(at - 1)

    def is_attribute(self, at: int) -> bool:
        language, lemma = self.language, self.lemmas[at]
        if lemma in language.articles or at in self.forms_of(language.any_possessive):
            return lemma in language.modifiers & language.possessives and language.has_agreement
        is_participle = self.tags[at] == Tag.PARTICIPLE and language.has_agreement
        return self.tags[at] in _ATTRIBUTES and not is_participle

    def is_indefinite(self, article: str) -> bool:
        return article.startswith(self.language.indefinite_start)

    def _has_cited_form(self, word: PatternWord, at: int, *, is_last: bool) -> bool:
        language = self.language
        if is_worded_as(word, self.text.tokens.words[at], language, is_last=is_last):
            is_noun = language.capitalises_nouns and word.written.istitle()
            return not is_noun or bool(self.text.capitalised[at])
        if word.lemma in language.quantifiers or self.is_partitive(at):
            return True
        # An adjective agrees with its subject or object: "rese note", "se quedó dormida".
        rhymes = self.written[at - 1][-1:] == self.written[at][-1]
        follows_passive = self.tags[at - 1] == Tag.PARTICIPLE and rhymes and language.has_agreement
        return word.is_part and (self.tags[at] in (Tag.ADJ, Tag.PARTICIPLE) or follows_passive)
