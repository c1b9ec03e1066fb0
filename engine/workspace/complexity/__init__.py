"""Complexity for the front ends. It needs no corpus.

`by_type` sorts expressions into their MWE types, and `models` works on labelled files.
"""

from mwe_explorer.engine.complexity import (
    READERS,
    TYPES,
    Ablation,
    Explanation,
    Miss,
    Model,
    MweType,
    Phrase,
    Prediction,
    Readers,
    TypeFigures,
    explain,
    language_caution,
    shipped_figures,
    type_named,
)
from mwe_explorer.engine.complexity.explanation import Factor
from mwe_explorer.engine.complexity.figures import BASELINE, FEW, Accuracy, row_kind
from mwe_explorer.engine.complexity.phrases import Preset, next_readers, readers_name

__all__ = [
    "BASELINE",
    "FEW",
    "READERS",
    "TYPES",
    "Ablation",
    "Accuracy",
    "Explanation",
    "Factor",
    "Miss",
    "Model",
    "MweType",
    "Phrase",
    "Prediction",
    "Preset",
    "Readers",
    "TypeFigures",
    "explain",
    "language_caution",
    "next_readers",
    "readers_name",
    "row_kind",
    "shipped_figures",
    "type_named",
]
