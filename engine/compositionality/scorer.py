"""Scores for the candidates and for any other expression, remembered once they are computed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.compositionality.control import QUANTILES, Control
from mwe_explorer.engine.compositionality.measures import Measures, measure
from mwe_explorer.engine.compositionality.methods import MIN_CANDIDATES, Setting, method_named
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.vocabulary import NOTHING
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.advice import why_no_uses
from mwe_explorer.engine.expressions.discovery.proposals import MIN_USES
from mwe_explorer.engine.expressions.kinds import KINDS
from mwe_explorer.engine.expressions.matching import Uses, find_uses
from mwe_explorer.engine.expressions.pattern import Pattern, as_candidate, parse
from mwe_explorer.engine.expressions.pattern_word import PatternWord
from mwe_explorer.engine.expressions.whole_forms import SAME_USES, WholeForms, is_spelt_within
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.space.composition import Composition, compose
from mwe_explorer.engine.space.space import Space

_DECIMALS = 6  # what float32 vectors can vouch for, and what survives an export
_STEADY_USES = 30
_UNCALIBRATED_PERCENTILE = 20


@dataclass(frozen=True)
class Scale:
    """The stretch on which a method's scores lie, and a step to move along it by."""

    low: float
    high: float
    step: float

    def edges(self, bins: int) -> Floats:
        return np.linspace(self.low, self.high, bins + 1)

    def share(self, score: float) -> float:
        """Where `score` lies, from 0 to 1."""
        return min(max((score - self.low) / (self.high - self.low), 0.0), 1.0)

    def snapped(self, score: float) -> float:
        return round(round(min(max(score, self.low), self.high) / self.step) * self.step, 6)


def pattern_or_nothing(expression: str, corpus: Corpus) -> Pattern:
    """Like `parse`, but an entry that is no expression gets a pattern without uses."""
    try:
        return parse(expression, corpus)
    except ExplorerError:
        return _without_uses(expression)


def _without_uses(expression: str) -> Pattern:
    text = " ".join(expression.split())
    return Pattern((PatternWord(text, text, NOTHING),))


