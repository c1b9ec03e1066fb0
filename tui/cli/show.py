"""The `show` command."""

from dataclasses import asdict
from pathlib import Path

import click

from mwe_explorer.engine.figures.plot import Plot
from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import Output, figure_options
from mwe_explorer.tui.cli.where import note_subcorpus, where_option


@click.command()
@click.argument("words", metavar="EXPRESSION", nargs=-1, required=True)
@options.workspace_option
@where_option
@options.method_option
@options.min_frequency_option
@click.option(
    "--top", type=click.IntRange(min=1), default=10, show_default=True, help="Neighbours to show."
)
@click.option("--map", "with_map", is_flag=True, help="Add the points of the two-dimensional map.")
@figure_options
def show(
    words: tuple[str, ...],
    folder: Path | None,
    where: tuple[str, ...],
    method: str,
    min_frequency: int,
    top: int,
    with_map: bool,
    output: Output,
) -> None:
    """Show an expression's score, neighbours and variants."""
    expression, workspace = " ".join(words), options.open_workspace(folder)
    detail = workspace.show(
        expression, method=method, min_frequency=min_frequency, top=top, where=where
    )
    note_subcorpus(workspace, where, scores=True)
    output.draw(lambda: Plot.map(workspace.map(expression)))
    output.record(asdict(detail) | ({"map": workspace.map(expression)} if with_map else {}))
