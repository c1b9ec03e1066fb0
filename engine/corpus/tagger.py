"""The part-of-speech tagger: a small network over a window of five words (Collobert et al. 2011).

A word's vector depends on its spelling alone, so most of the arithmetic is done once for each
spelling, and a word of the text costs six rows of a table and one small product (Devlin et al.
2014). No tag depends on another, nor on anything outside its sentence.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.corpus.languages import Language
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tags import Tag
from mwe_explorer.engine.corpus.tokens import normal_form
from mwe_explorer.engine.models.files import shipped
from mwe_explorer.engine.models.hashing import hashed_columns, text_hashes
from mwe_explorer.engine.models.layers import Dense, softmax
from mwe_explorer.engine.models.word_shape import word_shape
from mwe_explorer.engine.models.word_tables import HashedTable

LANGUAGES = ("de", "en", "es", "fr", "it", "pt")
REACH = 2
"""How many words on each side bear on a tag."""
BUCKET_BITS = 16
STEPS = 8
"""The two large tables hold whole numbers, which compress well: this many to a unit."""

_LONGEST_ENDING = 5
_CERTAIN = 0.97
_BLOCK = 4096  # words at a time: few enough to stay in the processor's cache


@dataclass(frozen=True)
class Tagger:
    lexicon: HashedTable
    """For each common word, a summary of the words that stand beside it in a large corpus."""
    buckets: Ints
    """(2 ** BUCKET_BITS, vector): what each hashed feature adds to a spelling's vector."""
    habits: Dense
    """What the lexicon's rows for the spelling and for its lemma add to it."""
    alone: Dense
    """From a spelling's vector to the scores of its tags, whatever its context."""
    window: Floats
    """(2 * REACH + 1, vector, hidden): what the word in each place adds to the hidden layer."""
    punctuation: Floats
    """(2 * REACH, breaks, hidden): what each break between those words adds."""
    output: Dense
    """From the hidden layer to what the context adds to the scores."""

    def tags(self, features: Ints, spellings: Ints, breaks: Ints) -> Ints:
        """The tag of each word of a text. `spellings` holds rows of `features`."""
        tables = self._tables(features)
        # Half of all words have a spelling that leaves no doubt.
        tags: Ints = tables.alone.argmax(axis=1).astype(np.uint8).take(spellings)
        doubtful = np.flatnonzero((softmax(tables.alone).max(axis=1) < _CERTAIN).take(spellings))
        text = Windows(spellings, breaks, len(features))
        for start in range(0, len(doubtful), _BLOCK):
            words = doubtful[start : start + _BLOCK]
            tags[words] = self._scores(tables, text, words).argmax(axis=1)
        return tags

    def probabilities(self, features: Ints, spellings: Ints, breaks: Ints) -> Floats:
        """(words, tags): how likely each tag is for each word."""
        text = Windows(spellings, breaks, len(features))
        return softmax(self._scores(self._tables(features), text, np.arange(len(spellings))))

    def priors(self, features: Ints) -> Floats:
        """(spellings, tags): how likely each tag is for each spelling, whatever its context."""
        return softmax(self.alone(self._vectors(features)))

    def habits_of(self, features: Ints) -> Floats:
        """The lexicon's rows for each spelling and for its lemma, side by side."""
        return np.hstack([self.lexicon[features[:, 0]], self.lexicon[features[:, 1]]]) / STEPS

    def _vectors(self, features: Ints) -> Floats:
        summed = np.zeros((len(features), self.buckets.shape[1]), np.int16)
        for column in features[:, 2:].T:
            summed += self.buckets.take(column, axis=0)
        vectors = self.habits(self.habits_of(features)) + summed * np.float32(1 / STEPS)
        return np.maximum(vectors, 0, out=vectors)

    def _tables(self, features: Ints) -> "_Tables":
        places, _, hidden = self.window.shape
        alone = np.empty((len(features), len(Tag)), np.float32)
        by_place = np.zeros((places, len(features) + 1, hidden), np.float32)
        for start in range(0, len(features), _BLOCK):
            rows = slice(start, min(start + _BLOCK, len(features)))
            vectors = self._vectors(features[rows])
            alone[rows] = self.alone(vectors)
            np.matmul(vectors, self.window, out=by_place[:, rows])
        return _Tables(alone, by_place)

    def _scores(self, tables: "_Tables", text: "Windows", words: Ints) -> Floats:
        spellings, breaks = text.around(words)
        *kinds, width = self._all_punctuation.shape
        ways = np.ravel_multi_index(breaks, kinds)
        hidden = self._all_punctuation.reshape(-1, width).take(ways, axis=0)
        for table, rows in zip(tables.by_place, spellings, strict=True):
            hidden += table.take(rows, axis=0)
        scores = self.output(np.maximum(hidden, 0, out=hidden))
        scores += tables.alone.take(spellings[REACH], axis=0)
        return scores

    @cached_property
    def _all_punctuation(self) -> Floats:
        """(breaks, breaks, breaks, breaks, hidden): the sum for each way to punctuate a window."""
        first, *others = self.punctuation
        total: Floats = first
        for table in others:
            total = total[..., None, :] + table
        return total


