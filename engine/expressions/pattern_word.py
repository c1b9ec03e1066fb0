"""One word of an expression, with what a word of the corpus must be to match it."""

from typing import NamedTuple

from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.expressions.gaps import NO_GAP, Gap


class PatternWord(NamedTuple):
    written: str
    lemma: str
    id: int
    """The lemma's id in the corpus, or NOTHING."""
    is_part: bool = False
    """Whether it is a content word, and so has a vector."""
    gap: Gap = NO_GAP
    """What may stand before it."""
    allowed: int = Break.HYPHEN.value
    """The strongest break that may stand before it; more if one is written: *St. John*."""
    stars: int = 0
    """How many `*` are written before it."""
    is_exact: bool = False
    """Whether it matches only as it is written, in any letter case."""
    is_any_determiner: bool = False
    has_capital: bool | None = None
    """True if it matches only with a capital, and False if only without one."""
