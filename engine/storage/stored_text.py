"""What the user stored in a build: the text, its given lemmas, tags and fields, and its origin.

All else is derived from these. They are read here by their files' names and not through the
engine's classes, so that those can change and a build of any format can still be built again.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mwe_explorer.engine.arrays import Ints, Strings
from mwe_explorer.engine.corpus.fields.columns import RawColumn
from mwe_explorer.engine.corpus.fields.metadata import Metadata
from mwe_explorer.engine.corpus.passage import Break, GivenLemma, GivenTag, Numbering, Passage
from mwe_explorer.engine.storage import earlier_formats
from mwe_explorer.engine.storage.build_options import BuildOptions
from mwe_explorer.engine.storage.manifest import manifest_if_built
from mwe_explorer.engine.storage.stored_arrays import load_array

ORIGINS = "origins.json"
GIVEN_TAGS = "wording/given_tags"
"""A `Tag` for each position. It is there only if files gave some, and never before format 3."""
TEXT_FILES = (
    ORIGINS,
    "wording/",
    "fields/",
    "metadata/",
    "corpus/breaks",
    "corpus/document_starts",
    "corpus/spellings",
    "corpus/vocabulary/spellings/",
)
"""How the paths of the files that are read here begin."""
UNREADABLE = (OSError, EOFError, ValueError)
"""What reading a missing or damaged one raises."""

_BEFORE_A_GIVEN_LEMMA = "\t"
_SAMPLE_PIECES = 30
_BYTES_PER_PIECE = 2000


class Origin(NamedTuple):
    """A file on disk, as it was when it was read. For a member of an archive, it is the archive."""

    path: str
    size: int
    sha256: str


class StoredText:
    """The text of the build in `folder`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._text = load_array(folder / "wording/text")
        self.files = self._column("files")
        """For each passage, the number of its file."""
        self.bounds = np.r_[self._column("starts"), len(self._text)]
        """The first byte of each passage, and then the end of the last."""
        self.file_names = self._strings("wording/file_names")

    @cached_property
    def origins(self) -> list[Origin | None]:
        """Where each file was. It is None for a stream, and if the build did not record it."""
        if not (self.folder / ORIGINS).exists():
            return [None] * len(self.file_names)
        return [Origin(*row) if row else None for row in self._json(ORIGINS)]

    def utf8(self, passage: int) -> bytes:
        return self._text[self.bounds[passage] : self.bounds[passage + 1]].tobytes()

    def passages(self, chosen: range) -> Iterator[tuple[int, Passage]]:
        """Yield these passages as their reader gave them, each after the number of its file."""
        lines, ends, verbatim, numberings = map(
            self._column, ("lines", "ends", "verbatim", "numberings")
        )
        has_lemmas = ord(_BEFORE_A_GIVEN_LEMMA) in self._spellings.data
        has_tags = (self.folder / GIVEN_TAGS).with_suffix(".npy").exists()
        tags = load_array(self.folder / GIVEN_TAGS) if has_tags else None
        for at in chosen:
            passage = Passage(
                text=self.utf8(at).decode(),
                line=int(lines[at]),
                ends=Break(ends[at]),
                verbatim=bool(verbatim[at]),
                lemmas=tuple(self._given_lemmas(at)) if has_lemmas else (),
                numbering=Numbering(numberings[at]),
                tags=() if tags is None else tuple(self._given_tags(at, tags)),
            )
            yield int(self.files[at]), passage

    def fields(self) -> tuple[list[RawColumn], Ints]:
        """Return the fields, with a row for each document, and the document of each passage."""
        starts = load_array(self.folder / "corpus/document_starts")
        columns = []
        for number in range(len(list(self.folder.glob("fields/kept/[0-9]*")))):
            field = f"fields/kept/{number}"
            name, values = self._json(f"{field}/name.json"), self._strings(f"{field}/values")
            codes = load_array(self.folder / field / "codes")
            columns.append(RawColumn(name, list(values), np.arange(len(starts)), codes))
        return columns, starts.searchsorted(self._column("positions"), "right") - 1

    def sample(self) -> str:
        """Return stretches of text from all over the corpus."""
        step = max(_BYTES_PER_PIECE, len(self._text) // _SAMPLE_PIECES)
        pieces = (self._text[at : at + _BYTES_PER_PIECE] for at in range(0, len(self._text), step))
        return " ".join(piece.tobytes().decode(errors="ignore") for piece in pieces)

    def _given_lemmas(self, passage: int) -> Iterator[GivenLemma]:
        spelling_ids, _, _ = self._words
        for position, start in self._word_starts(passage):
            spelling = self._spellings[spelling_ids[position]]
            word, is_given, lemma = spelling.partition(_BEFORE_A_GIVEN_LEMMA)
            if is_given:
                yield GivenLemma(start, start + len(word), lemma)

    def _given_tags(self, passage: int, tags: Ints) -> Iterator[GivenTag]:
        for position, start in self._word_starts(passage):
            if tag := tags.item(position):
                yield GivenTag(start, start + 1, tag)

    def _word_starts(self, passage: int) -> Iterator[tuple[int, int]]:
        """Yield the position of each word, and its first character in the passage."""
        _, offsets, positions = self._words
        data = self.utf8(passage)
        byte = character = 0
        for position in range(positions[passage], positions[passage + 1]):
            offset = offsets.item(position)
            character += len(data[byte:offset].decode())
            byte = offset
            yield position, character

    @cached_property
    def _words(self) -> tuple[Ints, Ints, Ints]:
        """Each word's spelling and first byte; each passage's first word, and then the end."""
        spelling_ids = load_array(self.folder / "corpus/spellings")
        positions = self._column("positions")
        padding = positions[0]  # as much follows the last word as precedes the first
        offsets = load_array(self.folder / "wording/offsets")
        return spelling_ids, offsets, np.r_[positions, len(spelling_ids) - padding]

    @cached_property
    def _spellings(self) -> Strings:
        return self._strings("corpus/vocabulary/spellings")

    def _column(self, name: str) -> Ints:
        try:
            return load_array(self.folder / "wording/passages" / name)
        except FileNotFoundError:
            return earlier_formats.passage_column(self.folder, name)

    def _strings(self, name: str) -> Strings:
        return Strings(*(load_array(self.folder / name / each) for each in ("data", "starts")))

    def _json(self, name: str) -> Any:
        return json.loads((self.folder / name).read_bytes())


def given_options(workspace: Path) -> BuildOptions:
    """Return what the user chose for the workspace's build, or the defaults if it has none.

    Where the format does not say whether the language was given, it counts as given only if the
    text does not lead to it anyway.
    """
    from mwe_explorer.engine.corpus.languages.detection import choose_language

    if (manifest := manifest_if_built(workspace)) is None:
        return BuildOptions()
    options = manifest.options
    if options.lang and earlier_formats.may_take_a_guess_for_a_choice(manifest.format):
        with suppress(*UNREADABLE):
            sample = StoredText(workspace / manifest.folder).sample()
            if choose_language(sample, None).code == options.lang:
                return replace(options, lang=None)
    return options


def stored_table(folder: Path) -> Metadata | None:
    """Return a build's copy of the table of fields, if it was given one."""
    if not (folder / "metadata").is_dir():
        return None
    files = (folder / "metadata" / f"{name}.json" for name in ("name", "header", "rows"))
    return Metadata(*(json.loads(file.read_bytes()) for file in files))
