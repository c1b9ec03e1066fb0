"""Building a workspace again from the text that it holds."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from mwe_explorer.engine.arguments import File, StopWords
from mwe_explorer.engine.build.migration import current_build
from mwe_explorer.engine.build.pipeline import Execution, build_again
from mwe_explorer.engine.build.progress import Progress
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.lists import read_stop_words
from mwe_explorer.engine.notes import note, notes
from mwe_explorer.engine.storage.builds import is_writable
from mwe_explorer.engine.storage.database import create_database
from mwe_explorer.engine.storage.manifest import LABELS, Manifest, NotBuiltError, read_manifest
from mwe_explorer.engine.storage.store import Store
from mwe_explorer.engine.storage.stored_build import open_build
from mwe_explorer.engine.storage.stored_text import given_options


def upgrade(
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
    metadata: File | None = None,
    name_pattern: str | None = None,
    cite: str | Iterable[str] | None = None,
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
        stop_words=stop_list(stop_words, None),
        metadata=metadata,
        name_pattern=name_pattern,
        cite=cite,
        name=name,
    )
    is_asked_for = force or options != earlier or metadata is not None  # a table may have changed
    is_needed = is_asked_for or not manifest.is_current or _is_damaged(path)
    if is_needed and not is_writable(path):
        raise ExplorerError(f"{path} is read-only. Copy it, and upgrade the copy.")
    if is_writable(path) and create_database(path):
        note(f"{LABELS} was missing, so there are no labels yet.")
    if not is_needed:
        note(f"{path} is up to date.")
    elif is_asked_for or manifest.is_current:
        build_again(path, options, execution)
        tell_notes(read_manifest(path))
    else:
        current_build(path, progress, workers)
    Store(path)  # opening it migrates the labels, or says what is wrong with them
    return is_needed


def stop_list(given: StopWords | None, encoding: str | None) -> Iterable[str] | None:
    if not isinstance(given, os.PathLike):
        return given
    read = read_stop_words(Path(given), encoding=encoding)
    notes(read.notes)
    return read.words


def _is_damaged(path: Path) -> bool:
    try:
        open_build(path)
    except NotBuiltError:
        return True
    return False


def tell_notes(manifest: Manifest) -> None:
    notes(filter(None, [*manifest.notes, manifest.change]))
