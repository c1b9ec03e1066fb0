"""A workspace on disk, and how a new build replaces the old one without risk.

workspace.json   the format version, and which build is the current one
build-<id>/      arrays: written once, then only read
labels.sqlite    the user's work, which no build touches
"""

import json
import re
import secrets
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.saving import save_text
from mwe_explorer.engine.space.settings import SpaceSettings

FORMAT = 1
MANIFEST = "workspace.json"
LABELS = "labels.sqlite"
_LOCK = "build.lock"
_BUILD = re.compile(r"build-[0-9a-f]{12}")
_PAGE = 4096
_PAGES_CHECKED = 64


class NotBuiltError(ExplorerError):
    """The workspace's arrays are missing or damaged."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(
            f"{cause}. Build it with 'mwe-explorer build FILES -w {path}'; any labels are kept."
        )


@dataclass(frozen=True)
class Manifest:
    """What a build was made from, and how."""

    folder: str
    name: str
    version: str
    language: str
    preset: str
    settings: SpaceSettings
    unit: str
    stop_words: list[str] | None
    sources: list[str]
    fingerprint: str
    words: int
    documents: int
    notes: list[str]
    seconds: dict[str, float]
    """The time that each stage took."""
    checksums: dict[str, int]


def read_manifest(path: Path) -> Manifest:
    if not (path / MANIFEST).is_file():
        raise NotBuiltError(path, f"{path} is not a workspace")
    stored = _stored(path)
    if stored.get("format") and stored.get("build") is None:
        raise NotBuiltError(path, f"The first build of {path} has not finished")
    try:
        build = stored["build"]
        return Manifest(**build | {"settings": SpaceSettings(**build["settings"])})
    except (KeyError, TypeError) as error:
        raise NotBuiltError(path, f"{path / MANIFEST} is damaged") from error


def verify(path: Path, manifest: Manifest) -> None:
    for name, expected in manifest.checksums.items():
        file = path / manifest.folder / name
        if not file.is_file() or _checksum(file) != expected:
            raise NotBuiltError(path, f"{file} is damaged or missing")


def checksums(folder: Path) -> dict[str, int]:
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): _checksum(file) for file in files}


@contextmanager
def new_build(path: Path) -> Iterator[Path]:
    """Lock the workspace and give an empty folder, which is removed unless it is published."""
    from filelock import FileLock, Timeout

    _claim(path)
    try:
        with FileLock(path / _LOCK, timeout=0):
            if not (path / MANIFEST).exists():
                _write(path, None)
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
    """Make a finished build the current one, in one step."""
    _write(path, manifest)


def _claim(path: Path) -> None:
    if path.exists() and not path.is_dir():
        raise ExplorerError(f"{path} is a file. Name a folder for the workspace.")
    path.mkdir(parents=True, exist_ok=True)
    names = {entry.name for entry in path.iterdir() if not entry.name.startswith(".")}
    is_ours = "build" in _stored(path) or names & {_LOCK, LABELS}
    if names and not is_ours:
        raise ExplorerError(f"{path} holds other files. Name a new or empty folder with -w.")


def _stored(path: Path) -> dict[str, Any]:
    """The manifest file's content, which is empty if it cannot be made out."""
    try:
        stored = json.loads((path / MANIFEST).read_bytes())
    except (FileNotFoundError, ValueError):
        return {}
    if not isinstance(stored, dict) or not isinstance(stored.get("format"), int):
        return {}
    if stored["format"] > FORMAT:
        raise ExplorerError(
            f"{path} has format {stored['format']}, from a newer mwe-explorer. Upgrade to open it."
        )
    return stored


def _write(path: Path, manifest: Manifest | None) -> None:
    stored = {"format": FORMAT, "build": manifest and asdict(manifest)}
    save_text([json.dumps(stored, indent=1), "\n"], path / MANIFEST, overwrite=True)


def _remove_unused(path: Path) -> None:
    """An open app keeps reading the build that it mapped, even once the files are unlinked."""
    build = _stored(path).get("build")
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
