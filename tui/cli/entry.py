"""The `entry` command."""

from pathlib import Path
from typing import Any

import click

from mwe_explorer.engine.formats.export import Records
from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import Output, output_options

_NUMBER = click.IntRange(min=1)


@click.command()
@options.expression_argument
@options.workspace_option
@click.option(
    "--headword",
    metavar="TEXT",
    help="Its uses become the entry's. Here and below, an empty text restores the default.",
)
@click.option("--kind", metavar="KIND", help="Such as 'verb idiom' or compound.")
@click.option("--meaning", metavar="TEXT", help="What it means.")
@click.option("--note", metavar="TEXT", help="Any remark on it.")
@click.option("--examples", is_flag=True, help="List the examples to choose from, by number.")
@click.option("--pick", type=_NUMBER, multiple=True, metavar="N", help="Keep example N.")
@click.option("--reject", type=_NUMBER, multiple=True, metavar="N", help="Never propose it again.")
@click.option("--unmark", type=_NUMBER, multiple=True, metavar="N", help="Take back either.")
@click.option("--undo", is_flag=True, help="Take back your last edit of this entry.")
@options.labeller_option
@output_options
def entry(folder: Path | None, output: Output, **flags: Any) -> None:
    """Show or edit an expression's dictionary entry."""
    found = options.open_workspace(folder).entry(**flags)
    if isinstance(found, Records):
        output.rows(found)
    elif output.format == "table":
        examples = [{"text": each.text, "source": each.source} for each in found.examples]
        output.record(vars(found) | {"examples": examples})
    else:
        output.record(found)
