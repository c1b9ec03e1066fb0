"""A use is known by the words around it, which stay the same when the corpus is built anew."""

from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Ints, row_hashes
from mwe_explorer.engine.corpus.tokens import normal_form, tokenise
from mwe_explorer.engine.expressions.concordance import Concordance
from mwe_explorer.engine.models.hashing import text_hash
from mwe_explorer.engine.usage.contexts import Quote

_SIDE = 10
_TELLING = 6  # with fewer words around it, a quote could be of quite another passage
_CUTS = ((0, 0), (0, 1), (1, 0), (1, 1), (0, 2), (2, 0))
"""How many words a quoted use may lack at its start and at its end, the likeliest first."""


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
        self._words = cache(self._words_around)

    def find(self, quote: Quote, source: str) -> list[int]:
        """Return the row of the use that was quoted from `source`, or several if they are all
        alike. It may have been quoted as a use of a cut-off piece: *got wind*, of *got wind of*."""
        anchor = Anchor.of(quote, self._concordance.corpus.language.elisions)
        found = (self._find(anchor, source, self._words(*cuts)) for cuts in _CUTS)
        return next(filter(None, found), [])

    def _words_around(self, left_cut: int, right_cut: int) -> Ints:
        """Return each use's anchor as a row, as if it lacked so many words at either end."""
        positions, corpus = self._concordance.uses.positions, self._concordance.corpus
        first = positions.min(axis=1)[:, None] + left_cut
        last = positions.max(axis=1)[:, None] - right_cut
        places = np.c_[first + np.arange(-_SIDE, 1), last + np.arange(_SIDE + 1)]
        distinct, entries = np.unique(corpus.spellings[places], return_inverse=True)
        checksums = [_checksum(corpus.vocabulary.spelling(each)) for each in distinct.tolist()]
        return np.array(checksums, np.int64)[entries].reshape(places.shape)

    def _find(self, anchor: Anchor, source: str, words: Ints) -> list[int]:
        elisions = self._concordance.corpus.language.elisions
        quoted = (*anchor.before, *anchor.ends, *anchor.after)
        start = _SIDE - len(anchor.before)
        alike = (words[:, start : start + len(quoted)] == quoted).all(axis=1)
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
        hashes = row_hashes(self._words(0, 0))
        order = np.argsort(hashes, kind="stable")
        copy = np.arange(len(order)) - hashes[order].searchsorted(hashes[order])
        return order[np.argsort(row_hashes(np.c_[hashes[order], copy]), kind="stable")]


def _checksum(word: str) -> int:
    return text_hash(normal_form(word).lower())
