"""The words nearest to an expression and to its composed vector, and its cosine with each part."""

from dataclasses import dataclass, field

from mwe_explorer.engine.compositionality.scorer import Scorer
from mwe_explorer.engine.ranking.meaning import TOO_FEW, why_nothing_holds_up
from mwe_explorer.engine.space.neighbours import steady_neighbours
from mwe_explorer.engine.space.space import Neighbour

NO_TOPIC = "its uses have no topic in common"
PARTS_HAVE_NO_TOPIC = "its parts have no topic in common"


@dataclass(frozen=True)
class Neighbourhood:
    parts: list[Neighbour] = field(default_factory=list)
    neighbours: list[Neighbour] = field(default_factory=list)
    neighbours_reason: str | None = None
    """Why there are none, if there are none."""
    composed_neighbours: list[Neighbour] = field(default_factory=list)
    composed_neighbours_reason: str | None = None


def neighbourhood_of(
    expression: str, top: int, min_frequency: int, scorer: Scorer
) -> Neighbourhood:
    corpus, space = scorer.corpus, scorer.space
    pattern, uses = scorer.pattern(expression), scorer.uses(expression)
    parts, near_whole, near_composed = [], [], []
    has_enough = len(uses.without_repeats(corpus)) >= min_frequency
    if space and has_enough and (vectors := scorer.composition(expression)):
        near = steady_neighbours(pattern, uses, vectors, space, top)
        near_whole, near_composed = (each.named(corpus) for each in near)
        parts = [
            Neighbour(corpus.headword(part.id), float(vector @ vectors.whole))
            for part, vector in zip(pattern.parts, vectors.parts, strict=True)
            if vector.any()
        ]

    def reason(despite_plenty: str) -> str:
        if len(uses) and not pattern.parts:
            return "only stop words"
        return why_nothing_holds_up(uses, corpus, despite_plenty if has_enough else TOO_FEW)

    return Neighbourhood(
        parts=parts,
        neighbours=near_whole,
        neighbours_reason=None if near_whole else reason(NO_TOPIC),
        composed_neighbours=near_composed,
        composed_neighbours_reason=None if near_composed else reason(PARTS_HAVE_NO_TOPIC),
    )
