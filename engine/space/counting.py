"""Counting the words in windows. Column c of a count is the lemma with id c; column 0 is unused."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.space.settings import SpaceSettings

_WINDOWS_AT_ONCE = 4096


@dataclass(frozen=True, slots=True)
class Spans:
    """The stretches of text around which one row of counts is gathered."""

    first: Ints
    last: Ints
    weights: Floats | None = None


def count_contexts(
    groups: Sequence[Spans], width: int, corpus: Corpus, settings: SpaceSettings
) -> Floats:
    """How often each of the first `width` lemmas stands around each group: (groups, width)."""
    counts = np.zeros((len(groups), width), np.float32)
    if not groups:
        return counts
    first = np.concatenate([group.first for group in groups])
    last = np.concatenate([group.last for group in groups])
    rows = np.arange(len(groups)).repeat([len(group.first) for group in groups])
    weights = None
    if any(group.weights is not None for group in groups):
        weights = np.concatenate(
            [np.ones(len(g.first)) if g.weights is None else g.weights for g in groups]
        )
    by_distance = distance_weights(settings)
    for start in range(0, len(rows), _WINDOWS_AT_ONCE):
        piece = slice(start, start + _WINDOWS_AT_ONCE)
        windows = corpus.windows(first[piece], last[piece], settings.reach).ravel()
        hits = (windows < width).nonzero()[0]
        window, place = np.divmod(hits.astype(np.uint32), np.uint32(settings.window))
        amounts = by_distance.take(place)
        if weights is not None:
            amounts *= weights[piece].take(window)
        cells = (rows[piece] * width).take(window) + windows.take(hits)
        np.add.at(counts.ravel(), cells, amounts)
    counts[:, 0] = 0
    return counts


@cache
def distance_weights(settings: SpaceSettings) -> Floats:
    """What a word counts for at each place of a window. Eighths add and subtract exactly."""
    distances = np.r_[settings.reach : 0 : -1, 1 : settings.reach + 1]
    weights = np.round(8 / np.sqrt(distances)) / 8 if settings.fades else np.ones(len(distances))
    return weights.astype(np.float32)
