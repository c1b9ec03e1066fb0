"""The first stage of a build, which reads source files, or an earlier build's text, into shards."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mwe_explorer.engine.arrays import balanced_ranges
from mwe_explorer.engine.build import shards
from mwe_explorer.engine.build.fields import TextFields
from mwe_explorer.engine.build.only_copy import origins_of
from mwe_explorer.engine.build.stages import StageRunner
from mwe_explorer.engine.corpus.readers import ReadOptions, Sources
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.storage.stored_text import Origin, StoredText

_BATCH_BYTES = 3_000_000
_FILES_PER_TASK = 200
_SKIPS_NAMED = 5


@dataclass(frozen=True)
class UnpackedText:
    shards: list[shards.Shard]
    file_names: list[str]
    origins: list[Origin | None]
    notes: list[str]
    """What was read and what was skipped."""
    fingerprint: str
    fields: TextFields


def unpack_files(
    sources: Sources, options: ReadOptions, scratch: Path, runner: StageRunner
) -> UnpackedText:
    files = sources.files
    on_disk = [file.member.archive if file.member else file.path for file in files]
    runner.workers.require(on_disk)
    origins = _origins([path for path in dict.fromkeys(on_disk) if path.parent != scratch], runner)
    batches = balanced_ranges(np.array([file.size for file in files]), _BATCH_BYTES)
    unpacked = runner.map(
        "reading",
        shards.unpack,
        [(files[b.start : b.stop], b.start, options, scratch, shards.SHARD_SIZE) for b in batches],
    )
    every_shard = [shard for batch in unpacked for shard in batch.shards]
    digest = hashlib.sha256("".join(shard.digest for shard in every_shard).encode())
    shard_fields = [each for batch in unpacked for each in batch.fields]
    return UnpackedText(
        shards=every_shard,
        file_names=[file.name for file in files],
        origins=[origins.get(path) for path in on_disk],
        notes=_notes(sources, unpacked),
        fingerprint=digest.hexdigest()[:16],
        fields=TextFields.of_shards(shard_fields, [file.path for file in files]),
    )


def unpack_stored(
    folder: Path, fingerprint: str, scratch: Path, runner: StageRunner
) -> UnpackedText:
    stored = StoredText(folder)
    batches = balanced_ranges(np.diff(stored.bounds), shards.SHARD_SIZE)
    return UnpackedText(
        shards=runner.map("reading", _stored_shard, [(folder, each, scratch) for each in batches]),
        file_names=list(stored.file_names),
        origins=stored.origins,
        notes=[],
        fingerprint=fingerprint,
        fields=TextFields(*stored.fields()),
    )


def _stored_shard(folder: Path, passages: range, scratch: Path) -> shards.Shard:
    recovered = list(StoredText(folder).passages(passages))
    return shards.write_shard(scratch / str(passages.start), recovered)


def _origins(paths: Sequence[Path], runner: StageRunner) -> dict[Path, Origin]:
    starts = range(0, len(paths), _FILES_PER_TASK)
    found = runner.map(
        "reading", origins_of, [(paths[at : at + _FILES_PER_TASK],) for at in starts]
    )
    return {path: origin for batch in found for path, origin in batch.items()}


def _notes(sources: Sources, unpacked: Sequence[shards.Unpacked]) -> list[str]:
    kinds = Counter(kind for batch in unpacked for kind in batch.kinds)
    notes = [f"Read {counted(n, 'file')}: {kind}." for kind, n in kinds.most_common()]
    files_of: dict[str, list[str]] = {}
    for name, remark in (each for batch in unpacked for each in batch.remarks):
        files_of.setdefault(remark, []).append(name)
    for remark, (name, *others) in files_of.items():
        more = f" and {len(others):,} more" if others else ""
        notes.append(f"{name}{more}: {remark}.")
    skipped = [*sources.skipped, *(each for batch in unpacked for each in batch.skipped)]
    notes += [f"Skipped {each.name}: {each.reason}" for each in skipped[:_SKIPS_NAMED]]
    if len(skipped) > _SKIPS_NAMED:
        notes.append(f"Skipped {len(skipped) - _SKIPS_NAMED:,} more files.")
    return notes
