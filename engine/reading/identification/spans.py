"""Groups of words that might be an expression, and what the filter is told about each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.corpus.tags import Tag
from mwe_explorer.engine.models.hashing import sequence_hashes
from mwe_explorer.engine.models.wide_and_deep import Inputs
from mwe_explorer.engine.models.word_tables import HashedTable
from mwe_explorer.engine.reading.identification.text import IndexedText
from mwe_explorer.engine.reading.identification.words import WordColumns

WIDTH = 6
"""The most words of an expression that the filter judges."""

# Where an expression's words stand, counted from its first.
_SHAPES = (
    *(tuple(range(length)) for length in range(2, WIDTH + 1)),
    *((0, 2), (0, 3), (0, 4), (0, 5)),
    *((0, 2, 3), (0, 3, 4), (0, 4, 5), (0, 1, 3), (0, 1, 4), (0, 2, 3, 4), (0, 1, 3, 4)),
)
_LEAST_JOIN = 0.04
_LEAST_FAR_JOIN = 0.004
_JOINS_NEXT, _JOINS_LATER, _JOINED_FROM_AFAR = range(3)  # Places in `ROLES`.
_BEFORE_NOUNS = (Tag.DET, Tag.PRON, Tag.ADJ, Tag.NUM)


@dataclass(frozen=True)
class WordGroups:
    words: WordColumns
    places: Ints
    """(groups, WIDTH): each group's words in order, padded with the row that stands for no word."""

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, rows: Ints | Mask) -> "WordGroups":
        return WordGroups(self.words, self.places[rows])

    @cached_property
    def present(self) -> Mask:
        return self.places < len(self.words.text)

    @cached_property
    def sizes(self) -> Ints:
        return np.asarray(self.present.sum(axis=1))

    @property
    def first(self) -> Ints:
        return self.places[:, 0]

    @cached_property
    def last(self) -> Ints:
        return self.from_end(1)

    @cached_property
    def gaps(self) -> Ints:
        """How many other words stand among each group's own."""
        return self.last - self.first + 1 - self.sizes

    def from_end(self, count: int) -> Ints:
        return self.places[np.arange(len(self)), self.sizes - count]

    def hashed(self, column: Ints) -> Ints:
        """One hash for the sequence of its words' values."""
        return sequence_hashes((column[self.places] + 1) * self.present)

    def among(self, others: "WordGroups") -> Mask:
        """Which of these groups have the very words of one of the `others`."""
        return np.isin(self._keys(), others._keys())

    def wordings(self) -> Ints:
        """A hash of each group's lemmas, and of whether it has a gap."""
        return self.hashed(self.words.lemmas) + (self.gaps > 0)

    def tuples(self) -> list[tuple[int, ...]]:
        return [
            tuple(row[:size]) for row, size in zip(self.places.tolist(), self.sizes, strict=True)
        ]

    def _keys(self) -> Ints:
        """One number for each group: a hash of its places above, and its first place below."""
        places = np.arange(len(self.words.text) + 1)
        return self.hashed(places) * 2**32 + self.first


def groups_of(words: WordColumns, places: Sequence[Sequence[int]]) -> WordGroups:
    """Those of `places` that have from two to `WIDTH` words."""
    blank = [len(words.text)] * WIDTH
    rows = [[*each, *blank][:WIDTH] for each in places if 1 < len(each) <= WIDTH]
    return WordGroups(words, np.array(rows, np.intp).reshape(-1, WIDTH))


def all_groups(words: WordColumns) -> WordGroups:
    """Every group of the usual shapes that no comma or other break interrupts."""
    text, found = words.text, []
    for shape in _SHAPES:
        first = np.arange(max(len(text) - shape[-1], 0))
        first = first[text.clause_of[first] == text.clause_of[first + shape[-1]]]
        places = np.full((len(first), WIDTH), len(text))
        places[:, : len(shape)] = first[:, None] + shape
        found.append(places)
    return WordGroups(words, np.vstack(found))


def proposed(
    words: WordColumns, roles: Floats, marked: HashedTable, known: WordGroups
) -> WordGroups:
    """The groups that the filter is to judge.

    They are those `known` already, wordings that were marked in training, runs of capitalised
    words, and the words that the first network would join.
    """
    groups, text = all_groups(words), words.text
    joins_next = roles[groups.places, _JOINS_NEXT]
    joins_later = roles[groups.places, _JOINS_LATER]
    joined_from_afar = roles[groups.places, _JOINED_FROM_AFAR]
    is_near = np.diff(groups.places) == 1
    is_likely = np.where(
        is_near,
        joins_next[:, :-1] > _LEAST_JOIN,
        joins_later[:, :-1] * joined_from_afar[:, 1:] > _LEAST_FAR_JOIN,
    )
    is_name = (text.capitalised[groups.places] | ~groups.present).all(axis=1) & (groups.gaps == 0)
    is_name &= ~text.capitalised[text.beside(groups.last, 1)]
    was_marked = marked[groups.wordings()].any(axis=1)
    chosen = (is_likely | ~groups.present[:, 1:]).all(axis=1) | is_name | was_marked
    return WordGroups(words, np.unique(np.vstack([groups.places[chosen], known.places]), axis=0))


