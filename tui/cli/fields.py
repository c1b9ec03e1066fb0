"""The `fields` command."""

from pathlib import Path

import click

from mwe_explorer.engine.formats.export import Table
from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import Output, note, output_options
from mwe_explorer.tui.cli.where import note_subcorpus, where_option


@click.command()
@click.argument("field", required=False)
@options.workspace_option
@where_option
@output_options
def fields(field: str | None, folder: Path | None, where: tuple[str, ...], output: Output) -> None:
    """List the documents' fields, or the values of one."""
    from mwe_explorer.engine.distribution.subcorpora import FieldSummary, ValueSize

    workspace = options.open_workspace(folder)
    note_subcorpus(workspace, where)
    rows = workspace.fields(field, where=where)
    if advice := workspace.subcorpora.advice:
        note(advice)
    output.rows(Table.of(rows, ValueSize if field else FieldSummary))
