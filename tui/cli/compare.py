"""The `compare` command."""

from pathlib import Path
from typing import Any

import click

from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import PATH, Output, output_options
from mwe_explorer.tui.cli.where import against_option, where_option


@click.command()
@options.workspace_option
@where_option
@against_option
@click.option("--expressions", type=PATH, metavar="FILE", help="Compare these, not the candidates.")
@click.option(
    "--min-frequency",
    type=click.IntRange(min=1),
    default=5,
    show_default=True,
    metavar="N",
    help="The fewest uses, on both sides together.",
)
@click.option(
    "--names", type=click.Choice(["show", "hide", "only"]), default="show", show_default=True
)
@click.option("--flagged/--unflagged", default=None, help="Only one side of the threshold.")
@click.option("--top", type=click.IntRange(min=0), metavar="N", help="Only the first N rows.")
@options.encoding_option
@output_options
def compare(folder: Path | None, output: Output, **flags: Any) -> None:
    """List the expressions typical of a subcorpus.

    The most typical of --where come first, by log-likelihood, and those of --against last.
    """
    output.rows(options.open_workspace(folder).compare(**flags))
