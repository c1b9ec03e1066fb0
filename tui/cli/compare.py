"""The `compare` command."""

from pathlib import Path
from typing import Any

import click

from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.filters import filter_options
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
@filter_options("hide")
@options.method_option
@options.top_option
@options.encoding_option
@output_options
def compare(folder: Path | None, output: Output, **flags: Any) -> None:
    """List the expressions that are typical of a subcorpus.

    The most surely typical of --where come first, and those of --against last, by a test that
    takes authors for its units if a field names enough of them, and otherwise documents. A q_value
    of at most 0.05 is beyond chance.
    """
    table = options.open_workspace(folder).compare(**flags).table()
    if output.is_for_a_page:
        table = table.only([name for name in table.columns if name not in ("p_value", "score")])
    output.rows(table)
