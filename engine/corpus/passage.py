"""What a reader hands to the tokeniser."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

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


class GivenLemma(NamedTuple):
    """A lemma that the file supplies for `text[start:end]`."""

    start: int
    end: int
    lemma: str


@dataclass(frozen=True, slots=True)
class Passage:
    """A stretch of one file's text: a block of plain text, a record, or an annotated sentence."""

    text: str
    line: int
    """The line of the file on which the passage starts, counted from 1."""
    ends: Break = Break.NONE
    """The break after its last word, where the text itself shows a weaker one."""
    verbatim: bool = False
    """Whether the line breaks in `text` are the file's own, so that lines can be counted on."""
    lemmas: tuple[GivenLemma, ...] = ()
    fields: FieldValues = ()
    """Its document's fields. They are taken from the first passage of each document, and hold
    until a passage ends with `Break.DOCUMENT`."""
