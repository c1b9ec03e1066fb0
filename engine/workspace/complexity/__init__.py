"""Complexity for the front ends. It needs no corpus.

`by_type` sorts expressions into their MWE types, and `models` works on labelled files.
"""

from mwe_explorer.engine.complexity import (
    READERS,
    TYPES,
    Explanation,
    Model,
    Phrase,
    Prediction,
    Readers,
    explain,
    language_caution,
    type_named,
)
from mwe_explorer.engine.complexity.error_analysis import Residual
from mwe_explorer.engine.complexity.explanation import Factor
from mwe_explorer.engine.complexity.figures import (
    BASELINE,
    FEW,
    Ablation,
    Accuracy,
    TypeFigures,
    row_kind,
    shipped_figures,
)
from mwe_explorer.engine.complexity.mwe_types import MweType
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
