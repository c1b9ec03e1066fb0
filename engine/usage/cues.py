"""What the pretrained weights read in a use. None of it depends on the workspace's corpus.

Only the first and the last word of a use need be marked, and an article before them does not count,
so it makes no difference whether a file marks all of an idiom's words or only the main ones.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.corpus.languages import Language
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tokens import normal_form
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.models.hashing import hashed_columns, text_hashes
from mwe_explorer.engine.models.wide_and_deep import Inputs
from mwe_explorer.engine.models.word_shape import word_shape
from mwe_explorer.engine.models.word_tables import WordVectors
from mwe_explorer.engine.space.space import unit
from mwe_explorer.engine.usage.contexts import COLUMNS, REACH, Contexts

HASH_BITS = 18

# The scales say how freely a cue may be weighted. They and the other constants were chosen by
# cross-validation on MAGPIE, with folds grouped by idiom.
_TOPIC = 0.7
_NEIGHBOURS = 0.3
_IDIOM = 0.15
_SIMILARITY = 3.0
_FREQUENCY = 0.4
_FUNCTION_WORDS = 120  # So many of the commonest words are taken to be function words.
_NAMED_WORDS = 240  # So many of the commonest words are each a word class of their own.
_FADING = 0.6  # The share of a neighbour's weight that is left one word further away.
_OTHER_SENTENCE = 0.8  # by SemEval-2013 and KONVENS 2021, as MAGPIE gives one sentence
_STEM = 3
_GAP_WORDS = 3
_USES_AT_ONCE = 256


@dataclass(frozen=True)
class Citation:
    """An expression as it is cited, less its articles and open slots."""

    words: list[str]
    articles: list[str]
    key: str
    has_slot: bool
    opens_with_preposition: bool

    @classmethod
    def of(cls, pattern: Pattern, language: Language) -> Self:
        slots, stop_words = (language.any_possessive, language.any_reflexive), language.stop_words
        cited = [w for w in pattern.words if w.lemma not in {*slots, *language.articles}]
        kept = cited or list(pattern.words)
        return cls(
            [w.lemma if w.lemma in (stop_words or ()) else _folded(w.written) for w in kept],
            [_folded(w.written) for w in pattern.words if w.lemma in language.articles],
            " ".join(word.lemma for word in kept),
            any(word.gap.slots or word.lemma in slots for word in pattern.words),
            pattern.words[0].lemma in language.adpositions,
        )

    def place_of(self, word: str) -> int:
        """Which of its words `word` is, or looks like a form of; -1 if none."""
        if word in self.words:
            return self.words.index(word)
        return self._stems.get(word[:_STEM], -1)

    @cached_property
    def _stems(self) -> dict[str, int]:
        return {word[:_STEM]: at for at, word in enumerate(self.words) if len(word) >= _STEM}


@dataclass(frozen=True)
class UseSentences:
    """The uses of one expression, each in its sentence. The arrays are those of `Contexts`."""

    citation: Citation
    spellings: list[str]
    folded: list[str]
    words: Ints
    wider: Ints
    """As `words`, with those of the sentences around."""
    breaks: Ints
    first: Ints
    last: Ints
    """(uses, 1): the columns of each use's ends."""

    @classmethod
    def of(cls, contexts: Contexts, pattern: Pattern) -> Self:
        citation = Citation.of(pattern, contexts.distinct_words.corpus.language)
        entries, places = np.unique(np.r_[0, contexts.words.ravel()], return_inverse=True)
        wider = places[1:].reshape(contexts.words.shape)
        words = wider * contexts.unbroken(Break.SENTENCE)
        spellings = [contexts.distinct_words.spellings[entry] for entry in entries.tolist()]
        folded = list(map(_folded, spellings))
        on_article = np.array([folded[word] in citation.articles for word in words[:, REACH]], bool)
        first = REACH + (on_article[:, None] & (contexts.last > REACH))
        return cls(citation, spellings, folded, words, wider, contexts.breaks, first, contexts.last)

    def at(self, columns: Ints) -> Ints:
        """Each use's word in its entry of `columns`, which is (uses, 1)."""
        return self.words[np.arange(len(self.words)), columns[:, 0]]


def cues_of(uses: UseSentences, vectors: WordVectors) -> Inputs:
    """The first of a use's hashed cues is the idiom itself."""
    ranks = vectors.rows(uses.folded)
    inside = (uses.first <= COLUMNS) & (uses.last >= COLUMNS)
    places = np.array(list(map(uses.citation.place_of, uses.folded)))
    at_an_end = (uses.first == COLUMNS) | (uses.last == COLUMNS)
    own = at_an_end | (inside & (places[uses.words] >= 0))
    capitals = np.array([spelling[:1].isupper() for spelling in uses.spellings])
    classes = text_hashes(map(_word_class, uses.spellings, uses.folded, ranks.tolist()))
    found = [
        *_idiom(uses.citation),
        *_form(uses, own, inside & ~own, places, capitals, classes),
        *_edges(uses, classes),
    ]
    values = np.zeros((len(own), len(found), 3), np.int64)
    for kind, named in enumerate(found):
        for at, value in enumerate((kind, *named)):
            values[:, kind, at] = value
    # The idiom's words in another sentence are likely another use, and say nothing of this one.
    around = ~own & ((uses.words > 0) | (places[uses.wider] < 0))
    return Inputs(hashed_columns(values, HASH_BITS), _meaning(uses, around, ranks, vectors))


_Cue = tuple[Ints | Mask | int, ...]
"""One or two values that together name a column, for each use or for all alike."""


