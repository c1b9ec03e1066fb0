"""The `find` command."""

from pathlib import Path
from typing import Any

import click

from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import Output, note, notes, output_options
from mwe_explorer.tui.cli.where import note_subcorpus, where_option

_COUNT = click.IntRange(min=0)
_SPAN = click.IntRange(0, 50)


@click.command()
@click.argument("words", metavar="EXPRESSION", nargs=-1, required=True)
@options.workspace_option
@where_option
@click.option(
    "--sort",
    multiple=True,
    metavar="KEY",
    help="By L1, L2, L3, R1, R2, R3 (a word to the left or right), match, random or a field. "
    "Repeat it to break ties.",
)
@click.option("--context", metavar="WORD", help="Only uses with this word near, in any form.")
@click.option("--without", metavar="WORD", help="Only uses without this word near.")
@click.option(
    "--left", type=_SPAN, default=12, show_default=True, help="Words before that are near."
)
@click.option(
    "--right", type=_SPAN, default=12, show_default=True, help="Words after that are near."
)
@click.option("--filler", metavar="WORDS", help="Only uses with just these words in a gap.")
@click.option("--sample", type=_COUNT, metavar="N", help="A random N of the uses.")
@click.option("--seed", type=_COUNT, default=0, show_default=True, help="For --sample and random.")
@click.option("--top", type=_COUNT, metavar="N", help="Only the first N uses.")
@output_options
def find(
    words: tuple[str, ...],
    folder: Path | None,
    where: tuple[str, ...],
    top: int | None,
    output: Output,
    **arrangement: Any,
) -> None:
    """List every use of an expression, in context.

    Write it as a dictionary does: "kick the bucket", "lose one's temper", "give * up".
    """
    from mwe_explorer.engine.results import Arrangement

    expression, workspace = " ".join(words), options.open_workspace(folder)
    concordance = workspace.concordance(expression, where, Arrangement(**arrangement))
    note_subcorpus(workspace, where)
    if not concordance and (everywhere := len(workspace.concordance(expression))):
        note(f"{expression}: none of its {everywhere:,} uses is left.")
    elif not concordance:
        detail = workspace.show(expression)
        note(f"{expression}: {detail.reason}.")
        notes(f"Try {s.expression!r} ({s.frequency:,})." for s in detail.suggestions[:3])
    table = workspace.export.uses(expression, concordance, top)
    if output.format == "table":
        cited = ["citation"] * (workspace.subcorpora.advice is None)
        table = table.only(["left", "match", "right", "source", *cited])
    output.rows(table)
