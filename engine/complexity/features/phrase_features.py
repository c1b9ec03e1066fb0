"""The features of a phrase, for the type classifier and for either preset's regressor."""

import math
from collections.abc import Sequence

import numpy as np

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.complexity.features.blocks import FeatureBlock, FeatureSet
from mwe_explorer.engine.complexity.features.tokenised import UNLISTED_PAIR, TokenisedPhrases
from mwe_explorer.engine.complexity.features.word_features import CLASSES, COMMONNESS, GRAMMAR, SIZE
from mwe_explorer.engine.complexity.mwe_types import TYPE_NAMES
from mwe_explorer.engine.complexity.phrases import Phrase, words_of
from mwe_explorer.engine.formats.cells import name_key
from mwe_explorer.engine.formats.expression_column import spaced
from mwe_explorer.engine.models.frequencies import zipf_frequencies

WORD_COMPLEXITY = "word complexity"

_RARE_ZIPF = 4
_PUNCTUATION_ZIPF = 8  # Punctuation closes a phrase off as the commonest words do.
_CONTEXT = (
    *("log_sentence_words", "sentence_frequency", "log_rare_words"),
    *("log_words_before", "previous_frequency", "next_frequency"),
)


def form_features(tokens: TokenisedPhrases) -> FeatureSet:
    """What the expression shows by itself. The type is predicted from these."""
    frequency = tokens.fact("frequency")
    pairs = tokens.pair_frequencies
    # PMI, but for a constant; an unlisted pair says nothing of attraction.
    attraction = np.where(pairs > UNLISTED_PAIR, pairs - frequency - np.roll(frequency, -1) + 9, 0)
    length = _block(
        "length",
        words=tokens.sizes.astype(float),
        letters=tokens.total(tokens.fact("letters")),
        longest_word=tokens.highest(tokens.fact("letters")),
    )
    frequencies = _block(
        "frequency",
        lowest_frequency=tokens.lowest(frequency),
        mean_frequency=tokens.mean(frequency),
        highest_frequency=tokens.highest(frequency),
        mean_pair_frequency=mean_pair_frequency(tokens),
        highest_pair_frequency=tokens.highest(np.nan_to_num(pairs, nan=UNLISTED_PAIR)),
        mean_attraction=tokens.total(attraction) / np.maximum(tokens.sizes - 1, 1),
        highest_attraction=tokens.highest(attraction),
    )
    spelling = _block(
        "word classes",
        capitals=tokens.mean(tokens.fact("capital")),
        hyphen=np.array(["-" in phrase.expression for phrase in tokens.phrases], float),
    )
    inside = tokens.facts.columns(CLASSES)[tokens.ids]
    inside[tokens.firsts] = inside[tokens.lasts] = 0
    inner_names = tuple(f"inner_{name}" for name in CLASSES)
    blocks = (
        length,
        _ends(tokens, "length", SIZE),
        frequencies,
        _ends(tokens, "frequency", COMMONNESS),
        spelling,
        _ends(tokens, "word classes", GRAMMAR),
        FeatureBlock("word classes", inner_names, tokens.highest(inside), emphasis=0.5),
    )
    return FeatureSet(blocks, tokens.cues)


def default_features(
    tokens: TokenisedPhrases,
    form: FeatureSet,
    word_scores: Floats,
    types: Floats,
    genres: Sequence[str],
) -> FeatureSet:
    """`word_scores` is (running words, 2): see `WordModel`. `types` is (phrases, 13)."""
    complexities = [
        _summary(tokens, name, scores)
        for name, scores in zip(("word_complexity", "form_complexity"), word_scores.T, strict=True)
    ]
    context = np.array([_context(phrase) for phrase in tokens.phrases])
    blocks = (
        *complexities,
        *form.blocks,
        _type_block(types),
        _genre_block(tokens.phrases, genres),
        FeatureBlock("context", _CONTEXT, context, linear=True),
    )
    return FeatureSet(blocks, form.cues)


def paper_features(
    tokens: TokenisedPhrases, word_scores: Floats, types: Floats, genres: Sequence[str]
) -> FeatureSet:
    """The six features of Kochmar, Gooding and Shardlow (2020)."""
    percent = 100 * word_scores[:, 0]
    blocks = (
        _block("length", words=tokens.sizes.astype(float)),
        _block("frequency", mean_pair_frequency=mean_pair_frequency(tokens)),
        _block("highest word complexity", highest_word_complexity_percent=tokens.highest(percent)),
        _block("mean word complexity", mean_word_complexity_percent=tokens.mean(percent)),
        _genre_block(tokens.phrases, genres),
        _type_block(np.eye(len(TYPE_NAMES))[types.argmax(axis=1)]),
    )
    return FeatureSet(blocks)


def mean_pair_frequency(tokens: TokenisedPhrases) -> Floats:
    total = tokens.total(np.nan_to_num(tokens.pair_frequencies))
    return np.where(tokens.sizes > 1, total / np.maximum(tokens.sizes - 1, 1), UNLISTED_PAIR)


def _block(group: str, **columns: Floats) -> FeatureBlock:
    return FeatureBlock(group, tuple(columns), np.column_stack(list(columns.values())))


def _ends(tokens: TokenisedPhrases, group: str, facts: Sequence[str]) -> FeatureBlock:
    """These facts of each phrase's first word, and of its last."""
    table = tokens.facts.columns(facts)
    values = np.hstack([table[tokens.ids[tokens.firsts]], table[tokens.ids[tokens.lasts]]])
    names = tuple(f"{end}_{fact}" for end in ("first", "last") for fact in facts)
    return FeatureBlock(group, names, values, emphasis=0.4)


def _summary(tokens: TokenisedPhrases, name: str, scores: Floats) -> FeatureBlock:
    percent = 100 * scores  # So that a `Scaler` does not take them for columns that hardly vary.
    columns = {
        f"highest_{name}_percent": tokens.highest(percent),
        f"mean_{name}_percent": tokens.mean(percent),
        f"lowest_{name}_percent": tokens.lowest(percent),
        f"total_{name}_percent": tokens.total(percent),
        f"first_{name}_percent": percent[tokens.firsts],
        f"last_{name}_percent": percent[tokens.lasts],
    }
    return _block(WORD_COMPLEXITY, **columns)


def _type_block(types: Floats) -> FeatureBlock:
    return FeatureBlock("type", tuple(f"type={name}" for name in TYPE_NAMES), types, linear=True)


def _genre_block(phrases: Sequence[Phrase], genres: Sequence[str]) -> FeatureBlock:
    places = {name_key(genre): place for place, genre in enumerate(genres)}
    given = {phrase.genre for phrase in phrases}
    place_of = {genre: places.get(name_key(genre or ""), -1) for genre in given}
    table = np.vstack([np.eye(len(genres)), np.full(len(genres), np.nan)])
    values = table[[place_of[phrase.genre] for phrase in phrases]]
    return FeatureBlock("genre", tuple(f"genre={genre}" for genre in genres), values)


def _context(phrase: Phrase) -> tuple[float, ...]:
    """The `_CONTEXT` features of the sentence around a phrase, NaN where they are unknown."""
    if not phrase.context:
        return (math.nan,) * len(_CONTEXT)
    known = zipf_frequencies("en").get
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
    previous = before[-1] if left.rstrip()[-1:].isalnum() else _PUNCTUATION_ZIPF
    following = after[0] if right.lstrip()[:1].isalnum() else _PUNCTUATION_ZIPF
    return (*sentence, math.log1p(len(before)), previous, following)
