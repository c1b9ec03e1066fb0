"""Which of a corpus's candidates are looked for in a text, and where they stand in it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from mwe_explorer.engine.compositionality.scorer import Scorer
from mwe_explorer.engine.expressions.whole_forms import forms_in
from mwe_explorer.engine.reading.identification.occurrences import (
    Evidence,
    Occurrence,
    occurrences_of,
)
from mwe_explorer.engine.reading.identification.text import MODEL_LANGUAGE, IndexedText

# Chosen by reading the demo's and the Bundestag's candidates at each level.
_POOR_ODDS = -4.0
_GOOD_ODDS = -2.5
_STRONG_ODDS = -1.0
_FEW = 100
_EARLY = 1000
"""This many of the best candidates are looked for whatever their odds, which a small corpus
keeps low. Only those with over two words and poor odds are left out."""


def key_test(text: IndexedText) -> Callable[[str], bool]:
    """Make a quick test that rules out a key if the text lacks one of its content words."""
    language = text.language
    present = {*text.corpus.vocabulary.lemmas, *(language.stop_words or ()), *language.optional}

    @cache
    def is_there(lemma: str) -> bool:
        # A verb that splits, as "abgeben" does in "gab ... ab", need not be there as a lemma.
        return lemma in present or not lemma.isalpha() or bool(language.separations(lemma))

    return lambda key: any(all(map(is_there, form.split())) for form in forms_in(key))


def good_candidates(scorer: Scorer) -> list[int]:
    """Return their rows, the best first."""
    candidates = scorer.candidates
    order = np.argsort(-candidates.log_odds)
    odds, is_early = candidates.log_odds[order], np.arange(len(order)) < _EARLY
    is_poor = (odds < _POOR_ODDS) & (candidates.lengths[order] > 2)
    is_good = (odds > _GOOD_ODDS) | (is_early & ~is_poor)
    if scorer.corpus.language.code != MODEL_LANGUAGE:  # which finds names by itself
        is_good |= candidates.names[order]
    rows: list[int] = order[is_good].tolist()
    return rows


def candidate_occurrences(
    rows: list[int], text: IndexedText, scorer: Scorer
) -> Iterator[Occurrence]:
    candidates, could_occur = scorer.candidates, key_test(text)
    row_of = {candidates.expressions[r]: r for r in rows if could_occur(candidates.keys[r])}
    patterns = {expression: scorer.pattern(expression) for expression in row_of}
    for each in occurrences_of(patterns, Evidence.CANDIDATE, text):
        row, has_content = row_of[each.expression], len(patterns[each.expression].parts) > 1
        if candidates.names[row]:
            if text.capitalised[[each.words[0], each.words[-1]]].all():  # not "a white house"
                yield replace(each, is_name=True)
        elif has_content and candidates.log_odds[row] > _STRONG_ODDS:
            yield replace(each, evidence=Evidence.STRONG_CANDIDATE)
        elif len(candidates) < _FEW or (has_content and candidates.log_odds[row] > _GOOD_ODDS):
            yield each
        # With no filter to judge them, many phrases of small words would mark half the text.
        elif has_content or text.language.code == MODEL_LANGUAGE:
            yield replace(each, evidence=Evidence.WEAK_CANDIDATE)
