"""An expression as a dictionary cites it, with the slots and articles that its uses show."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.languages import Language
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tags import Tag
from mwe_explorer.engine.corpus.word_classes import WordClass
from mwe_explorer.engine.expressions.citation import Citation, Wordings
from mwe_explorer.engine.expressions.discovery.signals import ids_of
from mwe_explorer.engine.expressions.gaps import leading_clitics
from mwe_explorer.engine.expressions.kinds import COMPOUND, NAME, NOMINAL
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.expressions.possessives import cited_possessives, owner_weights
from mwe_explorer.engine.expressions.tagged_uses import TaggedUses
from mwe_explorer.engine.expressions.verb_final_headwords import with_verb_last
from mwe_explorer.engine.expressions.verbs import VERBS, HeadVerbs

_NEARLY_ALWAYS = 0.85
_OBJECT_STARTS = [Tag.DET, Tag.PRON, Tag.NOUN, Tag.PROPN, Tag.ADJ, Tag.NUM]


def headwords(
    uses: TaggedUses, verbs: HeadVerbs, kinds: Ints, wordings: Wordings, spellings: list[Citation]
) -> list[Citation]:
    """Return each as it is cited: *pave the way* for *paved the way*. The expressions of a
    language without rules keep their `spellings`, and so do names that have no case."""
    language = uses.corpus.language
    if not language.prepositions:
        return spellings
    # How many times as common an inflected wording must be, to be cited: "shake hands".
    is_nominal = np.isin(kinds, NOMINAL)
    odds = np.select(
        [verbs.is_verbal, is_nominal], [3.0, 3.0 if language.has_free_verbs else 1.5], 1
    )
    weights = np.where(_has_inflected_part(uses, verbs), 1 / odds.take(uses.sample.groups), 1.0)
    preferred = wordings.preferred(weights * owner_weights(uses, verbs))
    if language.has_free_verbs:
        cited, stays = with_verb_last(preferred, uses, verbs, is_nominal), uses.counts == 0
    else:
        cited = _with_verb_first(preferred, uses, verbs, kinds == COMPOUND)
        stays = (kinds == NAME) | (uses.counts == 0)
    is_small = _has_no_capital_of_its_own(uses) & (kinds != NAME)
    return [
        old if stays[at] else _respelt(new, uses.patterns[at], is_small[at], uses.corpus)
        for at, (old, new) in enumerate(zip(spellings, cited, strict=True))
    ]


def _has_no_capital_of_its_own(uses: TaggedUses) -> Mask:
    """Tell whose first word has a capital only where it opens a clause: *Eh bien*."""
    corpus, first = uses.corpus, uses.sample.first
    is_inside = corpus.breaks.take(first - 1) < Break.CLAUSE.value
    has_capital = corpus.classes_at(first) & WordClass.CAPITALISED.value > 0
    nouns = (Tag.PROPN, Tag.NOUN) if corpus.language.capitalises_nouns else (Tag.PROPN,)
    is_plain = uses.share_tagged(*nouns)[:, 0] < 0.3
    return is_plain & (2 * uses.share(is_inside & has_capital) <= uses.share(is_inside))


def _respelt(cited: Citation, pattern: Pattern, is_small: bool, corpus: Corpus) -> Citation:
    """Return it in today's spelling, and with a last word that is neither fused nor elided."""
    language = corpus.language
    words = [
        word if word.lower() in ("", own.lemma) else language.todays_spelling(word)
        for word, own in zip(cited.words, pattern.words, strict=True)
    ]
    if is_small and words[0].istitle() and (words[0][1:] or _is_word(words[0].lower(), corpus)):
        words[0] = words[0].lower()
    is_apart = cited.joints[-1] != "-"  # "separar-nos" has a pronoun
    is_fused = pattern.words[-1].lemma in language.prepositions and words[-1] and is_apart
    if is_fused or (language.elisions and words[-1].endswith("'")):
        words[-1] = pattern.words[-1].lemma
    return replace(cited, words=tuple(words))


def _is_word(letter: str, corpus: Corpus) -> bool:
    """Tell whether a letter is a word in lower case too, as *a* is and *i* is not."""
    spellings = [corpus.vocabulary.find_spelling(each) for each in (letter, letter.upper())]
    small, capital = corpus.vocabulary.spelling_counts[spellings].tolist()
    return bool(100 * small > capital)


def _has_inflected_part(uses: TaggedUses, verbs: HeadVerbs) -> Mask:
    """Tell which uses have a noun or adjective in another than its base form."""
    vocabulary, groups = uses.corpus.vocabulary, uses.sample.groups
    counts = uses.has(WordClass.CONTENT) & uses.are_tagged(Tag.NOUN, Tag.ADJ, Tag.PARTICIPLE)
    counts[verbs.is_verbal, verbs.places[verbs.is_verbal]] = False
    if uses.corpus.language.capitalises_nouns:
        counts &= uses.are_tagged(Tag.NOUN)
    rows, places = counts.take(groups, axis=0).nonzero()
    spelt, which = np.unique(
        uses.corpus.spellings.take(uses.positions[rows, places]), return_inverse=True
    )
    pairs = zip(spelt.tolist(), vocabulary.lemma_of[spelt].tolist(), strict=True)
    differs = np.array([vocabulary.spelling(s).lower() != vocabulary.lemmas[at] for s, at in pairs])
    return np.bincount(rows, differs[which], len(groups)) > 0


