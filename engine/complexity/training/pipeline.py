"""From labelled rows to a model, without letting any row's label into its own features."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.complexity.features.blocks import FeatureSet
from mwe_explorer.engine.complexity.features.tokenised import TokenisedPhrases
from mwe_explorer.engine.complexity.features.word_features import closed_classes
from mwe_explorer.engine.complexity.model.intervals import ErrorBands
from mwe_explorer.engine.complexity.model.model import Model, TypeModel, WordModel
from mwe_explorer.engine.complexity.model.storage import shipped_model
from mwe_explorer.engine.complexity.mwe_types import NOT_MWE
from mwe_explorer.engine.complexity.phrases import (
    Labelled,
    Phrase,
    Preset,
    expression_key,
    score_matrix,
    sentence_key,
    words_of,
)
from mwe_explorer.engine.complexity.prediction import describe, was_seen
from mwe_explorer.engine.complexity.training import fitting
from mwe_explorer.engine.complexity.training.ridge import inner_fold
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.cells import name_key
from mwe_explorer.engine.formats.expression_column import spaced

LEAST_ROWS = 5
_LEAST_WORDS = 200
_LEAST_TYPED = 200
_MOST_GENRES = 20


@dataclass(frozen=True)
class TrainingSet:
    """Labelled rows, by the part of a model that learns from them."""

    phrases: Sequence[Labelled]
    words: Sequence[Labelled]
    may_borrow: bool
    """Whether the shipped word model can stand in for `words`: it has met none of the rows."""

    @classmethod
    def of(cls, rows: Sequence[Labelled]) -> Self:
        rows = [row for row in rows if words_of(row.phrase.expression)]
        sizes = [len(words_of(row.phrase.expression)) for row in rows]
        words = [row for row, size in zip(rows, sizes, strict=True) if size == 1]
        phrases = [row for row, size in zip(rows, sizes, strict=True) if size > 1]
        if len(words) < _LEAST_WORDS:
            return cls(rows, [], not was_seen([row.phrase for row in rows], shipped_model()).any())
        # Beside single words, a hyphenated word is neither one of them nor a phrase.
        phrases = [
            row for row in phrases if row.phrase.type or " " in spaced(row.phrase.expression)
        ]
        return cls(phrases if len(phrases) >= LEAST_ROWS else words, words, may_borrow=False)


@dataclass(frozen=True)
class FirstStage:
    """The word and type models, and the features that they give the second stage: the regressor."""

    preset: Preset
    words: WordModel
    types: TypeModel
    genres: tuple[str, ...]
    seen: Ints
    classes: Ints
    features: FeatureSet
    scores: Floats
    keys: Ints
    modelled: Mask

    def model(self, without: str | None = None) -> Model:
        """Fit the regressor. The model has no intervals yet, since most experiments need none."""
        features = self.features.without(without) if without else self.features
        regressor = (
            fitting.fit_perceptron(features, self.scores)
            if self.preset == "paper"
            else fitting.fit_ordinal(features, self.scores, self.keys)[0]
        )
        return Model(self.words, self.types, regressor, self.genres, self.seen, self.classes)

    def held_out(self) -> Floats:
        """Predict each phrase in inner folds. Free combinations get NaN: they are easier to
        predict than expressions, and would make the intervals too narrow for those."""
        if self.preset == "paper":
            predicted = fitting.held_out_by_perceptron(self.features, self.scores, self.keys)
        else:
            _, predicted = fitting.fit_ordinal(self.features, self.scores, self.keys)
        return np.where(self.modelled[:, None], predicted, np.nan)


def with_intervals(model: Model, held_out: Floats, scores: Floats) -> Model:
    """Give a model its intervals. Both arrays are (phrases, groups of readers)."""
    return replace(model, errors=tuple(map(ErrorBands.fit, held_out.T, scores.T)))


def train(rows: Sequence[Labelled], preset: Preset = "default") -> Model:
    first_stage = fit_first_stage(TrainingSet.of(rows), preset)
    return with_intervals(first_stage.model(), first_stage.held_out(), first_stage.scores)


def fit_first_stage(data: TrainingSet, preset: Preset) -> FirstStage:
    rows = data.phrases
    if len(rows) < LEAST_ROWS:
        raise ExplorerError(
            f"training needs at least {LEAST_ROWS} scored phrases, and has {len(rows)}; add more"
        )
    phrases = [row.phrase for row in rows]
    classes = closed_classes()
    tokens = TokenisedPhrases.of(phrases, classes)
    words, word_scores = _word_model(data, tokens, classes)
    typed = [phrase for phrase in phrases if phrase.type]
    learnable = len(typed) >= _LEAST_TYPED and len({phrase.type for phrase in typed}) > 2
    types = fitting.fit_types(typed, classes) if learnable else shipped_model().types
    genres = _genres(phrases)
    scores = score_matrix(rows)
    if preset == "paper":
        scores[~is_modelled(rows)] = np.nan
    return FirstStage(
        preset,
        words,
        types,
        genres,
        np.unique(np.array([sentence_key(r.phrase) for r in (*rows, *data.words)], np.uint32)),
        classes,
        describe(tokens, word_scores, types, genres, preset).features,
        scores,
        np.array([expression_key(phrase) for phrase in phrases]),
        is_modelled(rows),
    )


def is_modelled(rows: Sequence[Labelled]) -> Mask:
    """The paper leaves free combinations out, as do our figures, unless little else is left."""
    expressions = np.array([row.phrase.type != NOT_MWE for row in rows], bool)
    return expressions if expressions.sum() >= LEAST_ROWS else np.ones(len(rows), bool)


def _word_model(
    data: TrainingSet, tokens: TokenisedPhrases, classes: Ints
) -> tuple[WordModel, Floats]:
    """The model, and each running word's score from an inner fold that never saw its phrase."""
    if data.may_borrow:
        shipped = shipped_model().words
        return shipped, shipped(tokens.facts)[tokens.ids, 0]
    # With no single words to learn from, each word takes the score of the phrase that it is in.
    key = sentence_key if data.words else expression_key
    taught = [
        (word, row.complexity, key(row.phrase))
        for row in data.words or data.phrases
        for word in words_of(row.phrase.expression)
    ]
    words, scores, keys = zip(*taught, strict=True)
    inner = fitting.fit_words(words, np.array(scores), np.array(keys), classes)
    folds = inner_fold(np.array([key(phrase) for phrase in tokens.phrases]))
    held_out = inner(tokens.facts)[tokens.ids, np.repeat(folds, tokens.sizes)]
    return WordModel(inner.scorer.first(1)), held_out


def _genres(phrases: Sequence[Phrase]) -> tuple[str, ...]:
    spellings = {name_key(phrase.genre): phrase.genre for phrase in phrases if phrase.genre}
    counts = Counter(name_key(phrase.genre) for phrase in phrases if phrase.genre)
    return tuple(sorted(spellings[key] for key, _ in counts.most_common(_MOST_GENRES) if key))
