"""The parts of a build: each is a dataclass, stored as a folder of arrays named for its fields.

To add one, declare it here, save it in a stage of the build, open it in `stored_build.py`, and
raise `FORMAT`.
"""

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

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Part(Generic[_Value]):
    name: str
    kind: type[_Value]

    def save(self, folder: Path, value: _Value) -> None:
        stored_arrays.save(folder / self.name, value)

    def load(self, folder: Path, **unstored: object) -> _Value:
        return stored_arrays.load(folder / self.name, self.kind, **unstored)

    def is_in(self, folder: Path) -> bool:
        return (folder / self.name).is_dir()


CORPUS = Part("corpus", Corpus)
WORDING = Part("wording", Wording)
SPACE = Part("space", Space)
CANDIDATES = Part("candidates", Measures)
FREE_PAIRS = Part("free_pairs", Measures)
FIELDS = Part("fields", Fields)
METADATA = Part("metadata", Metadata)
BY_DOCUMENT = Part("by_document", DocumentCounts)
