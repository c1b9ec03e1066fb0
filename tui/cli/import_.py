"""The `import` commands."""

from pathlib import Path
from typing import Any

import click

from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import PATH, notes


@click.group("import")
def import_() -> None:
    """Take others' labels into a workspace."""


@import_.command()
@click.argument("file", type=PATH)
@options.workspace_option
@options.labeller_option
@options.reverse_option
@options.encoding_option
def labels(folder: Path | None, **flags: Any) -> None:
    """Merge a file's labels of expressions, by labeller.

    FILE may have a column 'labeller', or a column for each judge. Labels that it does not put a
    name to are those of --labeller. For labels of single uses, see 'usage import'.
    """
    notes(options.open_workspace(folder).import_labels(**flags))
