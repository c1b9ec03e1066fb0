"""The `spread` command."""

from pathlib import Path
from typing import Any

import click

from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import Output, figure_options
from mwe_explorer.tui.cli.where import where_option


@click.command()
@options.expression_argument
@options.workspace_option
@click.option("--by", metavar="FIELD", help="Any field, year or decade.  [default: time]")
@click.option(
    "--bin",
    type=click.Choice(("year", "decade"), case_sensitive=False),
    help="Group the field's dates.",
)
@where_option
@figure_options
def spread(folder: Path | None, output: Output, **flags: Any) -> None:
    """List an expression's frequency by year, author or any field.

    One row for each value, with its uses per million words and their 95% interval. Where most
    of a row's uses come from one document, author or other value, the row names it.
    """
    output.rows(options.open_workspace(folder).spread(**flags))
