"""What can be known of an English word without labels: how common it is, and how it behaves."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.complexity.features.blocks import Cues, FeatureBlock, FeatureSet
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.models.frequencies import book_counts, zipf_frequencies
from mwe_explorer.engine.models.hashing import text_hash, text_hashes

_ENDINGS = {
    "ing": "ing",
    "ed": "ed",
    "ly": "ly",
    "s": "s",
    "as_noun": "tion sion ment ness ity ance ence ism ship tions ments ities",
    "as_adjective": "al ous ive ic able ible ful less ary ent ant",
}
# The company that a word keeps stands in for a tagger: "to _" for verbs, "very _" for adjectives.
_BEFORE = ("the", "a", "to", "be", "of", "very", "is", "have", "and", "he")
_AFTER = ("the", "of", "to", "and", "is", "a", "that", "in")
_COMPANY = (*(f"after_{word}" for word in _BEFORE), *(f"before_{word}" for word in _AFTER))

COMMONNESS = ("frequency", "stem_frequency", "family_frequency", "book_frequency", "bookishness")
SIZE = ("letters", "syllables")
CLOSED_CLASSES = (
    *("determiner", "preposition", "particle", "coordinator"),
    *("subordinator", "pronoun", "auxiliary", "light_verb"),
)
CLASSES = ("capital", *CLOSED_CLASSES)
GRAMMAR = (
    *CLASSES,
    *("all_capitals", "digits", "in_dictionary", "inflected"),
    *("takes_ing", "takes_ed", "takes_s", "takes_ly"),
    *(f"ends_{name}" for name in _ENDINGS),
    *_COMPANY,
)
FACTS = (*COMMONNESS, *SIZE, *GRAMMAR)

_CLOSED_COLUMNS = [FACTS.index(name) for name in CLOSED_CLASSES]
_SUFFIXES = {name: tuple(endings.split()) for name, endings in _ENDINGS.items()}
_VOWELS = re.compile("[aeiouy]+")
_INFLECTION = re.compile(r"(..+?)('s|ies|ied|es|ed|ing|(?<!s)s)")
_NUMBER_ZIPF = 5.0  # wordfreq lists no numbers, and nobody finds them rare.
_UNLISTED_COUNT = 10_000  # A little under the count of the rarest word in books.
_LEAST_LOG_RATIO = -3


@dataclass(frozen=True)
class WordFacts:
    values: Floats
    """(words, FACTS)"""
    stems: Ints
    """A hash that the forms of one word share."""

    def columns(self, names: Sequence[str]) -> Floats:
        return self.values[:, [FACTS.index(name) for name in names]]

    def fact(self, name: str) -> Floats:
        return self.values[:, FACTS.index(name)]

    @property
    def features(self) -> FeatureSet:
        form, grammar = np.hsplit(self.values, [-len(GRAMMAR)])
        blocks = (
            FeatureBlock("form", COMMONNESS + SIZE, form, emphasis=1.5),
            FeatureBlock("grammar", GRAMMAR, grammar),
        )
        # A name is remembered apart from the word that it is spelt like.
        keys = (self.stems + self.fact("capital").astype(np.uint32)).astype(np.uint32)
        return FeatureSet(blocks, Cues(keys, np.arange(len(keys) + 1)))


@cache
def closed_classes() -> Ints:
    """Every form of English's function words, as its hash plus its place in `CLOSED_CLASSES`.

    A model keeps these, so that a change to the language's lists changes none of its predictions.
    """
    en = language_of("en")
    verbs = en.auxiliaries | en.light_verbs
    lemmas = {form: lemma for form, lemma in en.dictionary.items() if lemma in verbs}

    def with_forms(kind: frozenset[str]) -> frozenset[str]:
        return kind | {form for form, lemma in lemmas.items() if lemma in kind}

    members = (
        en.noun_starts | en.demonstratives | {"an"},
        en.prepositions,
        en.particles,
        en.conjunctions,
        en.subordinators,
        en.subjects | en.pronouns | en.reflexives,
        with_forms(en.auxiliaries),
        with_forms(en.light_verbs - en.auxiliaries),
    )
    keys = [text_hash(word) + place for place, words in enumerate(members) for word in words]
    return np.unique(keys)


def word_facts(words: Sequence[str], classes: Ints) -> WordFacts:
    entries = [_entry(word) for word in words]
    values = np.array([facts for facts, _ in entries], np.float32).reshape(-1, len(FACTS))
    hashes = text_hashes(word.lower() for word in words)
    values[:, _CLOSED_COLUMNS] = np.isin(hashes[:, None] + np.arange(len(CLOSED_CLASSES)), classes)
    return WordFacts(values, np.array([stem for _, stem in entries], np.uint32))


def zipf(word: str) -> float:
    return zipf_frequencies("en").get(word) or (_NUMBER_ZIPF if word[:1].isdigit() else 0.0)


def stem_of(word: str) -> str:
    """The word without its regular inflection. A lemmatiser would double the start-up time."""
    if not (inflected := _INFLECTION.fullmatch(word)):
        return word
    base, ending = inflected.groups()
    if ending in ("ed", "ing") and not _VOWELS.search(base):  # "thing" is no form of "the".
        return word
    if ending in ("ies", "ied"):
        guesses = [base + "y", base + "ie"]
    elif ending in ("s", "'s"):
        guesses = [base]
    else:
        guesses = [base + "e", base, base[:-1] if base[-1] == base[-2] else base]
    best = max((guess for guess in guesses if len(guess) > 2), key=zipf, default=word)
    return best if zipf(best) > max(zipf(word) - 1.5, 0) else word


@lru_cache(maxsize=2**16)
def _entry(spelling: str) -> tuple[Floats, int]:
    """A word's `FACTS`, and its stem's hash. Its closed classes are left to the model."""
    word = spelling.lower()
    stem = stem_of(word)
    own, base = zipf(word), zipf(stem)
    forms = _inflected_frequencies(stem)
    adverb = zipf_frequencies("en").get(word + "ly", 0)
    count = book_counts().of_word(word)
    in_books = math.log10(count or _UNLISTED_COUNT) - 3
    facts = {
        "frequency": own,
        "stem_frequency": base,
        "family_frequency": max(own, base, *forms.values()),
        "book_frequency": in_books,
        "bookishness": in_books - own,
        "letters": len(word),
        "syllables": len(_VOWELS.findall(word)),
        "capital": spelling[:1].isupper(),
        **dict.fromkeys(CLOSED_CLASSES, False),
        "all_capitals": spelling.isupper(),
        "digits": word[:1].isdigit(),
        "in_dictionary": count > 0,
        "inflected": stem != word,
        **{f"takes_{end}": max(form - base, _LEAST_LOG_RATIO) for end, form in forms.items()},
        "takes_ly": max(adverb - own, _LEAST_LOG_RATIO),
        **{f"ends_{name}": word.endswith(suffixes) for name, suffixes in _SUFFIXES.items()},
        **_company(word, count or _UNLISTED_COUNT),
    }
    return np.array([facts[name] for name in FACTS], np.float32), text_hash(stem)


def _inflected_frequencies(stem: str) -> dict[str, float]:
    """For each regular ending, the frequency of the commonest way to spell the stem with it."""
    known = zipf_frequencies("en").get
    bare, doubled = stem.removesuffix("e"), stem + stem[-1:]
    return {
        "ing": max(known(bare + "ing", 0), known(doubled + "ing", 0)),
        "ed": max(known(bare + "ed", 0), known(doubled + "ed", 0)),
        "s": max(known(stem + "s", 0), known(stem + "es", 0), known(stem[:-1] + "ies", 0)),
    }


def _company(word: str, count: int) -> dict[str, float]:
    """The root of the share of a word's uses that stand after, or before, each function word."""
    counts = book_counts()
    firsts = counts.rows([*_BEFORE, *[word] * len(_AFTER)])
    seconds = counts.rows([*[word] * len(_BEFORE), *_AFTER])
    roots = np.minimum(np.sqrt(counts.of_pairs(firsts, seconds) / count), 1)
    return dict(zip(_COMPANY, roots.tolist(), strict=True))
