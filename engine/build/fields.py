"""The stage that gives each document its fields."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask
from mwe_explorer.engine.corpus.fields.columns import RawColumn, joined, make_fields, raw_columns
from mwe_explorer.engine.corpus.fields.field import Fields
from mwe_explorer.engine.corpus.fields.metadata import (
    Metadata,
    of_metadata,
    of_name_pattern,
    of_paths,
    read_metadata,
)
from mwe_explorer.engine.corpus.passage import Break, Passage
from mwe_explorer.engine.datasets.demo import DEMO_FIELDS, demo_files
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.storage import parts
from mwe_explorer.engine.storage.build_options import BuildOptions
from mwe_explorer.engine.storage.manifest import manifest_if_built
from mwe_explorer.engine.storage.stored_text import stored_table


@dataclass(frozen=True)
class ShardFields:
    columns: list[RawColumn]
    """With a row for each passage."""
    ends_document: Mask

    @classmethod
    def of(cls, passages: Sequence[Passage]) -> Self:
        ends = [passage.ends == Break.DOCUMENT for passage in passages]
        opening = zip(passages, [True, *ends], strict=False)
        return cls(raw_columns(p.fields if opens else () for p, opens in opening), np.array(ends))


@dataclass(frozen=True)
class TextFields:
    """The fields that come with the text: those of its records, and its files' folders."""

    columns: list[RawColumn]
    rows: Ints
    """For each passage, its row in the columns."""
    folders: Sequence[str] = ()

    @classmethod
    def of_shards(cls, shards: Sequence[ShardFields], files: Sequence[Path]) -> Self:
        starts = np.cumsum([0, *(len(shard.ends_document) for shard in shards)]).tolist()
        opens = np.concatenate([[True], *(shard.ends_document for shard in shards)])[:-1]
        rows = np.maximum.accumulate(np.arange(len(opens)) * opens)
        columns = joined([shard.columns for shard in shards], starts[:-1])
        return cls(columns, rows, [file.parent.name for file in files])


def metadata_of(options: BuildOptions, workspace: Path) -> Metadata | None:
    """The table as it is today or, if the file of an earlier build has gone, as it was then."""
    if options.metadata is None:
        return None
    path = Path(options.metadata)
    earlier = None if path.exists() else manifest_if_built(workspace)
    if earlier and earlier.options.metadata == options.metadata:
        return stored_table(workspace / earlier.folder)
    return read_metadata(path, options.encoding)


def demo_metadata() -> Metadata:
    table = read_metadata(demo_files() / "metadata.csv", "utf-8")
    columns = [table.header.index(name) for name in DEMO_FIELDS]
    return Metadata(table.name, DEMO_FIELDS, [[row[at] for at in columns] for row in table.rows])


@dataclass(frozen=True)
class FileFields:
    """The fields that the user gives to whole files. Made early, since a slip stops the build."""

    sources: list[list[RawColumn]]
    """Each with a row for each file."""
    metadata: Metadata | None
    notes: list[str]

    @classmethod
    def of(cls, names: list[str], pattern: str | None, metadata: Metadata | None) -> Self:
        notes: list[str] = []
        sources = [of_name_pattern(pattern, names, notes)] if pattern else []
        sources += [of_metadata(metadata, names, notes)] if metadata else []
        return cls(list(map(raw_columns, sources)), metadata, notes)


def build_fields(
    folder: Path, of_text: TextFields, of_files: FileFields, cite: tuple[str, ...]
) -> list[str]:
    """Store the fields of the corpus in `folder`, and return the notes on them.

    Where two sources name one field, the table wins, then the pattern, then the text itself.
    """
    corpus, wording = parts.CORPUS.load(folder), parts.WORDING.load(folder)
    passages = wording.passages_at(corpus.document_starts)
    files, notes = wording.passages.files[passages], list(of_files.notes)
    sources = [
        (raw_columns(of_paths(list(wording.file_names), of_text.folders)), files),
        (of_text.columns, of_text.rows[passages]),
        *((columns, files) for columns in of_files.sources),
    ]
    if of_files.metadata:
        parts.METADATA.save(folder, of_files.metadata)
    fields = Fields(make_fields(sources, notes))
    try:
        for name in cite:
            fields[name]
    except ExplorerError as error:
        raise ExplorerError(f"--cite: {error}") from None
    parts.FIELDS.save(folder, fields)
    listed = ", ".join(f"{f.name} ({counted(f.missing, 'value')})" for f in fields.kept)
    return [*notes, f"Fields: {listed}."]
