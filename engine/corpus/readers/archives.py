"""Zip and tar archives, read in place."""

import re
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any

from mwe_explorer.engine.formats.limits import (
    MAX_ARCHIVE_FILES,
    MAX_ARCHIVE_GROWTH,
    MAX_DOCUMENT_BYTES,
)
from mwe_explorer.engine.formats.text import DAMAGE, Unreadable, unpacked

TOO_LARGE = (
    f"it unpacks to over {MAX_ARCHIVE_GROWTH} times its size; if that is right, unpack it yourself"
)

_SUFFIX = re.compile(r"\.(zip|tgz|tbz2?|txz|tzst|tar(\.(gz|bz2|xz|zst))?)$", re.IGNORECASE)
_DOCUMENT_PARTS = {"[Content_Types].xml", "mimetype", "META-INF/container.xml"}
_ENCRYPTED = 1


@dataclass(frozen=True, slots=True)
class Member:
    archive: Path
    entry: zipfile.ZipInfo | tarfile.TarInfo
    name: str
    size: int
    """Its share of the work of reading the archive, in bytes."""
    obstacle: str = ""
    allowance: int = 0
    """Its share of what the archive may unpack to, for a file that is itself compressed."""


def allowance_of(size: int) -> int:
    """The bytes that a file of this size may unpack to."""
    return max(MAX_DOCUMENT_BYTES, MAX_ARCHIVE_GROWTH * size)


def is_archive(path: Path, *, named: bool) -> bool:
    """By its suffix or, for a file that the user names, by its content."""
    if _SUFFIX.search(path.name):
        return True
    if not named or not path.is_file():  # A pipe can be read only once.
        return False
    try:
        if _is_tar(path):
            return True
        with zipfile.ZipFile(path) as archive:
            return _DOCUMENT_PARTS.isdisjoint(archive.namelist())
    except DAMAGE:
        return False


def members(path: Path, name: str) -> list[Member]:
    """List a zip's files in the order of their names, and a tar's as they are stored.

    Of two members with one name, the last counts.
    """
    found, total = [], 0
    try:
        most = allowance_of(path.stat().st_size)
        listed = _tar_members if _is_tar(path) else _zip_members
        for member, size in listed(path):
            found.append((member, size))
            if (total := total + size) > most:
                raise Unreadable(name, TOO_LARGE)
            if len(found) > MAX_ARCHIVE_FILES:
                raise Unreadable(name, f"it holds over {MAX_ARCHIVE_FILES:,} files; split it")
    except DAMAGE:
        raise Unreadable(name, "the archive is damaged or cut short; get a fresh copy") from None
    return [replace(member, allowance=most * size // max(total, 1)) for member, size in found]


@contextmanager
def _open_tar(path: Path) -> Iterator[tarfile.TarFile]:
    with path.open("rb") as file, tarfile.open(fileobj=unpacked(file), mode="r:") as archive:
        yield archive


def _is_tar(path: Path) -> bool:
    try:
        with _open_tar(path):
            return True
    except tarfile.TarError:
        return False


def _zip_members(path: Path) -> Iterator[tuple[Member, int]]:
    with zipfile.ZipFile(path) as archive:
        for entry in sorted(archive.infolist(), key=lambda entry: entry.filename.split("/")):
            if not entry.is_dir():
                obstacle = "it needs a password; unpack it" if entry.flag_bits & _ENCRYPTED else ""
                size = entry.file_size
                yield Member(path, entry, entry.filename, size, obstacle), size


def _tar_members(path: Path) -> Iterator[tuple[Member, int]]:
    """A compressed tar can only be read from its start, so all of it is the work of one task."""
    with _open_tar(path) as archive:
        for entry in archive:
            if not entry.isdir():
                obstacle = "" if entry.isfile() else "a link, or not an ordinary file"
                yield Member(path, entry, entry.name, 0, obstacle), entry.size


class OpenArchives(ExitStack):
    """Keeps the last archive open, since opening one anew for each of its files is quadratic."""

    def __init__(self) -> None:
        super().__init__()
        self._path: Path | None = None
        self._open: Callable[[Any], Any]

    def open(self, member: Member, name: str) -> IO[bytes]:
        try:
            if (path := member.archive) != self._path:
                self.close()
                if isinstance(member.entry, zipfile.ZipInfo):
                    self._open = self.enter_context(zipfile.ZipFile(path)).open
                else:
                    self._open = self.enter_context(_open_tar(path)).extractfile
                self._path = path
            file: IO[bytes] = self._open(member.entry)
        except DAMAGE:
            raise Unreadable(name, "damaged, or packed in a rare way; unpack it yourself") from None
        return file
