"""Where the verb and the pronouns of an idiom stand in the Romance languages."""

from collections.abc import Iterator
from itertools import takewhile

from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tags import NOUNS, Tag
from mwe_explorer.engine.expressions.verb_idioms import VerbIdiom
from mwe_explorer.engine.reading.identification.verb_idioms.finder import (
    CONJUNCTIONS,
    Finder,
)

_PRONOUN_REACH = 6  # words


class VerbFirst(Finder):
    """In a Romance language, the verb stands shortly before the fixed words, and its pronouns are
    joined to it or stand before it and its auxiliaries."""

    def verbs_for(self, idiom: VerbIdiom, fixed: list[int]) -> Iterator[int]:
        forms = self.forms_of(idiom.verb)
        verb = next((at for at in self.walk(fixed[0], -1, _PRONOUN_REACH) if at in forms), None)
        if verb is not None and self._may_part(idiom, verb, fixed[0]):
            yield verb
        if len(fixed) == 1 and self.is_indefinite(idiom.articles[0]):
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
            if between[-1:] == [first - 1] and self.is_partitive(first - 1):
                between.pop()
            if self._is_adverbial(between) and self.is_attribute(first) and not article:
                return False  # "hacer de chocolate blanco"
            if not self._is_adverbial(between):
                start = determiner if determiner in between else self.before_attributes(first)
                between = [at for at in between if at <= (start or 0) and at != determiner]
        if not between or self._is_adverbial(between):
            return True
        if any(self.is_verb(at) or self.tags[at] in CONJUNCTIONS for at in between):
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
        if self.tags[verb] in (*NOUNS, Tag.PARTICIPLE) and self.tags[before] == Tag.DET:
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
