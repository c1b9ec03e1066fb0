"""The `show` command."""

from pathlib import Path
from typing import Any

import click

from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import Output, figure_options
from mwe_explorer.tui.cli.where import where_option


@click.command()
@options.expression_argument
@options.workspace_option
@where_option
@options.method_option
@options.min_frequency_option
@click.option(
    "--top",
    type=click.IntRange(min=1),
    default=10,
    show_default=True,
    metavar="N",
    help="Words in each list.",
)
@click.option("--map", is_flag=True, help="Add the points of the two-dimensional map.")
@options.encoder_option
@figure_options
def show(folder: Path | None, output: Output, **flags: Any) -> None:
    """Show an expression's score, substitutes and neighbours."""
    output.record(options.open_workspace(folder).show(**flags))
