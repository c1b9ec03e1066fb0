"""What a reader hands to the tokeniser."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple, TypeVar

_Item = TypeVar("_Item")

FieldValues = tuple[tuple[str, str], ...]
"""Pairs of a name and a value, both as the file spells them: `(("Party", "SPD"), ...)`."""


class Break(IntEnum):
    """What stands between a word and the next, from the weakest to the strongest."""

    NONE = 0
    HYPHEN = 1
    CLAUSE = 2
    SENTENCE = 3
    CONTEXT = 4
    DOCUMENT = 5


class Numbering(IntEnum):
    """What tells a reader's place in a file."""

    LINE = 0
    PAGE = 1
    CHAPTER = 2
    PARAGRAPH = 3
    RECORD = 4
    SECOND = 5

    def spelt(self, number: int) -> str:
        """`page 3`, or a time: `00:01:05`."""
        if self is Numbering.SECOND:
            return f"{number // 3600:02}:{number // 60 % 60:02}:{number % 60:02}"
        return f"{self.name.lower()} {number}"


class GivenLemma(NamedTuple):
    """A lemma that the file supplies for the word `text[start:end]`; empty if it has none."""

    start: int
    end: int
    lemma: str


class GivenTag(NamedTuple):
    """The `Tag` that the file supplies for the words that start in `text[start:end]`."""

    start: int
    end: int
    tag: int


@dataclass(frozen=True, slots=True)
class Passage:
    """A stretch of one file's text: a block of plain text, a record, or an annotated sentence."""

    text: str
    line: int
    """The line of the file on which the passage starts, counted from 1, or see `numbering`."""
    ends: Break = Break.NONE
    """The break after its last word, where the text itself shows a weaker one."""
    verbatim: bool = False
    """Whether the line breaks in `text` are the file's own, so that lines can be counted on."""
    lemmas: tuple[GivenLemma, ...] = ()
    fields: FieldValues = ()
    """Its document's fields. They are taken from the first passage of each document, and hold
    until a passage ends with `Break.DOCUMENT`."""
    numbering: Numbering = Numbering.LINE
    """What `line` counts."""
    tags: tuple[GivenTag, ...] = ()


def with_next(items: Iterable[_Item]) -> Iterator[tuple[_Item, _Item | None]]:
    """Each item and the one after it, which often decides how it ends."""
    items = iter(items)
    item = next(items, None)
    while item is not None:
        following = next(items, None)
        yield item, following
        item = following


def as_document(passages: Iterable[Passage], fields: FieldValues) -> Iterator[Passage]:
    for passage, following in with_next(passages):
        yield replace(passage, fields=fields, ends=passage.ends if following else Break.DOCUMENT)
