"""The numbers that describe a phrase, each with a name and in a group that can be left out."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.complexity.batch import UNLISTED_PAIR, Batch
from mwe_explorer.engine.complexity.frequencies import english
from mwe_explorer.engine.complexity.lexicon import CLASSES, COMMONNESS, GRAMMAR, SIZE
from mwe_explorer.engine.complexity.machine import Cues, Inputs
from mwe_explorer.engine.complexity.mwe_types import TYPE_NAMES
from mwe_explorer.engine.complexity.phrases import Phrase, words_of
from mwe_explorer.engine.formats.cells import name_key
from mwe_explorer.engine.formats.entries import spaced

REMEMBERED = "remembered words"
WORD_COMPLEXITY = "word complexity"

_RARE_ZIPF = 4
_CONTEXT = (
    *("log_sentence_words", "sentence_frequency", "log_rare_words"),
    *("log_words_before", "previous_frequency", "next_frequency"),
)


@dataclass(frozen=True)
class Block:
    group: str
    names: tuple[str, ...]
    values: Floats
    """(phrases, names), NaN where unknown."""
    emphasis: float = 1.0
    straight: bool = False
    """Kept out of the kernel, so that an unknown value has exactly the average effect."""


@dataclass(frozen=True)
class Features:
    blocks: tuple[Block, ...]
    cues: Cues | None = None

    @property
    def groups(self) -> list[str]:
        groups = list(dict.fromkeys(block.group for block in self.blocks))
        return [*groups, REMEMBERED] if self.cues else groups

    @property
    def names(self) -> list[str]:
        return [name for block in self.blocks for name in block.names]

    @property
    def values(self) -> Floats:
        return self._joined(self.blocks)

    @property
    def inputs(self) -> Inputs:
        curved = self._joined(block for block in self.blocks if not block.straight)
        straight = self._joined(block for block in self.blocks if block.straight)
        return Inputs(curved, straight, self.cues)

    @property
    def emphasis(self) -> Floats:
        """Of each curved column."""
        curved = [block for block in self.blocks if not block.straight]
        return np.array([block.emphasis for block in curved for _ in block.names])

    def without(self, *groups: str) -> Self:
        """The same columns, with these groups unknown."""
        blocks = tuple(
            replace(block, values=block.values * np.nan) if block.group in groups else block
            for block in self.blocks
        )
        return replace(self, blocks=blocks, cues=None if REMEMBERED in groups else self.cues)

    def _joined(self, blocks: Iterable[Block]) -> Floats:
        nothing = self.blocks[0].values[:, :0]
        return np.hstack([nothing, *(block.values for block in blocks)], dtype=np.float32)


def form_features(batch: Batch) -> Features:
    """What the expression shows by itself. The type is predicted from these."""
    frequency = batch.fact("frequency")
    pairs = batch.pair_frequencies
    # PMI, but for a constant; an unlisted pair says nothing of attraction.
    attraction = np.where(pairs > UNLISTED_PAIR, pairs - frequency - np.roll(frequency, -1) + 9, 0)
    length = _block(
        "length",
        words=batch.sizes.astype(float),
        letters=batch.total(batch.fact("letters")),
        longest_word=batch.highest(batch.fact("letters")),
    )
    frequencies = _block(
        "frequency",
        lowest_frequency=batch.lowest(frequency),
        mean_frequency=batch.mean(frequency),
        highest_frequency=batch.highest(frequency),
        mean_pair_frequency=mean_pair_frequency(batch),
        highest_pair_frequency=batch.highest(np.nan_to_num(pairs, nan=UNLISTED_PAIR)),
        mean_attraction=batch.total(attraction) / np.maximum(batch.sizes - 1, 1),
        highest_attraction=batch.highest(attraction),
    )
    spelling = _block(
        "word classes",
        capitals=batch.mean(batch.fact("capital")),
        hyphen=np.array(["-" in phrase.expression for phrase in batch.phrases], float),
    )
    inside = batch.lexicon.columns(CLASSES)[batch.ids]
    inside[batch.firsts] = inside[batch.lasts] = 0
    inner_names = tuple(f"inner_{name}" for name in CLASSES)
    blocks = (
        *(length, _ends(batch, "length", SIZE)),
        *(frequencies, _ends(batch, "frequency", COMMONNESS)),
        *(spelling, _ends(batch, "word classes", GRAMMAR)),
        Block("word classes", inner_names, batch.highest(inside), emphasis=0.5),
    )
    return Features(blocks, batch.cues)


def default_features(
    batch: Batch, form: Features, word_scores: Floats, types: Floats, genres: Sequence[str]
) -> Features:
    """`word_scores` is (running words, 2): see `WordModel`. `types` is (phrases, 13)."""
    complexities = [
        _summary(batch, name, scores)
        for name, scores in zip(("word_complexity", "form_complexity"), word_scores.T, strict=True)
    ]
    context = np.array([_context(phrase) for phrase in batch.phrases])
    blocks = (
        *complexities,
        *form.blocks,
        _type_block(types),
        _genre_block(batch.phrases, genres),
        Block("context", _CONTEXT, context, straight=True),
    )
    return Features(blocks, form.cues)


def paper_features(
    batch: Batch, word_scores: Floats, types: Floats, genres: Sequence[str]
) -> Features:
    """The six of Kochmar, Gooding and Shardlow (2020)."""
    percent = 100 * word_scores[:, 0]
    blocks = (
        _block("length", words=batch.sizes.astype(float)),
        _block("frequency", mean_pair_frequency=mean_pair_frequency(batch)),
        _block("highest word complexity", highest_word_complexity_percent=batch.highest(percent)),
        _block("mean word complexity", mean_word_complexity_percent=batch.mean(percent)),
        _genre_block(batch.phrases, genres),
        _type_block(np.eye(len(TYPE_NAMES))[types.argmax(axis=1)]),
    )
    return Features(blocks)


def mean_pair_frequency(batch: Batch) -> Floats:
    total = batch.total(np.nan_to_num(batch.pair_frequencies))
    return np.where(batch.sizes > 1, total / np.maximum(batch.sizes - 1, 1), UNLISTED_PAIR)


def _block(group: str, **columns: Floats) -> Block:
    return Block(group, tuple(columns), np.column_stack(list(columns.values())))


def _ends(batch: Batch, group: str, facts: Sequence[str]) -> Block:
    table = batch.lexicon.columns(facts)
    values = np.hstack([table[batch.ids[batch.firsts]], table[batch.ids[batch.lasts]]])
    names = tuple(f"{end}_{fact}" for end in ("first", "last") for fact in facts)
    return Block(group, names, values, emphasis=0.4)


def _summary(batch: Batch, name: str, scores: Floats) -> Block:
    percent = 100 * scores  # So that a `Scaler` does not take them for columns that hardly vary.
    columns = {
        f"highest_{name}_percent": batch.highest(percent),
        f"mean_{name}_percent": batch.mean(percent),
        f"lowest_{name}_percent": batch.lowest(percent),
        f"total_{name}_percent": batch.total(percent),
        f"first_{name}_percent": percent[batch.firsts],
        f"last_{name}_percent": percent[batch.lasts],
    }
    return _block(WORD_COMPLEXITY, **columns)


def _type_block(types: Floats) -> Block:
    return Block("type", tuple(f"type={name}" for name in TYPE_NAMES), types, straight=True)


def _genre_block(phrases: Sequence[Phrase], genres: Sequence[str]) -> Block:
    places = {name_key(genre): place for place, genre in enumerate(genres)}
    given = {phrase.genre for phrase in phrases}
    place_of = {genre: places.get(name_key(genre or ""), -1) for genre in given}
    table = np.vstack([np.eye(len(genres)), np.full(len(genres), np.nan)])
    values = table[[place_of[phrase.genre] for phrase in phrases]]
    return Block("genre", tuple(f"genre={genre}" for genre in genres), values)


def _context(phrase: Phrase) -> tuple[float, ...]:
    if not phrase.context:
        return (math.nan,) * len(_CONTEXT)
    known = english().zipf.get
    context, expression = spaced(phrase.context.lower()), spaced(phrase.expression.lower())
    left, found, right = context.partition(expression or " ")
    before, after = ([known(word, 0) for word in words_of(side)] for side in (left, right))
    around = before + after
    if not around:
        return (math.nan,) * len(_CONTEXT)
    rare = len([frequency for frequency in around if frequency < _RARE_ZIPF])
    sentence = (math.log(len(around)), sum(around) / len(around), math.log1p(rare))
    if not found:
        return (*sentence, math.nan, math.nan, math.nan)
    # Punctuation closes a phrase off as the commonest words do.
    previous = before[-1] if left.rstrip()[-1:].isalnum() else 8
    following = after[0] if right.lstrip()[:1].isalnum() else 8
    return (*sentence, math.log1p(len(before)), previous, following)
