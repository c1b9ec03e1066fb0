"""The running text of one file as one string, for reading and not for a corpus."""

from collections.abc import Iterable, Iterator
from itertools import chain

from mwe_explorer.engine.corpus.passage import Break, Passage, with_next
from mwe_explorer.engine.corpus.readers.reading import ReadOptions, is_plain_text, open_bytes
from mwe_explorer.engine.formats.text import Decoder


def file_text(
    blocks: Iterable[bytes], name: str, suffix: str, encoding: str | None, most: int
) -> str:
    """Plain text with every character where it stands, or a document's text as a build reads it.

    The reading stops as soon as there are more than `most` characters.
    """
    blocks = iter(blocks)
    first = next(blocks, b"")
    data, options = chain([first], blocks), ReadOptions(encoding=encoding)
    if is_plain_text(first, name, suffix, options):
        text = ""
        for block in Decoder(name, encoding).decode(data):
            text += block
            if len(text) > most:
                return text
        return text.removeprefix("\ufeff")
    # The languages are slow to import, and plain text needs none.
    from mwe_explorer.engine.corpus.hyphenation import rejoined_passages

    passages, size = [], 0
    for passage in open_bytes(data, name, suffix, options).passages:
        passages.append(passage)
        if (size := size + len(passage.text)) > most:
            return "".join(each.text for each in passages)
    return "".join(_with_breaks(rejoined_passages(passages, None)))


def _with_breaks(passages: Iterable[Passage]) -> Iterator[str]:
    """An empty line ends each context, and a line break each annotated sentence."""
    for passage, following in with_next(passages):
        if following is None:
            yield passage.text.rstrip()
        elif passage.ends >= Break.CONTEXT:
            yield passage.text.rstrip() + "\n\n"
        else:
            yield passage.text.rstrip() + "\n" if passage.ends else passage.text
