"""Where the lines of a stored text end, in positions of the corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import Ints, run_starts
from mwe_explorer.engine.corpus.corpus import PADDING
from mwe_explorer.engine.corpus.wording import Wording


@dataclass(frozen=True)
class Lines:
    """Each array ascends, and holds the position of the word after a line's end."""

    ends: Ints
    before_empty: Ints
    """The ends that an empty line follows."""
    after_colon: Ints

    @classmethod
    def of(cls, wording: Wording, passages: range) -> Self:
        """Find the ends of lines in some passages."""
        own = slice(passages.start, passages.stop + 1)
        positions = np.append(wording.passages.positions, len(wording.offsets) - PADDING)[own]
        bounds = np.append(wording.passages.starts, len(wording.text))[own]
        words = (bounds[:-1] - bounds[0]).repeat(np.diff(positions))
        words += wording.offsets[positions[0] : positions[-1]]
        text = wording.text[bounds[0] : bounds[-1]]
        newlines = np.flatnonzero(text == ord("\n"))
        ends = positions[0] + words.searchsorted(newlines)
        firsts = run_starts(ends)
        return cls(
            ends=ends[firsts],
            before_empty=ends[firsts[np.diff(firsts, append=len(ends)) > 1]],
            after_colon=ends[text.take(newlines - 1) == ord(":")],
        )

    @classmethod
    def joined(cls, pieces: Sequence[Self]) -> Self:
        columns = zip(*((p.ends, p.before_empty, p.after_colon) for p in pieces), strict=True)
        return cls(*(each[run_starts(each)] for each in map(np.concatenate, columns)))


def between(positions: Ints, start: int, end: int) -> Ints:
    """Return those of the ascending positions that lie strictly between two others."""
    return positions[positions.searchsorted(start, "right") : positions.searchsorted(end)]
