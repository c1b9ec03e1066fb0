"""Where the threshold lies until the user sets it, and when the gold may move it."""

from dataclasses import dataclass
from typing import Literal

from mwe_explorer.engine.arrays import Floats, Mask
from mwe_explorer.engine.compositionality import metrics

LABELS_TO_CALIBRATE = 5
"""Of each class. With one each, any threshold between the two has an F of 1."""
_SURE_ENOUGH = 0.9
"""The share of resamples in which the held-out F must beat the baseline."""


@dataclass(frozen=True)
class Threshold:
    value: float
    basis: Literal["set", "best F", "uncalibrated"]
    reason: str | None = None
    """Why the gold has not calibrated it, if there is enough gold to have tried."""


def calibrated(scores: Floats, idiomatic: Mask, fallback: float, fewest: int) -> Threshold:
    """Return the best F's threshold if it does better on held-out items than flagging everything.

    The items are those of the gold that have a score. It takes the `fewest` of each class.
    """
    if min(idiomatic.sum(), (~idiomatic).sum()) < fewest:
        return Threshold(fallback, "uncalibrated")
    held_out = metrics.cross_validated(scores, idiomatic)
    best = metrics.best_threshold(scores, idiomatic)
    if held_out is None or best is None:
        return Threshold(fallback, "uncalibrated")
    if held_out.chance_to_beat_baseline >= _SURE_ENOUGH:
        return Threshold(best, "best F")
    f1, baseline = f"{held_out.f1 or 0:.2f}", f"{held_out.baseline_f1 or 0:.2f}"
    verb = "is within chance of" if f1 > baseline else "does not beat"
    reason = f"held-out F {f1} {verb} the baseline's {baseline}"
    return Threshold(fallback, "uncalibrated", reason)
