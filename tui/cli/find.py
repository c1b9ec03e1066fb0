"""The `find` command."""

from pathlib import Path

import click

from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import Output, note, notes, output_options


@click.command()
@click.argument("words", metavar="EXPRESSION", nargs=-1, required=True)
@options.workspace_option
@click.option("--top", type=click.IntRange(min=0), metavar="N", help="Only the first N uses.")
@output_options
def find(words: tuple[str, ...], folder: Path | None, top: int | None, output: Output) -> None:
    """List every use of an expression, in context.

    Write it as a dictionary does: "kick the bucket", "lose one's temper", "give * up".
    """
    expression, workspace = " ".join(words), options.open_workspace(folder)
    if not workspace.concordance(expression):
        detail = workspace.show(expression)
        note(f"{expression}: {detail.reason}.")
        notes(f"Try {s.expression!r} ({s.frequency:,})." for s in detail.suggestions[:3])
    table = workspace.export.uses(expression, top)
    if output.format == "table":
        table = table.only(table.columns[:-1])
    output.rows(table)
