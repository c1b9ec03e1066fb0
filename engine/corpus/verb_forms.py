"""Whether a spelling that can be a form of a verb is read as that verb first.

The tagger decides from the spelling alone, so a word has the same readings in every corpus:
*felt* is first *feel*, and *according* is first itself.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.corpus.languages import Language
from mwe_explorer.engine.corpus.tagger import features_of, spelling_features, tagger_of
from mwe_explorer.engine.corpus.tags import Tag, are_verbs

Readings = tuple[str, ...]

# Chosen by reading the commonest words that they affect, in six languages.
SELDOM_A_VERB = 0.15
_NEARLY_ALWAYS_A_VERB = 0.9

_VERBS = are_verbs(np.arange(len(Tag)))
_DECLINED = [Tag.NOUN, Tag.ADJ]


def likeliest_first(
    words: Sequence[str], readings: Sequence[Readings], features: Ints, language: Language
) -> list[Readings]:
    """Return the `readings` that the language gives each word, in the tagger's order."""
    ordered = list(readings)
    if not words or not (tagger := tagger_of(language)):
        return ordered
    # Letter case must not part a word's uses, so a word with capitals goes by its lower case.
    lower = [word.lower() for word in words]
    cased = [
        at
        for at, (word, own) in enumerate(zip(words, readings, strict=True))
        if word != lower[at] and _has_verb(lower[at], own, language)
    ]
    if cased:
        features = features.copy()
        own_readings = [readings[at] for at in cased]
        features[cased] = spelling_features([lower[at] for at in cased], own_readings, language)
    priors = tagger.priors(features)
    as_verb = _as_verb(priors)
    # Where a participle takes endings, its forms stay together under the verb.
    as_form = as_verb + language.declines_participles * priors[:, _DECLINED].sum(axis=1)
    stop_words = language.stop_words or frozenset()
    for at in np.flatnonzero(as_form < SELDOM_A_VERB).tolist():
        word, first = lower[at], readings[at][0]
        if first != word and first not in stop_words and language.is_verb_form(word, first):
            others = (lemma for lemma in readings[at] if not language.is_verb_form(word, lemma))
            ordered[at] = _led_by(next(others, language.usual(word)), readings[at])
    for at in np.flatnonzero(as_verb > _NEARLY_ALWAYS_A_VERB).tolist():
        word, own = lower[at], readings[at]
        may_be_noun = language.capitalises_nouns and word != words[at]
        if own[1:] and own[0] not in stop_words and not may_be_noun:
            verbs = (lemma for lemma in own if language.is_verb_form(word, lemma))
            ordered[at] = _led_by(next(verbs, own[0]), own)
    return ordered


@lru_cache(2**14)
def likeliest_readings(word: str, language: Language) -> Readings:
    """Return `likeliest_first` for one word."""
    own = language.readings(word)
    if not _has_verb(word.lower(), own, language):
        return own
    return likeliest_first([word], [own], spelling_features([word], [own], language), language)[0]


@lru_cache(2**14)
def verb_prior(word: str, language: Language) -> float:
    """Return how likely `word` is to be a verb, whatever its context."""
    tagger = tagger_of(language)
    return _as_verb(tagger.priors(features_of([word], language))).item() if tagger else 0.0


def _as_verb(priors: Floats) -> Floats:
    shares: Floats = priors[:, _VERBS].sum(axis=1)
    return shares


def _has_verb(word: str, readings: Readings, language: Language) -> bool:
    return any(lemma != word and language.is_verb_form(word, lemma) for lemma in readings)


def _led_by(first: str, readings: Readings) -> Readings:
    return (first, *(lemma for lemma in readings if lemma != first))
