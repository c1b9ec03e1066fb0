"""The `evaluate` command."""

from dataclasses import replace
from pathlib import Path

import click

from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import PATH, Output, note, notes, output_options
from mwe_explorer.tui.cli.where import note_subcorpus, where_option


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
@output_options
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
        output.record(file.evaluate_scores(scores, threshold, encoding, note))
        return
    workspace = options.open_workspace(folder)
    note_subcorpus(workspace, where, scores=True)
    evaluator = replace(workspace.evaluator(file, note), where=where)
    if compare:
        output.rows(evaluator.methods(min_frequency))
    else:
        output.record(evaluator.record(method, threshold, min_frequency))
