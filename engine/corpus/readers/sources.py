"""From the paths that a user names to the files of a corpus."""

import math
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mwe_explorer.engine.corpus.readers import archives
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.text import Unreadable

_WORKSPACE_MARK = "workspace.json"


@dataclass(frozen=True, slots=True)
class SourceFile:
    path: Path
    name: str
    """Short, and unique in its corpus."""
    size: int
    """In bytes, as stored."""
    named: bool = True
    """Whether the user named this very file, and not only a folder that holds it."""
    member: archives.Member | None = None
    """Where it is, if `path` leads into an archive."""

    @property
    def allowance(self) -> float:
        """The bytes that it may unpack to. A pipe has no size to go by."""
        if self.member:
            return self.member.allowance
        return archives.allowance_of(self.size) if self.size else math.inf


@dataclass(frozen=True, slots=True)
class Skipped:
    name: str
    reason: str


@dataclass(frozen=True)
class Sources:
    files: tuple[SourceFile, ...]
    skipped: tuple[Skipped, ...] = ()


def find_sources(paths: Sequence[Path]) -> Sources:
    """The files in the order given, and within a folder in the order of their names."""
    files: dict[str, SourceFile] = {}
    skipped = []
    walked: set[str] = set()
    for path in paths:
        for found in _find(path, walked, alone=len(paths) == 1):
            if isinstance(found, Skipped):
                skipped.append(found)
                continue
            first = files.setdefault(real := os.path.realpath(found.path), found)
            if found.named and not first.named:
                files[real] = replace(first, named=True)
    if not files:
        where = ", ".join(map(str, paths)) or "the corpus"
        why = f" ({skipped[0].name}: {skipped[0].reason})" if skipped else ""
        raise ExplorerError(f"no files to read in {where}{why}; name text files or their folder")
    return Sources(_told_apart(list(files.values())), tuple(skipped))


def _find(path: Path, walked: set[str], *, alone: bool) -> Iterator[SourceFile | Skipped]:
    try:
        size = path.stat().st_size
    except OSError as error:
        raise ExplorerError(f"{path}: {_cause(error)}; check the path") from None
    if path.is_dir():
        folder = path.resolve()
        yield from _walk(folder, "" if alone else f"{folder.name}/", walked)
    elif archives.is_archive(path, named=True):
        yield from _members(path.resolve(), path.name, "" if alone else f"{path.name}/")
    else:
        yield SourceFile(path.parent.resolve() / path.name, _printable(path.name), size)


def _walk(folder: Path, prefix: str, walked: set[str]) -> Iterator[SourceFile | Skipped]:
    if (real := os.path.realpath(folder)) in walked:  # Named twice, or a loop of links.
        return
    walked.add(real)
    try:
        children = sorted(folder.iterdir(), key=lambda child: child.name)
    except OSError as error:
        yield Skipped(prefix or folder.name, _cause(error))
        return
    if folder / _WORKSPACE_MARK in children:
        yield Skipped(prefix or folder.name, "a workspace, not text")
        return
    for child in children:
        name = prefix + _printable(child.name)
        try:
            if child.name.startswith("."):
                yield Skipped(name, "hidden")
            elif child.is_dir():
                yield from _walk(child, f"{name}/", walked)
            elif child.is_file() and archives.is_archive(child, named=False):
                yield from _members(child, name, f"{name}/")
            elif child.is_file():
                yield SourceFile(child, name, child.stat().st_size, named=False)
            else:
                yield Skipped(name, "a broken link, or not an ordinary file")
        except OSError as error:
            yield Skipped(name, _cause(error))
        except Unreadable as error:
            yield Skipped(name, error.reason)


def _members(archive: Path, name: str, prefix: str) -> Iterator[SourceFile | Skipped]:
    members = archives.members(archive, name)
    paths = [[part for part in each.name.split("/") if part.strip(".")] for each in members]
    workspaces = {tuple(path[:-1]) for path in paths if path[-1:] == [_WORKSPACE_MARK]}
    latest = {tuple(path): member for member, path in zip(members, paths, strict=True)}
    for member, path in zip(members, paths, strict=True):
        inner = _printable(prefix + "/".join(path))
        if any(part.startswith((".", "__MACOSX")) for part in path):
            yield Skipped(inner, "hidden")
        elif any(tuple(path[:depth]) in workspaces for depth in range(len(path))):
            yield Skipped(inner, "a workspace, not text")
        elif member is not latest[tuple(path)]:
            yield Skipped(inner, "the archive holds a later copy")
        elif member.obstacle:
            yield Skipped(inner, member.obstacle)
        else:
            yield SourceFile(archive.joinpath(*path), inner, member.size, False, member)


def _told_apart(files: list[SourceFile]) -> tuple[SourceFile, ...]:
    """Files that share a name get as many of their folders' names as it takes."""
    for depth in range(2, max(len(file.path.parts) for file in files) + 1):
        counts = Counter(file.name for file in files)
        if len(counts) == len(files):
            break
        files = [
            replace(file, name=_printable(Path(*file.path.parts[-depth:]).as_posix()))
            if counts[file.name] > 1 and file.name.count("/") < depth
            else file
            for file in files
        ]
    return tuple(files)


def _printable(name: str) -> str:
    """A name from another system may not be valid Unicode, and could then not be stored."""
    return name.encode(errors="replace").decode()


def _cause(error: OSError) -> str:
    return (error.strerror or "cannot be read").lower()
