"""An expression's vector, its parts' vectors, and the composed vector of the parts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask, run_starts
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.expressions.matching import Uses
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.space.counting import Spans
from mwe_explorer.engine.space.space import Space, unit


@dataclass(frozen=True, slots=True)
class Composition:
    """All vectors have unit length, or are zeros where the corpus gives nothing to go by."""

    whole: Floats
    parts: Floats
    """(parts, dimensions), each part counted away from the others."""
    composed: Floats
    together: tuple[int, ...]
    """For each part, how many of its occurrences were left out."""


def compose(matches: Sequence[tuple[Pattern, Uses]], space: Space) -> list[Composition]:
    """The vectors of expressions that have uses and parts. Many at once share the work."""
    corpus = space.corpus
    groups: list[Spans] = []
    for pattern, uses in matches:
        groups.append(Spans(uses.first, uses.last, use_weights(uses, space)))
        groups += [Spans(at, at) for at in _together(pattern, uses, corpus, space.settings.reach)]
    counts = space.count(groups)

    bounds = np.cumsum([0, *(1 + len(pattern.parts) for pattern, _ in matches)]).tolist()
    for (pattern, _), start, end in zip(matches, bounds, bounds[1:], strict=False):
        # A part away from the others is its whole row less the windows in which they meet.
        for row, part in enumerate(pattern.parts, start + 1):
            np.subtract(space.word_counts(part.id), counts[row], out=counts[row])
        leave_out_own_words(counts[start:end], pattern)
    vectors = space.project(counts)

    weights = np.array([w for pattern, _ in matches for w in (0, *_weights(pattern, space))], "f4")
    composed = unit(np.add.reduceat(vectors * weights[:, None], bounds[:-1])) if matches else []
    sizes = [len(group.first) for group in groups]
    return [
        Composition(vectors[start], vectors[start + 1 : end], sum_, tuple(sizes[start + 1 : end]))
        for start, end, sum_ in zip(bounds, bounds[1:], composed, strict=False)
    ]


def use_weights(uses: Uses, space: Space) -> Floats | None:
    """What each use counts for in the expression's vector; None if all count alike."""
    if not space.settings.damps_bursts:
        return None
    documents = space.corpus.documents_of(uses.first)
    alike = documents.searchsorted(documents, "right") - documents.searchsorted(documents)
    return alike**-0.5


def leave_out_own_words(counts: Floats, pattern: Pattern) -> None:
    for part in pattern.parts:
        if part.id < counts.shape[-1]:
            counts[..., part.id] = 0


def _weights(pattern: Pattern, space: Space) -> list[float]:
    weights = [1.0] * len(pattern.parts)
    weights[-1 if pattern.has_free_verb else 0] = space.settings.lead_weight
    return weights


def _together(pattern: Pattern, uses: Uses, corpus: Corpus, reach: int) -> list[Ints]:
    """For each part, where it stands in a use or has another part in its window."""
    parts = [part.id for part in pattern.parts]
    in_uses = uses.positions.ravel()
    lemmas_in_uses = corpus.lemmas.take(in_uses)
    found = [[in_uses[lemmas_in_uses == part]] for part in parts]
    positions = [corpus.positions(part) for part in parts]
    by_size = sorted(range(len(parts)), key=lambda at: len(positions[at]))
    for rank, rare in enumerate(by_size):
        for common in by_size[rank + 1 :]:
            of_rare, of_common = _meetings(positions[rare], positions[common], reach, corpus)
            found[rare].append(of_rare)
            found[common].append(of_common)
    merged = [np.sort(np.concatenate(pieces)) for pieces in found]
    return [each[run_starts(each)] for each in merged]


def _meetings(rare: Ints, common: Ints, reach: int, corpus: Corpus) -> tuple[Ints, Ints]:
    """Every pair of a `rare` and a `common` position that stand in each other's window."""
    left, right = [rare[:0]], [rare[:0]]
    at = common.searchsorted(rare - reach)
    while len(rare) and len(common):
        met = common.take(at, mode="clip")
        close: Mask = (met <= rare + reach) & (at < len(common))
        rare, at = rare[close], at[close] + 1
        left.append(rare)
        right.append(met[close])
    ones, others = np.concatenate(left), np.concatenate(right)
    contexts = corpus.context_starts
    same = contexts.searchsorted(ones, "right") == contexts.searchsorted(others, "right")
    return ones[same], others[same]
