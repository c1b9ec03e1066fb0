"""Which expressions a list shows, and in what order."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from mwe_explorer.engine.arrays import Floats, Mask
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.discovery.proposals import MIN_USES
from mwe_explorer.engine.expressions.kinds import kind_named
from mwe_explorer.engine.formats.expression_column import plain_key
from mwe_explorer.engine.formats.labels import NON_COMPOSITIONAL
from mwe_explorer.engine.ranking.subcorpus_counts import Tally

if TYPE_CHECKING:
    from mwe_explorer.engine.ranking.expression_list import Columns

SORTS = (
    *("score", "expression", "frequency", "documents", "length", "label"),
    *("log_likelihood", "npmi", "log_dice", "complexity", "type", "trend", "dispersion"),
)
"""Scores, expressions, types and dispersion sort upwards; the others start with the highest."""


@dataclass(frozen=True)
class Filter:
    """Which expressions a list shows. The default lets every candidate through."""

    text: str = ""
    min_frequency: int = MIN_USES
    min_documents: int = 1
    length: int | None = None
    names: Literal["show", "hide", "only"] = "show"
    gold: Literal["any", "labelled", "unlabelled", "non-compositional", "compositional"] = "any"
    flagged: bool | None = None
    type: str | None = None
    min_complexity: float | None = None
    kind: str | None = None
    word: str = ""
    """A whole word, in any of its forms."""
    known: Literal["show", "hide", "only"] = "show"
    """What to do with those that a dictionary has."""
    subcorpus: tuple[str, ...] = ()
    """Conditions on the documents whose uses are counted. Scores stay the whole corpus's."""

    @property
    def population(self) -> "Filter":
        """Only the conditions that know nothing of scores or labels: fair to sample from."""
        kept = self.min_frequency, self.min_documents, self.length, self.names
        return Filter("", *kept, subcorpus=self.subcorpus)


def in_population(columns: "Columns", where: Filter) -> Mask:
    measures, tally = columns.measures, columns.tally(where.subcorpus)
    keep: Mask = (tally.documents >= where.min_documents) | (where.min_documents <= 1)
    if columns.given is None or columns.are_entries:
        keep &= tally.frequencies >= where.min_frequency
    if where.length is not None:
        keep &= measures.lengths == where.length
    if where.names != "show":
        keep &= measures.names == (where.names == "only")
    return keep


def passing(
    columns: "Columns",
    scores: Floats,
    labels: Floats,
    edited: Mapping[str, str],
    below: float,
    where: Filter,
) -> Mask:
    """`edited` has the headwords that the user wrote, by key."""
    keep = in_population(columns, where)
    if where.gold in ("labelled", "unlabelled"):
        keep &= np.isnan(labels) == (where.gold == "unlabelled")
    elif where.gold != "any":
        keep &= labels == (where.gold == NON_COMPOSITIONAL)
    if where.known != "show":
        keep &= columns.known == (where.known == "only")
    if where.flagged is not None:
        keep &= scores < below if where.flagged else scores >= below
    if text := plain_key(where.text):
        keep &= columns.containing(text, edited)
    if where.kind is not None:
        keep &= columns.measures.kinds == kind_named(where.kind)
    if where.word:
        keep &= columns.having(where.word, edited)
    if where.type is not None:
        keep &= columns.predicted.is_of_type(where.type)
    if where.min_complexity is not None:
        keep &= columns.predicted.complexity >= where.min_complexity
    return keep


def sort_key(
    columns: "Columns", tally: Tally, scores: Floats, labels: Floats, sort: str
) -> NDArray[Any]:
    measures = columns.measures
    match sort:
        case "score":
            return scores
        case "expression":
            return columns.alphabetical
        case "frequency" | "documents" | "length":
            counts = {"frequency": tally.frequencies, "documents": tally.documents}
            return -counts.get(sort, measures.lengths)
        case "trend":
            tally.fields.require_time("a trend")
            return -tally.trend
        case "dispersion":
            return tally.dispersion
        case "label":
            return -labels
        case "log_likelihood" | "npmi" | "log_dice":
            return -columns.association[:, ("log_likelihood", "npmi", "log_dice").index(sort)]
        case "complexity":
            return -columns.predicted.complexity
        case "type":
            return columns.predicted.types
    raise ExplorerError(f"Cannot sort by {sort!r}. Choose one of {', '.join(SORTS)}.")