def _idiom(citation: Citation) -> Iterator[_Cue]:
    """The cues that all uses of an idiom share: the idiom, its first and last word, its length."""
    key, first, last = text_hashes([citation.key, citation.words[0], citation.words[-1]]).tolist()
    size = min(len(citation.words) + len(citation.articles), 6)
    yield from [(key,), (first,), (last,), (size, citation.opens_with_preposition)]


def _form(
    uses: UseSentences, own: Mask, between: Mask, places: Ints, capitals: Mask, classes: Ints
) -> Iterator[_Cue]:
    """Idioms keep to the form in which they are cited more than literal uses do."""
    citation, words = uses.citation, uses.words
    is_cited = np.array([word in citation.words for word in uses.folded])
    is_article = np.array([word in citation.articles for word in uses.folded])
    start, end = uses.at(uses.first), uses.at(uses.last)
    # How its ends are inflected, and how many of its words are.
    for entries in (start, end):
        yield (text_hashes("" if is_cited[e] else uses.folded[e][-2:] for e in entries.tolist()),)
    yield ((own & ~is_cited[words]).sum(axis=1),)
    # Whether its words are out of order; its capitals; and the strongest punctuation inside it.
    yield (places[start] > 0, (places[end] >= 0) & (places[end] < len(citation.words) - 1))
    yield (capitals[start] + 2 * capitals[end], uses.at(uses.first - 1) > 0)
    inner = (uses.first <= COLUMNS) & (uses.last > COLUMNS)
    yield ((uses.breaks * inner).max(axis=1, initial=0),)
    # Whether an article is missing, and which words are put in.
    has_article = (between | (uses.first - 1 == COLUMNS)) & is_article[words]
    yield (has_article.sum(axis=1) < len(citation.articles),)
    added = between & ~is_article[words]
    yield (added.sum(axis=1).clip(max=4), citation.has_slot)
    for nth in range(1, 1 + _GAP_WORDS):
        word = (words * (added & (added.cumsum(axis=1) == nth))).max(axis=1)
        yield (classes[word], citation.has_slot)


def _edges(uses: UseSentences, classes: Ints) -> Iterator[_Cue]:
    """The two words on either side, or the punctuation that comes first."""
    names, every = text_hashes(uses.folded), np.arange(len(uses.words))
    for step, end in ((-1, uses.first), (+1, uses.last)):
        mark, neighbour = uses.breaks[every, end[:, 0] + min(step, 0)], uses.at(end + step)
        near, far = np.where(mark, mark, classes[neighbour]), classes[uses.at(end + 2 * step)]
        yield from [(near,), (far,), (near, far), (names[neighbour],)]
        yield (near, uses.citation.opens_with_preposition)


def _meaning(uses: UseSentences, around: Mask, ranks: Ints, vectors: WordVectors) -> Floats:
    """What the sentence is about, how near that is to the idiom's words, and how common they are:
    a phrase of common words is the likelier to arise by chance, and so to be literal."""
    cited = vectors.rows(uses.citation.words)
    content = cited[cited > _FUNCTION_WORDS]
    parts = vectors[content if len(content) else cited]
    idiom = unit(parts.sum(axis=0))
    entries, words = vectors[ranks], uses.wider

    # Three weighted sums of the context's vectors: all of it, and the neighbours on either side.
    distances = np.maximum(uses.first - COLUMNS, COLUMNS - uses.last).clip(1)
    share = around * np.where(uses.words, 1, _OTHER_SENTENCE)
    rarity = share * (ranks / (ranks + _FUNCTION_WORDS))[words]
    fading = (uses.words > 0) * rarity**0.3 * _FADING ** (distances - 1)
    sides = [fading * (uses.first > COLUMNS), fading * (uses.last < COLUMNS)]
    weights = np.stack([rarity * distances**-0.5, *sides], axis=1).astype(np.float32)
    batches = [slice(at, at + _USES_AT_ONCE) for at in range(0, len(words) + 1, _USES_AT_ONCE)]
    sums = np.concatenate([weights[rows] @ entries[words[rows]] for rows in batches])
    topic, left, right = unit(sums[:, 0]), sums[:, 1], sums[:, 2]

    # The three context words that are most like a part, without regard to distance and with it.
    nearness = share * ((entries @ parts.T).max(axis=1) * (ranks > _FUNCTION_WORDS))[words]
    nearest = [np.sort(each, axis=1)[:, -3:] for each in (nearness, nearness * distances**-0.25)]
    similarities = np.column_stack([topic @ idiom, unit(left + right) @ idiom, *nearest])

    blocks = [_TOPIC * topic, _NEIGHBOURS * left, _NEIGHBOURS * right, _SIMILARITY * similarities]
    constant = np.r_[_IDIOM * idiom, _FREQUENCY * _rarities(cited, len(vectors))]
    return np.hstack([*blocks, np.tile(constant, (len(words), 1))], dtype=np.float32)


def _rarities(ranks: Ints, unlisted: int) -> Floats:
    """How rare an idiom's words are, from their ranks, and how many are content words."""
    logs = np.log(np.where(ranks, ranks, unlisted))
    content_words = (ranks > _FUNCTION_WORDS).sum()
    return np.array(
        [logs.max(), logs.min(), logs.mean(), logs.sum() / 5, 3 * np.log1p(content_words)]
    )


def _word_class(spelling: str, folded: str, rank: int) -> str:
    """A stand-in for the part of speech: a common word itself, or else its shape or its ending."""
    if 0 < rank < _NAMED_WORDS:
        return folded
    shape = word_shape(spelling[:1])
    return shape if shape in ("X", "9") else f"-{folded[-2:]}"


def _folded(word: str) -> str:
    return normal_form(word).lower()
