"""Agreement among labellers, and the items on which they differ."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import numpy as np

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.compositionality.agreement import (
    cohen_kappa,
    fleiss_kappa,
    observed_agreement,
)
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.labels import label_name
from mwe_explorer.engine.labels.votes import Votes
from mwe_explorer.engine.notes import note
from mwe_explorer.engine.statistics import Interval, bootstrap


@dataclass(frozen=True)
class PairAgreement:
    """On the items that both have labelled."""

    first: str
    second: str
    items: int
    observed: float | None
    cohen_kappa: float | None
    cohen_kappa_interval: Interval | None


@dataclass(frozen=True)
class Disagreement:
    expression: str
    idiomatic: list[str]
    """Who said so."""
    literal: list[str]
    label: str | None
    """The gold: the settled label, or else the majority's. None for a tie."""
    settled: bool


@dataclass(frozen=True)
class Agreement:
    """On the items that two or more have labelled. Intervals are 95%, from resampling the items."""

    labellers: list[str]
    items: int
    labelled_once: int
    """Items with one label only, which are left out."""
    observed: float | None
    observed_interval: Interval | None
    fleiss_kappa: float | None
    fleiss_kappa_interval: Interval | None
    ties: int
    """Those that are not settled, and so are no part of the gold."""
    pairs: list[PairAgreement]
    disagreements: list[Disagreement]
    """The closest first."""


def labellers_of(votes: Iterable[Votes]) -> list[str]:
    return sorted({name for each in votes for name in each.labels}, key=str.casefold)


def agreement_of(by_key: Mapping[str, Votes]) -> Agreement:
    names = labellers_of(by_key.values())
    if len(names) < 2:
        raise ExplorerError(
            f"Agreement takes two labellers, and {f'only {names[0]!r}' if names else 'nobody'} has "
            "labelled. Name a file for each, or label and import with --labeller NAME."
        )
    # In the keys' order, so that the intervals do not depend on who labelled what first.
    shared = [by_key[key] for key in sorted(by_key) if len(by_key[key].labels) > 1]
    labels = np.array([[each.labels.get(name) for name in names] for each in shared], float)
    labels = labels.reshape(len(shared), len(names))
    if not shared:
        note("No item has been labelled by two of them.")
    split = [_disagreement(each, names) for each in shared if len(set(each.labels.values())) > 1]
    return Agreement(
        labellers=names,
        items=len(shared),
        labelled_once=sum(len(each.labels) == 1 for each in by_key.values()),
        observed=observed_agreement(labels),
        observed_interval=_interval(observed_agreement, labels),
        fleiss_kappa=fleiss_kappa(labels),
        fleiss_kappa_interval=_interval(fleiss_kappa, labels),
        ties=sum(each.is_tied for each in shared),
        pairs=[
            _pair(names[one], names[other], labels[:, [one, other]])
            for one, other in combinations(range(len(names)), 2)
        ],
        disagreements=sorted(split, key=lambda each: abs(len(each.idiomatic) - len(each.literal))),
    )


def _pair(first: str, second: str, labels: Floats) -> PairAgreement:
    both = labels[np.isfinite(labels).all(axis=1)]
    interval = _interval(cohen_kappa, both)
    return PairAgreement(
        first, second, len(both), observed_agreement(both), cohen_kappa(both), interval
    )


def _interval(statistic: Callable[[Floats], float | None], labels: Floats) -> Interval | None:
    return _resampled(statistic, labels.tobytes(), labels.shape)


@lru_cache(64)
def _resampled(
    statistic: Callable[[Floats], float | None], data: bytes, shape: tuple[int, ...]
) -> Interval | None:
    """Remembered, since settling a disagreement asks again and changes no label."""
    labels = np.frombuffer(data).reshape(shape)
    return bootstrap(len(labels), lambda at: statistic(labels[at]))


def _disagreement(votes: Votes, names: list[str]) -> Disagreement:
    return Disagreement(
        votes.expression,
        idiomatic=[name for name in names if votes.labels.get(name) is True],
        literal=[name for name in names if votes.labels.get(name) is False],
        label=None if votes.label is None else label_name(votes.label),
        settled=votes.settled is not None,
    )
