"""The stages that find the candidates and measure them."""

from pathlib import Path

import numpy as np

from mwe_explorer.engine.arrays import balanced_ranges
from mwe_explorer.engine.build.stages import StageRunner
from mwe_explorer.engine.compositionality.measures import Measures, measure
from mwe_explorer.engine.expressions import discovery
from mwe_explorer.engine.expressions.pattern import pattern_of
from mwe_explorer.engine.space.settings import SpaceSettings
from mwe_explorer.engine.storage import parts
from mwe_explorer.engine.storage.stored_build import open_corpus, open_space

# Tasks are sized by the corpus alone, so that the number of workers cannot change a result.
_POSITIONS_PER_TASK = 400_000
_CANDIDATES_PER_TASK = 1500
_CANDIDATE_COST = 5000  # the work that any candidate takes, in positions
_FREE_PAIRS = 200
_FREE_PAIR_USES = 30


def build_candidates(folder: Path, settings: SpaceSettings, runner: StageRunner) -> None:
    vocabulary = open_corpus(folder).vocabulary
    counts = vocabulary.counts[: vocabulary.content_end]
    recurring = counts[: 1 + np.count_nonzero(counts >= discovery.MIN_USES)]
    tasks = [(folder, words) for words in balanced_ranges(recurring, _POSITIONS_PER_TASK)]
    found = runner.map("finding candidates", _discover, tasks)
    runs = [run for each in found for run in each.candidates]
    free_pairs = _sample_free([pair for each in found for pair in each.free_pairs])
    # Runs with the same rarest word go together, since they read the same stretches of text.
    rarest = {run: max(filter(vocabulary.is_content, run)) for run in runs}
    runs.sort(key=rarest.__getitem__)
    costs = counts[[rarest[run] for run in runs]] + _CANDIDATE_COST
    ranges = balanced_ranges(costs, _CANDIDATE_COST * _CANDIDATES_PER_TASK) or [range(0)]
    batches = [free_pairs, *(runs[each.start : each.stop] for each in ranges)]
    free, *pieces = runner.map(
        "scoring candidates", _measure, [(folder, b, settings) for b in batches]
    )
    with runner.stage("saving"):
        parts.FREE_PAIRS.save(folder, free)
        parts.CANDIDATES.save(folder, _distinct(Measures.joined(pieces)))


def _sample_free(counted: list[tuple[int, discovery.Run]]) -> list[discovery.Run]:
    """Pairs from across those with enough uses for a steady vector, or else the commonest."""
    enough = max(sum(count > _FREE_PAIR_USES for count, _ in counted), _FREE_PAIRS // 10)
    commonest = sorted(counted, reverse=True)[:enough]
    return [run for _, run in commonest[:: 1 + enough // _FREE_PAIRS]]


def _discover(folder: Path, words: range) -> discovery.Found:
    return discovery.discover(words, open_corpus(folder))


def _measure(folder: Path, runs: list[discovery.Run], settings: SpaceSettings) -> Measures:
    corpus = open_corpus(folder)
    patterns = [pattern_of(run, corpus) for run in runs]
    return measure(patterns, corpus, open_space(folder, corpus, settings))


def _distinct(measures: Measures) -> Measures:
    """One row for each key, in alphabetical order, without those that fell short of uses."""
    enough = (measures.frequencies >= discovery.MIN_USES).tolist()
    rows = {key: row for row, key in enumerate(measures.keys) if enough[row]}
    return measures.take(np.array([rows[key] for key in sorted(rows)], np.intp))
