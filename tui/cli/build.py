"""The `build` command."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from mwe_explorer.tui.cli.options import (
    EngineChoice,
    encoding_option,
    replace_option,
    workers_option,
)
from mwe_explorer.tui.cli.output import PATH
from mwe_explorer.tui.cli.progress import progress_line
from mwe_explorer.tui.cli.where import cite_option, metadata_option, name_pattern_option

_STDIN = Path("-")
_ANALYSIS_OPTIONS = (
    click.option(
        "--lang",
        metavar="LANG",
        help="The corpus's language: de, deu or German.  [default: as last given, or detected]",
    ),
    click.option(
        "--preset",
        type=EngineChoice("space.settings:PRESETS"),
        help="'paper' is Katz and Giesbrecht's space.",
    ),
    click.option(
        "--window", type=int, metavar="N", help="Context words, both sides together.  [default: 30]"
    ),
    click.option(
        "--columns",
        type=int,
        metavar="N",
        help="How many words serve as contexts.  [default: 1000]",
    ),
    click.option(
        "--dimensions", type=int, metavar="N", help="Kept by the SVD.  [default: 300; paper: 100]"
    ),
    click.option(
        "--weighting",
        type=EngineChoice("space.settings:WEIGHTINGS"),
        help="How counts are weighed.  [default: ppmi; paper: raw]",
    ),
    click.option(
        "--unit",
        type=EngineChoice("storage.build_options:UNITS"),
        help="What a context never crosses the end of.  [default: paragraph]",
    ),
    click.option(
        "--stop-words", type=PATH, metavar="FILE", help="Replaces the language's stop list."
    ),
    metadata_option,
    name_pattern_option,
    cite_option,
)


def analysis_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options that apply to a text once it is read, which `upgrade` takes too."""
    for option in reversed(_ANALYSIS_OPTIONS):
        command = option(command)
    return command


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=PATH)
@click.option(
    "-w",
    "--workspace",
    "folder",
    type=PATH,
    metavar="DIR",
    required=True,
    help="Where to keep the result.",
)
@analysis_options
@encoding_option
@click.option("--text-column", metavar="NAME", help="Where the text is, in CSV, TSV or JSON Lines.")
@click.option(
    "--input-format",
    type=EngineChoice("corpus.readers:INPUT_FORMATS"),
    help="The files' format.  [default: by name and content]",
)
@click.option(
    "--vertical-columns",
    metavar="NAMES",
    help="A vertical file's columns in order, such as word,pos,lemma.",
)
@click.option("--reset", is_flag=True, help="Keep no setting of the last build.")
@replace_option
@workers_option
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster instead.")
def build(paths: tuple[Path, ...], folder: Path, workers: int | None, **options: Any) -> None:
    """Build a workspace from your files.

    Reads files and folders (- for standard input), builds the space, and finds and scores the
    candidates. Building again keeps the labels and every setting that is not given again. Ctrl-C
    leaves the workspace as it was.
    """
    from mwe_explorer.engine.workspace import create
    from mwe_explorer.engine.workspace.data_folder import default_workers

    files = [sys.stdin.buffer if path == _STDIN else path for path in paths]
    with progress_line() as show:
        create.build(files, folder, workers=workers or default_workers(), progress=show, **options)
