"""Keeping the sense of a threshold that a user set for `learned` when it had another scale."""

import numpy as np

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.compositionality.scorer import Scorer
from mwe_explorer.engine.storage.earlier_formats import format_2_scores
from mwe_explorer.engine.storage.store import Store
from mwe_explorer.engine.storage.stored_build import StoredBuild

_EARLIER = "threshold learned in format 2"
"""The name that the migration of the database gives to such a threshold."""


def convert_earlier_threshold(store: Store, build: StoredBuild, scorer: Scorer) -> None:
    """Move it to where it flags the same share of the candidates as it did.

    If the earlier scores were lost to damage, the number stays as it is.
    """
    threshold = store.preferences.get(_EARLIER)
    if threshold is None:
        return
    earlier = format_2_scores(build.folder, build.manifest.format)
    scores = scorer.candidate_scores("learned")
    if len(earlier) and len(scores):
        threshold = _flagging(float(np.mean(earlier < threshold)), scores, threshold)
    store.preferences.supersede(_EARLIER, "threshold learned", threshold)


def _flagging(share: float, scores: Floats, fallback: float) -> float:
    """Return a threshold with `share` of the scores below it: `fallback`, if that is one."""
    wanted = round(share * len(scores))
    if np.count_nonzero(scores < fallback) == wanted:
        return fallback
    bounds = np.r_[0, np.sort(scores), 1]
    return round(float(bounds[wanted : wanted + 2].mean()), 7)
