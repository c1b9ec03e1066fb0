"""Building a workspace from files."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, BinaryIO

from mwe_explorer.engine.arguments import File, StopWords
from mwe_explorer.engine.build.pipeline import Execution, build_from_files
from mwe_explorer.engine.build.progress import Progress
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.notes import note
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.storage.build_options import BuildOptions
from mwe_explorer.engine.storage.manifest import read_manifest
from mwe_explorer.engine.storage.stored_text import given_options
from mwe_explorer.engine.workspace.upgrading import stop_list, tell_notes
from mwe_explorer.engine.workspace.workspace import Workspace


def build(
    paths: File | Iterable[File | BinaryIO],
    workspace: File,
    *,
    lang: str | None = None,
    preset: str | None = None,
    window: int | None = None,
    columns: int | None = None,
    dimensions: int | None = None,
    weighting: str | None = None,
    unit: str | None = None,
    stop_words: StopWords | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    input_format: str | None = None,
    vertical_columns: str | None = None,
    metadata: File | None = None,
    name_pattern: str | None = None,
    cite: str | Iterable[str] | None = None,
    name: str | None = None,
    reset: bool = False,
    replace: bool = False,
    workers: int = 1,
    scheduler: str | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Workspace:
    """Build files, folders and binary streams into the folder `workspace`, keeping its labels.

    An option that is None stays as it was last given or, with `reset`, goes back to its default.
    `stop_words` are words, or the `Path` of a file of them. Unless `replace` is true, a build that
    would drop the only copy of a text is refused. With more than one worker, a script needs the
    usual `if __name__ == "__main__":` guard. To cancel, raise from `progress`.
    """
    named = [paths] if isinstance(paths, str | os.PathLike) else paths
    files = [Path(each) if isinstance(each, str | os.PathLike) else each for each in named]
    if not files:
        raise ExplorerError("A build needs at least one file or folder.")
    path, execution = Path(workspace), Execution(workers, scheduler, progress)
    given = {
        "lang": lang,
        "preset": preset,
        "window": window,
        "columns": columns,
        "dimensions": dimensions,
        "weighting": weighting,
        "unit": unit,
        "stop_words": stop_list(stop_words, encoding),
        "encoding": encoding,
        "text_column": text_column,
        "input_format": input_format,
        "vertical_columns": vertical_columns,
        "metadata": metadata,
        "name_pattern": name_pattern,
        "cite": cite,
        "name": name,
    }
    earlier = BuildOptions() if reset else given_options(path)
    options = earlier.updated(**given)
    _tell_kept(earlier, given)
    build_from_files(list(dict.fromkeys(files)), path, options, execution, may_drop_text=replace)
    built = Workspace(path)
    manifest = read_manifest(path)
    tell_notes(manifest)
    note(
        f"Built {path}: {counted(manifest.words, 'word')}, "
        f"{counted(manifest.documents, 'document')} and "
        f"{counted(built.lists.candidates.count(), 'candidate')}, "
        f"in {sum(manifest.seconds.values()):.1f} s."
    )
    return built


def _tell_kept(earlier: BuildOptions, given: dict[str, Any]) -> None:
    flags = []
    for name, value in earlier.chosen().items():
        if given[name] is None and name != "name":
            flag = "--" + name.replace("_", "-")
            flags.append(flag if isinstance(value, tuple) else f"{flag} {value}")
    if flags:
        note(f"Keeping {', '.join(flags)} from the last build; --reset drops them.")
