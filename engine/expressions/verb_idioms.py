"""A dictionary's verb idiom, taken apart into what stays together in a text and what moves.

*Ne pas se faire d'illusions* has the fixed words *d'illusions*, the verb *faire*, the pronoun *se*
and a negation. The matcher finds the fixed words, and the rest is looked for around them.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.languages import Language
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.expressions.notation import Form, WrittenWord
from mwe_explorer.engine.expressions.pattern import pattern_of_form
from mwe_explorer.engine.expressions.pattern_word import PatternWord


@dataclass(frozen=True)
class VerbIdiom:
    verb: str
    """It is the verb's lemma."""
    fixed: tuple[PatternWord, ...]
    """These words keep their order. *Andarsene* and *es gibt* have none."""
    articles: tuple[str, ...]
    """Each is the article that is cited before a fixed word and is not one itself, or is empty."""
    pronouns: tuple[str, ...] = ()
    """They are the keys in `Language.moving_pronouns` of the pronouns that go with the verb."""
    is_negated: bool = False
    is_impersonal: bool = False
    """It is true if a pronoun that refers to nothing is the subject: *es gibt*, *il faut*."""
    prepositions: tuple[str, ...] = ()
    """These govern an open slot anywhere in the clause: *Wert auf etwas legen*."""
    before_reflexive: int | None = None
    """It is the place of the fixed word that a reflexive must follow: *mit sich bringen*."""


def verb_idioms(form: Form, corpus: Corpus) -> list[VerbIdiom]:
    """Take a citation apart, into one idiom for each way in which its fixed words can appear.
    There is none if it has no verb where its language cites one."""
    if corpus.language.has_free_verbs:
        idiom = _with_verb_last(list(form), corpus)
        return [idiom] if idiom else []
    idiom = _with_verb_first(list(form), corpus)
    return [idiom, *_variants(idiom, corpus.language)] if idiom else []


def _variants(idiom: VerbIdiom, language: Language) -> Iterator[VerbIdiom]:
    """A verb with a bare noun needs no last preposition to be an idiom: *elle en fait partie*.
    A lone adjective agrees, which may give it another lemma: *rese note*, of *rendere noto*."""
    if not idiom.fixed or idiom.articles[0] or not idiom.fixed[0].is_part:
        return
    first, *rest = idiom.fixed
    is_noun = first.written == first.lemma and not language.is_verb_form(first.written, first.lemma)
    if is_noun and len(rest) == 1 and rest[0].lemma in language.prepositions:
        yield replace(idiom, fixed=(first,), articles=("",))
    if not rest:
        lemmas = {_readings(form, language)[0] for form in language.agreeing_forms(first.written)}
        for lemma in sorted(lemmas - {first.lemma}):
            yield replace(idiom, fixed=(first._replace(lemma=lemma),))


def _with_verb_first(words: list[WrittenWord], corpus: Corpus) -> VerbIdiom | None:
    language, leading = corpus.language, []
    while len(words) > 1 and _moves(words[0].text.lower(), language):
        leading.append(words.pop(0).text.lower())
    pronouns = [word for word in leading if word in language.moving_pronouns]
    if words[1:] and words[1].break_before == Break.HYPHEN and _moves(words[1].text, language):
        pronouns.append(words.pop(1).text)  # "dar-se conta"
    written = words[0].text.lower()
    pronouns += language.joined_pronouns(written)
    verbs = [each for each in _readings(written, language) if language.is_verb_form(written, each)]
    if not (verbs or written.endswith(("r", "re"))):
        return None
    verb = written if written in verbs or not verbs else verbs[0]
    words[0] = replace(words[0], text=verb)
    _, *fixed = _pattern_words(words, corpus)
    articles = [""] * len(fixed)
    if len(fixed) > 1 and fixed[0].lemma in language.articles:
        articles = [fixed.pop(0).written.lower(), *articles[2:]]
    return VerbIdiom(
        verb,
        tuple(fixed),
        tuple(articles),
        tuple(pronouns),
        is_negated=not language.negatives.isdisjoint(leading),
        is_impersonal=language.expletive in leading,
    )


