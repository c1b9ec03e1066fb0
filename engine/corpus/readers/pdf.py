"""The text of a PDF, page by page, without running heads and page numbers."""

import re
import statistics
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import filterfalse, pairwise, takewhile

import pypdfium2 as pdfium

from mwe_explorer.engine.corpus.passage import Break, FieldValues, Numbering, Passage
from mwe_explorer.engine.formats.text import Unreadable
from mwe_explorer.engine.plurals import counted

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not thread-safe, and a Dask worker has threads.
_PAGE_NUMBER = re.compile(r"\W*((page|p\.|seite) )?\d{1,4}( ?(/|of|von) ?\d+)?\W*", re.IGNORECASE)
_UNSET = ("", "anonymous", "(anonymous)", "unknown", "untitled")
_EDGE_LINES = 2
_SHORT_LINE = 0.6
"""Of the usual length. A shorter line before a capital is a heading, or ends its paragraph."""


def pdf_passages(data: bytes, name: str, remarks: list[str]) -> Iterator[Passage]:
    texts, fields = _extract(data, name)
    # PDFium marks a hyphen at a line's end, and leaves the line break out.
    lines = (re.sub("[\ufffe\x02]\\s*", "-\n", text).splitlines() for text in texts)
    pages = [[line.strip() for line in page if line.strip()] for page in lines]
    if not any(pages):
        raise Unreadable(name, "this PDF has no text, only pictures of it; it needs OCR first")
    if blank := pages.count([]):
        remarks.append(f"{counted(blank, 'page')} had no text, and may need OCR")
    usual = statistics.median_high(len(line) for page in pages for line in page)
    numbered = [(number, page) for number, page in enumerate(_bodies(pages), 1) if page]
    for (number, page), (_, following) in pairwise([*numbered, (0, [])]):
        if following and page[-1].endswith("-"):  # A word's halves belong in one passage.
            half, _, following[0] = following[0].partition(" ")
            page.append(half)
        ends = [_line_end(*pair, usual) for pair in pairwise([*page, *(following[:1] or [""])])]
        text = "".join(line + end for line, end in zip(page, ends, strict=True) if line)
        after = Break.CONTEXT if ends[-1] == "\n\n" else Break.NONE
        yield Passage(text, number, after, fields=fields, numbering=Numbering.PAGE)


def _extract(data: bytes, name: str) -> tuple[list[str], FieldValues]:
    try:
        with _ONE_AT_A_TIME, closing(pdfium.PdfDocument(data)) as document:
            texts = []
            for page in document:
                with closing(page):
                    texts.append(page.get_textpage().get_text_range())
            about = {key.lower(): document.get_metadata_value(key) for key in ("Title", "Author")}
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower():
            raise Unreadable(name, "this PDF needs a password; save a copy without one") from None
        raise Unreadable(name, "not a PDF, or a damaged one; get a fresh copy") from None
    return texts, tuple((key, value) for key, value in about.items() if value.lower() not in _UNSET)


def _bodies(pages: list[list[str]]) -> Iterator[list[str]]:
    """Each page without the lines at its edges that are a number, or recur on many pages."""

    def key(line: str) -> str:
        return re.sub(r"\d+", "0", line)

    edges = (page[:_EDGE_LINES] + page[-_EDGE_LINES:] for page in pages)
    counts = Counter(each for lines in edges for each in set(map(key, lines)))
    inner = {key(line) for page in pages for line in page[_EDGE_LINES:-_EDGE_LINES]}

    def is_furniture(line: str) -> bool:
        # Left and right pages may have different heads. A sentence that recurs is still text.
        recurs = counts[key(line)] > max(1, len(pages) / 3) and key(line) not in inner
        return (recurs and line[-1] not in ".!?,-") or _PAGE_NUMBER.fullmatch(line) is not None

    for page in pages:
        top = len(list(takewhile(is_furniture, page[:_EDGE_LINES])))
        bottom = len(list(takewhile(is_furniture, page[: -_EDGE_LINES - 1 : -1])))
        yield page[top : len(page) - bottom] or list(filterfalse(_PAGE_NUMBER.fullmatch, page))


def _line_end(line: str, following: str, usual: float) -> str:
    is_last = len(line) < _SHORT_LINE * usual and following[:1].isupper()
    return "\n\n" if is_last and not line.endswith("-") else "\n"
