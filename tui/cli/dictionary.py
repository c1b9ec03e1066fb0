"""`dictionary list`, `add` and `remove`."""

from pathlib import Path

import click

from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import PATH, Output, note, notes, output_options


@click.group()
def dictionary() -> None:
    """List, add or remove a workspace's dictionaries.

    'data get wiktionary-en wiktionary-de' adds Wiktionary's lists, for every workspace.
    """


@dictionary.command("list")
@options.workspace_option
@output_options
def list_dictionaries(folder: Path | None, output: Output) -> None:
    """List the dictionaries, in the order in which their meanings are preferred."""
    output.rows(options.open_workspace(folder).dictionaries.list())


@dictionary.command()
@click.argument("file", type=PATH)
@click.option(
    "--name",
    metavar="NAME",
    help="The source to show beside its meanings.  [default: the file's name]",
)
@click.option(
    "--expression-column", metavar="NAME", help="Where the expressions are: a name or a number."
)
@click.option("--meaning-column", metavar="NAME", help="Where the meanings are, likewise.")
@options.workspace_option
@options.encoding_option
def add(file: Path, folder: Path | None, **chosen: str | None) -> None:
    """Add a table of expressions and meanings as a dictionary.

    It replaces any with the same name.
    """
    notes(options.open_workspace(folder).dictionaries.add(file, **chosen))


@dictionary.command()
@click.argument("name")
@options.workspace_option
def remove(name: str, folder: Path | None) -> None:
    """Remove one of your dictionaries from the workspace."""
    options.open_workspace(folder).dictionaries.remove(name)
    note(f"Removed {name}.")
