"""The `upgrade` command."""

from pathlib import Path
from typing import Any

import click

from mwe_explorer.tui.cli import options
from mwe_explorer.tui.cli.output import note, notes
from mwe_explorer.tui.cli.progress import progress_line
from mwe_explorer.tui.cli.where import metadata_option, name_pattern_option


@click.command()
@options.workspace_option
@click.option("--force", is_flag=True, help="Rebuild it even if it lacks nothing.")
@metadata_option
@name_pattern_option
@options.workers_option
def upgrade(folder: Path | None, force: bool, workers: int | None, **fields: Any) -> None:
    """Bring an older workspace up to date.

    It is built again from the text that it holds, so the source files are not needed. Its
    settings, labels, lists and thresholds stay, and Ctrl-C leaves it as it was.
    """
    from mwe_explorer.engine.workspace import create
    from mwe_explorer.engine.workspace.data_folder import default_workers

    folder = folder or options.open_workspace(None).path
    with progress_line() as show:
        was_needed = create.upgrade(
            folder,
            force=force or fields["metadata"] is not None,  # the table may have changed
            workers=workers or default_workers(),
            progress=show,
            **fields,
        )
    workspace = options.open_workspace(folder)  # brings the labels along, or says what ails them
    notes(workspace.manifest.notes if any(fields.values()) else ())
    note(f"Upgraded {folder}." if was_needed else f"{folder} is up to date.")
