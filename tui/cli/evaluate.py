"""The `evaluate` command."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mwe_explorer.engine.figures.plot import Plot
from mwe_explorer.engine.formats.export import Table
from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import PATH, Output, figure_options, note, notes
from mwe_explorer.tui.cli.where import note_subcorpus, where_option

if TYPE_CHECKING:
    from mwe_explorer.engine.compositionality.comparison import MethodResult
    from mwe_explorer.engine.compositionality.evaluation import Evaluation, ScoredGold


@click.command()
@click.argument("gold", type=PATH, required=False)
@options.workspace_option
@where_option
@options.method_option
@click.option(
    "--threshold",
    type=float,
    callback=options.finite,
    help="Flag scores strictly below this.  [default: the best F]",
)
@options.min_frequency_option
@click.option("--scores", type=PATH, metavar="FILE", help="Evaluate another tool's scores.")
@click.option("--compare", is_flag=True, help="A table of all methods, on the same items.")
@click.option("--cut", type=float, help="Where ratings divide.  [default: the scale's middle]")
@click.option("--reverse", is_flag=True, help="Read the gold's labels or ratings the other way.")
@options.encoding_option
@figure_options
def evaluate(
    gold: Path | None,
    folder: Path | None,
    where: tuple[str, ...],
    method: str,
    threshold: float | None,
    min_frequency: int,
    scores: Path | None,
    compare: bool,
    cut: float | None,
    reverse: bool,
    encoding: str | None,
    output: Output,
) -> None:
    """Measure scores against human judgements.

    GOLD is a list of labels or graded ratings. Without it, the workspace's own gold is used.
    """
    from mwe_explorer.engine.workspace.evaluation import GoldFile

    if scores and (compare or where or not gold):
        raise click.UsageError("--scores needs a GOLD file, and takes no --compare or --where.")
    file = GoldFile.read(gold, reverse=reverse, cut=cut, encoding=encoding) if gold else None
    notes(file.gold.notes if file else ())
    if scores and file:
        judged = file.beside_scores(scores, encoding, note)
        output.record(file.record(_evaluated(judged, threshold, scores.name, output), scores))
        return
    workspace = options.open_workspace(folder)
    note_subcorpus(workspace, where, scores=True)
    evaluator = replace(workspace.evaluator(file, note), where=where)
    if compare:
        _compared(evaluator.methods(min_frequency), output)
    else:
        found = _evaluated(evaluator.judged(method, min_frequency), threshold, method, output)
        output.record(evaluator.record(found, method, min_frequency))


def _evaluated(
    judged: "ScoredGold", threshold: float | None, name: str, output: Output
) -> "Evaluation":
    found = judged.evaluate(threshold)
    output.draw(lambda: Plot.threshold(judged, found.threshold, name))
    return found


def _compared(results: "list[MethodResult]", output: Output) -> None:
    output.draw(lambda: Plot.methods(results))
    table, first = Table.of(results, type(results[0])), results[0]
    if first.best:
        note(f"Differences are in {first.measure}, from {first.best}, by a paired bootstrap.")
    if output.format in ("table", "latex"):  # a page has no room for what is empty, or was noted
        filled = [n for n in table.columns if any(getattr(r, n) is not None for r in results)]
        table = table.only([name for name in filled if name not in ("measure", "best")])
    output.rows(table)
