"""Stepping through the options that one key switches between."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def following(current: T, options: Sequence[T], step: int = 1) -> T:
    """Return the option `step` places after `current`. The first follows the last."""
    return options[(options.index(current) + step) % len(options)]
