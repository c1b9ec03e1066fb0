"""A few vectors laid flat, for drawing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from mwe_explorer.engine.arrays import Floats

Role = Literal["whole", "composed", "part", "near whole", "near composed"]


@dataclass(frozen=True)
class Point:
    """`x` and `y` run from 0 to 1."""

    label: str
    role: Role
    x: float
    y: float


def flatten(named: Sequence[tuple[str, Role, Floats]]) -> list[Point]:
    """The vectors on their first two principal components, with the first one at the top left."""
    vectors = np.array([vector for _, _, vector in named], float)
    left, sizes, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    flat = left[:, :2] * sizes[:2]
    flat *= np.where(flat[0] > 0, -1, 1)
    flat = (flat - flat.min(axis=0)) / np.maximum(np.ptp(flat, axis=0), 1e-9)
    places = zip(named, flat.tolist(), strict=True)
    return [Point(label, role, x, y) for (label, role, _), (x, y) in places]
