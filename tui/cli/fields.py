"""The `fields` command."""

from pathlib import Path
from typing import Any

import click

from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import Output, output_options
from mwe_explorer.tui.cli.where import where_option


@click.command()
@click.argument("field", required=False)
@options.workspace_option
@where_option
@output_options
def fields(folder: Path | None, output: Output, **flags: Any) -> None:
    """List the documents' fields, or the values of one."""
    output.rows(options.open_workspace(folder).fields(**flags))
