"""The check that a build from files destroys no text which exists nowhere else.

A stored file is safe if its source is still on disk as it was read, perhaps with more after it; if
the new build reads a file with the same bytes; or if each of its lines is in the new text.
Formats 1 and 2 recorded no paths or checksums, so only the last of these can save their files.
"""

import hashlib
import mmap
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np

from mwe_explorer.engine.arrays import Ints, run_starts
from mwe_explorer.engine.build.shards import Shard, read_shard
from mwe_explorer.engine.errors import OnlyCopyError
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.storage.builds import kept_builds
from mwe_explorer.engine.storage.stored_text import UNREADABLE, Origin, StoredText

_BLOCK_BYTES = 2**20
_LAYOUT = b" \t\r\f\v-"
"""What may differ between two readings of one text: spacing, and hyphens at the ends of lines."""


def origins_of(paths: Sequence[Path]) -> dict[Path, Origin]:
    """Take stock of source files. A pipe has no origin, and is not read here."""
    origins = {}
    for path in paths:
        with suppress(OSError):  # its reader says what is wrong with it
            if path.is_file():
                size = path.stat().st_size
                origins[path] = Origin(os.path.realpath(path), size, _sha256(path, size))
    return origins


def refuse_to_drop_an_only_copy(
    workspace: Path, shards: Sequence[Shard], origins: Sequence[Origin | None], scratch: Path
) -> None:
    """Raise `OnlyCopyError` unless a build of `shards` can replace the workspace's without loss."""
    read_again = {origin.sha256 for origin in origins if origin}

    @cache  # the members of an archive share their origin
    def has_a_copy(origin: Origin | None) -> bool:
        return origin is not None and (origin.sha256 in read_again or _is_intact(origin))

    for folder in kept_builds(workspace):
        try:
            stored = StoredText(folder)
            stored_origins = stored.origins
        except UNREADABLE:
            continue  # a text that cannot be read is lost already
        at_risk = {
            file: passages
            for file, passages in _passages_by_file(stored.files)
            if not has_a_copy(stored_origins[file])
        }
        if at_risk and (dropped := _dropped(stored, at_risk, shards, scratch / "lines")):
            raise OnlyCopyError(_loss(workspace, stored, dropped))


def _is_intact(origin: Origin) -> bool:
    path = Path(origin.path)
    try:
        return path.is_file() and _sha256(path, origin.size) == origin.sha256
    except OSError:
        return False


def _sha256(path: Path, size: int) -> str:
    """Hash the first `size` bytes of a file."""
    digest = hashlib.sha256()
    with path.open("rb") as file:
        for start in range(0, size, _BLOCK_BYTES):
            digest.update(file.read(min(_BLOCK_BYTES, size - start)))
    return digest.hexdigest()


def _passages_by_file(files: Ints) -> Iterator[tuple[int, range]]:
    starts = run_starts(files).tolist()
    for start, end in zip(starts, [*starts[1:], len(files)], strict=True):
        yield int(files[start]), range(start, end)


def _dropped(
    stored: StoredText, at_risk: dict[int, range], shards: Sequence[Shard], copy: Path
) -> list[int]:
    """Return a file with a line that the new text lacks, and then any others that may have one.

    Most lines are found whole, by their hashes. The few that were wrapped otherwise or continued
    are searched for, and since a miss reads the whole text, the search ends at the first.
    """
    hashes = _write_lines(shards, copy)

    def unmatched(passages: range) -> Iterator[bytes]:
        for passage in passages:
            for line in _lines(stored.utf8(passage)):
                at = hashes.searchsorted(hash(line))
                if at == len(hashes) or hashes[at] != hash(line):
                    yield line

    doubtful = [file for file, passages in at_risk.items() if any(unmatched(passages))]
    with copy.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as text:
        place = 0
        for at, number in enumerate(doubtful):
            for line in unmatched(at_risk[number]):
                place = text.find(line, place)  # a line mostly follows the one before it
                if place < 0:
                    place = text.find(line, 0)
                if place < 0:
                    return doubtful[at:]
    return []


def _write_lines(shards: Sequence[Shard], copy: Path) -> Ints:
    """Write the new text without its layout, and return the sorted hashes of its lines."""
    hashes = [np.zeros(0, np.int64)]
    with copy.open("wb") as file:
        file.write(b"\n")  # an empty file cannot be mapped
        for shard in shards:
            passages = (passage.text.encode() for _, passage in read_shard(shard))
            lines = [line for passage in passages for line in _lines(passage)]
            file.writelines(lines)
            hashes.append(np.fromiter(map(hash, lines), np.int64))
    return np.sort(np.concatenate(hashes))


def _lines(utf8: bytes) -> list[bytes]:
    return utf8.translate(None, _LAYOUT).split()


def _loss(workspace: Path, stored: StoredText, dropped: list[int]) -> str:
    first, *others = dropped
    name, origin = stored.file_names[first], stored.origins[first]
    if origin is None:
        holds, why = "may hold", "has no record of a file with that text"
    elif Path(origin.path).exists():
        holds, why = "holds", f"read it before {origin.path} was changed"
    else:
        holds, why = "holds", f"read it from {origin.path}, which has gone"
    more = f", with up to {counted(len(others), 'other file')}" if others else ""
    return f"{workspace} {holds} the only copy of {name}: it {why}. This build would drop it{more}."
