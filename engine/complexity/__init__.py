"""How hard an English expression is to read, and which of 13 types it is.

    >>> predict(["red tape", Phrase("peter out", genre="News")])[0].complexity

Everything here needs numpy alone. Training (`.training`) and evaluating (`.evaluation`) load
scikit-learn, so they are imported apart.
"""

from mwe_explorer.engine.complexity.explanation import Explanation, explain
from mwe_explorer.engine.complexity.figures import Ablation, Report, TypeFigures, shipped_figures
from mwe_explorer.engine.complexity.files import read_labelled, read_phrases
from mwe_explorer.engine.complexity.model import Model
from mwe_explorer.engine.complexity.mwe_types import TYPES, MweType, type_named
from mwe_explorer.engine.complexity.phrases import READERS, Labelled, Phrase, Prediction, Readers
from mwe_explorer.engine.complexity.prediction import (
    Predictions,
    cautions,
    language_caution,
    predict,
)
from mwe_explorer.engine.complexity.reviewing import Miss, Review, review
from mwe_explorer.engine.complexity.storage import load_model, save_model, shipped_model

__all__ = [
    "READERS",
    "TYPES",
    "Ablation",
    "Explanation",
    "Labelled",
    "Miss",
    "Model",
    "MweType",
    "Phrase",
    "Prediction",
    "Predictions",
    "Readers",
    "Report",
    "Review",
    "TypeFigures",
    "cautions",
    "explain",
    "language_caution",
    "load_model",
    "predict",
    "read_labelled",
    "read_phrases",
    "review",
    "save_model",
    "shipped_figures",
    "shipped_model",
    "type_named",
]
