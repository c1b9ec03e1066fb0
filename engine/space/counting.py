"""Counting the words in windows. Column c of a count is the lemma with id c; column 0 is unused."""

from functools import cache

import numpy as np

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.space.settings import SpaceSettings

WINDOWS_AT_ONCE = 2048
"""Few enough to stay in the processor's cache."""


def count_contexts(
    spans: Spans, width: int, corpus: Corpus, settings: SpaceSettings, weights: Floats | None = None
) -> Floats:
    """How often each of the first `width` lemmas stands around each group: (groups, width)."""
    counts = np.zeros((spans.size, width), np.float32)
    row_starts = (spans.groups * width).astype(np.int32)
    by_distance = _tiled_weights(settings)
    for start in range(0, len(row_starts), WINDOWS_AT_ONCE):
        piece = slice(start, start + WINDOWS_AT_ONCE)
        cells = corpus.windows(spans.first[piece], spans.last[piece], settings.reach)
        hits = (cells < width).ravel().nonzero()[0]
        cells += row_starts[piece, None]
        amounts = by_distance.take(hits)
        if weights is not None:
            amounts *= weights[piece].take(hits // settings.window)
        np.add.at(counts.ravel(), cells.take(hits), amounts)
    counts[:, 0] = 0
    return counts


def distance_weights(settings: SpaceSettings) -> Floats:
    """What a word counts for at each place of a window. Eighths add and subtract exactly."""
    distances = np.r_[settings.reach : 0 : -1, 1 : settings.reach + 1]
    weights = np.round(8 / np.sqrt(distances)) / 8 if settings.fades else np.ones(len(distances))
    return weights.astype(np.float32)


@cache
def _tiled_weights(settings: SpaceSettings) -> Floats:
    return np.tile(distance_weights(settings), WINDOWS_AT_ONCE)
