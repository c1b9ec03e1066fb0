"""An expression's uses per million words: along time, or for each value of a field."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from mwe_explorer.engine.distribution.spread import Rate, Spread
from mwe_explorer.engine.figures.canvas import DARK, LIGHT, MIDDLE, label

_MOST_ROWS, _MOST_MARKERS = 20, 40
_RATE = "uses per million words"


def draw_spread(figure: Figure, spread: Spread) -> None:
    axes = figure.subplots()
    if spread.is_ordered and len(spread.steps) > 1:
        _time_line(axes, spread)
    else:
        shown = list(spread.commonest_first())[:_MOST_ROWS]
        figure.set_figheight(0.9 + 0.16 * len(shown))
        _bars(axes, shown, spread)
    subcorpus = f" ({spread.subcorpus})" if spread.where else ""
    figure.suptitle(label(spread.expression + subcorpus, 45, 2), style="italic", size="large")


def _time_line(axes: Axes, spread: Spread) -> None:
    rates = [spread[at] for at in range(len(spread.steps))]
    values = [each.value for each in rates]
    is_numeric = all(isinstance(value, int | float) for value in values)
    places = np.array(values if is_numeric else spread.steps)
    low, high = np.array([(each.low, each.high) for each in rates]).T
    axes.fill_between(places, low, high, color=LIGHT, lw=0, label="95% interval")
    marker = "o" if len(rates) <= _MOST_MARKERS else ""
    axes.plot(places, [each.per_million for each in rates], color=DARK, marker=marker, ms=2.5)
    if is_numeric:
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=places.dtype.kind == "i"))
        axes.ticklabel_format(axis="x", style="plain", useOffset=False)
    else:
        ticks = np.unique(np.linspace(0, len(rates) - 1, 4).astype(int))
        axes.set_xticks(places[ticks], [label(str(values[at]), 10) for at in ticks])
    axes.set(xlabel=label(spread.by), ylabel=_RATE, ylim=(0, 1.2 * spread.ceiling))
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), borderaxespad=0, borderpad=0)


def _bars(axes: Axes, rates: list[Rate], spread: Spread) -> None:
    rows, edge = range(len(rates)), 1.2 * spread.ceiling
    axes.barh(rows, [each.per_million for each in rates], 0.7, color=LIGHT, ec=MIDDLE, lw=0.4)
    axes.hlines(rows, [each.low for each in rates], [each.high for each in rates], color=DARK)
    # Without an arrow, an interval that the edge cuts off would seem to end there.
    if beyond := [row for row in rows if rates[row].high > edge]:
        axes.plot([edge] * len(beyond), beyond, ">", color=DARK, clip_on=False)
    axes.set_yticks(rows, [label("(none)" if r.value is None else str(r.value), 22) for r in rates])
    cut = f": highest {len(rates)} of {len(spread):,}" * (len(rates) < len(spread))
    axes.set(xlabel=f"{_RATE},\nwith 95% interval", ylabel=label(spread.by) + cut)
    axes.set(xlim=(0, edge), ylim=(len(rates) - 0.4, -0.6))
