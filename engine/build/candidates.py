"""The stages that propose candidates, prune them by cheap signals, and measure those that stay."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, balanced_ranges, row_hashes
from mwe_explorer.engine.build.sifting import (
    Sifted,
    counted_stem_shares,
    not_yet_measured,
    sift_patterns,
    sift_runs,
)
from mwe_explorer.engine.build.stages import StageRunner
from mwe_explorer.engine.compositionality.measures import Measures, measure
from mwe_explorer.engine.compositionality.ranker import ranker
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.expressions.by_document import DocumentCounts
from mwe_explorer.engine.expressions.discovery import selection
from mwe_explorer.engine.expressions.discovery.folding import folded
from mwe_explorer.engine.expressions.discovery.free_pairs import free_pairs_among, sample_by_uses
from mwe_explorer.engine.expressions.discovery.proposals import MIN_USES, propose
from mwe_explorer.engine.expressions.discovery.run_counts import RunCounts
from mwe_explorer.engine.expressions.discovery.selection import Proposed
from mwe_explorer.engine.expressions.kinds import VERBAL
from mwe_explorer.engine.expressions.pattern import Pattern, pattern_of
from mwe_explorer.engine.models.files import shipped
from mwe_explorer.engine.models.layers import Perceptron
from mwe_explorer.engine.space.settings import SpaceSettings
from mwe_explorer.engine.storage import parts
from mwe_explorer.engine.storage.stored_build import open_corpus, open_space

PRUNER = "discovery-pruner"

# Tasks are sized by the corpus alone, so that the number of workers cannot change a result.
_POSITIONS_PER_TASK = 500_000
_CANDIDATES_PER_TASK = 1500
_PATTERNS_PER_TASK = 500


@dataclass(frozen=True)
class _Found:
    proposed: Proposed
    every_run: RunCounts
    free_pairs: Ints


@dataclass(frozen=True)
class ChosenRuns:
    candidates: Proposed
    stem_shares: Floats
    every_run: RunCounts
    free_pairs: list[list[int]]


@dataclass(frozen=True)
class _Measured:
    measures: Measures
    by_document: DocumentCounts
    others: list[Pattern]

    @classmethod
    def of(cls, sifted: Sifted) -> Self:
        log_odds = ranker().set_phrase_odds(sifted.signals)
        return cls(replace(sifted.measures, log_odds=log_odds), sifted.by_document, sifted.others)


def find_candidates(folder: Path, runner: StageRunner) -> ChosenRuns:
    corpus = open_corpus(folder)
    found = runner.map("finding candidates", _discover, [(folder, w) for w in word_ranges(corpus)])
    with runner.stage("finding candidates"):
        proposed = Proposed.joined([each.proposed for each in found])
        chosen = proposed.take(selection.chosen_among(proposed, corpus))
        every_run = RunCounts.joined([each.every_run for each in found])
        shares = selection.with_stem_shares(chosen, every_run, corpus)
        free_pairs = sample_by_uses(np.vstack([each.free_pairs for each in found]), corpus)
    return ChosenRuns(chosen, shares, every_run, free_pairs[:, 1:].tolist())


def score_candidates(
    folder: Path, chosen: ChosenRuns, settings: SpaceSettings, runner: StageRunner
) -> None:
    corpus = open_corpus(folder)
    tasks = [
        (folder, chosen.candidates.take(rows), chosen.stem_shares[rows], settings)
        for rows in batches(chosen.candidates, corpus)
    ]
    free = runner.start(_measure_free, folder, chosen.free_pairs, settings)
    pieces = runner.map("scoring candidates", _measure_runs, tasks)
    others = (pattern for piece in pieces for pattern in piece.others)
    missing = not_yet_measured(others, (key for p in pieces for key in p.measures.keys), corpus)
    shares = counted_stem_shares(missing, chosen.every_run, corpus)
    again = [
        (folder, missing[each.start : each.stop], shares[each], settings)
        for each in balanced_ranges(np.ones(len(missing)), _PATTERNS_PER_TASK)
    ]
    pieces += runner.map("scoring candidates", _measure_patterns, again)
    [free_pairs] = runner.results("scoring candidates", [free])
    with runner.stage("saving"):
        measures = Measures.joined([piece.measures for piece in pieces])
        by_document = DocumentCounts.joined([piece.by_document for piece in pieces])
        del pieces  # of a large corpus, they are most of what this process holds
        rows = distinct(measures, corpus)
        parts.CANDIDATES.save(folder, measures.take(rows))
        parts.BY_DOCUMENT.save(folder, by_document.take(rows))
        parts.FREE_PAIRS.save(folder, free_pairs)


def word_ranges(corpus: Corpus) -> list[range]:
    return balanced_ranges(corpus.vocabulary.frequencies, _POSITIONS_PER_TASK)


def batches(chosen: Proposed, corpus: Corpus) -> list[Ints]:
    """Those with the same rarest word go together, since they read the same stretches of text. A
    free verb does not count: it is looked for in the clauses of the other words."""
    lemmas = chosen.lemmas.copy()
    if corpus.language.has_free_verbs:
        last = np.arange(len(lemmas)), np.count_nonzero(lemmas, axis=1) - 1
        lemmas[last] *= ~corpus.vocabulary.verbs[lemmas[last]]
    counts = np.where(lemmas > 0, corpus.vocabulary.frequencies[lemmas], corpus.size)
    rarest = np.take_along_axis(lemmas, counts.argmin(axis=1)[:, None], 1)[:, 0]
    order = np.lexsort((row_hashes(lemmas), rarest))
    costs = 1 + chosen.counts[order] / 200
    return [
        order[each.start : each.stop] for each in balanced_ranges(costs, _CANDIDATES_PER_TASK)
    ] or [order]


def distinct(measures: Measures, corpus: Corpus) -> Ints:
    """One row for each idiom, in the order of their keys, without those that fell short of uses."""
    enough = (measures.frequencies >= MIN_USES).tolist()
    by_key = {key: row for row, key in enumerate(measures.keys) if enough[row] and " " in key}
    keys = sorted(by_key)
    rows = np.array([by_key[key] for key in keys], np.intp)
    is_verbal = np.isin(measures.kinds[rows], VERBAL)
    counts, log_odds = measures.frequencies[rows], measures.log_odds[rows]
    return rows[~folded(keys, counts, log_odds, is_verbal, corpus.language)]


def _discover(folder: Path, words: range) -> _Found:
    corpus, pruner = open_corpus(folder), shipped(PRUNER, Perceptron)
    proposals = propose(words, corpus)
    log_odds = np.concatenate([pruner(table)[:, 0] for table in proposals.signal_tables()])
    proposed = Proposed.of(proposals, log_odds)
    runs, counts = proposals.every_run, proposals.every_count
    free_pairs = sample_by_uses(free_pairs_among(runs, counts, corpus), corpus)
    return _Found(proposed, RunCounts.of(runs, counts), free_pairs)


def _measure_free(folder: Path, runs: list[list[int]], settings: SpaceSettings) -> Measures:
    corpus = open_corpus(folder)
    patterns = [pattern_of(run, corpus) for run in runs]
    return measure(patterns, corpus, open_space(folder, corpus, settings))


def _measure_runs(
    folder: Path, chosen: Proposed, stem_shares: Floats, settings: SpaceSettings
) -> _Measured:
    corpus = open_corpus(folder)
    return _Measured.of(
        sift_runs(chosen, stem_shares, corpus, open_space(folder, corpus, settings))
    )


def _measure_patterns(
    folder: Path, patterns: list[Pattern], stem_shares: Floats, settings: SpaceSettings
) -> _Measured:
    corpus = open_corpus(folder)
    space = open_space(folder, corpus, settings)
    return _Measured.of(sift_patterns(patterns, stem_shares, corpus, space))
