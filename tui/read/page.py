"""A reading as blocks of styled text, each short enough to wrap when it comes into view."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from rich.style import Style
from rich.text import Text

from mwe_explorer.engine.complexity.phrases import Readers
from mwe_explorer.engine.reading.findings import Finding, Reading, Use
from mwe_explorer.tui.printable import printable
from mwe_explorer.tui.read.marks import highlight
from mwe_explorer.tui.widgets.text import verdict_mark

_LONGEST_BLOCK = 4000
_WRAPPED_LINE = 45
"""A line this long that stops inside a sentence was wrapped by its editor, and is wrapped anew."""
_LINE = re.compile(r"([^\r\n\u2028\u2029]*)(\r\n|[\r\n\u2028\u2029]|\Z)")
_FURTHEST_REACH = 2000
"""How far before a block a use that reaches into it is looked for."""


@dataclass(frozen=True)
class Blocks:
    starts: list[int]
    ends: list[int]

    @classmethod
    def of(cls, text: str) -> Self:
        spans = [piece for span in _paragraphs(text) for piece in _pieces(text, *span)] or [(0, 0)]
        return cls([start for start, _ in spans], [end for _, end in spans])

    def __len__(self) -> int:
        return len(self.starts)

    def holding(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1


@dataclass(frozen=True)
class Page:
    reading: Reading
    blocks: Blocks
    readers: Readers

    def styled(self, block: int, chosen: Use | None) -> Text:
        """Each use carries its place in the reading, for a click to find."""
        start = self.blocks.starts[block]
        end = self.blocks.ends[block]
        source = self.reading.text[start:end]
        text = Text(printable(source))
        edits = [(at.start(), 1, Text()) for at in re.finditer("\r\n", source)]
        for place, (finding, use) in self._uses(start, end):
            level = finding.level(self.readers, use)
            for left, right in use.spans:
                if right > start:
                    span = max(left - start, 0), right - start
                    text.stylize(Style.from_meta({"use": place}), *span)
                    if use is chosen:
                        text.stylize("chosen", *span)
                        text.stylize("italic not reverse", *span)
                    else:
                        highlight(text, level, *span)
            if finding.is_idiom and use.label and start < use.end <= end:
                edits.append((use.end - start, 0, verdict_mark(use.label)))
        return _edited(text, sorted(edits, key=lambda edit: edit[:2]))

    def _uses(self, start: int, end: int) -> Iterator[tuple[int, tuple[Finding, Use]]]:
        uses = self.reading.in_order
        first, last = (
            bisect_left(uses, offset, key=lambda pair: pair[1].start)
            for offset in (start - _FURTHEST_REACH, end)
        )
        return enumerate(uses[first:last], first)


def _edited(text: Text, edits: list[tuple[int, int, Text]]) -> Text:
    """Each edit is a place, how many characters go there, and what comes instead."""
    kept = text.divide(cut for at, length, _ in edits for cut in (at, at + length))[::2]
    additions = [*(new for _, _, new in edits), Text()]
    return Text().join(piece for pair in zip(kept, additions, strict=True) for piece in pair)


def _paragraphs(text: str) -> Iterator[tuple[int, int]]:
    """Yield the spans of the text's lines. Wrapped lines are joined, as are runs of empty ones."""
    start = 0
    was_empty = True
    for line in _LINE.finditer(text):
        words = line[1].rstrip()
        following = text[line.end() : line.end() + 1]
        is_long = len(words) >= _WRAPPED_LINE
        if is_long and following.isalpha() and (following.islower() or words[-1] not in '.!?:"”'):
            continue
        if words or not was_empty:
            yield start, line.start() + len(words)
        start = line.end()
        was_empty = not words


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while end - start > _LONGEST_BLOCK:
        window = start + _LONGEST_BLOCK // 2, start + _LONGEST_BLOCK
        cut = text.rfind(". ", *window) + 1 or max(text.rfind(" ", *window), 0) or window[1]
        yield start, cut
        start = cut + 1 if text[cut] == " " else cut
    yield start, end
