"""Where the verb, its particle and the pronouns of an idiom stand in German."""

from collections.abc import Iterator
from itertools import takewhile

from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tags import Tag
from mwe_explorer.engine.expressions.verb_idioms import VerbIdiom
from mwe_explorer.engine.reading.identification.verb_idioms.finder import CONJUNCTIONS, Finder


class VerbLast(Finder):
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
            is_closing = at == rest[-1] or self.tags[at + 1] in (Tag.ADP, *CONJUNCTIONS)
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
