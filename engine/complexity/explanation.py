"""Why one phrase gets its prediction."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from mwe_explorer.engine.complexity.features.blocks import REMEMBERED
from mwe_explorer.engine.complexity.features.phrase_features import (
    WORD_COMPLEXITY,
    mean_pair_frequency,
)
from mwe_explorer.engine.complexity.features.tokenised import UNLISTED_PAIR
from mwe_explorer.engine.complexity.features.word_features import CLOSED_CLASSES
from mwe_explorer.engine.complexity.model.model import Model, PaperRegressor
from mwe_explorer.engine.complexity.model.storage import shipped_model
from mwe_explorer.engine.complexity.mwe_types import TYPE_NAMES, type_named
from mwe_explorer.engine.complexity.phrases import READERS, Phrase, Prediction, Readers, words_of
from mwe_explorer.engine.complexity.prediction import (
    Allowed,
    RegressorInput,
    allowed_by,
    among,
    predict,
    regressor_input,
)
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.dictionaries import Dictionaries, installed_dictionaries
from mwe_explorer.engine.formats.cells import name_key
from mwe_explorer.engine.formats.dictionary_table import DictionaryEntry, is_opaque
from mwe_explorer.engine.plurals import counted

_SIGNAL = "its words do not give its meaning"

_LIKELY = 0.02
_COMMONNESS = ((5, "very common"), (4, "common"), (3, "uncommon"), (0, "rare"))


@dataclass(frozen=True)
class LikelyType:
    type: str
    probability: float


@dataclass(frozen=True)
class WordComplexity:
    word: str
    complexity: float
    zipf: float
    """log10 of its uses in a billion words; 0 if it is not listed."""


@dataclass(frozen=True)
class Factor:
    feature: str
    value: str
    """In plain words."""
    effect: float | None
    """The prediction, less what it would be if this feature were average: positive is harder.

    The model is not a sum, so the effects need not add up to anything.
    """


@dataclass(frozen=True)
class Explanation(Prediction):
    signal: str | None
    """A warning for what is idiomatic or an opaque entry: its words do not give its meaning."""
    meaning: str | None
    meaning_source: str | None
    advice: str
    likely_types: tuple[LikelyType, ...]
    """The likeliest first, even if the type was given."""
    words: tuple[WordComplexity, ...]
    factors: tuple[Factor, ...]
    """The strongest first."""


def explain(
    phrase: Phrase | str,
    model: Model | None = None,
    readers: Readers = "all",
    dictionary: Dictionaries | None = None,
    allowed: Allowed | None = None,
    idiomatic: bool | None = None,
) -> Explanation:
    """Explain a phrase's prediction. The factors' effects are on the score for `readers`."""
    model = model or shipped_model()
    phrase = Phrase(phrase) if isinstance(phrase, str) else phrase
    if not words_of(phrase.expression):
        raise ExplorerError(f"{phrase.expression!r} has no word; type one such as 'red tape'")
    dictionary = installed_dictionaries("en") if dictionary is None else dictionary
    entry = dictionary.entry(phrase.expression)
    allowed = allowed or allowed_by(entry)
    prediction = predict([phrase], model, dictionary, [allowed], [idiomatic])[0]
    inputs = regressor_input([phrase], model)
    features, column = inputs.features, READERS.index(readers)
    # The paper's rounding would hide every small effect.
    score = (
        model.regressor.unrounded
        if isinstance(model.regressor, PaperRegressor)
        else model.regressor
    )
    whole = score(features)[0, column]
    words = _words(inputs)
    factors = []
    for name, value in _plain_values(inputs, words, model).items():
        # The paper's highest and mean word complexity go together: one cannot move alone.
        if not (groups := [known for known in features.groups if known.endswith(name)]):
            continue
        effect = float(whole - score(features.without(*groups))[0, column])
        factors.append(Factor(name, value, None if np.isnan(effect) else round(effect, 6)))
    chances = among(inputs.likely_types[0], allowed)
    return Explanation(
        **vars(prediction),
        signal=_SIGNAL if is_opaque(entry) or prediction.idiomatic else None,
        meaning=entry.meaning if entry else None,
        meaning_source=entry.source if entry else None,
        advice=_advice(prediction, entry),
        likely_types=tuple(
            LikelyType(TYPE_NAMES[place], float(chances[place]))
            for place in np.argsort(-chances)
            if chances[place] >= _LIKELY
        ),
        words=words,
        factors=tuple(sorted(factors, key=lambda factor: -abs(factor.effect or 0))),
    )


def _advice(prediction: Prediction, entry: DictionaryEntry | None) -> str:
    if not (is_opaque(entry) or prediction.idiomatic):
        return type_named(prediction.type).advice
    plainly = (
        f"its plain meaning, '{entry.meaning}'" if entry and entry.meaning else "what it means"
    )
    return f"Replace the whole expression with {plainly}. Changing one word breaks it."


def _words(inputs: RegressorInput) -> tuple[WordComplexity, ...]:
    tokens = inputs.tokens
    columns = zip(tokens.words[0], inputs.word_scores[:, 0], tokens.fact("frequency"), strict=True)
    return tuple(
        WordComplexity(word, float(score), round(float(zipf), 2)) for word, score, zipf in columns
    )


def _plain_values(
    inputs: RegressorInput, words: tuple[WordComplexity, ...], model: Model
) -> dict[str, str]:
    """What to say of each group of features, in either preset."""
    tokens = inputs.tokens
    phrase = tokens.phrases[0]
    hardest = max(words, key=lambda word: word.complexity)
    highest = f"hardest is '{hardest.word}' ({hardest.complexity:.2f})"
    mean = f"mean {inputs.word_scores[:, 0].mean():.2f}"
    letters, capitals = (int(tokens.fact(name).sum()) for name in ("letters", "capital"))
    met = np.isin(tokens.facts.stems[tokens.ids], model.remembered).sum()
    genres = {name_key(genre): genre for genre in model.genres}
    genre = genres.get(name_key(phrase.genre or ""), "not one that the model knows")
    sentence = counted(len(words_of(phrase.context or "")), "word")
    return {
        WORD_COMPLEXITY: f"{highest}, {mean}",
        "length": f"{counted(len(words), 'word')}, {counted(letters, 'letter')}",
        "frequency": _frequency(words, float(mean_pair_frequency(tokens)[0])),
        "word classes": f"{_classes(inputs)}; {capitals or 'none'} capitalised",
        "type": f"{TYPE_NAMES[inputs.types[0]]} (given)"
        if phrase.type
        else "guessed from its words",
        "genre": genre if phrase.genre else "not given",
        "context": f"a sentence of {sentence}" if phrase.context else "not given",
        REMEMBERED: f"{met} of {len(words)} met in training phrases",
    }


def _frequency(words: tuple[WordComplexity, ...], pairs: float) -> str:
    rarest = min(words, key=lambda word: word.zipf)
    commonness = next((name for least, name in _COMMONNESS if rarest.zipf > least), "unlisted")
    text = f"rarest is '{rarest.word}' ({commonness})"
    if len(words) == 1:
        return text
    return f"{text}, {'often' if pairs > UNLISTED_PAIR + 1e-6 else 'seldom'} seen together"


def _classes(inputs: RegressorInput) -> str:
    """The phrase's word classes, such as 'light verb + particle'."""
    tokens = inputs.tokens
    flags = tokens.facts.columns(CLOSED_CLASSES)[tokens.ids]
    names = ("/".join(compress(CLOSED_CLASSES, row)) or "content word" for row in flags)
    return " + ".join(names).replace("_", " ")
