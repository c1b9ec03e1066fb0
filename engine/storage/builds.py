"""How a new build replaces the old one without risk, and how damage to one is found.

workspace.json   which build is the current one
build-<id>/      its parts: written once, then only read
labels.sqlite    the user's work, which no build changes
"""

import os
import re
import secrets
import shutil
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.storage.manifest import (
    LABELS,
    MANIFEST,
    Manifest,
    NotBuiltError,
    manifest_if_built,
    manifest_json,
    write_manifest,
)
from mwe_explorer.engine.storage.stored_text import TEXT_FILES

_LOCK = "build.lock"
_POLL_SECONDS = 0.2
_BUILD = re.compile(r"build-[0-9a-f]{12}")
_PAGE = 4096
_PAGES_CHECKED = 64


def is_writable(path: Path) -> bool:
    """Whether a new build could be published in the workspace at `path`."""
    places = [path, path / MANIFEST, path / _LOCK]
    return all(os.access(place, os.W_OK) for place in places if place.exists())


@contextmanager
def locked(path: Path, waiting: Callable[[], None] | None = None) -> Iterator[None]:
    """Keep other builds out of the workspace, which is made if it is not there.

    While another build has it, `waiting` is called again and again; with none, this is refused.
    """
    from filelock import FileLock, Timeout

    _claim(path)
    lock = FileLock(path / _LOCK, timeout=0 if waiting is None else _POLL_SECONDS)
    while not lock.is_locked:
        try:
            lock.acquire()
        except Timeout as error:
            if waiting is None:
                message = f"{path} is being built already. Wait for that build."
                raise ExplorerError(message) from error
            waiting()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def new_build(path: Path) -> Iterator[Path]:
    """Give an empty folder in a `locked` workspace. It is removed unless it is published."""
    if not (path / MANIFEST).exists() and not _build_folders(path):
        write_manifest(path, None)
    earlier = kept_builds(path)
    _remove(set(_build_folders(path)) - set(earlier))
    folder = path / f"build-{secrets.token_hex(6)}"
    folder.mkdir()
    try:
        yield folder
    finally:
        current = manifest_json(path).get("build")
        is_published = isinstance(current, dict) and current.get("folder") == folder.name
        _remove(earlier if is_published else [folder])


def kept_builds(path: Path) -> list[Path]:
    """Return the folder of the current build or, if the manifest is damaged, all that may be it."""
    if manifest := manifest_if_built(path):
        return [path / manifest.folder]
    is_first_build = manifest_json(path).get("build", {}) is None
    return [] if is_first_build else _build_folders(path)


def publish(path: Path, manifest: Manifest) -> None:
    """Take stock of a finished build and make it the current one, in one step."""
    folder = path / manifest.folder
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    checksums = {file.relative_to(folder).as_posix(): _checksum(file) for file in files}
    if kept_builds(path):  # the old copy of the text is about to go, and the power may fail
        for name in checksums:
            if name.startswith(TEXT_FILES):
                with (folder / name).open("r+b") as file:
                    os.fsync(file.fileno())
    write_manifest(path, replace(manifest, checksums=checksums))


def verify(path: Path, manifest: Manifest, *, only_text: bool = False) -> None:
    """Refuse a build if a file that it wrote has changed. Files that were added do not count."""
    for name, expected in manifest.checksums.items():
        if only_text and not name.startswith(TEXT_FILES):
            continue
        file = path / manifest.folder / name
        if not file.is_file() or _checksum(file) != expected:
            raise NotBuiltError(path, f"{file} is damaged or missing")


def _claim(path: Path) -> None:
    if path.exists() and not path.is_dir():
        raise ExplorerError(f"{path} is a file. Name a folder for the workspace.")
    path.mkdir(parents=True, exist_ok=True)
    names = {entry.name for entry in path.iterdir() if not entry.name.startswith(".")}
    is_ours = "build" in manifest_json(path) or names & {_LOCK, LABELS}
    if names and not is_ours:
        raise ExplorerError(f"{path} holds other files. Name a new or empty folder with -w.")


def _build_folders(path: Path) -> list[Path]:
    return sorted(entry for entry in path.iterdir() if _BUILD.fullmatch(entry.name))


def _remove(folders: Iterable[Path]) -> None:
    """An open app keeps reading the build that it mapped, even once the files are unlinked."""
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)


def _checksum(file: Path) -> int:
    """The sum covers the size and pages spread over the file: all of a small one, at fixed cost."""
    size = file.stat().st_size
    checksum = size % 2**32
    with file.open("rb", buffering=0) as stream:
        for start in [*range(0, size, max(_PAGE, size // _PAGES_CHECKED)), max(size - _PAGE, 0)]:
            stream.seek(start)
            checksum = zlib.crc32(stream.read(_PAGE), checksum)
    return checksum
