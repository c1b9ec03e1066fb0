"""The `collocates` command."""

from pathlib import Path
from typing import Any

import click

from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import Output, output_options
from mwe_explorer.tui.cli.where import where_option


@click.command()
@options.expression_argument
@options.workspace_option
@options.span_options(5)
@click.option(
    "--min-frequency",
    type=click.IntRange(min=1),
    metavar="N",
    help="The fewest times that a word is found there.  [default: 2; with --slots, 1]",
)
@click.option("--slots", is_flag=True, help="List what fills its gaps instead.")
@options.top_option
@where_option
@output_options
def collocates(folder: Path | None, output: Output, **flags: Any) -> None:
    """List the words near an expression, by logDice."""
    output.rows(options.open_workspace(folder).collocates(**flags))