class Scorer:
    def __init__(
        self, corpus: Corpus, space: Space | None, candidates: Measures, free_pairs: Measures
    ) -> None:
        self.corpus = corpus
        self.space = space
        self.candidates = candidates
        self.setting = Setting(space, candidates, free_pairs)
        self._candidate_scores: dict[str, Floats] = {}
        self._is_cut_off = lru_cache(100_000)(self._is_cut_off_from)
        self.parse = lru_cache(100_000)(self._parse)
        self.measure = lru_cache(32)(self._measure)
        self.uses = lru_cache(8)(self._uses)
        self.composition = lru_cache(8)(self._composition)

    @property
    def candidate_rows(self) -> dict[str, int]:
        """Each candidate's row, by its key."""
        return self._whole_forms.rows

    @cached_property
    def _whole_forms(self) -> WholeForms:
        return WholeForms(self.candidates.keys, self.candidates.frequencies)

    def candidate_scores(self, method: str) -> Floats:
        if method not in self._candidate_scores:
            self._candidate_scores[method] = self.scores(self.candidates, method)
        return self._candidate_scores[method]

    def scores(self, measures: Measures, method: str, min_frequency: int = MIN_USES) -> Floats:
        scores = method_named(method).score(measures, self.setting).astype(np.float64)
        return np.where(measures.unrepeated >= min_frequency, scores.round(_DECIMALS), np.nan)

    def uncalibrated_threshold(self, method: str) -> float:
        """Return the method's own threshold or, if it has none, a percentile of the candidates."""
        if (own := method_named(method).threshold) is not None:
            return own
        scores = self.candidate_scores(method)
        value = 0 if np.isnan(scores).all() else np.nanpercentile(scores, _UNCALIBRATED_PERCENTILE)
        return round(float(value), 2)

    def cosine(self, expression: str, min_frequency: int) -> float | None:
        [cosine] = self.scores(self.measure((expression,)), "composed", min_frequency).tolist()
        return None if np.isnan(cosine) else float(cosine)

    def control(self, expression: str) -> Control | None:
        """Say where the cosines of free phrases lie that have as many uses as the expression."""
        measures, controls = self.measure((expression,)), self.setting.controls
        return controls.at(int(measures.unrepeated[0])) if controls else None

    def reason(self, measures: Measures, row: int, min_frequency: int = MIN_USES) -> str:
        """Why a row has no score."""
        uses = int(measures.frequencies[row])
        if uses == 0:
            return why_no_uses(self.pattern(measures.expressions[row]), self.corpus)
        if uses < min_frequency:
            return f"{counted(uses, 'use')}, needs {min_frequency}"
        if (unrepeated := int(measures.unrepeated[row])) < min_frequency:
            return f"{counted(unrepeated, 'use')} outside repeated text, needs {min_frequency}"
        return measures.reasons[row] or f"this method needs {MIN_CANDIDATES} scored candidates"

    def pattern(self, expression: str) -> Pattern:
        """For the rows of a list, where one that `parse` refuses must not stop the others."""
        try:
            return self.parse(expression)
        except ExplorerError:
            return _without_uses(expression)

    def key(self, expression: str, own_key: str | None = None) -> str:
        """Return what is equal for all spellings of an expression, and for each form and cut-off
        piece of a candidate. Whoever has the `own_key` at hand spares the parsing."""
        own_key = own_key or self.own_key(expression)
        if (row := self._whole_forms.row_with_form(own_key)) is not None:
            return self.candidates.keys[row]
        row = self._whole_forms.row_with_piece(own_key)
        if row is not None and self._is_cut_off(expression, row):
            return self.candidates.keys[row]
        return own_key

    def own_key(self, expression: str) -> str:
        """Return the key of its own words, by which *set foot in* is not *set foot on*."""
        return self.pattern(expression).key

    def whole(self, expression: str) -> str:
        """Return the candidate of which it is a form or a cut-off piece, or else itself."""
        key = self.key(expression)
        if key == self.own_key(expression):
            return expression
        return self.candidates.expressions[self.candidate_rows[key]]

    def scale(self, method: str) -> Scale:
        scores = self.candidate_scores(method)
        if np.count_nonzero(~np.isnan(scores)) < 2 * MIN_CANDIDATES:
            return Scale(-1, 1, 0.01)
        low, high = float(np.nanmin(scores)), float(np.nanmax(scores))
        step = 0.01 if high - low <= 2 else 0.02 if high - low <= 5 else 0.1
        ends = (np.floor(low / step / 5) * step * 5, (np.floor(high / step / 5) + 1) * step * 5)
        return Scale(round(float(ends[0]), 6), round(float(ends[1]), 6), step)

    def free_pair_scores(
        self, method: str, quantiles: tuple[float, float, float] = QUANTILES
    ) -> tuple[float, float, float] | None:
        """Return the `quantiles` of the scores of free pairs of content words: of those with a
        steady vector, if there are enough."""
        pairs = self.setting.free_pairs
        has_two_parts = pairs.has_parts & ~pairs.names
        is_steady = has_two_parts & (pairs.unrepeated > _STEADY_USES)
        chosen = is_steady if np.count_nonzero(is_steady) >= MIN_CANDIDATES else has_two_parts
        scores = self.scores(pairs, method)[chosen]
        if np.count_nonzero(~np.isnan(scores)) < MIN_CANDIDATES:
            return None
        low, middle, high = np.nanquantile(scores, quantiles).tolist()
        return low, middle, high

    def _is_cut_off_from(self, expression: str, row: int) -> bool:
        """Tell whether a piece of a candidate is hardly used outside it."""
        piece, candidates = as_candidate(self.pattern(expression), self.corpus), self.candidates
        if not is_spelt_within(piece, f"{candidates.expressions[row]} {candidates.headwords[row]}"):
            return False
        if piece.opens_with_verb and candidates.kinds[row] == KINDS.index("noun phrase"):
            return False  # "tear into", and "tears into one's eyes"
        uses = len(find_uses(piece, self.corpus))
        return bool(candidates.frequencies[row] >= SAME_USES * uses)

    def _parse(self, expression: str) -> Pattern:
        """Refuses what is no expression, and says why. What names a candidate is matched as that
        candidate was, so that *the rule of law* has the uses of the row *rule of law*.

        Whoever adds a placeholder asks for a wider gap than the candidate has, and gets it.
        """
        pattern = parse(expression, self.corpus)
        if (row := self.candidate_rows.get(pattern.key)) is None:
            return pattern
        is_headword = expression.casefold() == self.candidates.headwords[row].casefold()
        if pattern.has_open_slot and not is_headword:
            return pattern
        return as_candidate(pattern, self.corpus)

    def _uses(self, expression: str) -> Uses:
        return find_uses(self.pattern(expression), self.corpus)

    def _composition(self, expression: str) -> Composition | None:
        """Return its vectors, if it has uses and parts and the corpus has a space."""
        pattern, uses = self.pattern(expression), self.uses(expression)
        if self.space is None or not len(uses) or not pattern.parts:
            return None
        return compose([(pattern, uses)], self.space)[0]

    def _measure(self, expressions: Sequence[str]) -> Measures:
        """One row for each expression; a candidate's row is taken as the build left it."""
        patterns = [self.pattern(expression) for expression in expressions]
        rows = np.array(
            [-1 if p.has_open_slot else self.candidate_rows.get(p.key, -1) for p in patterns],
            np.intp,
        )
        others = [pattern for pattern, row in zip(patterns, rows, strict=True) if row < 0]
        stored = self.candidates.take(rows[rows >= 0])
        if not others:
            return stored
        fresh = measure(others, self.corpus, self.space)
        stored_first = np.argsort(rows < 0, kind="stable")
        return Measures.joined([stored, fresh]).take(np.argsort(stored_first))
