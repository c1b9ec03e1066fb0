"""How a new build replaces the old one without risk, and how damage to one is found.

workspace.json   which build is the current one
build-<id>/      its parts: written once, then only read
labels.sqlite    the user's work, which no build changes
"""

import re
import secrets
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.storage.database import create_database
from mwe_explorer.engine.storage.manifest import (
    LABELS,
    MANIFEST,
    Manifest,
    NotBuiltError,
    manifest_json,
    write_manifest,
)
from mwe_explorer.engine.storage.parts import PARTS

_LOCK = "build.lock"
_BUILD = re.compile(r"build-[0-9a-f]{12}")
_PAGE = 4096
_PAGES_CHECKED = 64


@contextmanager
def new_build(path: Path) -> Iterator[Path]:
    """Lock the workspace and give an empty folder, which is removed unless it is published."""
    from filelock import FileLock, Timeout

    _claim(path)
    try:
        with FileLock(path / _LOCK, timeout=0):
            if not (path / MANIFEST).exists():
                create_database(path)
                write_manifest(path, None)
            _remove_unused(path)
            folder = path / f"build-{secrets.token_hex(6)}"
            folder.mkdir()
            try:
                yield folder
            finally:
                _remove_unused(path)
    except Timeout as error:
        raise ExplorerError(f"{path} is being built already. Wait for that build.") from error


def publish(path: Path, manifest: Manifest) -> None:
    """Take stock of a finished build and make it the current one, in one step."""
    folder = path / manifest.folder
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    notes = [f"{LABELS} was missing, so there are no labels yet."] * create_database(path)
    complete = replace(
        manifest,
        notes=[*manifest.notes, *notes],
        parts={part.name: part.version for part in PARTS},
        empty_parts=[part.name for part in PARTS if not (folder / part.name).is_dir()],
        checksums={file.relative_to(folder).as_posix(): _checksum(file) for file in files},
    )
    write_manifest(path, complete)


def verify(path: Path, manifest: Manifest) -> None:
    for name, expected in manifest.checksums.items():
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


def _remove_unused(path: Path) -> None:
    """An open app keeps reading the build that it mapped, even once the files are unlinked."""
    build = manifest_json(path).get("build")
    current = build.get("folder") if isinstance(build, dict) else None
    for entry in path.iterdir():
        if _BUILD.fullmatch(entry.name) and entry.name != current:
            shutil.rmtree(entry, ignore_errors=True)


def _checksum(file: Path) -> int:
    """Covers the size and pages spread over the file: all of a small one, at a fixed cost."""
    size = file.stat().st_size
    checksum = size % 2**32
    with file.open("rb", buffering=0) as stream:
        for start in [*range(0, size, max(_PAGE, size // _PAGES_CHECKED)), max(size - _PAGE, 0)]:
            stream.seek(start)
            checksum = zlib.crc32(stream.read(_PAGE), checksum)
    return checksum
