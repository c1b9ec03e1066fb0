"""What could stand in an expression's place, from tables that are made on first use."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from mwe_explorer.engine.compositionality.scorer import Scorer
from mwe_explorer.engine.expressions.kinds import VERBAL
from mwe_explorer.engine.expressions.matching import find_all, find_uses
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.models.encoder import Encoder
from mwe_explorer.engine.space.space import Neighbour, Space, obstacle_to_vectors
from mwe_explorer.engine.space.stand_ins import Expressions, Words
from mwe_explorer.engine.space.substitutes import Similar, Substitutes, similar_expressions
from mwe_explorer.engine.storage.cache import Cache

TOO_FEW = "too few uses to tell"
_MOST_EXPRESSIONS = 3000
_FEWEST_USES = 8
_STAMP = "1"
"""Change it with what the tables hold."""


@dataclass(frozen=True)
class Meaning:
    substitutes: list[Neighbour] = field(default_factory=list)
    substitutes_reason: str = ""
    """Why there are none, if there are none."""
    similar: list[Similar] = field(default_factory=list)
    similar_reason: str = ""


class Meanings:
    def __init__(self, scorer: Scorer, cache: Cache) -> None:
        self._scorer = scorer
        self._cache = cache

    def of(self, expression: str, top: int, encoder: Encoder | None = None) -> Meaning:
        """Return the `top` substitutes and similar expressions, by all uses in the corpus."""
        corpus, pattern = self._scorer.corpus, self._scorer.parse(expression)
        uses = find_uses(pattern, corpus)
        if self._scorer.space is None or len(uses) < 2:
            reason = (obstacle_to_vectors(corpus) or TOO_FEW) if len(uses) else "no uses"
            return Meaning([], reason, [], reason)
        evidence = self.substitutes.evidence(pattern, uses)
        words = self.substitutes.words(evidence, top, encoder)
        similar = self._distinct(similar_expressions(evidence, self._expressions), pattern)[:top]
        return Meaning(words, "" if words else TOO_FEW, similar, "" if similar else TOO_FEW)

    @cached_property
    def substitutes(self) -> Substitutes:
        """It serves any set of uses. The corpus must have a space."""
        return Substitutes(self._words, self._space)

    def _distinct(self, found: Iterable[Similar], pattern: Pattern) -> list[Similar]:
        """Leave out the expression's own variants, and the variants of one that is listed."""
        kept: list[Similar] = []
        listed: list[set[str]] = []
        parts = {part.lemma for part in pattern.parts}
        for each in found:
            lemmas = _lemmas(self._scorer.pattern(each.expression))
            is_variant = any(
                lemmas <= other or other <= lemmas for other in [_lemmas(pattern), *listed]
            )
            if not is_variant and not lemmas & parts:
                kept.append(each)
                listed.append(lemmas)
        return kept

    @property
    def _space(self) -> Space:
        assert self._scorer.space
        return self._scorer.space

    @cached_property
    def _words(self) -> Words:
        return self._cache.record("words", _STAMP, Words, lambda: Words.of(self._scorer.corpus))

    @cached_property
    def _expressions(self) -> Expressions:
        return self._cache.record("expressions", _STAMP, Expressions, self._best_candidates)

    def _best_candidates(self) -> Expressions:
        """The likeliest set phrases among those with enough uses to compare."""
        scorer, candidates = self._scorer, self._scorer.candidates
        rows = np.flatnonzero(~candidates.names & (candidates.frequencies >= _FEWEST_USES))
        rows = rows[np.argsort(-candidates.log_odds[rows], kind="stable")[:_MOST_EXPRESSIONS]]
        names = candidates.expressions.take(rows)
        patterns = [scorer.pattern(name) for name in names]
        matches = list(zip(patterns, find_all(patterns, scorer.corpus), strict=True))
        is_verbal = np.isin(candidates.kinds[rows], VERBAL)
        return Expressions.of(names, matches, is_verbal, self._words.columns, self._space)


def _lemmas(pattern: Pattern) -> set[str]:
    return {word.lemma for word in pattern.words}
