"""Building a workspace: from files, or again from the text that it holds."""

import logging
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, BinaryIO

from mwe_explorer.engine.build.migration import current_build
from mwe_explorer.engine.build.pipeline import Execution, build_again, build_from_files
from mwe_explorer.engine.build.progress import Progress
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.lists import read_stop_words
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.storage.build_options import BuildOptions
from mwe_explorer.engine.storage.builds import is_writable
from mwe_explorer.engine.storage.database import create_database
from mwe_explorer.engine.storage.manifest import LABELS, Manifest, NotBuiltError, read_manifest
from mwe_explorer.engine.storage.stored_build import open_build
from mwe_explorer.engine.storage.stored_text import given_options
from mwe_explorer.engine.workspace.workspace import Workspace

StrPath = str | os.PathLike[str]
StopWords = Iterable[str] | os.PathLike[str]

_log = logging.getLogger("mwe_explorer")


def build(
    paths: StrPath | Iterable[StrPath | BinaryIO],
    workspace: StrPath,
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
    metadata: StrPath | None = None,
    name_pattern: str | None = None,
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
        "stop_words": _stop_list(stop_words, encoding),
        "encoding": encoding,
        "text_column": text_column,
        "input_format": input_format,
        "vertical_columns": vertical_columns,
        "metadata": metadata,
        "name_pattern": name_pattern,
        "name": name,
    }
    earlier = BuildOptions() if reset else given_options(path)
    options = earlier.updated(**given)
    _tell_kept(earlier, given)
    build_from_files(list(dict.fromkeys(files)), path, options, execution, may_drop_text=replace)
    built = Workspace(path)
    manifest = built.manifest
    _tell_notes(manifest)
    _log.info(
        f"Built {path}: {counted(manifest.words, 'word')}, "
        f"{counted(manifest.documents, 'document')} and "
        f"{counted(built.candidates.count(), 'candidate')}, "
        f"in {sum(manifest.seconds.values()):.1f} s."
    )
    return built


def upgrade(
    workspace: StrPath,
    *,
    lang: str | None = None,
    preset: str | None = None,
    window: int | None = None,
    columns: int | None = None,
    dimensions: int | None = None,
    weighting: str | None = None,
    unit: str | None = None,
    stop_words: StopWords | None = None,
    metadata: StrPath | None = None,
    name_pattern: str | None = None,
    name: str | None = None,
    force: bool = False,
    workers: int = 1,
    scheduler: str | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> bool:
    """Build a workspace again from the text that it holds, and say whether that was needed.

    It is needed if the options, which are those of `build`, change it, or if its arrays are damaged
    or of an older format. A missing `labels.sqlite` is made anew.
    """
    path, execution = Path(workspace), Execution(workers, scheduler, progress)
    manifest, earlier = read_manifest(path), given_options(path)
    options = earlier.updated(
        lang=lang,
        preset=preset,
        window=window,
        columns=columns,
        dimensions=dimensions,
        weighting=weighting,
        unit=unit,
        stop_words=_stop_list(stop_words, None),
        metadata=metadata,
        name_pattern=name_pattern,
        name=name,
    )
    is_asked_for = force or options != earlier or metadata is not None  # a table may have changed
    is_needed = is_asked_for or not manifest.is_current or _is_damaged(path)
    if is_needed and not is_writable(path):
        raise ExplorerError(f"{path} is read-only. Copy it, and upgrade the copy.")
    if is_writable(path) and create_database(path):
        _log.info(f"{LABELS} was missing, so there are no labels yet.")
    if not is_needed:
        _log.info(f"{path} is up to date.")
    elif is_asked_for or manifest.is_current:
        build_again(path, options, execution)
        _tell_notes(read_manifest(path))
    else:
        current_build(path, progress, workers)
    Workspace(path)  # opening it migrates the labels, or says what is wrong with them
    return is_needed


def _stop_list(given: StopWords | None, encoding: str | None) -> Iterable[str] | None:
    if not isinstance(given, os.PathLike):
        return given
    stop_list = read_stop_words(Path(given), encoding=encoding)
    for note in stop_list.notes:
        _log.info(note)
    return stop_list.words


def _is_damaged(path: Path) -> bool:
    try:
        open_build(path)
    except NotBuiltError:
        return True
    return False


def _tell_kept(earlier: BuildOptions, given: dict[str, Any]) -> None:
    flags = []
    for name, value in earlier.chosen().items():
        if given[name] is None and name != "name":
            flag = "--" + name.replace("_", "-")
            flags.append(flag if name == "stop_words" else f"{flag} {value}")
    if flags:
        _log.info(f"Keeping {', '.join(flags)} from the last build; --reset drops them.")


def _tell_notes(manifest: Manifest) -> None:
    for note in filter(None, [*manifest.notes, manifest.change]):
        _log.info(note)
