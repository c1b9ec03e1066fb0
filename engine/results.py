"""The types of what a `Workspace` returns, where they are defined below `engine.workspace`.

The app loads this before its first frame, so it takes only modules that are quick to import.
"""

from mwe_explorer.engine.build.progress import Progress
from mwe_explorer.engine.compositionality.comparison import MethodResult
from mwe_explorer.engine.compositionality.evaluation import Evaluation, ScoredGold
from mwe_explorer.engine.compositionality.learned import Signal
from mwe_explorer.engine.corpus.fields.subcorpus import Subcorpus
from mwe_explorer.engine.distribution.keyness import KeyExpression, Keyness
from mwe_explorer.engine.distribution.shift import Shift, ShiftSide
from mwe_explorer.engine.distribution.spread import Rate, Spread
from mwe_explorer.engine.expressions.advice import Suggestion
from mwe_explorer.engine.expressions.arrangement import Arrangement
from mwe_explorer.engine.expressions.collocates import Collocate, Filler
from mwe_explorer.engine.expressions.concordance import Concordance, Line
from mwe_explorer.engine.expressions.synonyms import Synonym
from mwe_explorer.engine.formats.lexicon import Entry, Example
from mwe_explorer.engine.space.plane import Point
from mwe_explorer.engine.space.space import Neighbour
from mwe_explorer.engine.usage.verdicts import Share

__all__ = [
    "Arrangement",
    "Collocate",
    "Concordance",
    "Entry",
    "Evaluation",
    "Example",
    "Filler",
    "KeyExpression",
    "Keyness",
    "Line",
    "MethodResult",
    "Neighbour",
    "Point",
    "Progress",
    "Rate",
    "ScoredGold",
    "Share",
    "Shift",
    "ShiftSide",
    "Signal",
    "Spread",
    "Subcorpus",
    "Suggestion",
    "Synonym",
]
