"""The arrays of one build, mapped into memory."""

from dataclasses import dataclass
from pathlib import Path

from mwe_explorer.engine.compositionality.measures import Measures
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.wording import Wording
from mwe_explorer.engine.space.settings import SpaceSettings
from mwe_explorer.engine.space.space import Space
from mwe_explorer.engine.storage.manifest import Manifest, NotBuiltError, read_manifest, verify
from mwe_explorer.engine.storage.stored_arrays import load, load_array


@dataclass(frozen=True)
class StoredBuild:
    manifest: Manifest
    corpus: Corpus
    wording: Wording
    space: Space | None
    """None if the corpus is too small for vectors."""
    candidates: Measures
    free_pairs: Measures


def open_build(path: Path) -> StoredBuild:
    manifest = read_manifest(path)
    folder = path / manifest.folder
    try:
        verify(path, manifest)
        corpus = open_corpus(folder)
        return StoredBuild(
            manifest=manifest,
            corpus=corpus,
            wording=load(folder / "wording", Wording),
            space=open_space(folder, corpus, manifest.settings),
            candidates=load(folder / "candidates", Measures),
            free_pairs=load(folder / "free_pairs", Measures),
        )
    except (NotBuiltError, FileNotFoundError):
        if read_manifest(path).folder == manifest.folder:
            raise
        return open_build(path)  # a new build was published meanwhile


def open_corpus(folder: Path) -> Corpus:
    return load(folder / "corpus", Corpus)


def open_space(folder: Path, corpus: Corpus, settings: SpaceSettings) -> Space | None:
    if not (folder / "space").is_dir():
        return None
    counts, basis, vectors = (
        load_array(folder / "space" / n) for n in ("counts", "basis", "vectors")
    )
    return Space(corpus, settings, counts, basis, vectors)
