"""Counting the words in windows. Column c of a count is the lemma with id c; column 0 is unused."""

from functools import cache

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.space.settings import SpaceSettings

WINDOWS_AT_ONCE = 2048
"""Few enough to stay in the processor's cache."""


def count_contexts(
    spans: Spans, width: int, corpus: Corpus, settings: SpaceSettings, weights: Floats | None = None
) -> Floats:
    """How often each of the first `width` lemmas stands around each group: (groups, width).

    A span in repeated text adds nothing, so a passage counts once however often it recurs.
    """
    if (is_repeat := corpus.is_repeat(spans.first)).any():
        kept = np.flatnonzero(~is_repeat)
        spans = Spans(spans.size, spans.groups[kept], spans.first[kept], spans.last[kept])
        weights = None if weights is None else weights[kept]
    counts = np.zeros((spans.size, width), np.float32)
    by_distance, windows = _tiled(settings)
    for start in range(0, len(spans.first), WINDOWS_AT_ONCE):
        piece = slice(start, start + WINDOWS_AT_ONCE)
        lemmas = corpus.windows(spans.first[piece], spans.last[piece], settings.reach).ravel()
        hits = (lemmas < width).nonzero()[0]
        owners, amounts = windows.take(hits), by_distance.take(hits)
        if weights is not None:
            amounts *= weights[piece].take(owners)
        cells = (spans.groups[piece] * width).take(owners)
        cells += lemmas.take(hits)
        np.add.at(counts.ravel(), cells, amounts)
    counts[:, 0] = 0
    return counts


def distance_weights(settings: SpaceSettings) -> Floats:
    """What a word counts for at each place of a window. Eighths add and subtract exactly."""
    distances = np.r_[settings.reach : 0 : -1, 1 : settings.reach + 1]
    weights = np.round(8 / np.sqrt(distances)) / 8 if settings.fades else np.ones(len(distances))
    return weights.astype(np.float32)


@cache
def _tiled(settings: SpaceSettings) -> tuple[Floats, Ints]:
    """For each place in a piece's windows: its weight, and the window that it is in."""
    weights = distance_weights(settings)
    return np.tile(weights, WINDOWS_AT_ONCE), np.arange(WINDOWS_AT_ONCE).repeat(len(weights))
