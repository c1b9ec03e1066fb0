"""The `upgrade` command."""

from pathlib import Path
from typing import Any

import click

from mwe_explorer.tui.cli.build import analysis_options
from mwe_explorer.tui.cli.options import open_workspace, workers_option, workspace_option
from mwe_explorer.tui.cli.progress import progress_line


@click.command()
@workspace_option
@analysis_options
@click.option("--force", is_flag=True, help="Build it again even if no option changes.")
@workers_option
def upgrade(folder: Path | None, workers: int | None, **options: Any) -> None:
    """Build a workspace again from its own text.

    The source files are not needed. Labels, lists, thresholds and every setting that is not given
    stay as they are, and Ctrl-C leaves the workspace as it was. It also repairs damaged arrays, and
    makes a missing labels.sqlite.
    """
    from mwe_explorer.engine.workspace import upgrading
    from mwe_explorer.engine.workspace.data_folder import default_workers

    folder = folder or open_workspace(None).path
    with progress_line() as show:
        upgrading.upgrade(folder, workers=workers or default_workers(), progress=show, **options)
