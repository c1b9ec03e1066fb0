"""The stages that count contexts and reduce them to the space."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from mwe_explorer.engine.arrays import Floats, balanced_ranges
from mwe_explorer.engine.build.stages import StageRunner
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.space.counting import count_contexts
from mwe_explorer.engine.space.settings import SpaceSettings
from mwe_explorer.engine.space.space import basis_of, shape_of, unit, weigh
from mwe_explorer.engine.storage.stored_arrays import allocate, load_array, save, write_at
from mwe_explorer.engine.storage.stored_build import open_corpus

# Tasks are sized by the corpus alone, so that the number of workers cannot change a result.
_POSITIONS_PER_TASK = 400_000
_ROWS_PER_TASK = 2500
_USES_FOR_A_ROW = 200  # a row takes 4 kB; a rarer word is counted again when it is asked for


@contextmanager
def space_built(folder: Path, settings: SpaceSettings, runner: StageRunner) -> Iterator[None]:
    """The space is there once the block ends, whose tasks run beside its one serial step."""
    corpus = open_corpus(folder)
    if (shape := shape_of(corpus, settings)) is None:
        yield
        return
    rows, width, dimensions = shape
    allocate(folder / "space/counts", (rows, width), "f4")
    allocate(folder / "space/rounded_vectors", (rows, dimensions), "f2")
    costs = corpus.vocabulary.counts[:rows] + _POSITIONS_PER_TASK // _ROWS_PER_TASK
    tasks = [(folder, words, settings) for words in balanced_ranges(costs, _POSITIONS_PER_TASK)]
    runner.map("counting contexts", _count, tasks)
    pieces = balanced_ranges(np.ones(rows), _ROWS_PER_TASK)
    tasks = [(folder, words, settings) for words in pieces]
    gram = sum(runner.map("reducing dimensions", _gram, tasks))
    decomposition = runner.start(basis_of, gram, dimensions, settings.dropped)
    yield
    [basis] = runner.results("reducing dimensions", [decomposition])
    save(folder / "space/basis", basis)
    runner.map("reducing dimensions", _project, tasks)
    kept = 1 + np.count_nonzero(corpus.vocabulary.counts[1:rows] >= _USES_FOR_A_ROW)
    save(folder / "space/counts", load_array(folder / "space/counts")[:kept].copy())


def _count(folder: Path, words: range, settings: SpaceSettings) -> None:
    corpus, width = open_corpus(folder), load_array(folder / "space/counts").shape[1]
    spans = Spans.of([corpus.positions(word) for word in words]).in_text_order()
    write_at(folder / "space/counts", words.start, count_contexts(spans, width, corpus, settings))


def _weighted(folder: Path, words: range, settings: SpaceSettings) -> Floats:
    counts = load_array(folder / "space/counts")[words.start : words.stop]
    return weigh(counts, open_corpus(folder), settings)


def _gram(folder: Path, words: range, settings: SpaceSettings) -> Floats:
    weighted = _weighted(folder, words, settings)
    if settings.weighting == "raw":  # raw counts span too many orders of magnitude for float32
        weighted = weighted.astype(np.float64)
    return weighted.T @ weighted


def _project(folder: Path, words: range, settings: SpaceSettings) -> None:
    vectors = unit(_weighted(folder, words, settings) @ load_array(folder / "space/basis"))
    write_at(folder / "space/rounded_vectors", words.start, vectors)
