"""What could stand in an expression's place, from tables that are made on first use."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from mwe_explorer.engine.compositionality.scorer import Scorer
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.expressions.discovery.proposals import MIN_USES
from mwe_explorer.engine.expressions.kinds import VERBAL
from mwe_explorer.engine.expressions.matching import Uses, find_all
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.models.encoder import Encoder
from mwe_explorer.engine.space.outside_vectors import outside_vectors
from mwe_explorer.engine.space.space import Neighbour, Space, obstacle_to_vectors
from mwe_explorer.engine.space.stand_ins import Expressions, Words
from mwe_explorer.engine.space.substitutes import (
    Evidence,
    Similar,
    Substitutes,
    similar_expressions,
)
from mwe_explorer.engine.storage.cache import Cache

TOO_FEW = "too few uses to tell"
NOTHING_FITS = "nothing else fits its contexts"
ONE_DOCUMENT = "one document is too few to tell"
REPEATED = "its uses repeat the same text"
_MOST_EXPRESSIONS = 2000
_FEWEST_USES = 15
"""Two expressions are compared only if each has so many uses."""
_PLENTY = 100
"""With so many uses, an empty list is not for want of more."""
_STAMP = "3"
"""Change it with what the tables hold."""


@dataclass(frozen=True)
class Meaning:
    substitutes: list[Neighbour] = field(default_factory=list)
    substitutes_reason: str | None = None
    """Why there are none, if there are none."""
    similar: list[Similar] = field(default_factory=list)
    similar_reason: str | None = None


class Meanings:
    def __init__(self, scorer: Scorer, cache: Cache) -> None:
        self._scorer = scorer
        self._cache = cache

    def of(self, expression: str, top: int, encoder: Encoder | None = None) -> Meaning:
        """Return the `top` substitutes and similar expressions, by all uses in the corpus."""
        corpus, pattern = self._scorer.corpus, self._scorer.parse(expression)
        every_use = self._scorer.uses(expression)
        uses = every_use.without_repeats(corpus)
        reason = why_nothing_holds_up(every_use, corpus, NOTHING_FITS)
        if self._scorer.space is None or len(uses) < MIN_USES:
            return Meaning([], reason, [], reason)
        evidence = self.substitutes.evidence(pattern, uses)
        words = self.substitutes.words(evidence, top, encoder)
        similar = self._similar(evidence)[:top] if len(uses) >= _FEWEST_USES else []
        return Meaning(words, None if words else reason, similar, None if similar else reason)

    @cached_property
    def substitutes(self) -> Substitutes:
        """It serves any set of uses. The corpus must have a space."""
        return Substitutes(
            self._words, self._space, outside_vectors(self._scorer.corpus.language_code)
        )

    def _similar(self, evidence: Evidence) -> list[Similar]:
        """Leave out the expression's variants, and the fragments of one that is listed."""
        own, parts = _lemmas(evidence.pattern), {part.lemma for part in evidence.pattern.parts}

        def is_variant(expression: str) -> bool:
            lemmas = _lemmas(self._scorer.pattern(expression))
            return bool(lemmas & parts) or _are_nested(lemmas, own)

        listed: dict[Similar, set[str]] = {}
        for each in similar_expressions(evidence, self._expressions, is_variant):
            lemmas = _lemmas(self._scorer.pattern(each.expression))
            if not any(_are_nested(lemmas, other) for other in listed.values()):
                listed[each] = lemmas
        return list(listed)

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


def why_nothing_holds_up(uses: Uses, corpus: Corpus, despite_plenty: str) -> str:
    """Say why a list that is drawn from these uses is empty, if it turns out to be.

    `despite_plenty` is the reason to give where the uses are many and from several documents.
    """
    if not len(uses):
        return "no uses"
    if obstacle := obstacle_to_vectors(corpus):
        return obstacle
    counted = uses.without_repeats(corpus).first
    if len(counted) < MIN_USES:
        return TOO_FEW if len(uses) < MIN_USES else REPEATED
    is_in_one = not corpus.has_few_documents and not np.ptp(corpus.documents_of(counted))
    if is_in_one:
        return ONE_DOCUMENT
    return TOO_FEW if len(counted) < _PLENTY else despite_plenty


def _lemmas(pattern: Pattern) -> set[str]:
    return {word.lemma for word in pattern.words}


def _are_nested(one: set[str], other: set[str]) -> bool:
    return one <= other or other <= one
