"""The gold at one moment: the loaded list, with the labellers' labels on top."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress
from typing import Literal

import numpy as np

from mwe_explorer.engine.arrays import Mask
from mwe_explorer.engine.compositionality.evaluation import ScoredGold
from mwe_explorer.engine.formats.gold import Judgement
from mwe_explorer.engine.labels.loaded_list import LoadedList
from mwe_explorer.engine.labels.threshold import Threshold
from mwe_explorer.engine.labels.votes import Votes

Origin = Literal["list", "picked", "dealt"]


@dataclass(frozen=True)
class GoldItem:
    judgement: Judgement
    origin: Origin


class GoldItems(Mapping[str, GoldItem]):
    """By key: the list's items that stand, and then the labelled ones. It never changes, so a
    reader on another thread never sees half of a change."""

    def __init__(self, loaded: LoadedList, votes: Mapping[str, Votes]) -> None:
        self.loaded, self.votes = loaded, votes
        self.judged: dict[str, ScoredGold] = {}
        """Beside each method's scores, once that has been asked for."""
        self.thresholds: dict[str, Threshold] = {}

    def __getitem__(self, key: str) -> GoldItem:
        if (votes := self.votes.get(key)) and votes.overrides_list:
            if (label := votes.label) is not None:
                origin: Origin = "dealt" if votes.dealt_to & votes.labels.keys() else "picked"
                return GoldItem(Judgement(votes.expression, label), origin)
        elif (row := self.loaded.row_of(key)) is not None:
            return GoldItem(self.loaded.judgement(row), "list")
        raise KeyError(key)

    def of(self, key: str, own_key: str) -> GoldItem | None:
        """Return the item of an expression. A list may judge a candidate's forms one by one, and
        each then has its own item, until somebody labels the candidate."""
        votes = self.votes.get(key)
        if own_key == key or (votes and votes.overrides_list):
            return self.get(key)
        return self.get(own_key) or self.get(key)

    def __iter__(self) -> Iterator[str]:
        return chain(compress(self.loaded.keys, self.in_force), self.labelled)

    def __len__(self) -> int:
        return self.counts.total()

    @cached_property
    def labelled(self) -> dict[str, GoldItem]:
        return {key: self[key] for key, votes in self.votes.items() if votes.label is not None}

    @cached_property
    def in_force(self) -> Mask:
        """Which rows of the list no label overrides."""
        rows = (self.loaded.row_of(key) for key, v in self.votes.items() if v.overrides_list)
        in_force = np.ones(len(self.loaded), bool)
        in_force[[row for row in rows if row is not None]] = False
        return in_force

    @cached_property
    def counts(self) -> Counter[Origin]:
        counts = Counter(item.origin for item in self.labelled.values())
        counts["list"] = int(self.in_force.sum())
        return counts

    @cached_property
    def ties(self) -> int:
        return self.loaded.conflicts + sum(votes.is_tied for votes in self.votes.values())

    @cached_property
    def idiomatic(self) -> Mask:
        labelled = np.array([item.judgement.idiomatic for item in self.labelled.values()], bool)
        return np.concatenate([self.loaded.idiomatic[self.in_force], labelled])

    @cached_property
    def judgements(self) -> list[Judgement]:
        listed = compress(self.loaded.judgements, self.in_force.tolist())
        return [*listed, *(item.judgement for item in self.labelled.values())]
