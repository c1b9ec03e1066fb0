"""The `collocates` command."""

from pathlib import Path
from typing import Any

import click

from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import Output, output_options
from mwe_explorer.tui.cli.where import where_option

_SPAN = click.IntRange(0, 50)


@click.command()
@options.expression_argument
@options.workspace_option
@click.option("--left", type=_SPAN, default=5, show_default=True, help="Words before it.")
@click.option("--right", type=_SPAN, default=5, show_default=True, help="Words after it.")
@click.option(
    "--min-frequency",
    type=click.IntRange(min=1),
    metavar="N",
    help="The fewest times that a word is found there.  [default: 2; with --slots, 1]",
)
@click.option("--slots", is_flag=True, help="List what fills its gaps instead.")
@click.option("--top", type=click.IntRange(min=0), metavar="N", help="Only the first N rows.")
@where_option
@output_options
def collocates(folder: Path | None, output: Output, **flags: Any) -> None:
    """List the words around an expression, by logDice."""
    output.rows(options.open_workspace(folder).collocates(**flags))
