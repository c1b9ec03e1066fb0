"""Types and complexities for any number of phrases."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask, number
from mwe_explorer.engine.complexity.features.blocks import FeatureSet
from mwe_explorer.engine.complexity.features.phrase_features import (
    default_features,
    form_features,
    paper_features,
)
from mwe_explorer.engine.complexity.features.tokenised import TokenisedPhrases
from mwe_explorer.engine.complexity.levels import is_idiomatic_kind
from mwe_explorer.engine.complexity.model.model import Model, TypeModel
from mwe_explorer.engine.complexity.model.storage import shipped_model
from mwe_explorer.engine.complexity.mwe_types import (
    NOT_MWE,
    TYPE_NAMES,
    TYPES,
    MweType,
    type_named,
    types_of_kind,
)
from mwe_explorer.engine.complexity.phrases import (
    READERS,
    Phrase,
    Prediction,
    Preset,
    Readers,
    sentence_key,
)
from mwe_explorer.engine.expressions.dictionaries import Dictionaries, installed_dictionaries
from mwe_explorer.engine.formats.cells import name_key
from mwe_explorer.engine.formats.dictionary_table import DictionaryEntry, is_opaque

# Bounds the memory of the kernel, which is phrases by landmarks.
_CHUNK = 5000

Allowed = tuple[MweType, ...]
"""The types among which the classifier may choose for one phrase."""


@dataclass(frozen=True)
class Predictions:
    """Columns for sorting and filtering; indexing or iterating gives `Prediction` rows."""

    expressions: Sequence[str]
    types: Ints
    """Places in `TYPES`."""
    scores: Floats
    """(phrases, READERS), NaN where a `Prediction` has None."""
    intervals: Floats
    """(phrases, READERS, 2), NaN where the model has none."""
    idiomatic: Mask

    def column(self, readers: Readers = "all") -> Floats:
        return self.scores[:, READERS.index(readers)]

    def __len__(self) -> int:
        return len(self.expressions)

    def __getitem__(self, row: int) -> Prediction:
        complexity, native, non_native = map(number, self.scores[row])
        idiomatic = bool(self.idiomatic[row])
        ends = (None if idiomatic else number(end) for end in self.intervals[row].flat)
        name = TYPE_NAMES[self.types[row]]
        return Prediction(
            self.expressions[row], name, complexity, native, non_native, idiomatic, *ends
        )

    def __iter__(self) -> Iterator[Prediction]:
        return map(self.__getitem__, range(len(self)))


@dataclass(frozen=True)
class RegressorInput:
    """Everything that a regressor is about to be told of some phrases."""

    tokens: TokenisedPhrases
    word_scores: Floats
    likely_types: Floats
    """The classifier's probabilities, even where the type was given."""
    types: Ints
    features: FeatureSet


def predict(
    phrases: Sequence[Phrase | str],
    model: Model | None = None,
    dictionary: Dictionaries | None = None,
    allowed: Sequence[Allowed | None] = (),
    idiomatic: Sequence[bool | None] = (),
) -> Predictions:
    """Predict each phrase, by default with the shipped model and the installed dictionaries.

    A missing type is predicted: among those that are `allowed` for the phrase, or else that the
    dictionary allows. The dictionary also says which are `idiomatic`, where the caller does not.
    None of this has a say in the scores.
    """
    dictionary = installed_dictionaries("en") if dictionary is None else dictionary
    model = model or shipped_model()
    given = [Phrase(phrase) if isinstance(phrase, str) else phrase for phrase in phrases]
    types, scores = np.zeros(len(given), int), np.zeros((len(given), len(READERS)))
    likely = np.zeros((len(given), len(TYPES)))
    for start in range(0, len(given), _CHUNK):
        chunk = slice(start, start + _CHUNK)
        inputs = regressor_input(given[chunk], model)
        types[chunk], scores[chunk] = inputs.types, model.regressor(inputs.features)
        has_no_word = inputs.tokens.total(inputs.tokens.fact("letters")) == 0
        scores[chunk][has_no_word] = np.nan
        likely[chunk] = inputs.likely_types
    is_idiomatic = np.zeros(len(given), bool)
    for row, phrase in enumerate(given):
        own = allowed[row] if allowed else None
        told = idiomatic[row] if idiomatic else None
        entry = dictionary.entry(phrase.expression) if own is None or told is None else None
        if not phrase.type:
            types[row] = among(likely[row], own or allowed_by(entry)).argmax()
        is_idiomatic[row] = _is_idiom(phrase, entry) if told is None else told
    scores = scores.round(6)
    expressions = [phrase.expression for phrase in given]
    return Predictions(expressions, types, scores, model.intervals(scores), is_idiomatic)


