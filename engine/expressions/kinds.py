"""The kind of an expression, from its closed-class words and the way in which it is used."""

from collections.abc import Sequence

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask, paired, unpaired
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.word_classes import WordClass
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.discovery.signals import Phrases, capitals, ids_of
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.formats.cells import name_key

KINDS = (
    *("name", "simile", "binomial", "phrasal verb", "verb idiom", "saying"),
    *("prepositional phrase", "compound", "noun phrase", "fixed phrase"),
)
"""An expression is of the first that fits. Their places are stored in workspaces."""
NO_KIND = -1
NAME, COMPOUND = KINDS.index("name"), KINDS.index("compound")
VERBAL = (KINDS.index("phrasal verb"), KINDS.index("verb idiom"))

_SHORTEST_SAYING = 4


def kind_named(name: str) -> int:
    """Its place in `KINDS`, in any letter case, with hyphens or in the plural."""
    keys = [name_key(kind) for kind in KINDS]
    if (key := name_key(name).removesuffix("s")) not in keys:
        raise ExplorerError(f"There is no kind {name!r}. Choose one of: {', '.join(KINDS)}.")
    return keys.index(key)


def kinds_of(phrases: Phrases, is_name: Mask, is_verbal: Mask) -> Ints:
    """In a language without rules, only names have a kind."""
    if not phrases.corpus.language.prepositions:
        return np.where(is_name, NAME, NO_KIND).astype(np.int8)
    lengths, rows = phrases.lengths, np.arange(len(is_name))
    is_part = phrases.has(WordClass.CONTENT)
    is_led = phrases.has(WordClass.PREPOSITION)[:, 0]
    particles = phrases.has(WordClass.PREPOSITION | WordClass.PARTICLE)[:, 1:].sum(axis=1)
    is_paired = phrases.has(WordClass.CONJUNCTION)[rows, lengths - 2]
    fits = [
        is_name,
        _compares(phrases) & is_part[rows, lengths - 1],
        is_paired & (lengths >= 3) & (lengths <= 3 + is_led),
        is_verbal & ~phrases.has_free_verb & (particles == lengths - 1),
        is_verbal,
        (lengths >= _SHORTEST_SAYING) & ~is_led & _is_sentence(phrases),
        is_led & is_part.any(axis=1),
        is_part.sum(axis=1) == lengths,
        is_part[:, 0] & is_part[rows, lengths - 1],
    ]
    return np.where(lengths > 1, np.select(fits, range(len(fits)), len(fits)), NO_KIND).astype("i1")


def names_among(phrases: Phrases) -> Mask:
    """Whether the first and the last part are mostly capitalised: *Leonardo da Vinci*."""
    corpus, sample, is_part = phrases.corpus, phrases.sample, phrases.has(WordClass.CONTENT)
    at_first, at_last = (share > 0.5 for share in capitals(phrases))
    is_particle = np.isin(phrases.lemmas, ids_of(corpus.language.name_particles, corpus))
    if not corpus.language.capitalises_nouns:
        # "of the United States" is one too, and "van Gogh".
        is_part = is_part & ~is_particle
        lead = sample.first + is_part.argmax(axis=1).take(sample.groups)
        has_name = phrases.share(corpus.classes_at(lead) & WordClass.CAPITALISED.value > 0) > 0.5
        return np.where(is_part[:, 0], at_first, has_name) & at_last & is_part.any(axis=1)
    # Where every noun has a capital, a name has no small words but "von", and takes no article.
    particles = is_particle.sum(axis=1)
    unbroken = phrases.share(sample.last - sample.first < phrases.lengths.take(sample.groups)) > 0.5
    fits = np.where(particles > 0, _takes_no_article(phrases), unbroken)
    fits &= is_part.sum(axis=1) + particles >= phrases.lengths
    return at_first & at_last & fits & is_part[:, 0] & ~phrases.has_free_verb


def _takes_no_article(phrases: Phrases) -> Mask:
    """Whether the first word hardly ever has an article anywhere, as a given name does not."""
    corpus, lemmas = phrases.corpus, phrases.lemmas[:, 0]
    steps = corpus.vocabulary.counts[lemmas, None] * np.arange(32) // 32
    positions = corpus.index.take(corpus.index_starts[lemmas, None] + steps, mode="clip")
    is_bare: Mask = (corpus.classes_at(positions - 1) & WordClass.ARTICLE.value > 0).mean(1) < 0.05
    return is_bare


def _compares(phrases: Phrases) -> Mask:
    """*Sleep like a log*, *like a charm*; but not *as a result* or *look like*."""
    corpus = phrases.corpus
    compares = np.isin(phrases.lemmas, ids_of(corpus.language.comparisons, corpus))
    opens = compares[:, 0] & phrases.has(WordClass.ARTICLE)[:, 1] & (phrases.lengths > 3)
    is_inside = compares[:, 1:-1] & (phrases.lemmas[:, 2:] > 0)
    found: Mask = opens | (is_inside & phrases.has(WordClass.CONTENT)[:, :-2]).any(axis=1)
    return found


def _is_sentence(phrases: Phrases) -> Mask:
    """Whether it has a verb, and mostly fills a clause."""
    corpus, sample = phrases.corpus, phrases.sample
    breaks = np.minimum(corpus.breaks[sample.first - 1], corpus.breaks[sample.last])
    is_verb = corpus.vocabulary.verbs[phrases.lemmas] & phrases.has(WordClass.CONTENT)
    has_verb = (is_verb | phrases.has(WordClass.AUXILIARY))[:, 1:].any(axis=1)
    found: Mask = has_verb & (phrases.share(breaks >= Break.CLAUSE.value) >= 0.5)
    return found


def verbs_among(patterns: Sequence[Pattern], phrases: Phrases) -> Mask:
    """*Face to face* looks like a verb idiom and *shake hands* like a compound; their uses tell."""
    corpus, sample, lemmas = phrases.corpus, phrases.sample, phrases.lemmas[:, 0]
    language, vocabulary = corpus.language, corpus.vocabulary
    if language.has_free_verbs:
        return phrases.has_free_verb
    spelt = corpus.spellings.take(sample.first)
    pairs, places = np.unique(paired(lemmas[sample.groups], spelt), return_inverse=True)
    forms = [
        language.shows_verb(vocabulary.spelling(spelling), vocabulary.lemmas[lemma])
        for lemma, spelling in np.column_stack(unpaired(pairs)).tolist()
    ]
    before = sample.first - 1
    is_marked = np.isin(corpus.lemmas.take(before), ids_of(language.infinitive_markers, corpus))
    is_marked |= corpus.classes_at(before) & (WordClass.SUBJECT | WordClass.AUXILIARY).value > 0
    share = phrases.share(np.array(forms, bool)[places] | is_marked)
    varies = phrases.sameness(spelt) < 0.8
    by_words = np.array([pattern.opens_with_verb for pattern in patterns], bool)
    by_words |= _compares(phrases) & vocabulary.verbs[lemmas]
    by_words &= (share >= 0.3) | (phrases.counts < 5) | (varies & (share > 0.1))
    has_particle = phrases.has(WordClass.PARTICLE)[:, 1]
    by_uses = phrases.has(WordClass.CONTENT)[:, 0] & (share >= 0.6) & (varies | has_particle)
    is_verbal: Mask = by_words | (by_uses & (vocabulary.verbs[lemmas] | has_particle))
    return is_verbal
