"""The one value that every tab draws from."""

from dataclasses import dataclass

from mwe_explorer.engine.compositionality.scorer import Scale
from mwe_explorer.engine.labels.threshold import Threshold
from mwe_explorer.engine.ranking.filters import Filter


@dataclass(frozen=True)
class State:
    """To add a field, give it a default, set it with `Session.update`, and put it in queries."""

    expression: str | None
    """The selection."""
    method: str
    scale: Scale
    threshold: Threshold
    where: Filter
    """The filter on the candidates."""
    subcorpus: tuple[str, ...] = ()
    """Conditions on the documents that Explore counts in."""
    encoder: str | None = None
    """The one that texts are read with, and substitutes chosen."""
    followed: frozenset[str] = frozenset()
    """The names of the hints that the user has followed, and needs no more."""
    edits: int = 0
    """How often labels or lists were written. A query that reads them holds this number."""
