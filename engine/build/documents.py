"""The stage that settles a corpus's documents, and marks the text that repeats."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from mwe_explorer.engine.arrays import Ints, balanced_ranges
from mwe_explorer.engine.build.stages import StageRunner
from mwe_explorer.engine.corpus import repeats
from mwe_explorer.engine.corpus.collections import Collection, Cut, collections_in, stretch_starts
from mwe_explorer.engine.corpus.corpus import PADDING, Corpus
from mwe_explorer.engine.corpus.lines import Lines
from mwe_explorer.engine.corpus.repeats import Frames, Wordings
from mwe_explorer.engine.corpus.wording import Wording
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.storage import parts
from mwe_explorer.engine.storage.stored_arrays import load, load_array, save

_STAGE = "finding repeats"
_WORDS_PER_TASK = 1_000_000
_NONE = np.empty(0, np.int64)


def build_documents(folder: Path, scratch: Path, given: Ints, runner: StageRunner) -> list[str]:
    """Complete the corpus in `folder`, and return the notes on it. `given` are the bounds of the
    documents that the readers gave."""
    wording = parts.WORDING.load(folder)
    positions = np.append(wording.passages.positions, given[-1])
    batches = balanced_ranges(np.diff(positions), _WORDS_PER_TASK)
    lines = Lines.joined(runner.map(_STAGE, _lines, [(folder, each) for each in batches]))
    with runner.stage(_STAGE):
        corpus = parts.CORPUS.load(folder, document_starts=given[:-1], repeat_bounds=_NONE)
        collections = collections_in(corpus, lines)
        starts = np.unique(np.concatenate([given[:-1], *(each.starts for each in collections)]))
        save(folder / "corpus/document_starts", starts)
        save(scratch / "lines", lines)
        save(scratch / "wordings", Wordings.of(corpus))
    corpus = replace(corpus, document_starts=starts)
    bounds = _repeat_bounds(corpus, folder, scratch, runner)
    save(folder / "corpus/repeat_bounds", bounds)
    return _on_collections(collections, wording) + _on_repeats(
        replace(corpus, repeat_bounds=bounds)
    )


def _lines(folder: Path, passages: range) -> Lines:
    return Lines.of(parts.WORDING.load(folder), passages)


def _repeat_bounds(corpus: Corpus, folder: Path, scratch: Path, runner: StageRunner) -> Ints:
    """Each stretch of the text sorts its own shingles, and each range of hashes is then merged."""
    end = PADDING + corpus.size
    starts = stretch_starts(PADDING, end, _WORDS_PER_TASK, corpus.context_starts).tolist()
    stretches = list(map(range, starts, [*starts[1:], end]))
    frames = runner.map(_STAGE, _hash, [(folder, scratch, words) for words in stretches])
    bits = (len(starts) - 1).bit_length()
    tasks = [(folder, scratch, starts, share, bits) for share in range(1 << bits)]
    copied = runner.map(_STAGE, _match, tasks)
    with runner.stage(_STAGE):
        run_firsts, run_ends = repeats.shingled_runs(copied, corpus)
        firsts, ends = Frames.joined(frames).copies()
        return repeats.merged(np.r_[run_firsts, firsts], np.r_[run_ends, ends])


def _opened(folder: Path, scratch: Path) -> tuple[Corpus, Wordings]:
    return parts.CORPUS.load(folder, repeat_bounds=_NONE), load(scratch / "wordings", Wordings)


def _hash(folder: Path, scratch: Path, words: range) -> Frames:
    corpus, wordings = _opened(folder, scratch)
    save(scratch / f"shingles-{words.start}", repeats.shingle_keys(corpus, wordings, words))
    return repeats.frames_in(corpus, wordings, load(scratch / "lines", Lines), words)


def _match(folder: Path, scratch: Path, starts: Sequence[int], share: int, bits: int) -> Ints:
    """Find the copies among the shingles whose first `bits` bits make the number `share`."""
    lowest = (share << 64 - bits) - 2**63
    highest = lowest + (1 << 64 - bits) - 1
    pieces = []
    for start in starts:
        keys = load_array(scratch / f"shingles-{start}")
        pieces.append(keys[keys.searchsorted(lowest) : keys.searchsorted(highest, "right")].copy())
    keys = np.concatenate(pieces)
    keys.sort()
    return repeats.copied_shingles(*_opened(folder, scratch), keys)


def _on_collections(collections: Sequence[Collection], wording: Wording) -> list[str]:
    notes = []
    for cut in Cut:
        if own := [each for each in collections if each.cut is cut]:
            name = wording.file_names[wording.passages.files[wording.passages_at(own[0].starts)[0]]]
            files = f"{name} and {len(own) - 1:,} more are" if own[1:] else f"{name} is"
            documents = counted(sum(len(each.starts) for each in own), "document")
            notes.append(f"{files} read as {documents}: {cut.value}.")
    return notes


def _on_repeats(corpus: Corpus) -> list[str]:
    words = int(np.diff(corpus.repeat_bounds)[::2].sum())
    if not words:
        return []
    share = f"{words / corpus.size:.1%}" if words * 1000 >= corpus.size else "Under 0.1%"
    return [
        f"{share} of the text ({counted(words, 'word')}) repeats earlier text. It counts once "
        "towards candidates and scores; counts and concordances have every use."
    ]
