"""Complexity for the front ends. It needs no corpus.

`by_type` sorts expressions into their MWE types, and `models` works on labelled files.
"""

from mwe_explorer.engine.complexity.error_analysis import Residual
from mwe_explorer.engine.complexity.explanation import Explanation, Factor, explain
from mwe_explorer.engine.complexity.model.model import Model
from mwe_explorer.engine.complexity.mwe_types import TYPES, MweType, type_named
from mwe_explorer.engine.complexity.phrases import (
    READERS,
    Phrase,
    Prediction,
    Preset,
    Readers,
    next_readers,
    readers_name,
)
from mwe_explorer.engine.complexity.prediction import language_caution
from mwe_explorer.engine.complexity.result_tables import (
    BASELINE,
    FEW,
    Ablation,
    Accuracy,
    TypeFigures,
    row_kind,
    shipped_figures,
)

__all__ = [
    "BASELINE",
    "FEW",
    "READERS",
    "TYPES",
    "Ablation",
    "Accuracy",
    "Explanation",
    "Factor",
    "Model",
    "MweType",
    "Phrase",
    "Prediction",
    "Preset",
    "Readers",
    "Residual",
    "TypeFigures",
    "explain",
    "language_caution",
    "next_readers",
    "readers_name",
    "row_kind",
    "shipped_figures",
    "type_named",
]
