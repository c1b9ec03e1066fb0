"""An expression as a dictionary cites it, with the slots and articles that its uses show."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.word_classes import WordClass
from mwe_explorer.engine.expressions.citation import UsualForm
from mwe_explorer.engine.expressions.clauses import clause_words
from mwe_explorer.engine.expressions.discovery.signals import Phrases, ids_of
from mwe_explorer.engine.expressions.gaps import leading_clitics
from mwe_explorer.engine.expressions.kinds import COMPOUND, NAME
from mwe_explorer.engine.expressions.pattern import Pattern

_NEARLY_ALWAYS = 0.85
_ADJECTIVE = (WordClass.CONTENT | WordClass.MODIFIER).value
_OBJECT = WordClass.DETERMINER | WordClass.PRONOUN | WordClass.CONTENT


def headwords(
    patterns: Sequence[Pattern],
    forms: Sequence[UsualForm],
    kinds: Ints,
    is_verbal: Mask,
    phrases: Phrases,
) -> list[str]:
    """Return each as it is cited: *pave the way* for *paved the way*. Names, and the expressions
    of a language without rules, stay as they are."""
    language = phrases.corpus.language
    if not language.prepositions:
        return list(map(str, forms))
    if language.has_free_verbs:
        cited = _with_verb_last(patterns, forms, kinds == COMPOUND, phrases)
    else:
        cited = _with_verb_first(patterns, forms, kinds == COMPOUND, is_verbal, phrases)
    stays = ((kinds == NAME) | (phrases.counts == 0)).tolist()
    return [
        str(form if is_kept or pattern.alternatives else headword)
        for pattern, form, headword, is_kept in zip(patterns, forms, cited, stays, strict=True)
    ]


def _with_verb_first(
    patterns: Sequence[Pattern],
    forms: Sequence[UsualForm],
    is_compound: Mask,
    is_verbal: Mask,
    phrases: Phrases,
) -> Iterator[UsualForm]:
    corpus, sample, language = phrases.corpus, phrases.sample, phrases.corpus.language
    is_frozen = (phrases.sameness(corpus.spellings.take(sample.first)) > 0.9) & (
        phrases.counts >= 30
    )
    owners = corpus.classes_at(sample.last - 1) & WordClass.POSSESSIVE.value > 0
    has_one_owner = (
        phrases.commonest(corpus.lemmas.take(sample.last - 1), owners)[1] >= _NEARLY_ALWAYS
    )
    articles, shares = _articles(phrases, reach=1)
    objects, can_be_singular = _objects(phrases), _can_be_singular(patterns, is_verbal, phrases)
    # Where determiners agree with their noun, neither can change without the other.
    slots = () if language.has_agreement else (language.any_possessive, language.any_reflexive)
    for at, (pattern, form) in enumerate(zip(patterns, forms, strict=True)):
        words, joints = list(form.words), form.joints
        for place, word in enumerate(pattern.words[: len(words)]):
            if word.lemma in slots and (is_verbal[at] or not has_one_owner[at]):
                words[place] = word.lemma
        if is_verbal[at] and (verb := leading_clitics([w.lemma for w in pattern.words], language)):
            cited = language.reflexive_infinitive(words[1:verb], pattern.words[verb].lemma)
            words, joints = [cited, *words[verb + 1 :]], joints[verb:]
        elif is_verbal[at]:
            words[0] = words[0].lower() if is_frozen[at] else pattern.words[0].lemma  # "used to"
            if can_be_singular[at] and not language.has_agreement:
                words[-1] = pattern.words[-1].lemma
            if objects[at] and pattern.words[1].lemma in language.adpositions:
                words.insert(1, objects[at])
                joints = [" ", *joints]
            joints = [joint.replace("-", " ") for joint in joints]
        elif shares[at] >= _NEARLY_ALWAYS and not is_compound[at]:
            words, joints = [articles[at], *words], [" ", *joints]
        yield UsualForm(words, joints)


def _objects(phrases: Phrases) -> list[str]:
    """The placeholder for what mostly stands right after the first word, if anything does."""
    corpus, sample, language = phrases.corpus, phrases.sample, phrases.corpus.language
    second, classes = corpus.lemmas.take(sample.first + 1), corpus.classes_at(sample.first + 1)
    is_object = (classes & _OBJECT.value > 0) & (classes & WordClass.ADVERB.value == 0)
    objects = phrases.share(is_object & (second != phrases.lemmas[:, 1].take(sample.groups)))
    persons = phrases.share(np.isin(second, ids_of(language.persons, corpus)))
    thing, person = language.slot_words or ("", "")
    named: list[str] = np.where(
        objects > 0.5, np.where(2 * persons > objects, person, thing), ""
    ).tolist()
    return named


def _can_be_singular(patterns: Sequence[Pattern], is_verbal: Mask, phrases: Phrases) -> Mask:
    """Tell which verb idioms often end in their last word's base form. That is then cited, though
    *made up their minds* may be the commonest spelling."""
    corpus, sample = phrases.corpus, phrases.sample
    ends = (pattern.words[-1] for pattern in patterns)
    bases = [
        corpus.vocabulary.find_spelling(word.lemma) if has_verb and word.is_part else 0
        for word, has_verb in zip(ends, is_verbal.tolist(), strict=True)
    ]
    is_base = corpus.spellings.take(sample.last) == np.array(bases, int).take(sample.groups)
    return phrases.share(is_base) >= 0.25


def _with_verb_last(
    patterns: Sequence[Pattern], forms: Sequence[UsualForm], is_compound: Mask, phrases: Phrases
) -> Iterator[UsualForm]:
    corpus, language = phrases.corpus, phrases.corpus.language
    is_reflexive = _is_reflexive(phrases)
    articles, shares = _articles(phrases, reach=2)
    for at, (pattern, form) in enumerate(zip(patterns, forms, strict=True)):
        words, before = form.words, []
        if pattern.has_free_verb:
            if is_reflexive[at]:
                before.append(language.reflexive_citation)
            if pattern.words[0].is_part and shares[at] >= 0.4:
                before.append(articles[at])
        elif is_compound[at] and len(words) == 2 and words[0].islower() and words[1].istitle():
            base, determiners = _noun(pattern.words[1].id, corpus)
            words = list(language.nominative(words[0], words[1], base, determiners))
        yield UsualForm([*before, *words], [" "] * len(before) + form.joints)


def _is_reflexive(phrases: Phrases) -> Mask:
    corpus, sample = phrases.corpus, phrases.sample
    free = np.flatnonzero(phrases.has_free_verb.take(sample.groups))
    clause = clause_words(sample.first[free], sample.last[free], corpus)

    def share_with(found: Mask) -> Floats:
        return phrases.share(
            np.bincount(free[clause.phrases[found]], minlength=len(sample.first)) > 0
        )

    # "mir" and "uns" may be plain objects, but "sich" never is.
    surest = ids_of([corpus.language.reflexive_citation], corpus)
    is_surely = share_with(np.isin(corpus.lemmas.take(clause.positions), surest)) >= 0.2
    return is_surely & (
        share_with(corpus.classes_at(clause.positions) & WordClass.REFLEXIVE.value > 0) >= 0.6
    )


def _articles(phrases: Phrases, reach: int) -> tuple[list[str], Floats]:
    """The commonest article that opens each phrase from `reach` words or fewer, and its share."""
    corpus, there = phrases.corpus, phrases.sample.first - 1
    for _ in range(reach - 1):
        there = there - (corpus.classes_at(there) & _ADJECTIVE == _ADJECTIVE)
    is_article = corpus.classes_at(there) & WordClass.ARTICLE.value > 0
    spellings, _ = phrases.commonest(corpus.spellings.take(there), is_article)
    _, shares = phrases.commonest(corpus.lemmas.take(there), is_article)
    return [corpus.vocabulary.spelling(each).lower() for each in spellings.tolist()], shares


def _noun(lemma: int, corpus: Corpus) -> tuple[str, Counter[str]]:
    """A noun's base form, and the determiners that stand before that."""
    positions = corpus.positions(lemma)
    positions = positions[:: 1 + len(positions) // 100]
    base = corpus.vocabulary.lemmas[lemma].capitalize()
    before = positions[corpus.spellings[positions] == corpus.vocabulary.find_spelling(base)] - 1
    before = before[corpus.classes_at(before) & WordClass.DETERMINER.value > 0]
    counts = Counter(corpus.spellings[before].tolist())
    return base, Counter({corpus.vocabulary.spelling(each): n for each, n in counts.items()})
