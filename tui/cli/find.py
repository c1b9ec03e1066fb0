"""The `find` command."""

from pathlib import Path
from typing import Any

import click

from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import Output, output_options
from mwe_explorer.tui.cli.where import where_option

_COUNT = click.IntRange(min=0)


@click.command()
@options.expression_argument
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
@options.span_options(12)
@click.option("--filler", metavar="WORDS", help="Only uses with just these words in a gap.")
@click.option("--sample", type=_COUNT, metavar="N", help="A random N of the uses.")
@click.option(
    "--seed",
    type=_COUNT,
    metavar="N",
    default=0,
    show_default=True,
    help="For --sample and random.",
)
@options.top_option
@output_options
def find(folder: Path | None, output: Output, **flags: Any) -> None:
    """List an expression's uses, in context.

    Write it as a dictionary does: "kick the bucket", "lose one's temper", "give * up".
    """
    workspace = options.open_workspace(folder)
    table = workspace.find(**flags).table()
    if output.is_for_a_page:
        has_fields = workspace.corpus.subcorpora.advice is None
        shown = ["left", "match", "right", "source"]
        table = table.only([*shown, "citation"] if has_fields else shown)
    output.rows(table)
