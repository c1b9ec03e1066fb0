"""A Project Gutenberg book without the header and the licence around it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from mwe_explorer.engine.corpus.passage import Break, FieldValues, Passage
from mwe_explorer.engine.formats.text import SAMPLE_CHARACTERS

_START = re.compile(
    r"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*+|\*END\*? ?THE SMALL PRINT.*"
)
_END = re.compile(
    r"\*\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG|End of (?:the |this )?Project Gutenberg"
)
_FIELD = re.compile(r"^(Title|Author) ?: *(.+)", re.MULTILINE)


def without_licence(passages: Iterable[Passage], remarks: list[str]) -> Iterator[Passage]:
    passages = iter(passages)
    first, size = [], 0
    for passage in passages:
        first.append(passage)
        if (size := size + len(passage.text)) > SAMPLE_CHARACTERS:
            break
    if not any(_START.search(passage.text, 0, SAMPLE_CHARACTERS) for passage in first):
        return chain(first, passages)
    remarks.append("read without Project Gutenberg's header and licence")
    return _books(chain(first, passages))


def _books(passages: Iterable[Passage]) -> Iterator[Passage]:
    """Books that were joined end to end each become a document."""
    inside = False
    fields: FieldValues = ()
    for passage in passages:
        text, start = passage.text, 0
        while True:
            found = (_END if inside else _START).search(text, start)
            piece = text[start : found.start() if found else None]
            if not inside:
                named = {name.lower(): value for name, value in _FIELD.findall(piece)}
                fields = tuple((dict(fields) | named).items())
            elif piece.strip() or found:
                line = passage.line + (text.count("\n", 0, start) if passage.verbatim else 0)
                ends = Break.DOCUMENT if found else passage.ends
                yield replace(
                    passage, text=piece, line=line, ends=ends, fields=passage.fields or fields
                )
            if not found:
                break
            start, inside, fields = found.end(), not inside, () if inside else fields
