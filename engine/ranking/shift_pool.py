"""The candidates among which changes of meaning are sought, and against which they are measured."""

import numpy as np

from mwe_explorer.engine.arrays import Ints
from mwe_explorer.engine.compositionality.scorer import Scorer
from mwe_explorer.engine.distribution.company import FEWEST_DOCUMENTS
from mwe_explorer.engine.distribution.drift import Pool
from mwe_explorer.engine.expressions.by_document import DocumentCounts
from mwe_explorer.engine.expressions.matching import Match, find_all

_MOST_PHRASES = 2500


def shift_pool(scorer: Scorer, by_document: DocumentCounts) -> Pool:
    """A name is left out, since it changes with its bearers and not with the language."""
    candidates = scorer.candidates
    rows = np.flatnonzero(~candidates.names & (candidates.documents >= 2 * FEWEST_DOCUMENTS))
    rows = rows[np.argsort(-candidates.log_odds[rows], kind="stable")[:_MOST_PHRASES]]
    expressions = list(candidates.expressions.take(rows))

    def matches(chosen: Ints) -> list[Match]:
        patterns = [scorer.pattern(expressions[row]) for row in chosen]
        return list(zip(patterns, find_all(patterns, scorer.corpus), strict=True))

    keys = list(candidates.keys.take(rows))
    return Pool(expressions, keys, np.ones(len(rows), bool), by_document.take(rows), matches)
