"""How hard an English expression is to read, and which of 13 types it is.

The three names here are those of the example in docs/complexity.md. The package's own code
imports each name from the module that defines it.
"""

from mwe_explorer.engine.complexity.explanation import explain
from mwe_explorer.engine.complexity.phrases import Phrase
from mwe_explorer.engine.complexity.prediction import predict

__all__ = ["Phrase", "explain", "predict"]
