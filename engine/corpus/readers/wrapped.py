"""Text files in which a line of a set form opens each document, such as WikiExtractor's."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mwe_explorer.engine.corpus.passage import Break, FieldValues, Passage, with_next
from mwe_explorer.engine.corpus.readers.plain import PASSAGE_CHARACTERS
from mwe_explorer.engine.corpus.readers.vertical import tag_attributes
from mwe_explorer.engine.formats.text import unescaped

_DOC = re.compile(r"\s*<doc(?:\s+[\w:-]+=[^\n]*| ?)>[ \t]*(?:\n|$)", re.IGNORECASE)
_LEFT_OVER = re.compile(r"</?[A-Za-z][\w-]*(?:\s+[\w-]+=[^<>]*)? ?/?>|__[A-Z]+__")
"""Tags and MediaWiki's switches. A bare `<` is text."""
_LINE_BREAK = re.compile(r"<br ?/?>")


class Line(NamedTuple):
    text: str
    opens: FieldValues | None = None
    """The fields of the document that starts on this line, if one does."""
    skips: int = 0
    """How many lines of the file before it are left out."""


def documents(lines: Iterable[Line]) -> Iterator[Passage]:
    """The passages of every document that has text, given the lines of a file."""
    texts: list[str] = []
    number = start = size = 0
    fields: FieldValues = ()
    for line, following in with_next(lines):
        number += 1 + line.skips
        if not texts:
            start = number
        if line.opens is not None:
            fields = line.opens
        texts.append(line.text)
        size += len(line.text)
        is_last = following is None or following.opens is not None
        is_long = size > PASSAGE_CHARACTERS
        if is_last or (following and following.text.strip() and (following.skips or is_long)):
            if (text := "\n".join(texts) + "\n").strip():
                ends = Break.DOCUMENT if is_last else Break.NONE
                yield Passage(text, start, ends, verbatim=True, fields=fields)
            texts, size = [], 0


def looks_like_doc_lines(start: str) -> bool:
    return _DOC.match(start) is not None


def doc_passages(lines: Iterable[str]) -> Iterator[Passage]:
    """Text between `<doc>` lines is no XML: `&` and `<` stand bare, and tags stay open."""
    return documents(_doc_lines(lines))


def _doc_lines(lines: Iterable[str]) -> Iterator[Line]:
    title = None
    for line in lines:
        if "<" in line and _DOC.match(line):
            fields = tag_attributes(line)
            title = dict(fields).get("title")
            yield Line("", fields)
            continue
        text = unescaped(line)
        if title and text.strip():  # WikiExtractor repeats the title as the first line.
            text = "" if text.strip() == title else text
            title = None
        if "<" in text or "__" in text:
            text = _LEFT_OVER.sub("", _LINE_BREAK.sub(" ", text))
        yield Line(text)
