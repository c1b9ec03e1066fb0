"""The spellings of each shard, and their merger into those of the corpus."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mwe_explorer.engine.arrays import Ints, Strings, stretches
from mwe_explorer.engine.storage import stored_arrays

_ALL = slice(None)


@dataclass(frozen=True)
class ShardSpellings:
    """In the order of their hashes. They wait on disk, since all shards' together are large."""

    strings: Strings
    hashes: Ints


@dataclass(frozen=True)
class SpellingIds:
    """The corpus's id for each hash, in the order of the hashes."""

    hashes: Ints
    ids: Ints

    def of_shard(self, stem: Path, own_ids: Ints | slice = _ALL) -> Ints:
        hashes = stored_arrays.load_array(stem / "hashes")[own_ids]
        return self.ids[self.hashes.searchsorted(hashes)]


class SpellingMerger:
    """Takes shards one by one, so that it works while later ones are being tokenised."""

    def __init__(self) -> None:
        self._pieces: list[Strings] = []
        # One entry for each spelling, in the order of the hashes.
        self._hashes = self._arrivals = np.zeros(0, np.int64)

    def add(self, stem: Path) -> Strings:
        """Return those of a shard's spellings that no earlier shard had."""
        own = stored_arrays.load(stem, ShardSpellings)
        places = self._hashes.searchsorted(own.hashes)
        is_new = places == len(self._hashes)
        is_new[~is_new] = self._hashes[places[~is_new]] != own.hashes[~is_new]
        new, places = own.strings.where(is_new), places[is_new]
        arrivals = len(self._hashes) + np.arange(len(new))
        self._hashes = np.insert(self._hashes, places, own.hashes[is_new])
        self._arrivals = np.insert(self._arrivals, places, arrivals)
        self._pieces.append(new)
        return new

    def merged(self) -> tuple[list[str], Ints, SpellingIds]:
        """The spellings in order, their places among all that `add` returned, and their ids,
        which count from 1."""
        spellings, order = _alphabetical(Strings.joined(self._pieces))
        ranks = np.empty_like(order)
        ranks[order] = np.arange(len(order))
        ranks = ranks[self._arrivals]
        ids = SpellingIds(self._hashes, (1 + ranks).astype(np.int32))
        return spellings, order, ids


def _alphabetical(strings: Strings) -> tuple[list[str], Ints]:
    """The strings in order, and their places. Sorted by their first eight bytes as a number, they
    leave little for Python to compare."""
    openings = stretches(np.pad(strings.data, (0, 8)), strings.starts[:-1, None], 8)
    order = openings.view(">u8")[:, 0].astype(np.uint64).argsort()
    nearly = list(strings.take(order))
    places = sorted(range(len(nearly)), key=nearly.__getitem__)
    return list(map(nearly.__getitem__, places)), order[places]
