"""Everything about one expression."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.compositionality.control import Control
from mwe_explorer.engine.compositionality.measures import measures_and_signals
from mwe_explorer.engine.compositionality.methods import method_named
from mwe_explorer.engine.compositionality.reasons import Signal, reasons_for
from mwe_explorer.engine.compositionality.resampling import (
    learned_interval,
    method_interval,
    why_no_interval,
)
from mwe_explorer.engine.compositionality.scorer import Scorer
from mwe_explorer.engine.corpus.fields.subcorpus import Subcorpus
from mwe_explorer.engine.distribution.concentration import supplier_of
from mwe_explorer.engine.distribution.concordancer import Concordancer
from mwe_explorer.engine.entries.shelf import Shelf
from mwe_explorer.engine.entries.synonyms import Synonym
from mwe_explorer.engine.expressions.advice import Suggestion, looser, patterns_that_match
from mwe_explorer.engine.expressions.matching import Match
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.expressions.variants import Variant, variants
from mwe_explorer.engine.ranking.meaning import Meaning
from mwe_explorer.engine.ranking.neighbourhood import Neighbourhood
from mwe_explorer.engine.ranking.rows import Row
from mwe_explorer.engine.space.neighbours import steady_neighbours
from mwe_explorer.engine.space.plane import Point, Role, flatten
from mwe_explorer.engine.space.space import Neighbour
from mwe_explorer.engine.space.substitutes import Similar
from mwe_explorer.engine.statistics import Interval

_SUGGESTIONS = 8
_VARIANTS = 30


@dataclass(frozen=True)
class Detail(Row):
    interval: tuple[float, float] | None
    """95%, from resampling the documents that hold the uses."""
    interval_reason: str | None
    """Why a score can have none: too few documents hold the uses."""
    parts: list[Neighbour]
    """The similarity of the whole to each part."""
    substitutes: list[Neighbour]
    """Words that could stand in its place. Like the next three lists, it has only what holds up
    when the uses are resampled, and where nothing does, its reason says so."""
    substitutes_reason: str | None
    similar: list[Similar]
    """Other expressions that could."""
    similar_reason: str | None
    neighbours: list[Neighbour]
    neighbours_reason: str | None
    composed_neighbours: list[Neighbour]
    composed_neighbours_reason: str | None
    variants: list[Variant]
    """The commonest forms."""
    suggestions: list[Suggestion]
    """What the corpus has instead, if it lacks the expression."""
    synonyms: Sequence[Synonym]
    """If it does, the entries with a like meaning that it has."""
    cosine: float | None
    """With its composed vector, whatever the method."""
    control: Control | None
    """Where the cosines of free phrases with as many uses lie."""
    signals: list[Signal]
    """What the score of `learned` rests on. Like `looser`, it comes only with the interval."""
    looser: Suggestion | None
    """The same words with a gap, if that has many more uses."""
    mostly_from: str | None
    """The one document, or value of a field, that supplies over half of the uses. It too comes
    only with the interval."""
    mostly_from_uses: int | None


@dataclass(frozen=True)
class DetailWithMap(Detail):
    map: list[Point]


def describe(
    row: Row,
    method: str,
    min_frequency: int,
    scorer: Scorer,
    subcorpus: Subcorpus,
    concordancer: Concordancer,
    dictionaries: Shelf,
    meaning: Meaning,
    neighbourhood: Neighbourhood,
    *,
    with_interval: bool,
) -> Detail:
    corpus = scorer.corpus
    pattern, uses = scorer.pattern(row.expression), scorer.uses(row.expression)
    counted = uses.without_repeats(corpus)
    has_grounds = with_interval and row.score is not None and len(counted) > 0
    match = pattern, uses
    interval, signals = _grounds(row, method, match, scorer) if has_grounds else (None, [])
    inside = concordancer.within(uses, subcorpus.conditions)
    supplier = supplier_of(inside, subcorpus) if with_interval else None
    return Detail(
        **vars(row),
        **vars(meaning),
        **vars(neighbourhood),
        interval=interval,
        interval_reason=None if row.score is None else why_no_interval(counted, corpus),
        variants=variants(inside.uses, corpus)[:_VARIANTS],
        suggestions=[] if len(uses) else suggestions_for(pattern, scorer),
        synonyms=[] if len(uses) else dictionaries.synonyms(row.expression),
        cosine=scorer.cosine(row.expression, min_frequency),
        control=scorer.control(row.expression),
        signals=signals,
        looser=looser(pattern, len(uses), corpus) if with_interval and len(uses) else None,
        mostly_from=supplier.name if supplier else None,
        mostly_from_uses=supplier.uses if supplier else None,
    )


def _grounds(
    row: Row, method: str, match: Match, scorer: Scorer
) -> tuple[Interval | None, list[Signal]]:
    """Return a score's interval and, for `learned`, the reasons for it."""
    assert row.score is not None
    corpus, space, setting = scorer.corpus, scorer.space, scorer.setting
    measures = scorer.measure((row.expression,))
    vectors = scorer.composition(row.expression)
    counted = match[0], match[1].without_repeats(corpus)
    if method == "learned":
        _, signals = measures_and_signals([match], corpus, space)
        return (
            learned_interval(counted, vectors, measures, signals, setting, corpus),
            reasons_for(*match, measures, signals, corpus, setting.controls),
        )
    if not space or not vectors:
        return None, []
    scoring = method_named(method)
    return method_interval(row.score, scoring, counted, vectors, measures, setting, space), []


def map_of(expression: str, scorer: Scorer, top: int = 8) -> list[Point]:
    """The expression, its composed vector, its parts and their neighbours on a plane."""
    corpus, space, pattern = scorer.corpus, scorer.space, scorer.pattern(expression)
    uses, vectors = scorer.uses(expression), scorer.composition(expression)
    if not space or not vectors or not vectors.whole.any() or not vectors.composed.any():
        return []
    own = [part.id for part in pattern.parts]
    names = [corpus.headword(lemma) for lemma in own]
    points: list[tuple[str, Role, Floats]] = [(expression, "whole", vectors.whole)]
    points.append((" + ".join(names), "composed", vectors.composed))
    if len(own) > 1:
        points += [(n, "part", v) for n, v in zip(names, vectors.parts, strict=True) if v.any()]
    roles: dict[int, Role] = {}
    sides: tuple[Role, Role] = ("near whole", "near composed")
    for role, near in zip(
        sides, steady_neighbours(pattern, uses, vectors, space, top), strict=True
    ):
        for lemma in near.lemmas:
            roles.setdefault(lemma, role)
    points += [(corpus.headword(at), role, space.vectors[at]) for at, role in roles.items()]
    return flatten(points)


def suggestions_for(pattern: Pattern, scorer: Scorer) -> list[Suggestion]:
    """Patterns that would match, then the commonest candidates that share its rarest part."""
    corpus, candidates = scorer.corpus, scorer.candidates
    found = patterns_that_match(pattern, corpus)
    for part in sorted((part.id for part in pattern.parts if part.id), reverse=True):
        rows = np.flatnonzero((candidates.pairs == part).any(axis=1))
        for row in rows[np.argsort(-candidates.frequencies[rows], kind="stable")[:_SUGGESTIONS]]:
            found.append(Suggestion(candidates.expressions[row], int(candidates.frequencies[row])))
    return list(dict.fromkeys(found))[:_SUGGESTIONS]
