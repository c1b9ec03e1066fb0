"""Source files of any format and size, unpacked into shards of UTF-8 text of one size.

A shard is a path stem: its text is in `.txt` and its passages are listed in `.json`. If its
files gave tags, `.tags` has a byte for each character of the text.
"""

import hashlib
import json
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from pathlib import Path

import numpy as np

from mwe_explorer.engine.arrays import Ints
from mwe_explorer.engine.build.fields import ShardFields
from mwe_explorer.engine.corpus.hyphenation import rejoined_passages
from mwe_explorer.engine.corpus.passage import Break, GivenLemma, Numbering, Passage, with_next
from mwe_explorer.engine.corpus.readers import (
    OpenArchives,
    ReadOptions,
    Skipped,
    SourceFile,
    Unreadable,
    open_source,
)
from mwe_explorer.engine.storage.stored_arrays import whole_file

SHARD_SIZE = 4_000_000
"""In characters."""
_SAMPLE_SIZE = 60_000
_SAMPLE_PIECES = 30


@dataclass(frozen=True)
class Shard:
    stem: Path
    size: int
    """In bytes."""
    digest: str
    files: range
    """The numbers of the files that its passages come from."""
    has_given_tags: bool = False


@dataclass
class Unpacked:
    shards: list[Shard] = field(default_factory=list)
    fields: list[ShardFields] = field(default_factory=list)
    kinds: list[str] = field(default_factory=list)
    """The format and encoding of each file that was read."""
    skipped: list[Skipped] = field(default_factory=list)
    remarks: list[tuple[str, str]] = field(default_factory=list)
    """Each after the name of its file."""


def unpack(
    files: Sequence[SourceFile], first: int, options: ReadOptions, folder: Path, shard_size: int
) -> Unpacked:
    """Write `files`, which are numbered from `first`, as shards in `folder`."""
    unpacked = Unpacked()
    pending: list[tuple[int, Passage]] = []
    size = 0

    def flush() -> None:
        stem = folder / f"{first}-{len(unpacked.shards)}"
        unpacked.shards.append(write_shard(stem, _rejoined(pending, options)))
        unpacked.fields.append(ShardFields.of([passage for _, passage in pending]))
        pending.clear()

    with OpenArchives() as archives:
        for number, file in enumerate(files, first):
            for passage in _passages(file, options, archives, unpacked):
                if size >= shard_size:
                    flush()
                    size = 0
                pending.append((number, passage))
                size += len(passage.text)
    if pending:
        flush()
    return unpacked


def _rejoined(
    passages: list[tuple[int, Passage]], options: ReadOptions
) -> list[tuple[int, Passage]]:
    if options.format == "text":
        return passages
    whole = rejoined_passages([passage for _, passage in passages], options.lang)
    return [(file, passage) for (file, _), passage in zip(passages, whole, strict=True)]


def read_shard(shard: Shard) -> list[tuple[int, Passage]]:
    """The shard's passages, each with the number of its file."""
    text = shard.stem.with_suffix(".txt").read_bytes().decode()
    rows = json.loads(shard.stem.with_suffix(".json").read_bytes())
    passages, start = [], 0
    for file, length, line, ends, verbatim, lemmas, numbering in rows:
        given = tuple(map(GivenLemma._make, lemmas))
        own = text[start : start + length]
        passage = Passage(own, line, Break(ends), verbatim, given, (), Numbering(numbering))
        passages.append((file, passage))
        start += length
    return passages


def read_given_tags(shard: Shard, starts: Ints) -> Ints | None:
    """The tags that its files gave to the words that start at these characters."""
    if not shard.has_given_tags:
        return None
    return np.fromfile(shard.stem.with_suffix(".tags"), np.uint8).take(starts)


def sample_of(shards: Sequence[Shard]) -> str:
    """Stretches of text from all over the corpus."""
    starts = list(accumulate((shard.size for shard in shards), initial=0))
    size, pieces = _SAMPLE_SIZE // _SAMPLE_PIECES, []
    for start in range(0, starts[-1], max(size, starts[-1] // _SAMPLE_PIECES)):
        at = bisect_right(starts, start) - 1
        with shards[at].stem.with_suffix(".txt").open("rb") as file:
            file.seek(start - starts[at])
            pieces.append(file.read(size).decode(errors="ignore"))
    return " ".join(pieces)


def _passages(
    file: SourceFile, options: ReadOptions, archives: OpenArchives, report: Unpacked
) -> Iterator[Passage]:
    """The file's passages; the last one ends a document. A stray file in a folder is skipped."""
    try:
        opened = open_source(file, options, archives)
    except Unreadable as error:
        if file.named:
            raise
        report.skipped.append(Skipped(file.name, error.reason))
        return
    for passage, following in with_next(opened.passages):
        ends = passage.ends if following else Break.DOCUMENT
        yield replace(passage, text=passage.text + " ", ends=ends) if ends else passage
    report.kinds.append(opened.kind)
    report.remarks += [(file.name, remark) for remark in opened.remarks]


def write_shard(stem: Path, passages: list[tuple[int, Passage]]) -> Shard:
    data = b"".join(passage.text.encode(errors="replace") for _, passage in passages)
    rows = [
        (file, len(p.text), p.line, p.ends, p.verbatim, p.lemmas, p.numbering)
        for file, p in passages
    ]
    listing = json.dumps(rows).encode()
    contents, digest = {".txt": data, ".json": listing}, hashlib.sha256()
    if has_tags := any(passage.tags for _, passage in passages):
        contents[".tags"] = b"".join(_tag_bytes(passage) for _, passage in passages)
    for suffix, content in contents.items():
        digest.update(content)
        with whole_file(stem.with_suffix(suffix)) as file:
            file.write(content)
    files = range(passages[0][0], passages[-1][0] + 1)
    return Shard(stem, len(data), digest.hexdigest(), files, has_tags)


def _tag_bytes(passage: Passage) -> bytearray:
    tags = bytearray(len(passage.text))
    for start, end, tag in passage.tags:
        tags[start:end] = bytes([tag]) * (end - start)
    return tags