def filter_inputs(
    groups: WordGroups, roles: Floats, marked: HashedTable, listed: WordGroups
) -> Inputs:
    """What the filter is told of each group. `listed` are the groups that a dictionary has."""
    words, text = groups.words, groups.words.text
    first, second = groups.first, groups.places[:, 1]
    last, last_but_one = groups.last, groups.from_end(2)
    before = text.beside(first, -1)
    after, after_next = text.beside(last, 1), text.beside(last, 2)
    has_gap = groups.gaps > 0
    in_gap = [np.where(has_gap, text.beside(*end), len(text)) for end in ((first, 1), (last, -1))]
    lemmas, tags, best = words.lemmas, words.tags, words.best_tags
    noun = _noun_after(last, best, text)
    may_have_object = (noun < len(text)) & ~has_gap
    has_object = may_have_object * tags[first, Tag.VERB] * (1 - tags[last, Tag.NOUN])
    wording, pattern = groups.wordings(), groups.hashed(best) + has_gap
    features = [
        [wording],
        [wording, best[after]],
        [wording, best[before]],
        [pattern],
        [pattern, lemmas[first]],
        [pattern, lemmas[last]],
        [pattern, best[before]],
        [pattern, best[after]],
        [best[first], lemmas[last], lemmas[after]],
        [best[first], lemmas[last], best[after], words.marks[last + 1]],
        [lemmas[before], best[first]],
        [lemmas[noun], best[first], best[last] == Tag.NOUN],
        [lemmas[noun], lemmas[last]],
        [best[in_gap[0]], best[in_gap[1]], best[last], groups.gaps],
        [groups.hashed(words.shapes), words.shapes[before], words.shapes[after]],
    ]
    counts = marked[wording]
    times_marked, times_seen = counts[:, ::2], counts[:, 1::2]
    numbers = [
        *(groups.sizes == size for size in range(2, 5)),
        np.column_stack([has_gap, groups.gaps]),
        np.log1p(counts),
        times_marked / (times_seen + 1),
        *_joins(groups, roles, before),
        *_listing(groups, listed),
        # What tells "look up the road" from "look up the word".
        np.column_stack([has_object, words.vectors[noun] * has_object[:, None]]),
        *(
            tags[at]
            for at in (before, first, second, last_but_one, last, after, after_next, in_gap[1])
        ),
        *(roles[at] for at in (before, first, last, after)),
        *(words.looks[at] for at in (before, first, last, after)),
        *(
            words.attraction(*pair)
            for pair in ((before, first), (first, second), (last_but_one, last), (last, after))
        ),
    ]
    return Inputs.of(features, numbers)


def _noun_after(words: Ints, best: Ints, text: IndexedText) -> Ints:
    """The noun that ends the noun phrase after each word, or no word."""
    noun, is_open = np.full(len(words), len(text)), np.ones(len(words), bool)
    for step in range(1, 5):
        there = text.beside(words, step)
        is_open &= text.clause_of[there] == text.clause_of[words]
        is_noun = np.isin(best[there], (Tag.NOUN, Tag.PROPN))
        is_open &= is_noun | (np.isin(best[there], _BEFORE_NOUNS) & (noun == len(text)))
        noun = np.where(is_open & is_noun, there, noun)
    return noun


def _joins(groups: WordGroups, roles: Floats, before: Ints) -> list[Floats]:
    """How the first network rates the group's links, and the two that would make it longer."""
    places, is_link = groups.places, groups.present[:, 1:]
    near = roles[places[:, :-1], _JOINS_NEXT]
    far = np.sqrt(roles[places[:, :-1], _JOINS_LATER] * roles[places[:, 1:], _JOINED_FROM_AFAR])
    links = np.log(np.where(np.diff(places) == 1, near, far) + 1e-3) * is_link
    ends = [np.log(1.001 - roles[at, _JOINS_NEXT]) for at in (before, groups.last)]
    return [links.min(axis=1), links.sum(axis=1), *ends, np.exp(links.sum(axis=1) + sum(ends))]


def _listing(groups: WordGroups, listed: WordGroups) -> list[Floats | Mask]:
    """Whether a dictionary has the group, and whether a longer or another entry holds an end."""
    longest = np.zeros(len(groups.words.text) + 1)
    np.maximum.at(longest, listed.places, listed.sizes[:, None] * listed.present)
    is_listed = groups.among(listed)
    at_ends = longest[np.column_stack([groups.first, groups.last])]
    return [is_listed, at_ends > groups.sizes[:, None], (at_ends > 0) & ~is_listed[:, None]]
