"""The scoring methods. A low score always means less compositional; NaN means no score."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.compositionality.control import ControlCurve
from mwe_explorer.engine.compositionality.learned import (
    THRESHOLD,
    Rivals,
    learned_scores,
    margins_of,
)
from mwe_explorer.engine.compositionality.measures import Measures
from mwe_explorer.engine.compositionality.ranker import ranker
from mwe_explorer.engine.compositionality.substitution import pmi_change
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.space.space import Space

MIN_CANDIDATES = 5
_SIGNAL_WEIGHTS = np.array([4, -1, -1, -2, -1, -1]) / 10  # in the order of `_signals`


@dataclass(frozen=True)
class Setting:
    """What a method may draw on besides the expressions' own measures."""

    space: Space | None
    candidates: Measures
    free_pairs: Measures

    @cached_property
    def controls(self) -> ControlCurve | None:
        return ControlCurve.of(self.free_pairs)

    @cached_property
    def rivals(self) -> Rivals:
        margins = margins_of(self.candidates, self.controls, ranker())
        return Rivals.among(margins, self.candidates.kinds)

    @cached_property
    def signal_scales(self) -> tuple[Floats, Floats] | None:
        """Each signal's mean and spread among the candidates, if there are enough of them."""
        signals = _signals(self.candidates)[np.isfinite(self.candidates.composed)]
        if len(signals) < MIN_CANDIDATES:
            return None
        known = np.ma.masked_invalid(signals)
        return known.mean(axis=0).filled(0), np.maximum(known.std(axis=0).filled(1), 0.05)


@dataclass(frozen=True)
class Method:
    summary: str
    score: Callable[[Measures, Setting], Floats]
    threshold: float | None = None
    """Where it flags until gold or the user says otherwise, if its scale is the same everywhere."""
    widening: float = 1.55
    """How much wider its interval is than resampling the uses gives, since in another corpus the
    space and the parts would differ too. It was set to cover 95% of the differences between two
    halves of the demo."""


def composed(measures: Measures, setting: Setting) -> Floats:
    """The cosine of the expression and its composed vector (Katz and Giesbrecht 2006)."""
    return measures.composed


def first_part(measures: Measures, setting: Setting) -> Floats:
    """The cosine of the expression and its first content word (Baldwin et al. 2003)."""
    return measures.first_part


def last_part(measures: Measures, setting: Setting) -> Floats:
    """The cosine of the expression and its last content word (Baldwin et al. 2003)."""
    return measures.last_part


def substitution(measures: Measures, setting: Setting) -> Floats:
    """The change in PMI, in bits, when a part gives way to its neighbours (Lin 1999)."""
    if setting.space is None:
        return measures.composed
    return np.where(np.isnan(measures.composed), np.nan, pmi_change(measures, setting.space))


def association(measures: Measures, setting: Setting) -> Floats:
    """Normalised PMI, reversed."""
    return np.where(measures.lengths > 1, -measures.npmi, np.nan)


def combined(measures: Measures, setting: Setting) -> Floats:
    """A weighted mean of standard scores: the cosine against five signs of a set phrase."""
    if setting.signal_scales is None:
        return np.full(len(measures), np.nan)
    mean, spread = setting.signal_scales
    standard = np.nan_to_num((_signals(measures) - mean) / spread)
    return np.where(np.isnan(measures.composed), np.nan, standard @ _SIGNAL_WEIGHTS)


def learned(measures: Measures, setting: Setting) -> Floats:
    """The cosine joined with the signs of a set phrase by a fitted model, from 0 to 1."""
    margins = margins_of(measures, setting.controls, ranker())
    return learned_scores(measures, margins, setting.rivals)


def _signals(measures: Measures) -> Floats:
    """(n, 6): cosine, NPMI, attraction, cohesion, fixedness and frequency."""
    uses = np.maximum(measures.unrepeated, 1)
    attraction = uses / np.maximum(measures.pair_counts[:, 0], uses)
    cohesion = uses / np.maximum(measures.shared_windows, uses)
    logs = np.log([attraction, cohesion, uses])
    return np.column_stack(
        [measures.composed, measures.npmi, logs[0], logs[1], measures.fixedness, logs[2]]
    )


METHODS = {
    "composed": Method("cosine of the whole and the sum of its parts", composed),
    "first-part": Method("cosine of the whole and its first part", first_part),
    "last-part": Method("cosine of the whole and its last part", last_part),
    "substitution": Method(
        "change in PMI when a part is swapped for neighbours", substitution, widening=2.7
    ),
    "association": Method("normalised PMI alone, reversed", association, widening=1),
    "combined": Method(
        "the cosine together with association and fixedness", combined, widening=1.2
    ),
    "learned": Method("likeliest idioms first, by a model of all the signals", learned, THRESHOLD),
}


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise ExplorerError(f"Unknown method {name!r}. Choose one of {', '.join(METHODS)}.")
    return METHODS[name]
