"""The parts of a build: each a folder of arrays with a name and a version of its own.

To add one, declare it here, name its fields in `stored_names.py`, save it in a stage of the build,
and open it in `stored_build.py`. In an older workspace it is None until that is upgraded.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from mwe_explorer.engine.compositionality.measures import Measures
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.fields.field import Fields
from mwe_explorer.engine.corpus.fields.metadata import Metadata
from mwe_explorer.engine.corpus.wording import Wording
from mwe_explorer.engine.expressions.by_document import DocumentCounts
from mwe_explorer.engine.space.space import Space
from mwe_explorer.engine.storage import stored_arrays
from mwe_explorer.engine.storage.format_1 import measures_of_format_1
from mwe_explorer.engine.storage.manifest import Manifest, NewerFormatError

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Part(Generic[_Value]):
    name: str
    kind: type[_Value]
    description: str
    """What a user gains by an upgrade that brings this version."""
    version: int = 1
    """Raised when the content changes. Older versions still load: a field that they lack takes
    its default."""
    from_version_1: Callable[[Path], _Value] | None = None
    """Reads the part's folder, where defaults are not enough."""

    def save(self, folder: Path, value: _Value) -> None:
        stored_arrays.save(folder / self.name, value)

    def load(self, folder: Path, **unstored: object) -> _Value:
        return stored_arrays.load(folder / self.name, self.kind, **unstored)

    def required(self, workspace: Path, manifest: Manifest) -> _Value:
        """The part in the current build, for one that every build has."""
        if (version := manifest.parts.get(self.name, 0)) > self.version:
            raise NewerFormatError(f"{workspace} has version {version} of its {self.name}")
        if version == 1 and self.from_version_1:
            return self.from_version_1(workspace / manifest.folder / self.name)
        return self.load(workspace / manifest.folder)

    def optional(self, workspace: Path, manifest: Manifest, **unstored: object) -> _Value | None:
        """The part in the current build, or None if that has none that this release can read."""
        is_readable = 0 < manifest.parts.get(self.name, 0) <= self.version
        if not is_readable or self.name in manifest.empty_parts:
            return None
        return self.load(workspace / manifest.folder, **unstored)


CORPUS = Part("corpus", Corpus, "the word index")
WORDING = Part("wording", Wording, "the text")
SPACE = Part("space", Space, "the word vectors")
CANDIDATES = Part(
    "candidates", Measures, "wider candidates with their learnt ranking", 2, measures_of_format_1
)
FREE_PAIRS = Part("free_pairs", Measures, CANDIDATES.description, 2, measures_of_format_1)
FIELDS = Part("fields", Fields, "the documents' fields")
METADATA = Part("metadata", Metadata, FIELDS.description)
BY_DOCUMENT = Part("by_document", DocumentCounts, "quick counts in subcorpora")

PARTS = (CORPUS, WORDING, SPACE, CANDIDATES, FREE_PAIRS, FIELDS, METADATA, BY_DOCUMENT)


def outdated(manifest: Manifest) -> list[str]:
    """The descriptions of the parts that a build lacks, or has in an older version."""
    behind = (part for part in PARTS if manifest.parts.get(part.name, 0) < part.version)
    return list(dict.fromkeys(part.description for part in behind))