def _with_verb_first(
    citations: list[Citation], uses: TaggedUses, verbs: HeadVerbs, is_compound: Mask
) -> Iterator[Citation]:
    language = uses.corpus.language
    articles, shares = uses.opening_articles(reach=1)
    objects = _objects(uses, verbs)
    # A participle that every use has is part of the wording: "born and bred".
    is_verb = uses.are_tagged(*VERBS) & (uses.share_tagged(Tag.PARTICIPLE, Tag.ADJ) < 0.7)
    is_reflexive = _has_unwritten_reflexive(uses, verbs)
    for at, cited in enumerate(cited_possessives(citations, uses, verbs)):
        lemmas, verb = [word.lemma for word in uses.patterns[at].words], verbs.places.item(at)
        if verbs.is_verbal[at]:
            cited = _in_the_infinitive(cited, lemmas, verb, language)
            if is_reflexive[at]:
                cited = cited.with_word(verb, language.reflexive_infinitive([], lemmas[verb]))
            for place in range(verb + 2, len(lemmas)):
                if is_verb[at, place] and lemmas[place - 1] in language.conjunctions:
                    cited = cited.with_word(place, lemmas[place])  # "wait and see"
            if objects[at] and language.adpositions.intersection(lemmas[verb + 1 : verb + 2]):
                cited = cited.with_extra(verb + 1, objects[at])
        elif shares[at] >= _NEARLY_ALWAYS and not is_compound[at]:
            cited = cited.with_extra(0, articles[at])
        yield cited


def _in_the_infinitive(
    cited: Citation, lemmas: list[str], verb: int, language: Language
) -> Citation:
    words, joints = list(cited.words), list(cited.joints)
    if leading_clitics(lemmas, language):
        words[: verb + 1] = [
            *[""] * verb,
            language.reflexive_infinitive(words[1:verb], lemmas[verb]),
        ]
    else:
        words[verb] = lemmas[verb]
        if verb and lemmas[verb - 1] in language.negations:
            words[verb - 1] = language.negation_before(words[verb - 1], lemmas[verb])
    for place in range(verb + 1, len(lemmas)):
        if lemmas[place] == language.any_reflexive and not language.has_agreement:
            words[place] = lemmas[place]
    if joints[verb + 1 :] and not language.enclitics:
        joints[verb + 1] = joints[verb + 1].replace("-", " ")  # "grown-up"
    return Citation(tuple(words), tuple(joints))


def _has_unwritten_reflexive(uses: TaggedUses, verbs: HeadVerbs) -> Mask:
    """Tell which lack a reflexive that their finite verb nearly always has. Where that is written
    as part of the infinitive, it makes no other expression: *apoderarse de*."""
    corpus, language = uses.corpus, uses.corpus.language
    if not language.clitics or language.joins_reflexives:
        return np.zeros(len(verbs.places), bool)
    verb = uses.positions_of(verbs.places)
    is_finite = corpus.tags.take(verb) == Tag.VERB
    before = corpus.lemmas.take(verb - 1)
    is_surely = is_finite & np.isin(before, ids_of([language.any_reflexive], corpus))
    may_be = is_surely | is_finite & np.isin(before, ids_of(language.persons, corpus))
    finite = uses.share(is_finite)
    is_usual = (uses.share(may_be) > 0.75 * finite) & (uses.share(is_surely) > 0.4 * finite)
    found: Mask = is_usual & (finite * uses.sizes >= 3) & (verbs.places == 0)
    return found


def _objects(uses: TaggedUses, verbs: HeadVerbs) -> list[str]:
    """The placeholder for what mostly stands right after the verb, if anything does."""
    corpus, language = uses.corpus, uses.corpus.language
    after = uses.positions_of(verbs.places) + 1
    is_gap = uses.positions_of(np.minimum(verbs.places + 1, uses.lengths - 1)) > after
    is_gap &= corpus.classes_at(after) & WordClass.REFLEXIVE.value == 0
    objects = uses.share(is_gap & np.isin(corpus.tags.take(after), _OBJECT_STARTS))
    is_person = np.isin(corpus.lemmas.take(after), ids_of(language.persons, corpus))
    persons = uses.share(is_gap & is_person & (corpus.tags.take(after + 1) != Tag.NOUN))
    thing, person = language.slot_words or ("", "")
    named: list[str] = np.where(
        objects > 0.5, np.where(2 * persons > objects, person, thing), ""
    ).tolist()
    return named
