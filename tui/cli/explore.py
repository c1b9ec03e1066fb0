"""The `explore` command."""

import gc
import os
import sys
from pathlib import Path

import click

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.tui.cli.options import labeller_option, replace_option, workspace_option
from mwe_explorer.tui.cli.output import note

_GIL_SECONDS = 0.001


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(path_type=Path))
@workspace_option
@click.option(
    "--lang", metavar="LANG", help="The language of PATH.  [default: as last given, or detected]"
)
@replace_option
@labeller_option
@click.option("--ascii", is_flag=True, help="Draw with no block or line characters.")
def explore(
    paths: tuple[Path, ...],
    folder: Path | None,
    lang: str | None,
    replace: bool,
    labeller: str | None,
    ascii: bool,
) -> None:
    """Open the app on the demo, on your files or on a workspace.

    Files and folders are built first: into -w, or else into a workspace of their own, which is
    reused until they change.
    """
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise ExplorerError(
            "The app needs a terminal. In a script or a pipe, use a command such as "
            "'mwe-explorer rank'; 'mwe-explorer --help' lists them."
        )
    os.environ.setdefault("TEXTUAL_FPS", "240")  # at 60, a repaint can wait 16 ms for its frame
    gc.disable()  # modules leave no garbage, and a sweep through them would delay a key press
    from mwe_explorer.engine.workspace.source import WorkspaceSource, workspace_at
    from mwe_explorer.tui.app import Explorer

    paths = paths or ()
    if len(paths) == 1 and folder is None and (folder := workspace_at(paths[0])):
        paths = ()
    source = WorkspaceSource(paths, folder, lang, replace, labeller)
    source.check()  # a slip in the call gets its one line in the shell, where it can be put right
    gc.freeze()
    gc.enable()
    sys.setswitchinterval(_GIL_SECONDS)  # a key press should not wait long for a background job
    app = Explorer(source, ascii=ascii)
    sys.exit(app.run_to_the_end(note))
