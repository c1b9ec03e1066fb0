"""The `evaluate` command."""

from pathlib import Path

import click

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.export import Table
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
    from mwe_explorer.engine.compositionality.evaluation import MethodResult, ScoredGold
    from mwe_explorer.engine.formats.lists import read_gold, read_scores
    from mwe_explorer.engine.workspace.exports import evaluation_record

    if scores and (compare or not gold):
        raise click.UsageError("--scores needs a GOLD file, and cannot go with --compare.")
    given = read_gold(gold, reverse=reverse, cut=cut, encoding=encoding) if gold else None
    notes(given.notes if given else ())
    choices = {
        "gold": gold.name if gold else None,
        "cut": given.cut if given else None,
        "reverse": reverse,
    }
    if scores and given:
        theirs = read_scores(scores, encoding=encoding)
        notes(theirs.notes)
        evaluation = ScoredGold.from_file(given.items, theirs).evaluate(threshold)
        output.record(evaluation_record(evaluation, None, scores=scores.name, **choices))
        return

    workspace = options.open_workspace(folder)
    judgements = workspace.gold
    items = given.items if given else judgements.items
    if not items:
        raise ExplorerError(
            "This workspace has no gold yet. Name a GOLD file, or label in the app."
        )
    if not given:
        note(f"Gold: {judgements.summary()}.")
    notes(
        f"{one!r} and {other!r} match the same uses, and each is counted. Remove one if need be."
        for one, other in workspace.scorer.twins([item.expression for item in items])
    )
    if compare:
        output.rows(Table.of(judgements.compare(items, min_frequency), MethodResult))
        return
    evaluation = judgements.judge(items, method, min_frequency).evaluate(threshold)
    if not evaluation.scored:
        note("No gold item has a score. See why with 'rank --expressions'.")
    free_pairs = workspace.scorer.free_pair_quartiles(method)
    output.record(
        evaluation_record(
            evaluation,
            workspace,
            free_pair_median=free_pairs and free_pairs[1],
            method=method,
            min_frequency=min_frequency,
            **choices,
        )
    )
