"""How hard an English expression is to read, and which of 13 types it is.

    >>> predict(["red tape", Phrase("peter out", genre="News")])[0].complexity

Predicting needs numpy alone. `.training` loads scikit-learn, so it is imported apart.
"""

from mwe_explorer.engine.complexity.explanation import Explanation, explain
from mwe_explorer.engine.complexity.files import read_labelled, read_phrases
from mwe_explorer.engine.complexity.model.model import Model
from mwe_explorer.engine.complexity.model.storage import load_model, save_model, shipped_model
from mwe_explorer.engine.complexity.mwe_types import TYPES, type_named
from mwe_explorer.engine.complexity.phrases import READERS, Labelled, Phrase, Prediction, Readers
from mwe_explorer.engine.complexity.prediction import language_caution, predict

__all__ = [
    "READERS",
    "TYPES",
    "Explanation",
    "Labelled",
    "Model",
    "Phrase",
    "Prediction",
    "Readers",
    "explain",
    "language_caution",
    "load_model",
    "predict",
    "read_labelled",
    "read_phrases",
    "save_model",
    "shipped_model",
    "type_named",
]
