"""The `build` command."""

import sys
from pathlib import Path
from typing import Any

import click

from mwe_explorer.engine.plurals import counted
from mwe_explorer.tui.cli.options import EngineChoice, encoding_option, workers_option
from mwe_explorer.tui.cli.output import PATH, note, notes
from mwe_explorer.tui.cli.progress import progress_line
from mwe_explorer.tui.cli.where import metadata_option, name_pattern_option

_STDIN = Path("-")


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
@click.option(
    "--lang", help="The corpus's language: de, deu or German.  [default: told from the text]"
)
@click.option(
    "--preset",
    type=EngineChoice("workspace.choices:PRESETS"),
    help="'paper' is Katz and Giesbrecht's space.",
)
@click.option("--window", type=int, help="Context words, both sides together.  [default: 30]")
@click.option("--columns", type=int, help="How many words serve as contexts.  [default: 1000]")
@click.option("--dimensions", type=int, help="Kept by the SVD.  [default: 300; paper: 100]")
@click.option(
    "--weighting",
    type=EngineChoice("workspace.choices:WEIGHTINGS"),
    help="[default: ppmi; paper: raw]",
)
@click.option(
    "--unit",
    type=EngineChoice("workspace.choices:UNITS"),
    help="What a context never crosses the end of.  [default: paragraph]",
)
@click.option("--stop-words", type=PATH, metavar="FILE", help="Replaces the language's stop list.")
@encoding_option
@click.option("--text-column", metavar="NAME", help="Where the text is, in CSV, TSV or JSON Lines.")
@click.option(
    "--input-format",
    type=EngineChoice("workspace.choices:INPUT_FORMATS"),
    help="[default: by name and content]",
)
@click.option(
    "--vertical-columns",
    metavar="NAMES",
    help="A vertical file's columns in order, such as word,pos,lemma.",
)
@metadata_option
@name_pattern_option
@click.option("--reset", is_flag=True, help="Keep no setting of the last build.")
@workers_option
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster instead.")
def build(
    paths: tuple[Path, ...],
    folder: Path,
    stop_words: Path | None,
    workers: int | None,
    **options: Any,
) -> None:
    """Build a corpus into a workspace.

    Reads files and folders (- for standard input), builds the space, and finds and scores the
    candidates. Building again keeps the labels and every setting that is not given again. Ctrl-C
    leaves the workspace as it was.
    """
    from mwe_explorer.engine.formats.lists import read_stop_words
    from mwe_explorer.engine.workspace import create
    from mwe_explorer.engine.workspace.data_folder import default_workers

    if not options["reset"]:
        _tell_kept(create.kept_options(folder, stop_words=stop_words, **options))
    if stop_words is not None:
        stop_list = read_stop_words(stop_words, encoding=options["encoding"])
        notes(stop_list.notes)
        options["stop_words"] = stop_list.words
    with progress_line() as show:
        files = [sys.stdin.buffer if path == _STDIN else path for path in dict.fromkeys(paths)]
        workspace = create.build(
            files, folder, workers=workers or default_workers(), progress=show, **options
        )
    manifest = workspace.manifest
    notes(manifest.notes)
    note(
        f"Built {folder}: {counted(manifest.words, 'word')}, "
        f"{counted(manifest.documents, 'document')} and "
        f"{counted(workspace.candidates.count(), 'candidate')}, "
        f"in {sum(manifest.seconds.values()):.1f} s."
    )


def _tell_kept(kept: dict[str, Any]) -> None:
    flags = [
        f"--{name.replace('_', '-')}" + f" {value}" * isinstance(value, str | int)
        for name, value in kept.items()
        if name != "name"
    ]
    if flags:
        note(f"Keeping {', '.join(flags)} from the last build; --reset drops them.")
