"""Headwords in a language whose verbs come last and whose nouns have cases: *sich zur Wehr setzen*,
*gesunder Menschenverstand*."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.languages.rules import Paradigm
from mwe_explorer.engine.corpus.tags import Tag
from mwe_explorer.engine.corpus.word_classes import WordClass
from mwe_explorer.engine.expressions.citation import Citation
from mwe_explorer.engine.expressions.discovery.signals import ids_of
from mwe_explorer.engine.expressions.tagged_uses import TaggedUses
from mwe_explorer.engine.expressions.verbs import HeadVerbs


def with_verb_last(
    citations: list[Citation], uses: TaggedUses, verbs: HeadVerbs, is_nominal: Mask
) -> Iterator[Citation]:
    """Yield each with its article and its reflexive, or with its adjective in the nominative."""
    corpus, language = uses.corpus, uses.corpus.language
    is_reflexive = _is_reflexive(uses)
    articles, shares = uses.opening_articles(reach=2)
    # A passive makes the object a subject, with another article: "der Bock wird gemacht".
    is_passive = corpus.tags.take(uses.positions_of(verbs.places)) == Tag.PARTICIPLE
    active_articles, _ = uses.opening_articles(reach=2, is_counted=~is_passive)
    has_attribute = uses.are_tagged(Tag.ADJ, Tag.PARTICIPLE, Tag.GERUND)[:, 0]
    has_attribute |= corpus.vocabulary.usual_tags[uses.lemmas[:, 0]] == Tag.ADJ  # in a name
    has_attribute &= is_nominal & uses.are_tagged(Tag.NOUN, Tag.PROPN)[:, 1]
    starts = np.r_[0, uses.sizes.cumsum()]
    for at, cited in enumerate(citations):
        if verbs.is_verbal[at]:
            if uses.patterns[at].words[0].is_part and shares[at] >= 0.4:
                cited = cited.with_extra(0, active_articles[at] or articles[at])
            if is_reflexive[at]:
                cited = cited.with_extra(0, language.reflexive_citation)
        elif has_attribute[at] and uses.sizes[at] and cited.joints[1] == " ":
            paradigm = _paradigm(uses.positions[starts[at] : starts[at + 1], 1], corpus)
            adjective, noun = language.nominative(cited.words[0], cited.words[1], paradigm)
            cited = cited.with_word(0, adjective).with_word(1, noun)
        yield cited


def _is_reflexive(uses: TaggedUses) -> Mask:
    corpus, chosen = uses.corpus, uses.has_free_verb
    # "mir" and "uns" may be plain objects, but "sich" never is.
    surest = ids_of([corpus.language.reflexive_citation], corpus)
    is_surely = uses.share_in_clause(chosen, lambda at: np.isin(corpus.lemmas[at], surest)) >= 0.2
    reflexive = WordClass.REFLEXIVE.value
    return uses.share_in_clause(is_surely, lambda at: corpus.classes_at(at) & reflexive > 0) >= 0.6


def _paradigm(own: Ints, corpus: Corpus) -> Paradigm:
    """Return how the noun at `own` declines. Its determiners and its adjective here outweigh the
    determiners that it has elsewhere."""
    vocabulary, lemma = corpus.vocabulary, corpus.lemmas.item(own[0])

    def words_at(positions: Ints) -> Counter[str]:
        counts = Counter(corpus.spellings.take(positions).tolist())
        return Counter({vocabulary.spelling(each): n for each, n in counts.items()})

    base = vocabulary.lemmas[lemma].capitalize()
    spelling, sample = vocabulary.find_spelling(base), corpus.positions(lemma)
    sample = sample[:: 1 + len(sample) // 100]
    anywhere, own = (at[corpus.spellings.take(at) == spelling] for at in (sample, own))
    anywhere = anywhere[corpus.classes_at(anywhere - 1) & WordClass.DETERMINER.value > 0]
    before = np.r_[anywhere - 1, np.r_[own - 1, own - 2].repeat(10)]
    return Paradigm(base, words_at(sample), words_at(before))
