"""An expression's vector, its parts' vectors, and the composed vector of the parts."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, starmap

import numpy as np

from mwe_explorer.engine.arrays import Floats, join
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.expressions.matching import Match, spans_of
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.space.shared_windows import shared_windows
from mwe_explorer.engine.space.space import Space, unit


@dataclass(frozen=True, slots=True)
class Composition:
    """Vectors have unit length. Where the corpus gives nothing to go by, a vector is zeros and
    its similarities are NaN."""

    whole: Floats
    parts: Floats
    """(parts, dimensions), each part counted away from the others."""
    weights: Floats
    """What each part counts for in the composed vector."""
    composed: Floats
    similarity: float
    part_similarities: list[float]
    together: list[int]
    """For each part, how many of its occurrences were left out."""


def compose(matches: Sequence[Match], space: Space) -> list[Composition]:
    """The vectors of expressions that have uses and parts. Many at once share the work."""
    if not matches:
        return []
    settings = space.settings
    patterns, uses = [pattern for pattern, _ in matches], spans_of(matches)
    together = shared_windows(matches, space.corpus, settings.reach)
    whole_counts = space.count(uses, use_weights(uses, space))
    # A part away from the others is its whole row less the windows in which they meet.
    lemmas = np.array([part.id for pattern in patterns for part in pattern.parts])
    part_counts = space.word_counts(lemmas)
    part_counts -= together.counts(space)
    bounds = np.cumsum([0, *(len(pattern.parts) for pattern in patterns)])
    owners = np.arange(len(patterns)).repeat(np.diff(bounds))
    # An expression's own words are left out of all its contexts.
    is_column = lemmas < space.width
    whole_counts[owners[is_column], lemmas[is_column]] = 0
    rows, siblings = join(owners, np.where(is_column, owners, -1))
    part_counts[rows, lemmas[siblings]] = 0
    wholes, parts = space.project(whole_counts), space.project(part_counts)

    has_verb = np.array([p.has_free_verb and p.words[-1].is_part for p in patterns])
    leads = np.where(has_verb, bounds[1:] - 1, bounds[:-1])
    weights = np.ones(len(parts), np.float32)
    weights[leads] = np.where(has_verb, settings.verb_weight, settings.lead_weight)
    sums = np.add.reduceat(weights[:, None] * parts.astype(np.float64), bounds[:-1])
    composed = unit(sums.astype(np.float32))
    similarities, to_parts = _cosines(wholes, composed), _cosines(wholes[owners], parts)
    left_out = together.sizes().tolist()
    return [
        Composition(
            wholes[at],
            parts[own],
            weights[own],
            composed[at],
            similarities[at],
            to_parts[own],
            left_out[own],
        )
        for at, own in enumerate(starmap(slice, pairwise(bounds.tolist())))
    ]


def use_weights(uses: Spans, space: Space) -> Floats | None:
    """What each use counts for in its expression's vector; None if all count alike."""
    if not space.settings.damps_bursts:
        return None
    _, in_document = uses.by_document(space.corpus)
    is_counted = ~space.corpus.is_repeat(uses.first)
    counted = np.add.reduceat(is_counted, in_document.cumsum() - in_document, dtype=np.int64)
    weights: Floats = (counted.clip(1) ** -0.5).astype(np.float32).repeat(in_document)
    return weights


def leave_out_own_words(counts: Floats, pattern: Pattern) -> None:
    for part in pattern.parts:
        if part.id < counts.shape[-1]:
            counts[..., part.id] = 0


def _cosines(ones: Floats, others: Floats) -> list[float]:
    known = ones.any(axis=1) & others.any(axis=1)
    cosines: list[float] = np.where(known, np.einsum("nd,nd->n", ones, others), np.nan).tolist()
    return cosines
