"""The one sentence that a comparison of methods comes to."""

from collections.abc import Sequence
from statistics import NormalDist

from mwe_explorer.engine.compositionality.comparison import MethodResult
from mwe_explorer.engine.compositionality.methods import METHODS
from mwe_explorer.engine.statistics import Z_95

_FALSE_ALARMS = 0.05 / (len(METHODS) - 1)
"""Any other method could have come out best by luck, so each gets a share of the usual 5%."""
_POWER = 0.8
_FEWEST_ITEMS = 30
"""With fewer, every resample can agree by chance, which would pass for certainty."""
_FAIR_START = 50
_SMALLEST_LEAD = 0.03
"""A smaller difference in AUC or Spearman would not change anyone's choice."""


def recommendation(results: Sequence[MethodResult], in_use: str) -> str:
    """Say which method to use, or that these labels cannot tell and how many more labels would."""
    methods = {row.method: row for row in results if row.method in METHODS}
    if (name := results[0].best) is None:
        return "These labels cannot compare the methods: that takes scored items of both kinds."
    best = methods[name]
    ends = best.auc_interval if best.measure == "auc" else best.spearman_interval
    guessing = 0.5 if best.measure == "auc" else 0.0
    if ends is None or best.scored < _FEWEST_ITEMS:
        more = f"about {max(round(_FAIR_START - best.scored, -1), 10)} more labels"
        return f"These labels are too few to tell the methods apart; {more} would be a start."
    if ends[0] <= guessing:
        if ends[1] < guessing + _SMALLEST_LEAD:
            return "No method does better than guessing on these labels; check how they were read."
        lead = (getattr(best, best.measure) or guessing) - guessing
        more = _more_labels(best.scored, lead, ends)
        return f"These labels cannot tell even {name} from guessing; {more}."

    rivals = [row for row in methods.values() if row is not best and row.difference is not None]
    if not rivals:
        return f"Use {name}: no other method scores these items."
    closest = max(rivals, key=lambda row: (row.p_value or 0, row.difference))
    if _is_beaten(closest):
        return f"Use {name}: on these labels it beats every other method."
    rival = next((row for row in rivals if row.method == in_use), closest)
    if _is_beaten(rival):
        return f"Use {name}: on these labels it beats {in_use}, which is in use."
    ends = rival.difference_interval
    if ends is None or max(map(abs, ends)) < _SMALLEST_LEAD:
        return f"Use {name} or {rival.method}: on these labels they do equally well."
    more = _more_labels(best.scored, -(rival.difference or 0), ends)
    return f"These labels cannot tell {name} from {rival.method}; {more}."


def _is_beaten(row: MethodResult) -> bool:
    return row.p_value is not None and row.p_value <= _FALSE_ALARMS


def _more_labels(scored: int, lead: float, ends: tuple[float, float]) -> str:
    """Estimate what it takes to confirm a lead of this size, or to rule out one that matters.

    The standard error, which the 95% interval gives, falls with the root of the number of labels.
    """
    lead = max(lead, _SMALLEST_LEAD)
    error = (ends[1] - ends[0]) / (2 * Z_95)
    errors_needed = NormalDist().inv_cdf(1 - _FALSE_ALARMS / 2) + NormalDist().inv_cdf(_POWER)
    more = max(scored * ((errors_needed * error / lead) ** 2 - 1), 10)
    return f"about {int(float(f'{more:.1g}')):,} more labels would"
