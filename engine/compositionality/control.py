"""Where the cosines of free phrases lie. A vector from few uses is mostly noise, so a cosine is low
or high only beside those of phrases with as many uses."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.compositionality.measures import Measures
from mwe_explorer.engine.expressions.discovery.proposals import MIN_USES

QUANTILES = (0.1, 0.5, 0.9)
_NEAREST = 120
_FEWEST = 20
_STEPS = 16


@dataclass(frozen=True)
class Control:
    """Four in five free phrases have a cosine from `low` to `high`."""

    low: float
    median: float
    high: float


@dataclass(frozen=True)
class ControlCurve:
    """A corpus's controls at every number of uses."""

    log_uses: Floats
    quantiles: Floats
    """(steps, 3): the low, median and high cosine at each of `log_uses`."""

    @classmethod
    def of(cls, free_pairs: Measures) -> Self | None:
        """Return None if the corpus has too few free pairs."""
        is_usable = np.isfinite(free_pairs.composed) & ~free_pairs.names
        if np.count_nonzero(is_usable) < _FEWEST:
            return None
        cosines = free_pairs.composed[is_usable]
        log_uses = np.log(free_pairs.unrepeated[is_usable])
        # The curve reaches as far as there are enough pairs with at least half as many uses.
        steps = np.linspace(np.log(MIN_USES), np.sort(log_uses)[-_FEWEST] + np.log(2), _STEPS)
        nearest = np.argsort(np.abs(log_uses - steps[:, None]), kind="stable")[:, :_NEAREST]
        # Each cosine is moved along the trend to the step's own number of uses, or the ends of
        # the curve would lean towards its middle.
        centred = log_uses - log_uses.mean()
        slope = centred @ cosines / max(centred @ centred, 1)
        moved = cosines[nearest] + slope * (steps[:, None] - log_uses[nearest])
        return cls(steps, np.quantile(moved, QUANTILES, axis=1).T.clip(-1, 1))

    def along(self, uses: Ints) -> Floats:
        """Return (n, 3) quantiles for any numbers of uses. Beyond its ends the curve is level."""
        log_uses = np.log(np.maximum(uses, 1))
        return np.column_stack([np.interp(log_uses, self.log_uses, q) for q in self.quantiles.T])

    def at(self, uses: int) -> Control | None:
        """Return None if the corpus has too few free phrases with about as many uses."""
        if uses < MIN_USES or np.log(uses) > self.log_uses[-1]:
            return None
        return Control(*self.along(np.array([uses]))[0].round(6).tolist())
