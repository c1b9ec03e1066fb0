"""The `collocates` command."""

from pathlib import Path

import click

from mwe_explorer.engine.workspace.tables import Table
from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import Output, note, output_options
from mwe_explorer.tui.cli.where import note_subcorpus, where_option

_SPAN = click.IntRange(0, 50)


@click.command()
@click.argument("words", metavar="EXPRESSION", nargs=-1, required=True)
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
def collocates(
    words: tuple[str, ...],
    folder: Path | None,
    left: int,
    right: int,
    min_frequency: int | None,
    slots: bool,
    top: int | None,
    where: tuple[str, ...],
    output: Output,
) -> None:
    """List the words around an expression, by logDice."""
    from mwe_explorer.engine.results import Collocate, Filler

    expression, workspace = " ".join(words), options.open_workspace(folder)
    note_subcorpus(workspace, where)
    if not workspace.concordance(expression, where):
        note(f"{expression}: no uses.")
    least = {"min_frequency": min_frequency} if min_frequency else {}
    if slots:
        output.rows(Table.of(workspace.slots(expression, where=where, **least)[:top], Filler))
    else:
        found = workspace.collocates(
            expression, left=left, right=right, where=where, top=top, **least
        )
        output.rows(Table.of(found, Collocate))
