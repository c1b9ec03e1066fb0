"""Expressions to label blind, in an order that is as good as random and the same for everyone."""

from collections.abc import Mapping
from hashlib import blake2b
from typing import Literal

from mwe_explorer.engine.labels.votes import Votes

Pool = Literal["candidates", "own list", "loaded labels"]


def deal(pool: Mapping[str, str], votes: Mapping[str, Votes], labeller: str) -> list[str]:
    """Return what the labeller has yet to label, with what they have skipped at the end.

    `pool` has the expressions by their keys, and the order is that of the keys' hashes. So it
    depends on no score and on nobody's labels, and two copies of a workspace, or two pools that
    overlap, deal their common items in one order.
    """
    order = []
    for key, expression in pool.items():
        cast = votes.get(key) or Votes(expression)
        if labeller not in cast.labels:
            was_skipped = labeller in cast.dealt_to
            order.append((was_skipped, blake2b(key.encode()).digest(), expression))
    return [expression for *_, expression in sorted(order)]