@dataclass(frozen=True)
class _Tables:
    """What is worked out once for each spelling."""

    alone: Floats
    """(spellings, tags)"""
    by_place: Floats
    """(places, spellings + 1, hidden). The last row stands for no word."""


class Windows:
    """A text as the tagger sees it. Beyond a word's sentence there is only `no_word`."""

    def __init__(self, spellings: Ints, breaks: Ints, no_word: int) -> None:
        self._no_word = no_word
        self._spellings = np.pad(spellings, REACH)
        inner = np.minimum(breaks[:-1], Break.SENTENCE.value)
        self._breaks = np.pad(inner, (REACH, REACH + 1), constant_values=Break.SENTENCE)

    def around(self, words: Ints) -> tuple[list[Ints], list[Ints]]:
        """The spellings in each place of these words' windows, and the breaks between them."""
        spellings = [self._spellings[place:].take(words) for place in range(2 * REACH + 1)]
        breaks = [self._breaks[place:].take(words) for place in range(2 * REACH)]
        before = [(place, place) for place in reversed(range(REACH))]
        after = [(place, place + 1) for place in range(REACH, 2 * REACH)]
        for outwards in (before, after):
            is_beyond = np.zeros(len(words), bool)
            for gap, place in outwards:
                np.putmask(breaks[gap], is_beyond, Break.SENTENCE.value)
                is_beyond = breaks[gap] == Break.SENTENCE.value
                np.putmask(spellings[place], is_beyond, self._no_word)
        return spellings, breaks


def tag_text(features: Ints, spellings: Ints, breaks: Ints, language: Language) -> Ints:
    """`Tagger.tags`, or no tags in a language without a tagger."""
    if tagger := tagger_of(language):
        return tagger.tags(features, spellings, breaks)
    return np.zeros(len(spellings), np.uint8)


def tagger_of(language: Language) -> Tagger | None:
    return shipped(model_name(language.code), Tagger) if language.code in LANGUAGES else None


def model_name(language_code: str) -> str:
    return f"tagger-{language_code}"


def spelling_features(
    words: Sequence[str], readings: Sequence[Sequence[str]], language: Language
) -> Ints:
    """A row for each word in its `normal_form`: its key in the lexicon, its lemma's key, and the
    bucket of each of its features. `readings` are those that the language gives."""
    if language.code not in LANGUAGES:
        return np.zeros((len(words), 0), np.uint32)
    lower = [word.lower() for word in words]
    forms, lemmas = text_hashes(lower), text_hashes(each[0] for each in readings)
    endings = np.array([word[: -_LONGEST_ENDING - 1 : -1] for word in lower], f"U{_LONGEST_ENDING}")
    last_letters = endings.view(np.uint32).reshape(-1, _LONGEST_ENDING)
    shapes = text_hashes(map(_shape, words))
    listings = np.array([_listing(word, language) for word in words], np.int64)
    lemma_endings = text_hashes(each[0][-2:] for each in readings)
    other_endings = text_hashes(each[-1][-2:] if each[1:] else "" for each in readings)
    is_lemma = forms == lemmas
    lengths = range(1, _LONGEST_ENDING + 1)
    by_ending: list[list[Ints | Mask]] = [[last_letters[:, :length]] for length in lengths]
    groups: list[list[Ints | Mask]] = [
        [forms],
        [lemmas],
        *by_ending,
        [shapes],
        [shapes, listings],
        [lemma_endings, is_lemma, listings],
        [lemma_endings, last_letters[:, :2], is_lemma],
        [other_endings, is_lemma],
    ]
    buckets = [
        hashed_columns(np.column_stack([np.full(len(words), salt), *columns]), BUCKET_BITS)
        for salt, columns in enumerate(groups, 1)
    ]
    return np.column_stack([forms, lemmas, *buckets]).astype(np.uint32)


def features_of(words: Sequence[str], language: Language) -> Ints:
    """`spelling_features` for words whose readings are not at hand."""
    return spelling_features(words, list(map(language.readings, words)), language)


def tags_of(words: Sequence[str], language: Language) -> list[Tag]:
    """The tags of a few words that stand on their own, such as an expression as it is cited."""
    if not words:
        return []
    features = features_of(list(map(normal_form, words)), language)
    tags = tag_text(features, np.arange(len(words)), np.zeros(len(words), np.uint8), language)
    return list(map(Tag, tags.tolist()))


def _shape(word: str) -> str:
    if word.isalpha() and (word.islower() or word.istitle()):  # nearly all, and far quicker
        return "x" if word.islower() else "Xx"
    return word_shape(word)


def _listing(word: str, language: Language) -> int:
    """Whether the lemmatiser has the word in lower case and, if it has a capital, as it stands."""
    is_listed = language.dictionary.get(word.lower()) is not None
    if word.islower():
        return is_listed
    lemma = language.dictionary.get(word.capitalize())
    return is_listed + 2 * (0 if lemma is None else 1 + lemma.islower())
