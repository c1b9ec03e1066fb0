"""Complexity by MWE type."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from mwe_explorer.engine.complexity.phrases import readers_name
from mwe_explorer.engine.complexity.result_tables import CorpusType, TypeFigures
from mwe_explorer.engine.figures.canvas import DARK, LIGHT, MIDDLE, label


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


def draw_corpus_types(figure: Figure, types: Sequence[CorpusType]) -> None:
    """Draw the shares of each type's expressions that are idiomatic, hard, medium and easy."""
    figure.set_figheight(0.85 + 0.22 * len(types))
    axes = figure.subplots()
    rows = range(len(types))
    starts = np.zeros(len(types))
    shades = {"idiomatic": "white", "hard": DARK, "medium": MIDDLE, "easy": LIGHT}
    for level, shade in shades.items():
        shares = np.array([100 * getattr(each, level) / each.n for each in types])
        hatch = "//////" if level == "idiomatic" else None
        axes.barh(
            rows, shares, 0.7, left=starts, fc=shade, ec=DARK, lw=0.3, hatch=hatch, label=level
        )
        starts += shares
    axes.set_yticks(rows, [f"{label(each.type, 24, 2)} ({each.n:,})" for each in types], size=7)
    axes.set(xlim=(0, 100), ylim=(len(types) - 0.4, -0.6))
    axes.set_xlabel(f"% of expressions, for {readers_name(types[0].readers)}", loc="right")
    figure.legend(loc="outside upper center", ncols=4, handlelength=1.2)
