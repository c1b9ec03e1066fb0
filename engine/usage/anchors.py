"""A use is known by the words around it, which stay the same when the corpus is built anew."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Ints, row_hashes
from mwe_explorer.engine.corpus.tokens import normal_form, tokenise
from mwe_explorer.engine.expressions.concordance import Concordance
from mwe_explorer.engine.models.hashing import text_hash
from mwe_explorer.engine.usage.contexts import Quote

_SIDE = 10
_TELLING = 6  # with fewer words around it, a quote could be of quite another passage


@dataclass(frozen=True, slots=True)
class Anchor:
    """Checksums of the words before a use, of its first and last word, and of those after it."""

    before: tuple[int, ...]
    ends: tuple[int, ...]
    after: tuple[int, ...]

    @classmethod
    def of(cls, quote: Quote, elisions: frozenset[str] = frozenset()) -> Self:
        tokens = tokenise(quote.left + quote.match + quote.right, elisions)
        first = tokens.ends.searchsorted(len(quote.left), "right")
        end = tokens.starts.searchsorted(len(quote.left) + len(quote.match))
        left, match, right = tokens.words[:first], tokens.words[first:end], tokens.words[end:]
        sides = (left[-_SIDE:], match[:1] + match[-1:], right[:_SIDE])
        return cls(*(tuple(map(_checksum, words)) for words in sides))


class AnchorIndex:
    """The anchors of all uses of one expression. They run across the ends of contexts, which
    depend on the settings of a build."""

    def __init__(self, concordance: Concordance) -> None:
        self._concordance = concordance
        positions, corpus = concordance.uses.positions, concordance.corpus
        first, last = positions.min(axis=1)[:, None], positions.max(axis=1)[:, None]
        places = np.c_[first + np.arange(-_SIDE, 1), last + np.arange(_SIDE + 1)]
        distinct, entries = np.unique(corpus.spellings[places], return_inverse=True)
        checksums = [_checksum(corpus.vocabulary.spelling(each)) for each in distinct.tolist()]
        self._words = np.array(checksums, np.int64)[entries].reshape(places.shape)

    def find(self, quote: Quote, source: str) -> list[int]:
        """The row of the use that was quoted from `source`, or several if they are all alike."""
        elisions = self._concordance.corpus.language.elisions
        anchor = Anchor.of(quote, elisions)
        quoted = (*anchor.before, *anchor.ends, *anchor.after)
        start = _SIDE - len(anchor.before)
        alike = (self._words[:, start : start + len(quoted)] == quoted).all(axis=1)
        lines = {row: self._concordance.line(row, _SIDE) for row in np.flatnonzero(alike).tolist()}
        if len(anchor.before) + len(anchor.after) < _TELLING:
            lines = {
                row: line
                for row, line in lines.items()
                if line.source == source
                or Anchor.of(Quote(line.left, line.match, line.right), elisions) == anchor
            }
        return [row for row, line in lines.items() if line.source == source] or list(lines)

    def shuffled(self) -> Ints:
        """All uses in a random order. Of any two, the same one comes first in every build."""
        hashes = row_hashes(self._words)
        order = np.argsort(hashes, kind="stable")
        copy = np.arange(len(order)) - hashes[order].searchsorted(hashes[order])
        return order[np.argsort(row_hashes(np.c_[hashes[order], copy]), kind="stable")]


def _checksum(word: str) -> int:
    return text_hash(normal_form(word).lower())