def _is_idiom(phrase: Phrase, entry: DictionaryEntry | None) -> bool:
    """Whoever gives a phrase the type of a free combination knows better than the dictionary."""
    if entry is None or (phrase.type and type_named(phrase.type).name == NOT_MWE):
        return False
    return is_opaque(entry) and is_idiomatic_kind(entry.kind)


def allowed_by(entry: DictionaryEntry | None) -> Allowed:
    return types_of_kind(entry.kind, is_entered=True) if entry else TYPES


def among(chances: Floats, allowed: Allowed) -> Floats:
    """Return the types' probabilities, once it is known that only these are possible."""
    if len(allowed) == len(TYPES):
        return chances
    names = {each.name for each in allowed}
    kept: Floats = np.array([name in names for name in TYPE_NAMES]) * chances.clip(1e-12)
    return kept / float(kept.sum())


def regressor_input(phrases: Sequence[Phrase], model: Model) -> RegressorInput:
    tokens = TokenisedPhrases.of(phrases, model.classes)
    word_scores = model.words(tokens.facts)[tokens.ids, 0]
    return describe(tokens, word_scores, model.types, model.genres, model.preset)


def describe(
    tokens: TokenisedPhrases,
    word_scores: Floats,
    classifier: TypeModel,
    genres: Sequence[str],
    preset: Preset,
) -> RegressorInput:
    form = form_features(tokens)
    likely = classifier(form)
    given = type_places(tokens.phrases)
    types = np.where(given[:, None] < 0, likely, np.eye(len(TYPE_NAMES))[given])
    if preset == "paper":
        features = paper_features(tokens, word_scores, types, genres)
    else:
        features = default_features(tokens, form, word_scores, types, genres)
    return RegressorInput(tokens, word_scores, likely, types.argmax(axis=1), features)


def type_places(phrases: Sequence[Phrase]) -> Ints:
    """Each phrase's place in `TYPES`, or -1 if it came without a type."""
    names = {phrase.type for phrase in phrases}
    places = {name: TYPE_NAMES.index(type_named(name).name) if name else -1 for name in names}
    return np.array([places[phrase.type] for phrase in phrases], int)


def was_seen(phrases: Sequence[Phrase], model: Model) -> Mask:
    """Which phrases come from sentences that the model was trained on."""
    return np.isin([sentence_key(phrase) for phrase in phrases], model.seen)


def cautions(phrases: Sequence[Phrase], model: Model) -> list[str]:
    """What someone should know before trusting this model's predictions for these phrases."""
    notes = []
    if seen := int(was_seen(phrases, model).sum()):
        notes.append(
            f"The model was trained on the sentences of {seen:,} of these {len(phrases):,} rows, "
            "so it will look better on them than on new text."
        )
    known = {name_key(genre) for genre in model.genres}
    genres = {phrase.genre for phrase in phrases if phrase.genre}
    if unknown := sorted(genre for genre in genres if name_key(genre) not in known):
        notes.append(
            f"Ignored the genre {', '.join(unknown[:5])}: "
            f"the model knows {', '.join(model.genres) or 'none'}."
        )
    return notes


def language_caution(language: str) -> str | None:
    """What to say beside predictions for a corpus in this language, if anything."""
    if language == "en":
        return None
    return f"The complexity model is English only, and this corpus is in '{language}'."
