"""Which expressions a list shows, and in what order."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from mwe_explorer.engine.arrays import Floats, Mask
from mwe_explorer.engine.compositionality.flagging import flagging_points
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.discovery.proposals import MIN_USES
from mwe_explorer.engine.formats.expression_column import plain_key
from mwe_explorer.engine.formats.labels import NON_COMPOSITIONAL
from mwe_explorer.engine.ranking.measured_list import MeasuredList
from mwe_explorer.engine.ranking.subcorpus_counts import SubcorpusCounts

Showing = Literal["show", "hide", "only"]
GoldFilter = Literal["any", "labelled", "unlabelled", "non-compositional", "compositional"]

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
    names: Showing = "show"
    free_phrases: Showing | None = None
    """What to do with fragments and free phrases. None shows them, except `for_contrast`."""
    gold: GoldFilter = "any"
    flagged: bool | None = None
    type: str | None = None
    min_complexity: float | None = None
    """What is idiomatic passes, whatever its score."""
    kind: str | None = None
    word: str = ""
    """A whole word, in any of its forms."""
    known: Showing = "show"
    """What to do with those that a dictionary has."""
    subcorpus: tuple[str, ...] = ()
    """Conditions on the documents whose uses are counted. Scores stay the whole corpus's."""

    @property
    def population(self) -> "Filter":
        """Only the conditions that know nothing of scores or labels: fair to sample from."""
        return Filter(
            min_frequency=self.min_frequency,
            min_documents=self.min_documents,
            length=self.length,
            names=self.names,
            subcorpus=self.subcorpus,
        )

    @property
    def is_a_search(self) -> bool:
        """Whether it asks for certain words, kinds or labels, and so should get them all."""
        by_words_or_kind = any((self.text, self.word, self.kind, self.type))
        by_judgement = self.flagged is False or self.gold not in ("any", "unlabelled")
        return by_words_or_kind or by_judgement or "only" in (self.names, self.known)

    def for_contrast(self) -> "Filter":
        """Hide by default the free phrases, which would lead a comparison or a trend."""
        return self if self.is_a_search or self.free_phrases else replace(self, free_phrases="hide")

    def needs_predictions(self, sort: str | None) -> bool:
        """Whether this filter, or the order, goes by the predicted type or complexity."""
        is_filtered = self.type is not None or self.min_complexity is not None
        return is_filtered or sort in ("type", "complexity")


EVERYTHING = Filter()


def in_population(listed: MeasuredList, where: Filter) -> Mask:
    measures, counts = listed.measures, listed.counts_in(where.subcorpus)
    keep: Mask = (counts.documents >= where.min_documents) | (where.min_documents <= 1)
    if listed.given is None or listed.are_entries:
        keep &= counts.frequencies >= where.min_frequency
    if where.length is not None:
        keep &= measures.lengths == where.length
    if where.names != "show":
        keep &= measures.names == (where.names == "only")
    return keep


def passing(
    listed: MeasuredList,
    scores: Floats,
    labels: Floats,
    edited: Mapping[str, str],
    below: float,
    where: Filter,
) -> Mask:
    """`edited` has the headwords that the user wrote, by key."""
    keep = in_population(listed, where)
    if where.gold in ("labelled", "unlabelled"):
        keep &= np.isnan(labels) == (where.gold == "unlabelled")
    elif where.gold != "any":
        keep &= labels == (where.gold == NON_COMPOSITIONAL)
    if where.known != "show":
        keep &= listed.known == (where.known == "only")
    if where.free_phrases in ("hide", "only"):
        is_free = listed.free_phrases & (labels != 1)
        keep &= is_free == (where.free_phrases == "only")
    if where.flagged is not None:
        points = flagging_points(scores, listed.measures.names)
        keep &= points < below if where.flagged else points >= below
    if text := plain_key(where.text):
        keep &= listed.containing(text, edited)
    if where.kind is not None:
        keep &= listed.is_of_kind(where.kind)
    if where.word:
        keep &= listed.having(where.word, edited)
    if where.type is not None:
        keep &= listed.predicted.is_of_type(where.type)
    if where.min_complexity is not None:
        keep &= listed.predicted.labelled(labels).hardness() >= where.min_complexity
    return keep


def sort_key(
    listed: MeasuredList, counts: SubcorpusCounts, scores: Floats, labels: Floats, sort: str
) -> NDArray[Any]:
    measures = listed.measures
    match sort:
        case "score":
            return scores
        case "expression":
            return listed.alphabetical
        case "frequency":
            return -counts.frequencies
        case "documents":
            return -counts.documents
        case "length":
            return -measures.lengths
        case "dispersion":
            return counts.dispersion
        case "label":
            return -labels
        case "log_likelihood" | "npmi" | "log_dice":
            return -listed.association[:, ("log_likelihood", "npmi", "log_dice").index(sort)]
        case "complexity":
            return -listed.predicted.labelled(labels).hardness()
        case "type":
            return listed.predicted.types
    raise ExplorerError(f"Cannot sort by {sort!r}. Choose one of {', '.join(SORTS)}.")
