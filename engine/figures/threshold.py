"""Scores against the gold: one method's threshold, or all methods side by side."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from mwe_explorer.engine.compositionality.comparison import MethodResult
from mwe_explorer.engine.compositionality.evaluation import ScoredGold
from mwe_explorer.engine.figures.canvas import DARK, LIGHT, MIDDLE, label

_STEPS = 300


def draw_threshold(figure: Figure, judged: ScoredGold, threshold: float | None, name: str) -> None:
    """Precision, recall and F at every threshold, above the two classes' scores."""
    figure.set_figheight(3.3)
    curves, counts = figure.subplots(2, sharex=True, height_ratios=(3, 2))
    edges = np.histogram_bin_edges(judged.scores, min(8 + len(judged) // 15, 30))
    thresholds = np.linspace(edges[0], np.nextafter(edges[-1], np.inf), _STEPS)
    found = [judged.at(value) for value in thresholds.tolist()]
    for title, values, line, shade, width in (
        ("precision", [each.precision for each in found], "--", DARK, 0.9),
        ("recall", [each.recall for each in found], "-", MIDDLE, 0.9),
        ("F", [each.f1 for each in found], "-", "black", 1.6),
    ):
        curves.plot(thresholds, np.array(values, float), line, color=shade, lw=width, label=title)
    if judged.baseline_f1 is not None:
        curves.axhline(judged.baseline_f1, color=MIDDLE, ls=":", label="F, all flagged")
    curves.set_ylim(0, 1.03)
    curves.legend(
        loc="lower center", bbox_to_anchor=(0.45, 1), ncols=4, handlelength=1.5, borderaxespad=0.2
    )

    idiomatic, other = judged.histogram(edges)
    counts.stairs(other, edges, fill=True, color=LIGHT, label=f"literal ({other.sum():,})")
    title = f"idiomatic ({idiomatic.sum():,})"
    counts.stairs(idiomatic, edges, color=DARK, hatch="////", label=title)
    counts.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    counts.set(xlabel=f"score ({label(name)})", ylabel="expressions")
    figure.legend(handles=counts.patches, loc="outside lower center", ncols=2, handlelength=1.2)
    if threshold is not None:
        for axes in (curves, counts):
            axes.axvline(threshold, color="black", lw=0.6)
        counts.annotate(
            f"threshold {threshold:.3g}",
            (threshold, 1),
            (0, 2),
            xycoords=counts.get_xaxis_transform(),
            textcoords="offset points",
            ha="center",
        )


def draw_methods(figure: Figure, results: Sequence[MethodResult]) -> None:
    """Each method's figure with its interval. The best is filled."""
    graded = results[0].measure == "spearman"
    figure.set_figheight(0.55 + 0.17 * len(results))
    axes = figure.subplots()
    for row, each in enumerate(results):
        value = each.spearman if graded else each.auc
        ends = each.spearman_interval if graded else each.auc_interval
        if value is not None and ends is not None:
            axes.plot(ends, (row, row), color=MIDDLE)
            axes.plot(
                value, row, "o", color=DARK, mfc=DARK if each.method == each.best else "white"
            )
    axes.axvline(0 if graded else 0.5, color=MIDDLE, ls=":")
    axes.set_yticks(range(len(results)), [each.method for each in results])
    axes.set_ylim(len(results) - 0.5, -0.5)
    axes.set_xlabel(f"{'Spearman' if graded else 'AUC'}, 95% interval (n = {results[0].scored:,})")
