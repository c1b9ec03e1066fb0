"""The corpus's original text, and the file and line of every word."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mwe_explorer.engine.arrays import Ints, Mask, Strings
from mwe_explorer.engine.corpus.passage import Numbering


@dataclass(frozen=True)
class Passages:
    """One entry for each passage that a reader gave."""

    positions: Ints
    """The position of its first word."""
    starts: Ints
    """Its first byte in the text."""
    files: Ints
    lines: Ints
    ends: Ints
    """The `Break` that its reader put after it."""
    verbatim: Mask
    numberings: Ints
    """What `lines` count."""

    def numbering(self, at: int) -> Numbering:
        return Numbering(self.numberings[at])


@dataclass(frozen=True)
class Wording:
    text: NDArray[np.uint8]
    """All passages, as UTF-8."""
    offsets: Ints
    """For each position, the word's first byte, counted from the start of its passage."""
    passages: Passages
    file_names: Strings

    def start_of(self, position: int) -> int:
        return int(self.passages.starts[self._passage(position)]) + int(self.offsets[position])

    def between(self, start: int, end: int) -> str:
        return str(self.text.data[start:end], "utf-8", "ignore")

    def source(self, position: int) -> str:
        """The file and place of a word: `a.txt:12`, `a.pdf:page 3` or `a.srt:00:01:05`."""
        at = self._passage(position)
        line = int(self.passages.lines[at])
        if self.passages.verbatim[at]:
            before = self.text[self.passages.starts[at] :][: self.offsets[position]]
            line += int(np.count_nonzero(before == ord("\n")))
        numbering = self.passages.numbering(at)
        place = line if numbering is Numbering.LINE else numbering.spelt(line)
        return f"{self.file_names[self.passages.files[at]]}:{place}"

    def passages_at(self, positions: Ints) -> Ints:
        return self.passages.positions.searchsorted(positions, "right") - 1

    def _passage(self, position: int) -> int:
        return int(self.passages.positions.searchsorted(position, "right")) - 1
