"""The `evaluate` command."""

from pathlib import Path

import click

from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import PATH, Output, note, notes, output_options


@click.command()
@click.argument("gold", type=PATH, required=False)
@options.workspace_option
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

    if scores and (compare or not gold):
        raise click.UsageError("--scores needs a GOLD file, and cannot go with --compare.")
    file = GoldFile.read(gold, reverse=reverse, cut=cut, encoding=encoding) if gold else None
    notes(file.gold.notes if file else ())
    if scores and file:
        output.record(file.evaluate_scores(scores, threshold, encoding, note))
        return
    evaluator = options.open_workspace(folder).evaluator(file, note)
    if compare:
        output.rows(evaluator.methods(min_frequency))
    else:
        output.record(evaluator.record(method, threshold, min_frequency))
