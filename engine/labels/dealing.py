"""Expressions to label blind, in an order that is as good as random and the same for everyone."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import TYPE_CHECKING, Literal

from mwe_explorer.engine.labels.votes import Votes
from mwe_explorer.engine.ranking.filters import Filter

if TYPE_CHECKING:
    from mwe_explorer.engine.workspace.workspace import Workspace

Pool = Literal["candidates", "own list", "gold list"]


def deal(workspace: "Workspace", pool: Pool, where: Filter) -> list[str]:
    """What this labeller has yet to label, with what they have skipped at the end.

    The order is that of the keys' hashes. So it depends on no score and on nobody's labels, and
    two copies of a workspace, or two pools that overlap, deal their common items in one order.
    """
    votes, me = workspace.gold.votes, workspace.labeller
    order = []
    for key, expression in dict(_items(workspace, pool, where)).items():
        cast = votes.get(key) or Votes(expression)
        if me not in cast.labels:
            order.append((me in cast.dealt_to, blake2b(key.encode()).digest(), expression))
    return [expression for *_, expression in sorted(order)]


def pools(workspace: "Workspace") -> list[Pool]:
    """Those that the workspace has."""
    lists: dict[Pool, object] = {
        "own list": workspace.listed(),
        "gold list": workspace.gold.list_name,
    }
    return ["candidates", *(pool for pool, content in lists.items() if content)]


def _items(workspace: "Workspace", pool: Pool, where: Filter) -> Iterable[tuple[str, str]]:
    """Each with its key."""
    if pool == "own list":
        return [(workspace.scorer.key(each), each) for each in reversed(workspace.listed())]
    loaded = workspace.gold.entries.loaded
    if pool == "gold list":
        return zip(loaded.keys, loaded.expressions, strict=True)
    listing = workspace.listing(where=where.population, sort=None, threshold=0)
    rows = set(listing.order.tolist()) - set(loaded.candidate_rows.tolist())
    keys, expressions = workspace.stored.candidates.keys, listing.columns.expressions
    return [(keys[row], expressions[row]) for row in rows]
