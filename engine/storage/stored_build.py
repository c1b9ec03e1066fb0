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
    folder: Path
    """Where its files are: in the user's cache, if it was migrated from a read-only workspace."""
    published_as: str
    """The folder that the workspace's own manifest named when this build was opened."""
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
    """Open the build of a workspace that has the current format."""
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
    folder = path / manifest.folder
    corpus = parts.CORPUS.load(folder)
    return StoredBuild(
        manifest=manifest,
        folder=folder,
        published_as=manifest.folder,
        corpus=corpus,
        wording=parts.WORDING.load(folder),
        space=open_space(folder, corpus, manifest.settings),
        candidates=parts.CANDIDATES.load(folder),
        free_pairs=parts.FREE_PAIRS.load(folder),
        fields=parts.FIELDS.load(folder, cite=manifest.options.cite or ()),
        by_document=parts.BY_DOCUMENT.load(folder),
    )


@lru_cache(1)
def open_corpus(folder: Path) -> Corpus:
    """Open the corpus of a build under way, which has no manifest yet. A worker's tasks share it,
    and the tables that it derives."""
    return parts.CORPUS.load(folder)


def open_space(folder: Path, corpus: Corpus, settings: SpaceSettings) -> Space | None:
    if not parts.SPACE.is_in(folder):
        return None
    return parts.SPACE.load(folder, corpus=corpus, settings=settings)
