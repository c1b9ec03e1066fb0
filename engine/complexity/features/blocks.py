"""Features as named columns, in groups that an ablation or an explanation can leave out."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints

REMEMBERED = "remembered words"


@dataclass(frozen=True)
class Cues:
    """Hashed words. Row i has `keys[starts[i]:starts[i + 1]]`, and at least one."""

    keys: Ints
    starts: Ints

    @property
    def strengths(self) -> Floats:
        """For each key, a value that gives every row unit length."""
        counts = np.diff(self.starts)
        return np.repeat(counts**-0.5, counts).astype(np.float32)


@dataclass(frozen=True)
class FeatureBlock:
    group: str
    names: tuple[str, ...]
    values: Floats
    """(rows, names). NaN is unknown, and is read as the training mean."""
    emphasis: float = 1.0
    linear: bool = False
    """Kept out of the kernel, so that an unknown value has exactly the average effect."""


@dataclass(frozen=True)
class FeatureSet:
    blocks: tuple[FeatureBlock, ...]
    cues: Cues | None = None

    @property
    def groups(self) -> list[str]:
        groups = list(dict.fromkeys(block.group for block in self.blocks))
        return [*groups, REMEMBERED] if self.cues else groups

    @property
    def names(self) -> list[str]:
        return [name for block in self.blocks for name in block.names]

    @property
    def values(self) -> Floats:
        return self._joined(self.blocks)

    @property
    def nonlinear(self) -> Floats:
        return self._joined(block for block in self.blocks if not block.linear)

    @property
    def linear(self) -> Floats:
        return self._joined(block for block in self.blocks if block.linear)

    @property
    def emphasis(self) -> Floats:
        """Of each nonlinear column."""
        return np.array([b.emphasis for b in self.blocks if not b.linear for _ in b.names])

    def without(self, *groups: str) -> Self:
        """The same columns, with these groups unknown."""
        blocks = tuple(
            replace(block, values=block.values * np.nan) if block.group in groups else block
            for block in self.blocks
        )
        return replace(self, blocks=blocks, cues=None if REMEMBERED in groups else self.cues)

    def _joined(self, blocks: Iterable[FeatureBlock]) -> Floats:
        nothing = self.blocks[0].values[:, :0]
        return np.hstack([nothing, *(block.values for block in blocks)], dtype=np.float32)
