"""A dictionary entry, as it is shown and exported."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

Mark = Literal["picked", "rejected"]


@dataclass(frozen=True)
class Example:
    text: str
    source: str
    citation: str = ""
    parts: tuple[tuple[int, int], ...] = ()
    """Where the expression's own words start and end in `text`."""
    mark: Mark | None = None
    """None for one that is only proposed."""

    @property
    def cited(self) -> str:
        return "; ".join(filter(None, (self.citation, self.source)))

    def pieces(self) -> Iterator[tuple[str, bool]]:
        """The text in order, each piece with whether it belongs to the expression."""
        end = 0
        for start, stop in self.parts:
            yield self.text[end:start], False
            yield self.text[start:stop], True
            end = stop
        yield self.text[end:], False

    def marked_up(self, escape: Callable[[str], str], template: str) -> str:
        """The escaped text, with the expression's words put into `template`."""
        return "".join(template.format(escape(s)) if own else escape(s) for s, own in self.pieces())


@dataclass(frozen=True)
class Entry:
    headword: str
    kind: str | None
    meaning: str | None
    note: str | None
    frequency: int
    variants: tuple[str, ...]
    """The commonest forms in the corpus."""
    examples: tuple[Example, ...]
    """Those that were picked or, until one is, the best that are proposed."""
    expression: str
    """What the corpus is searched for, whatever the headword is."""
    meaning_source: str | None
    """The dictionary that the meaning is from. None for the user's own."""
