"""The `shift` command."""

from pathlib import Path
from typing import Any

import click

from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import Output, note, output_options
from mwe_explorer.tui.cli.progress import share_bar
from mwe_explorer.tui.cli.where import against_option, where_option


@click.command()
@click.argument(
    "expression", nargs=-1, callback=lambda _, __, words: " ".join(words) if words else None
)
@options.workspace_option
@where_option
@against_option
@click.option(
    "--top",
    type=click.IntRange(min=1),
    metavar="N",
    help="Substitutes and neighbours to show, or rows of the list.  [default: 10, or every row]",
)
@output_options
def shift(folder: Path | None, output: Output, **flags: Any) -> None:
    """List changes of meaning over time or between subcorpora.

    An EXPRESSION has changed if its company differs between the sides by more than that of like
    phrases and of its own parts. Each side's substitutes say how. With no side named, they are the
    earlier and the later half of its uses.

    With no EXPRESSION, list those that changed, the clearest first, at a false discovery rate
    of 5%.
    """
    workspace = options.open_workspace(folder)
    with share_bar("Comparing") as show:
        found = workspace.shift(**flags, progress=show)
    if found or not output.is_for_a_terminal:
        output.result(found)
    else:
        note("Name an expression to see its two sides, whether it changed or not.")
