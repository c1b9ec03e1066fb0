"""The types of what a `Workspace` returns, where they are defined below `engine.workspace`.

The app loads this before its first frame, so it takes only modules that are quick to import.
"""

from mwe_explorer.engine.build.progress import Progress
from mwe_explorer.engine.compositionality.evaluation import Evaluation, MethodResult, ScoredGold
from mwe_explorer.engine.expressions.concordance import Concordance, Line
from mwe_explorer.engine.space.plane import Point
from mwe_explorer.engine.space.space import Neighbour
from mwe_explorer.engine.usage.evaluation import Share

__all__ = [
    "Concordance",
    "Evaluation",
    "Line",
    "MethodResult",
    "Neighbour",
    "Point",
    "Progress",
    "ScoredGold",
    "Share",
]
