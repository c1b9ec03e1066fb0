"""Finding a dictionary's verb idioms in German and the Romance languages.

The matcher gives the places of an idiom's fixed words. Each is a use if the words are worded as
they are cited, and if the verb and all that goes with it stand where the grammar allows.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile

from mwe_explorer.engine.corpus.corpus import PADDING
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tags import Tag
from mwe_explorer.engine.expressions.dictionaries import is_worded_as
from mwe_explorer.engine.expressions.matching import find_all
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.expressions.pattern_word import PatternWord
from mwe_explorer.engine.expressions.verb_idioms import VerbIdiom
from mwe_explorer.engine.reading.identification.text import IndexedText

Words = tuple[int, ...]

# Each is a number of words.
_LONGEST_INSERTION = 5
_PRONOUN_REACH = 6
_CLAUSE_REACH = 20

_NOUNS = Tag.NOUN, Tag.PROPN
_ATTRIBUTES = Tag.ADJ, Tag.ADV, Tag.NUM, Tag.PARTICIPLE
_CONJUNCTIONS = Tag.CCONJ, Tag.SCONJ


def verb_idiom_uses(idioms: Sequence[VerbIdiom], text: IndexedText) -> list[list[Words]]:
    """Return, for each idiom, the own words of each use."""
    finder = (_VerbLast if text.language.has_free_verbs else _VerbFirst)(text)
    sought = list({idiom.fixed for idiom in idioms if idiom.fixed})
    patterns = [Pattern(fixed).in_corpus(text.corpus) for fixed in sought]
    found = dict(zip(sought, find_all(patterns, text.corpus), strict=True))
    uses = []
    for idiom in idioms:
        if idiom.fixed:
            places = (found[idiom.fixed].positions - PADDING).tolist()
            matches = [finder.around(idiom, fixed) for fixed in places]
        else:
            matches = [finder.with_verb(idiom, at, []) for at in finder.verbs_of(idiom)]
        uses.append([tuple(sorted(set(words))) for words in matches if words])
    return uses


class _Finder:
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
            may_be_plural = self._is_indefinite(article) and word.is_part
            if not (may_be_plural or self._has_cited_form(word, at, is_last=at == fixed[-1])):
                return False
        return not any(
            self.tags[at] in (*_NOUNS, Tag.VERB) and not word.gap.slots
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
        return next((at for at in words if not self._is_attribute(at)), None)

    def has_article(self, cited: str, word: PatternWord, noun: int) -> bool:
        """Tell whether a noun's determiner can stand for the one that is cited, or for none.

        A definite article gives way only to a possessive: *prendre un air* is not *prendre l'air*.
        An indefinite one gives way to any other determiner, but to the definite only before an
        attribute or a plural: *dar el primer paso* is *dar un paso*, and *dare la mano* is not
        *dare una mano*.
        """
        language, at = self.language, self.determiner_of(noun)
        if at is None:
            return not cited or self._is_indefinite(cited)
        is_article, has_attribute = self.lemmas[at] in language.articles, at < noun - 1
        if not cited:
            is_indefinite = self._is_indefinite(self.written[at])
            is_amount = self.lemmas[at] in language.quantifiers | language.negatives
            is_plural = word.written.lower() != word.lemma  # "die Konsequenzen ziehen"
            return is_amount or is_plural or (is_indefinite and has_attribute)
        if self._is_indefinite(cited):
            is_varied = has_attribute or self.written[noun] != word.written.lower()
            return not is_article or is_varied or self._is_indefinite(self.written[at])
        is_possessive = at in self.forms_of(language.any_possessive)
        return is_possessive or (is_article and not self._is_indefinite(self.written[at]))

    def articles_in(self, idiom: VerbIdiom, fixed: list[int]) -> list[int]:
        """Return the determiners that stand for the cited articles."""
        nouns = (at for at, article in zip(fixed, idiom.articles, strict=True) if article)
        return [at for at in map(self.determiner_of, nouns) if at is not None]

    def first_among(self, places: Iterable[int], spellings: Iterable[str]) -> int | None:
        return next((at for at in places if self.written[at] in spellings), None)

    def _is_partitive(self, at: int) -> bool:
        """Tell whether it is the *de* of *pas de* or *beaucoup de*."""
        return self.lemmas[at] in self.language.noun_links and self.is_adverb(at - 1)

    def _is_attribute(self, at: int) -> bool:
        language, lemma = self.language, self.lemmas[at]
        if lemma in language.articles or at in self.forms_of(language.any_possessive):
            return lemma in language.modifiers & language.possessives and language.has_agreement
        is_participle = self.tags[at] == Tag.PARTICIPLE and language.has_agreement
        return self.tags[at] in _ATTRIBUTES and not is_participle

    def _is_indefinite(self, article: str) -> bool:
        return article.startswith(self.language.indefinite_start)

    def _has_cited_form(self, word: PatternWord, at: int, *, is_last: bool) -> bool:
        language = self.language
        if is_worded_as(word, self.text.tokens.words[at], language, is_last=is_last):
            is_noun = language.capitalises_nouns and word.written.istitle()
            return not is_noun or bool(self.text.capitalised[at])
        if word.lemma in language.quantifiers or self._is_partitive(at):
            return True
        # An adjective agrees with its subject or object: "rese note", "se quedó dormida".
        rhymes = self.written[at - 1][-1:] == self.written[at][-1]
        follows_passive = self.tags[at - 1] == Tag.PARTICIPLE and rhymes and language.has_agreement
        return word.is_part and (self.tags[at] in (Tag.ADJ, Tag.PARTICIPLE) or follows_passive)


class _VerbFirst(_Finder):
    """In a Romance language, the verb stands shortly before the fixed words, and its pronouns are
    joined to it or stand before it and its auxiliaries."""

    def verbs_for(self, idiom: VerbIdiom, fixed: list[int]) -> Iterator[int]:
        forms = self.forms_of(idiom.verb)
        verb = next((at for at in self.walk(fixed[0], -1, _PRONOUN_REACH) if at in forms), None)
        if verb is not None and self._may_part(idiom, verb, fixed[0]):
            yield verb
        if len(fixed) == 1 and self._is_indefinite(idiom.articles[0]):
            yield from (at for at in self._verb_after(fixed[0]) if at in forms)

    def _verb_after(self, noun: int) -> Iterator[int]:
        """Yield the verb of a noun's passive or relative clause, if it has one: *la décision a été
        prise*, *le rôle qu'il a joué*."""
        is_relative = False
        for at in self.walk(noun, +1, _PRONOUN_REACH):
            if self.is_verb(at) and self.lemmas[at] not in self.language.auxiliaries:
                if is_relative or self.tags[at] == Tag.PARTICIPLE:
                    yield at
                return
            is_relative |= self.lemmas[at] == self.language.relative_pronoun
            if not (is_relative or self._may_precede(at) or self.tags[at] == Tag.ADJ):
                return

    def with_verb(self, idiom: VerbIdiom, verb: int, fixed: list[int]) -> list[int] | None:
        if not self._is_main_verb(idiom, verb):
            return None
        before = list(takewhile(self._may_precede, self.walk(verb, -1, _PRONOUN_REACH)))
        words = [verb, *fixed]
        for pronoun in idiom.pronouns:
            if (at := self._pronoun(pronoun, verb, before, words)) is None:
                return None
            words.append(at)
        if idiom.is_negated:
            near = [*before, *self.walk(min(before, default=verb), -1, 1)]
            near += range(verb + 1, fixed[0]) if fixed else self.walk(verb, +1, 2)
            negations = [at for at in near if self.written[at] in self.language.negatives]
            return words + negations if negations else None
        return words

    def _may_part(self, idiom: VerbIdiom, verb: int, first: int) -> bool:
        """Tell whether the words between a verb and its fixed words leave them an idiom."""
        language, opening, article = self.language, idiom.fixed[0], idiom.articles[0]
        between = [at for at in range(verb + 1, first) if not self._is_light(at, verb)]
        if article or (opening.is_part and opening.lemma not in language.prepositions):
            determiner = self.determiner_of(first)
            if (article or determiner in between) and not self.has_article(article, opening, first):
                return False
            if between[-1:] == [first - 1] and self._is_partitive(first - 1):
                between.pop()
            if self._is_adverbial(between) and self._is_attribute(first) and not article:
                return False  # "hacer de chocolate blanco"
            if not self._is_adverbial(between):
                start = determiner if determiner in between else self.before_attributes(first)
                between = [at for at in between if at <= (start or 0) and at != determiner]
        if not between or self._is_adverbial(between):
            return True
        if any(self.is_verb(at) or self.tags[at] in _CONJUNCTIONS for at in between):
            return False
        if opening.gap.slots:
            return len(between) <= opening.gap.width
        return self._is_object(between, idiom)

    def _is_object(self, words: list[int], idiom: VerbIdiom) -> bool:
        """Tell whether words are one object that the idiom has room for: a direct one before its
        phrase (*mettre la loi en cause*), or a person before its noun (*dare a Ugo la colpa*)."""
        language, opening = self.language, idiom.fixed[0]
        links = (self.lemmas[at] for at in words[1:] if self.tags[at] == Tag.ADP)
        if idiom.verb in language.auxiliaries or not language.noun_links.issuperset(links):
            return False
        is_person = self.lemmas[words[0]] == language.dative and len(words) > 1
        if opening.lemma not in language.prepositions:
            return is_person and bool(idiom.articles[0])
        has_noun = any(word.is_part for word in idiom.fixed)
        return has_noun and (is_person or self.tags[words[0]] != Tag.ADP)

    def _is_adverbial(self, words: list[int]) -> bool:
        """Tell whether they are a preposition and one word: *de nuevo*, *en outre*, *dal 1990*."""
        if len(words) != 2 or self.tags[words[0]] != Tag.ADP:
            return False
        is_bare = self.written[words[0]] == self.lemmas[words[0]]
        last = self.tags[words[1]]
        return last == Tag.NUM or (is_bare and last in (Tag.NOUN, Tag.ADJ))

    def _is_light(self, at: int, verb: int) -> bool:
        """Tell whether a word may follow any verb: *fait-il vraiment partie*."""
        if self.breaks[at - 1] == Break.HYPHEN and at <= verb + 2:
            return True
        lemma, language = self.lemmas[at], self.language
        is_pronoun = lemma in language.subjects or lemma in language.pronouns
        return self.is_adverb(at) or (is_pronoun and self.tags[at] != Tag.DET)

    def _is_main_verb(self, idiom: VerbIdiom, verb: int) -> bool:
        """Tell a verb from a noun (*la presa in giro*) and from an auxiliary (*ci sono andato*)."""
        language = self.language
        before = next(self.walk(verb, -1, 1), -1)
        if self.tags[verb] in (*_NOUNS, Tag.PARTICIPLE) and self.tags[before] == Tag.DET:
            return False
        if not self.is_verb(verb) and self.tags[before] in (Tag.ADJ, Tag.ADP, Tag.DET):
            written = self.written[verb]
            return written == idiom.verb or bool(language.joined_pronouns(written))
        if idiom.verb not in language.auxiliaries or idiom.fixed:
            return True
        own = self.forms_of(idiom.verb)  # "ci sono stati"
        after = (at for at in self.walk(verb, +1) if not (self._is_light(at, verb) or at in own))
        return self.tags[next(after, -1)] != Tag.PARTICIPLE

    def _may_precede(self, at: int) -> bool:
        """Tell whether a word may stand between a verb and a pronoun or negation that it has."""
        language = self.language
        if self.written[at] in language.pronoun_forms or self.is_adverb(at):
            return True
        if self.lemmas[at] in language.auxiliaries or self.tags[at] == Tag.AUX:
            return True
        if self.breaks[at - 1] == Break.HYPHEN:
            return True
        # A pronoun climbs over the verb that governs an infinitive: "se va a dar cuenta".
        is_link = self._is_link(at) and self.is_verb(at - 1)
        is_governor = self.is_verb(at) and (self._is_link(at + 1) or self.is_verb(at + 1))
        return not language.has_proclitic_infinitives and (is_link or is_governor)

    def _is_link(self, at: int) -> bool:
        """Tell whether a word joins an infinitive to a verb: *va a dar*, *tiene que dar*."""
        is_small = self.tags[at] == Tag.ADP or self.lemmas[at] == self.language.relative_pronoun
        return is_small and self.tags[at + 1] == Tag.INFINITIVE

    def _pronoun(self, cited: str, verb: int, before: list[int], taken: list[int]) -> int | None:
        """Return the word that is this pronoun of the verb, or that has it joined to its end."""
        language, spellings = self.language, self.language.moving_pronouns[cited]
        for at in (verb, *filter(self.is_verb, before)):
            if any(each in spellings for each in language.joined_pronouns(self.written[at])):
                return at
        joined = takewhile(lambda at: self.breaks[at - 1] == Break.HYPHEN, self.walk(verb, +1, 2))
        for at in (*joined, *before):
            if at in taken or self.written[at] not in spellings:
                continue
            is_participle = self.tags[verb] in (Tag.GERUND, Tag.PARTICIPLE)
            if is_participle and at == verb - 1 and self.lemmas[at] in language.prepositions:
                continue  # "en finissant"
            if at < verb and language.any_reflexive in spellings and self._is_anothers(at, verb):
                continue
            is_subject = self.lemmas[at] in language.subjects and cited != language.expletive
            if not is_subject or at > verb or self._repeats_subject(at):
                return at
        return None

    def _is_anothers(self, pronoun: int, verb: int) -> bool:
        """Tell whether its verb's ending shows that it is no reflexive: *nos dio la mano*."""
        endings = self.language.person_endings.get(self.written[pronoun])
        finite = next((at for at in range(pronoun + 1, verb) if self.is_verb(at)), verb)
        return endings is not None and not self.written[finite].endswith(endings)

    def _repeats_subject(self, at: int) -> bool:
        """Tell whether a French *nous* or *vous* is the second in its clause, and so an object."""
        return self.first_among(self.walk(at, -1), [self.written[at]]) is not None


