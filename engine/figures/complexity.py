"""Complexity by MWE type."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from mwe_explorer.engine.complexity.phrases import readers_name
from mwe_explorer.engine.complexity.result_tables import TypeFigures
from mwe_explorer.engine.figures.canvas import DARK, LIGHT, label


def draw_types(figure: Figure, types: Sequence[TypeFigures]) -> None:
    """The readers' mean and standard deviation, beside the mean prediction."""
    figure.set_figheight(0.85 + 0.22 * len(types))
    axes, rows = figure.subplots(), range(len(types))
    means, deviations = [each.mean for each in types], [each.sd or 0 for each in types]
    axes.barh(rows, means, 0.7, color=LIGHT, label="readers' mean")
    axes.errorbar(means, rows, xerr=deviations, fmt="none", color=DARK, lw=0.7, label="± SD")
    predictions = [each.prediction for each in types]
    axes.plot(predictions, rows, "D", color=DARK, mfc="white", ms=3, mew=0.7, label="model")
    axes.set_yticks(rows, [f"{label(each.type, 24, 2)} ({each.n:,})" for each in types], size=7)
    axes.set(xlim=(0, None), ylim=(len(types) - 0.4, -0.6))
    axes.set_xlabel(f"complexity for {readers_name(types[0].readers)}", loc="right")
    figure.legend(loc="outside upper center", ncols=3)
