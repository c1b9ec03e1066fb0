"""The second half of a build: the space, and the candidates with their measures."""

from pathlib import Path

import numpy as np

from mwe_explorer.engine.arrays import Floats, balanced_ranges
from mwe_explorer.engine.compositionality.measures import Measures, measure
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.expressions import discovery
from mwe_explorer.engine.expressions.pattern import pattern_of
from mwe_explorer.engine.formats.stored_arrays import allocate, load, load_array, save, write_at
from mwe_explorer.engine.space.counting import count_contexts
from mwe_explorer.engine.space.settings import SpaceSettings
from mwe_explorer.engine.space.space import basis_of, shape_of, unit, weigh
from mwe_explorer.engine.workspace.built import open_space
from mwe_explorer.engine.workspace.passes import Passes

# Tasks are sized by the corpus alone, so that the number of workers cannot change a result.
_POSITIONS_PER_TASK = 400_000
_ROWS_PER_TASK = 2500
_CANDIDATES_PER_TASK = 1500
_CANDIDATE_COST = 5000  # the work that any candidate takes, in positions
_FREE_PAIRS = 200
_FREE_PAIR_USES = 30


def build_space(folder: Path, settings: SpaceSettings, passes: Passes) -> None:
    corpus = _corpus(folder)
    if (shape := shape_of(corpus, settings)) is None:
        return
    rows, width, dimensions = shape
    allocate(folder / "space/counts", (rows, width), "f4")
    allocate(folder / "space/vectors", (rows, dimensions), "f4")
    costs = corpus.vocabulary.counts[:rows] + _POSITIONS_PER_TASK // _ROWS_PER_TASK
    tasks = [(folder, words, settings) for words in balanced_ranges(costs, _POSITIONS_PER_TASK)]
    passes.map("counting contexts", _count, tasks)
    pieces = balanced_ranges(np.ones(rows), _ROWS_PER_TASK)
    tasks = [(folder, words, settings) for words in pieces]
    grams = passes.map("reducing dimensions", _gram, tasks)
    [basis] = passes.map(
        "reducing dimensions", basis_of, [(sum(grams), dimensions, settings.dropped)]
    )
    save(folder / "space/basis", basis)
    passes.map("reducing dimensions", _project, tasks)


def build_candidates(folder: Path, settings: SpaceSettings, passes: Passes) -> None:
    vocabulary = _corpus(folder).vocabulary
    counts = vocabulary.counts[: vocabulary.content_end]
    recurring = counts[: 1 + np.count_nonzero(counts >= discovery.MIN_USES)]
    tasks = [(folder, words) for words in balanced_ranges(recurring, _POSITIONS_PER_TASK)]
    found = passes.map("finding candidates", _discover, tasks)
    runs = [run for each in found for run in each.candidates]
    free_pairs = _sample_free([pair for each in found for pair in each.free_pairs])
    # Runs with the same rarest word go together, since they read the same stretches of text.
    rarest = {run: max(filter(vocabulary.is_content, run)) for run in runs}
    runs.sort(key=rarest.__getitem__)
    costs = counts[[rarest[run] for run in runs]] + _CANDIDATE_COST
    ranges = balanced_ranges(costs, _CANDIDATE_COST * _CANDIDATES_PER_TASK) or [range(0)]
    batches = [free_pairs, *(runs[each.start : each.stop] for each in ranges)]
    free, *pieces = passes.map(
        "scoring candidates", _measure, [(folder, b, settings) for b in batches]
    )
    with passes.stage("saving"):
        save(folder / "free_pairs", free)
        save(folder / "candidates", _distinct(Measures.joined(pieces)))


def _sample_free(counted: list[tuple[int, discovery.Run]]) -> list[discovery.Run]:
    """Pairs from across those with enough uses for a steady vector, or else the commonest."""
    enough = max(sum(count > _FREE_PAIR_USES for count, _ in counted), _FREE_PAIRS // 10)
    commonest = sorted(counted, reverse=True)[:enough]
    return [run for _, run in commonest[:: 1 + enough // _FREE_PAIRS]]


def _corpus(folder: Path) -> Corpus:
    return load(folder / "corpus", Corpus)


def _count(folder: Path, words: range, settings: SpaceSettings) -> None:
    corpus, width = _corpus(folder), load_array(folder / "space/counts").shape[1]
    spans = Spans.of([corpus.positions(word) for word in words])
    write_at(folder / "space/counts", words.start, count_contexts(spans, width, corpus, settings))


def _weighted(folder: Path, words: range, settings: SpaceSettings) -> Floats:
    counts = load_array(folder / "space/counts")[words.start : words.stop]
    return weigh(counts, _corpus(folder), settings)


def _gram(folder: Path, words: range, settings: SpaceSettings) -> Floats:
    weighted = _weighted(folder, words, settings)
    if settings.weighting == "raw":  # raw counts span too many orders of magnitude for float32
        weighted = weighted.astype(np.float64)
    return weighted.T @ weighted


def _project(folder: Path, words: range, settings: SpaceSettings) -> None:
    vectors = unit(_weighted(folder, words, settings) @ load_array(folder / "space/basis"))
    write_at(folder / "space/vectors", words.start, vectors)


def _discover(folder: Path, words: range) -> discovery.Found:
    return discovery.discover(words, _corpus(folder))


def _measure(folder: Path, runs: list[discovery.Run], settings: SpaceSettings) -> Measures:
    corpus = _corpus(folder)
    patterns = [pattern_of(run, corpus) for run in runs]
    return measure(patterns, corpus, open_space(folder, corpus, settings))


def _distinct(measures: Measures) -> Measures:
    """One row for each key, in alphabetical order, without those that fell short of uses."""
    enough = (measures.frequencies >= discovery.MIN_USES).tolist()
    rows = {key: row for row, key in enumerate(measures.keys) if enough[row]}
    return measures.take(np.array([rows[key] for key in sorted(rows)], np.intp))
