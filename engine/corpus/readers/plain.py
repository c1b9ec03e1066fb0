"""Plain text, in large passages that are cut only where a word starts."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from mwe_explorer.engine.corpus.passage import Break, Passage, with_next
from mwe_explorer.engine.formats.limits import MAX_UNBROKEN_CHARACTERS
from mwe_explorer.engine.formats.text import Unreadable

PASSAGE_CHARACTERS = 2**18

# Not after a hyphen, which may stand in the middle of a word.
_BEFORE_WORD = re.compile(r"\s(?<![\s‐\xad¬-]\s)\s*+(?=[^\W_])")
_WRAPPED_POSSESSIVE = re.compile(r"(?<=\w)\n(['’]s\b\S*) ")
_LONG_SPACE = 10_000
_LAST_RESORTS = (re.compile(r"\s(?=\S)"), re.compile(r"[\s,;。、，！？]"))


def plain_passages(
    blocks: Iterable[str], name: str, size: int = PASSAGE_CHARACTERS, line: int = 1
) -> Iterator[Passage]:
    """Passages of a little over `size` characters, which add up to the text.

    Of a very long stretch of white space, only the fact that it ends a line or a context is kept.
    """
    text = ""
    for block in blocks:
        if len(block) > _LONG_SPACE and block.isspace():
            text, line_ends = text + " ", block.count("\n")
            if line_ends:
                if not text.isspace():
                    ends = Break.CONTEXT if line_ends > 1 else Break.NONE
                    yield _passage(text + "\n", line, ends)
                text, line = "", line + text.count("\n") + line_ends
            continue
        text += block
        while cut := _cut(text, size):
            passage, text = text[:cut], text[cut:]
            yield _passage(passage, line)
            line += passage.count("\n")
        if len(text) > size + MAX_UNBROKEN_CHARACTERS:
            raise Unreadable(
                name,
                f"over {MAX_UNBROKEN_CHARACTERS:,} characters without a space; "
                "put spaces between the words",
                line + text.count("\n"),
            )
    if text:
        yield _passage(text, line)


def in_pieces(passages: Iterable[Passage], name: str) -> Iterator[Passage]:
    """A very long record or paragraph is cut as plain text is, and so takes no more memory."""
    size = PASSAGE_CHARACTERS
    for passage in passages:
        text = passage.text
        if len(text) <= 2 * size or passage.lemmas or passage.tags:
            yield passage
            continue
        blocks = (text[start : start + size] for start in range(0, len(text), size))
        for piece, following in with_next(plain_passages(blocks, name, line=passage.line)):
            line = piece.line if passage.verbatim else passage.line
            ends = piece.ends if following else max(piece.ends, passage.ends)
            yield replace(passage, text=piece.text, line=line, ends=ends)


def _passage(text: str, line: int, ends: Break = Break.NONE) -> Passage:
    # A possessive that is set apart, "devil 's", stays with its word where a line ends there.
    if "\n's" in text or "\n’s" in text:
        text = _WRAPPED_POSSESSIVE.sub(r" \1\n", text)
    return Passage(text, line, ends, verbatim=True)


def _cut(text: str, size: int) -> int:
    """Where to end a passage, or 0 to wait for more text."""
    overdue = len(text) > size + MAX_UNBROKEN_CHARACTERS
    for pattern in (_BEFORE_WORD, *(_LAST_RESORTS if overdue else ())):
        if found := pattern.search(text, size - 1):
            return found.end()
    return 0
