"""Complexity in words: easy, medium or hard, or idiomatic where the model cannot tell."""

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints

LEVELS = ("easy", "medium", "hard")
LEVEL_STARTS = (0.0, 0.075, 0.15)
"""Of 20 readers, about one marks an easy expression, two a medium one, three or more a hard one."""

_KINDS_THAT_IT_JUDGES = ("phrasal verb", "name")


def levels_of(scores: Floats) -> Ints:
    """Return each score's place in `LEVELS`."""
    return np.digitize(scores, LEVEL_STARTS[1:])


def is_idiomatic_kind(kind: str | None) -> bool:
    """Tell whether a dictionary's entry of this kind may be hard, however low its score is.

    Where the model calls an entry easy, readers disagree about half of the time. With phrasal verbs
    they do so no more often than with expressions that no dictionary has.
    """
    return kind not in _KINDS_THAT_IT_JUDGES
