"""The candidates among which changes of meaning are sought, and against which they are measured."""

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask
from mwe_explorer.engine.compositionality.scorer import Scorer
from mwe_explorer.engine.distribution.company import FEWEST_DOCUMENTS
from mwe_explorer.engine.distribution.drift import Pool
from mwe_explorer.engine.distribution.shift import FEWEST_LISTED_USES
from mwe_explorer.engine.expressions.by_document import DocumentCounts
from mwe_explorer.engine.expressions.kinds import KINDS
from mwe_explorer.engine.expressions.matching import Match, find_all
from mwe_explorer.engine.ranking.measured_list import MeasuredList

_MOST_CONTROLS = 1800
_MOST_LISTED = 1500
_NOMINAL = [KINDS.index(kind) for kind in ("compound", "noun phrase", "binomial")]
_MOSTLY = 2 / 3


def controls_of(scorer: Scorer, by_document: DocumentCounts) -> Pool:
    """They do not depend on dictionaries or labels, so neither does an expression's verdict."""
    return _pool(scorer, by_document, np.ones(len(by_document), bool), _MOST_CONTROLS)


def listable(listed: MeasuredList, scorer: Scorer) -> Pool:
    return _pool(scorer, listed.by_document, _are_whole(listed), _MOST_LISTED)


def _pool(scorer: Scorer, by_document: DocumentCounts, wanted: Mask, most: int) -> Pool:
    """Take the likeliest set phrases. A name changes with its bearers, and is left out."""
    candidates = scorer.candidates
    is_spread = candidates.documents >= 2 * FEWEST_DOCUMENTS
    rows = np.flatnonzero(wanted & is_spread & ~candidates.names)
    rows = rows[np.argsort(-candidates.log_odds[rows], kind="stable")[:most]]
    expressions = list(candidates.expressions.take(rows))

    def matches(chosen: Ints) -> list[Match]:
        patterns = [scorer.pattern(expressions[row]) for row in chosen]
        return list(zip(patterns, find_all(patterns, scorer.corpus), strict=True))

    return Pool(expressions, list(candidates.keys.take(rows)), by_document.take(rows), matches)


def _are_whole(listed: MeasuredList) -> Mask:
    """Say which of the frequent candidates are no fragments.

    A free noun phrase counts, since a compound may have been free on one of the sides. What mostly
    stands inside a longer candidate does not: *in aid* is a piece of *in aid of*.
    """
    candidates = listed.measures
    frequencies = candidates.frequencies
    whole: Mask = ~listed.free_phrases | np.isin(candidates.kinds, _NOMINAL)
    whole &= frequencies >= 2 * FEWEST_LISTED_USES
    rows = np.flatnonzero(frequencies >= _MOSTLY * 2 * FEWEST_LISTED_USES)
    words = [tuple(each.lower().split()) for each in candidates.expressions.take(rows)]
    row_of = dict(zip(words, rows.tolist(), strict=True))
    for longer, row in row_of.items():
        for piece in (longer[:-1], longer[1:]):
            if piece in row_of and frequencies[row] >= _MOSTLY * frequencies[row_of[piece]]:
                whole[row_of[piece]] = False
    return whole
