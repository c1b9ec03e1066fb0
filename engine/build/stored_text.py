"""The passages that a build was made from, recovered from its arrays for a build with no files."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from mwe_explorer.engine.arrays import balanced_ranges
from mwe_explorer.engine.build import shards
from mwe_explorer.engine.build.corpus import UnpackedText
from mwe_explorer.engine.build.fields import SUMMARY, TextFields
from mwe_explorer.engine.build.stages import StageRunner
from mwe_explorer.engine.corpus.corpus import PADDING, Corpus
from mwe_explorer.engine.corpus.passage import Break, GivenLemma, Passage
from mwe_explorer.engine.corpus.vocabulary import GIVEN
from mwe_explorer.engine.corpus.wording import Wording
from mwe_explorer.engine.storage import parts
from mwe_explorer.engine.storage.stored_build import StoredBuild


def unpack_stored(
    workspace: Path, stored: StoredBuild, scratch: Path, runner: StageRunner
) -> UnpackedText:
    folder, wording = workspace.resolve() / stored.manifest.folder, stored.wording
    sizes = np.diff(wording.passages.starts, append=len(wording.text))
    tasks = [(folder, each, scratch) for each in balanced_ranges(sizes, shards.SHARD_SIZE)]
    return UnpackedText(
        shards=runner.map("reading", _unpack, tasks),
        file_names=list(wording.file_names),
        notes=[note for note in stored.manifest.notes if not note.startswith(SUMMARY)],
        fingerprint=stored.manifest.fingerprint,
        fields=TextFields.of_build(stored),
    )


def _unpack(folder: Path, passages: range, scratch: Path) -> shards.Shard:
    corpus, wording = parts.CORPUS.load(folder), parts.WORDING.load(folder)
    recovered = list(_passages(corpus, wording, passages))
    return shards.write_shard(scratch / str(passages.start), recovered)


def _passages(corpus: Corpus, wording: Wording, chosen: range) -> Iterator[tuple[int, Passage]]:
    stored = wording.passages
    positions = np.r_[stored.positions, PADDING + corpus.size]
    starts = np.r_[stored.starts, len(wording.text)]
    has_lemmas = ord(GIVEN) in corpus.vocabulary.spellings.data
    for at in chosen:
        words = range(positions[at], positions[at + 1])
        data = wording.text[starts[at] : starts[at + 1]].tobytes()
        passage = Passage(
            text=data.decode(),
            line=int(stored.lines[at]),
            ends=Break(corpus.breaks[words[-1]]) if words else Break.NONE,
            verbatim=bool(stored.verbatim[at]),
            lemmas=tuple(_given_lemmas(corpus, wording, words, data)) if has_lemmas else (),
            numbering=stored.numbering(at),
        )
        yield int(stored.files[at]), passage


def _given_lemmas(
    corpus: Corpus, wording: Wording, words: range, data: bytes
) -> Iterator[GivenLemma]:
    byte = character = 0
    for position in words:
        word, is_given, lemma = corpus.vocabulary.spellings[corpus.spellings[position]].partition(
            GIVEN
        )
        if is_given:
            offset = int(wording.offsets[position])
            byte, character = offset, character + len(data[byte:offset].decode())
            yield GivenLemma(character, character + len(word), lemma)
