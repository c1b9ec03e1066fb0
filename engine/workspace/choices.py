"""What a front end offers to choose from, and the defaults."""

from mwe_explorer.engine.compositionality.methods import METHODS
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.corpus.readers import INPUT_FORMATS
from mwe_explorer.engine.expressions.discovery.proposals import MIN_USES
from mwe_explorer.engine.expressions.kinds import KINDS
from mwe_explorer.engine.formats.labels import COMPOSITIONAL, NON_COMPOSITIONAL
from mwe_explorer.engine.space.settings import PRESETS, WEIGHTINGS
from mwe_explorer.engine.storage.build_options import UNITS
from mwe_explorer.engine.storage.labels import DEFAULT_LABELLER

__all__ = [
    "COMPOSITIONAL",
    "DEFAULT_LABELLER",
    "INPUT_FORMATS",
    "KINDS",
    "METHODS",
    "MIN_USES",
    "NON_COMPOSITIONAL",
    "PRESETS",
    "UNITS",
    "WEIGHTINGS",
    "language_of",
]
