"""The `shift` command."""

from pathlib import Path
from typing import Any

import click

from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import Output, output_options
from mwe_explorer.tui.cli.where import against_option, where_option


@click.command()
@options.expression_argument
@options.workspace_option
@where_option
@against_option
@click.option(
    "--top", type=click.IntRange(min=1), default=10, show_default=True, help="Neighbours to show."
)
@output_options
def shift(folder: Path | None, output: Output, **flags: Any) -> None:
    """Compare an expression's meaning over time, or in two groups.

    Each side gets its cosine with the composed vector, its share of idiomatic uses and its
    neighbours, from equal numbers of uses. With no side named, they are the earlier and the later
    half of the uses.
    """
    output.record(options.open_workspace(folder).shift(**flags))
