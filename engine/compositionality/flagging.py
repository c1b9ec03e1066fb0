"""What is flagged as an idiom: whatever scores strictly below the threshold, and is no name.

*Persian Gulf* keeps other company than its words do, so a low score is right for it, and it keeps
that score. But it is no idiom, under any method and any threshold.
"""

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask


def flagging_points(scores: Floats, names: Mask) -> Floats:
    """Return what the threshold must exceed to flag each. NaN, for no score, stays NaN."""
    return np.where(names & ~np.isnan(scores), np.inf, scores)


def is_flagged(score: float | None, threshold: float, *, is_name: bool) -> bool | None:
    """Say it of one expression. With no score there is no answer."""
    if score is None:
        return None
    return bool(flagging_points(np.array(score), np.array(is_name)) < threshold)


def crossing(points: Floats, one: float, other: float) -> Ints:
    """Return the indexes of those that change sides when the threshold moves between the two."""
    return np.flatnonzero((points >= min(one, other)) & (points < max(one, other)))
