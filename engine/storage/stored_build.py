"""The arrays of one build, mapped into memory."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from mwe_explorer.engine.compositionality.measures import Measures
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.fields.field import Fields
from mwe_explorer.engine.corpus.wording import Wording
from mwe_explorer.engine.expressions.by_document import DocumentCounts
from mwe_explorer.engine.space.settings import SpaceSettings
from mwe_explorer.engine.space.space import Space
from mwe_explorer.engine.storage import parts
from mwe_explorer.engine.storage.builds import verify
from mwe_explorer.engine.storage.manifest import Manifest, NotBuiltError, read_manifest


@dataclass(frozen=True)
class StoredBuild:
    manifest: Manifest
    corpus: Corpus
    wording: Wording
    space: Space | None
    """None if the corpus is too small for vectors."""
    candidates: Measures
    free_pairs: Measures
    fields: Fields
    by_document: DocumentCounts
    """The candidates' uses in each document."""


def open_build(path: Path) -> StoredBuild:
    manifest = read_manifest(path)
    try:
        return _open(path, manifest)
    except (NotBuiltError, FileNotFoundError, ValueError, EOFError) as error:
        if read_manifest(path).folder != manifest.folder:
            return open_build(path)  # a new build was published meanwhile
        if isinstance(error, NotBuiltError):
            raise
        file = getattr(error, "filename", f"A file in {path / manifest.folder}")
        raise NotBuiltError(path, f"{file} is damaged or missing") from error


def _open(path: Path, manifest: Manifest) -> StoredBuild:
    verify(path, manifest)
    corpus = parts.CORPUS.required(path, manifest)
    return StoredBuild(
        manifest=manifest,
        corpus=corpus,
        wording=parts.WORDING.required(path, manifest),
        space=parts.SPACE.optional(path, manifest, corpus=corpus, settings=manifest.settings),
        candidates=parts.CANDIDATES.required(path, manifest),
        free_pairs=parts.FREE_PAIRS.required(path, manifest),
        fields=parts.FIELDS.required(path, manifest),
        by_document=parts.BY_DOCUMENT.required(path, manifest),
    )


@lru_cache(1)
def open_corpus(folder: Path) -> Corpus:
    """That of a build under way, which has no manifest yet. A worker's tasks share it, and the
    tables that it derives."""
    return parts.CORPUS.load(folder)


def open_space(folder: Path, corpus: Corpus, settings: SpaceSettings) -> Space | None:
    if not (folder / parts.SPACE.name).is_dir():
        return None
    return parts.SPACE.load(folder, corpus=corpus, settings=settings)