def _pattern_words(words: list[WrittenWord], corpus: Corpus) -> tuple[PatternWord, ...]:
    """Read the words, each with a lemma that a text is sure to give its cited spelling."""
    read = []
    for word in pattern_of_form(tuple(words), corpus).words:
        lemmas = _readings(word.written, corpus.language)
        read.append(word if word.lemma in lemmas else word._replace(lemma=lemmas[0]))
    return tuple(read)


def _moves(word: str, language: Language) -> bool:
    return word in language.moving_pronouns or word in language.negatives


def _with_verb_last(words: list[WrittenWord], corpus: Corpus) -> VerbIdiom | None:
    language = corpus.language
    is_impersonal = words[0].text == language.expletive and not _is_infinitive(words[-1], language)
    if is_impersonal and len(words) > 1:
        words = _as_infinitive(words, language)
    *others, verb = words
    if not _is_infinitive(verb, language):
        return None
    kept: list[WrittenWord] = []
    pronouns, prepositions, reflexive_after, is_negated, has_slot = [], [], None, False, False
    for word in _with_plain_slots(others, language):
        governor = kept[-1].text if kept and not has_slot else ""
        is_governed = governor in language.prepositions
        if is_governed and word.text == language.reflexive_citation:
            reflexive_after = governor
        elif is_governed and word.text in language.placeholders and not word.stars:
            prepositions.append(kept.pop().text)
        elif word.text in language.moving_pronouns:
            pronouns.append(word.text)
        elif word.text in language.negatives:
            is_negated = True
        elif word.text not in language.placeholders:
            kept.append(replace(word, stars=word.stars or has_slot))
            has_slot = False
            continue
        has_slot = True
    fixed = _pattern_words([*kept, verb], corpus)[:-1] if kept else ()
    spelt, articles = [word.written for word in fixed], _articles(kept, language)
    if len(articles) != len(fixed) or (reflexive_after and reflexive_after not in spelt):
        return None  # it has nothing but articles and placeholders before its verb
    return VerbIdiom(
        verb.text,
        fixed,
        articles,
        tuple(pronouns),
        is_negated,
        is_impersonal,
        tuple(prepositions),
        spelt.index(reflexive_after) if reflexive_after else None,
    )


def _is_infinitive(word: WrittenWord, language: Language) -> bool:
    return word.text.islower() and language.is_infinitive(word.text)


def _as_infinitive(words: list[WrittenWord], language: Language) -> list[WrittenWord]:
    """Reword *es geht um* as *es um etwas gehen*, and *es kommt darauf an* with *ankommen*."""
    subject, finite, *rest = words
    verb = next(filter(language.is_infinitive, _readings(finite.text, language)), finite.text)
    if rest and rest[-1].text in language.particles and language.knows(rest[-1].text + verb):
        is_separable = len(rest) > 1 and rest[-2].text not in language.reflexives
        verb = rest.pop().text + verb if is_separable else verb
    if rest and rest[-1].text in language.prepositions:
        rest.append(WrittenWord(min(language.placeholders), 0, 0))
    return [subject, *rest, replace(finite, text=verb)]


def _with_plain_slots(words: list[WrittenWord], language: Language) -> list[WrittenWord]:
    """Put a placeholder for each of the language's `further_slots`. One that stands for an owner
    gets a star, since its preposition is a fixed word: *an jemandes Lippen hängen*."""
    plain = list(words)
    for slot, is_owner in language.further_slots.items():
        texts, size = [word.text for word in plain], len(slot.split())
        for at in reversed(range(len(texts))):
            if " ".join(texts[at : at + size]) == slot:
                plain[at : at + size] = [WrittenWord(min(language.placeholders), is_owner, 0)]
    return plain


def _articles(words: list[WrittenWord], language: Language) -> tuple[str, ...]:
    """Return the article, if any, before each word that is not an article."""
    articles, before = [], ""
    for word in words:
        if _readings(word.text.lower(), language)[0] in language.optional:
            before = word.text.lower()
        else:
            articles.append(before)
            before = ""
    return tuple(articles)


@lru_cache(2**14)
def _readings(word: str, language: Language) -> tuple[str, ...]:
    """Return the word's lemmas, from a cache, since a few verbs and nouns make most idioms."""
    return language.readings(word)
