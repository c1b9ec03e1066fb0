"""Plain text, in large passages that are cut only where a word starts."""

import re
from collections.abc import Iterable, Iterator

from mwe_explorer.engine.corpus.passage import Passage
from mwe_explorer.engine.formats.limits import MAX_UNBROKEN_CHARACTERS
from mwe_explorer.engine.formats.text import Unreadable

PASSAGE_CHARACTERS = 2**18

_BEFORE_WORD = re.compile(r"\s(?=[^\W_])")
_LAST_RESORTS = (re.compile(r"\s(?=\S)"), re.compile(r"[\s,;。、，！？]"))


def plain_passages(
    blocks: Iterable[str], name: str, size: int = PASSAGE_CHARACTERS
) -> Iterator[Passage]:
    """Passages of a little over `size` characters, which add up to the text."""
    text, line = "", 1
    for block in blocks:
        text += block
        while cut := _cut(text, size):
            passage, text = text[:cut], text[cut:]
            yield Passage(passage, line, verbatim=True)
            line += passage.count("\n")
        if len(text) > size + MAX_UNBROKEN_CHARACTERS:
            raise Unreadable(
                name,
                f"over {MAX_UNBROKEN_CHARACTERS:,} characters without a space; "
                "put spaces between the words",
                line + text.count("\n"),
            )
    if text:
        yield Passage(text, line, verbatim=True)


def _cut(text: str, size: int) -> int:
    """Where to end a passage, or 0 to wait for more text."""
    overdue = len(text) > size + MAX_UNBROKEN_CHARACTERS
    for pattern in (_BEFORE_WORD, *(_LAST_RESORTS if overdue else ())):
        if found := pattern.search(text, size - 1):
            return found.end()
    return 0