class _VerbLast(_Finder):
    """In German, the verb closes the clause or is the finite verb before the fixed words. Its
    particle then closes the clause, and pronouns stand anywhere in it."""

    def verbs_for(self, idiom: VerbIdiom, fixed: list[int]) -> Iterator[int]:
        forms = self.verbs_of(idiom)
        for step, places in ((+1, self.walk(fixed[-1], +1)), (-1, self._leftwards(fixed))):
            for at in places:
                if at in forms and self._can_be_verb(at):
                    yield at
                    break
                # The fixed words may open the clause: "eine Rolle hat auch er gespielt".
                is_passed = step > 0 and self.lemmas[at] in self.language.auxiliaries
                if (self._is_sure_verb(at) and not is_passed) or self._parts_clauses(at, step):
                    break

    def _leftwards(self, fixed: list[int]) -> Iterator[int]:
        """Yield the words of the clause before the fixed words. If no verb stands between the
        commas around those, the clause began before an insertion: *kamen drei, darunter er, um*."""
        own = [fixed[0], *self.walk(fixed[0], -1)]
        yield from own[1:]
        if (
            any(map(self.is_verb, self.walk(fixed[-1], +1)))
            or not own[-1]
            or self.breaks[own[-1] - 1] != Break.CLAUSE
        ):
            return
        *_, start = own[-1] - 1, *self.walk(own[-1] - 1, -1)
        if start > 0 and self.breaks[start - 1] == Break.CLAUSE:
            yield from (start - 1, *self.walk(start - 1, -1))

    def with_verb(self, idiom: VerbIdiom, verb: int, fixed: list[int]) -> list[int] | None:
        language, words = self.language, [verb, *fixed]
        rest = list(takewhile(lambda at: not self._parts_clauses(at, +1), self.walk(max(words), 1)))
        if not self._can_be_verb(verb) or self._is_auxiliary(idiom, verb, rest):
            return None
        particle = self._particle(verb, rest)
        if verb not in self.forms_of(idiom.verb):
            if particle is None or not idiom.verb.startswith(self.written[particle]):
                return None
            words.append(particle)
        elif particle is not None and verb <= min(words):
            return None  # "gab den Löffel ab" is no use of "Löffel geben"
        earlier = takewhile(lambda at: not self._opens_clause(at), self.walk(min(words), -1))
        clause = [at for at in (*earlier, *range(min(words), max(words)), *rest) if at not in words]
        clause.sort(key=lambda at: abs(at - verb))
        if idiom.is_impersonal and not self._is_impersonal(verb, clause):
            return None
        found = [self.first_among(clause, language.moving_pronouns[p]) for p in idiom.pronouns]
        found += [self._governing(preposition, clause) for preposition in idiom.prepositions]
        if idiom.is_negated:
            found.append(self.first_among(clause, language.negatives))
        if idiom.before_reflexive is not None:
            after = self.walk(fixed[idiom.before_reflexive], +1, 1)
            found.append(self.first_among(after, language.reflexives))
        present = [at for at in found if at is not None]
        return words + present if len(present) == len(found) else None

    def is_as_cited(self, idiom: VerbIdiom, fixed: list[int]) -> bool:
        language = self.language
        for place, (word, at) in enumerate(zip(idiom.fixed, fixed, strict=True)):
            opens_phrase = not place or idiom.fixed[place - 1].lemma in language.prepositions
            article = idiom.articles[place]
            is_checked = article or (opens_phrase and word.is_part and self.text.capitalised[at])
            if is_checked and not word.gap.slots and not self.has_article(article, word, at):
                return False
        if idiom.fixed[0].is_part and self.tags[fixed[0]] == Tag.ADP:
            return False  # "laut Programm wird"
        is_object = bool(idiom.articles[0]) or idiom.fixed[0].written.istitle()
        return super().is_as_cited(idiom, fixed) and not (is_object and self._is_governed(fixed[0]))

    def _is_governed(self, noun: int) -> bool:
        """Tell whether a preposition governs a noun, as in *nach dem Fall*."""
        determiner = self.determiner_of(noun)
        at = self.before_attributes(noun) if determiner is None else determiner - 1
        if at is None or self.breaks[at] >= Break.CLAUSE:
            return False
        return self.lemmas[at] in self.language.prepositions

    def _can_be_verb(self, at: int) -> bool:
        if self.text.capitalised[at] and not self.text.opens_sentence[at]:
            return self.is_verb(at)
        is_owner = self.tags[at] in (Tag.DET, Tag.PRON) and self.breaks[at] < Break.CLAUSE
        return not (is_owner and at in self.forms_of(self.language.any_possessive))  # "sein Hut"

    def _is_sure_verb(self, at: int) -> bool:
        return self.is_verb(at) and self.language.is_infinitive(self.lemmas[at])

    def _parts_clauses(self, at: int, step: int) -> bool:
        """Tell whether a conjunction joins clauses, and not two nouns or two phrases."""
        if self.lemmas[at] not in self.language.conjunctions:
            return False
        return self._opens_clause(at) or self.is_verb(at + 1) or (step > 0 and self.is_verb(at - 1))

    def _opens_clause(self, at: int) -> bool:
        language = self.language
        return self.lemmas[at] in language.conjunctions and self.lemmas[at + 1] in language.subjects

    def _is_auxiliary(self, idiom: VerbIdiom, verb: int, rest: list[int]) -> bool:
        """Tell whether it only makes a tense of another verb: *hat das Recht verloren*."""
        if idiom.verb not in self.language.auxiliaries - self.language.modals:
            return False
        if not rest or self.lemmas[rest[-1]] == idiom.verb:
            return False
        is_future = idiom.verb == "werden" and rest[0] > verb + 1 and self.is_verb(rest[-1])
        return is_future or self.tags[rest[-1]] == Tag.PARTICIPLE

    def _particle(self, verb: int, rest: list[int]) -> int | None:
        """Return the particle that closes the verb's clause, but for a phrase that is put after
        it: *gibt den Ton an in Europa*."""
        for at in rest:
            is_closing = at == rest[-1] or self.tags[at + 1] in (Tag.ADP, *_CONJUNCTIONS)
            if is_closing and self.written[at] in self.language.particles:
                return at
            if self._is_sure_verb(at):
                break
        return None

    def _is_impersonal(self, verb: int, clause: list[int]) -> bool:
        """Tell whether *es* can be the subject, which it is not in *er gibt es mir*."""
        language = self.language
        others = language.subjects - {language.expletive, "sie"}
        subject = self.first_among(clause, [language.expletive])
        if subject is None or self.first_among(clause, others) is not None:
            return False
        return abs(subject - verb) == 1 or subject < verb

    def _governing(self, preposition: str, clause: list[int]) -> int | None:
        """Return the preposition, or the adverb that stands for it and its object: *darauf*."""
        adverbs = self.language.prepositional_adverbs(preposition)
        is_it = (
            at for at in clause if self.lemmas[at] == preposition or self.written[at] in adverbs
        )
        return next(is_it, None)
