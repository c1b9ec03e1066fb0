"""The text of a PDF without running heads and page numbers: the body, and then the footnotes."""

import re
import statistics
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import compress, groupby, pairwise, takewhile

import pypdfium2 as pdfium

from mwe_explorer.engine.corpus.passage import Break, FieldValues, Numbering, Passage
from mwe_explorer.engine.corpus.readers.archives import TOO_LARGE
from mwe_explorer.engine.corpus.readers.pdf_lines import Line, page_lines
from mwe_explorer.engine.formats.text import Unreadable
from mwe_explorer.engine.plurals import counted

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not thread-safe, and a Dask worker has threads.
_PAGE_NUMBER = re.compile(r"\W*((page|p\.|seite) )?\d{1,4}( ?(/|of|von) ?\d+)?\W*", re.IGNORECASE)
_UNSET = ("", "anonymous", "(anonymous)", "unknown", "untitled")
_EDGE_LINES = 2
_SHORT_LINE = 0.6
"""Of the usual length. A shorter line before a capital is a heading, or ends its paragraph."""
_NOTE_NUMBER = re.compile(r"(\d{1,3}[.)]?|[*†‡]+) ")
_SMALL_TYPE = 0.93
_GAP_ABOVE_NOTES = 1.7
"""Both are shares of the size of the body's type."""


def pdf_passages(data: bytes, name: str, allowance: float, remarks: list[str]) -> Iterator[Passage]:
    pages, fields = _extract(data, name, allowance)
    if not any(pages):
        raise Unreadable(name, "this PDF has no text, only pictures of it; it needs OCR first")
    if blank := pages.count([]):
        remarks.append(f"{counted(blank, 'page')} had no text, and may need OCR")
    for part in _body_and_notes(list(_without_furniture(pages))):
        if any(part):
            yield from _passages(part, fields)


def _passages(pages: list[list[str]], fields: FieldValues) -> Iterator[Passage]:
    """A passage for each page, whose last sentence may run on to the next."""
    usual = statistics.median_high(len(line) for page in pages for line in page)
    numbered = [(number, page) for number, page in enumerate(pages, 1) if page]
    for (number, page), (_, following) in pairwise([*numbered, (0, [])]):
        if following and page[-1].endswith("-"):  # A word's halves belong in one passage.
            half, _, following[0] = following[0].partition(" ")
            page.append(half)
        ends = [_line_end(*pair, usual) for pair in pairwise([*page, *(following[:1] or [""])])]
        text = "".join(line + end for line, end in zip(page, ends, strict=True) if line)
        after = Break.CONTEXT if ends[-1] == "\n\n" or not following else Break.NONE
        yield Passage(text, number, after, fields=fields, numbering=Numbering.PAGE)


def _extract(data: bytes, name: str, allowance: float) -> tuple[list[list[Line]], FieldValues]:
    try:
        with _ONE_AT_A_TIME, closing(pdfium.PdfDocument(data)) as document:
            pages = []
            for page in document:
                with closing(page):
                    text = page.get_textpage()
                    if (allowance := allowance - text.count_chars()) < 0:
                        raise Unreadable(name, TOO_LARGE)
                    pages.append([line for line in page_lines(text) if line.text])
            about = {key.lower(): document.get_metadata_value(key) for key in ("Title", "Author")}
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower():
            raise Unreadable(name, "this PDF needs a password; save a copy without one") from None
        raise Unreadable(name, "not a PDF, or a damaged one; get a fresh copy") from None
    return pages, tuple((key, value) for key, value in about.items() if value.lower() not in _UNSET)


def _without_furniture(pages: list[list[Line]]) -> Iterator[list[Line]]:
    """Each page without the lines at its edges that are a number, or recur on many pages."""

    def key(line: Line) -> str:
        return re.sub(r"\d+", "0", line.text)

    def is_number(line: Line) -> bool:
        return _PAGE_NUMBER.fullmatch(line.text) is not None

    edges = (page[:_EDGE_LINES] + page[-_EDGE_LINES:] for page in pages)
    counts = Counter(each for lines in edges for each in set(map(key, lines)))
    inner = {key(line) for page in pages for line in page[_EDGE_LINES:-_EDGE_LINES]}

    def is_furniture(line: Line) -> bool:
        # Left and right pages may have different heads. A sentence that recurs is still text.
        recurs = counts[key(line)] > max(1, len(pages) / 3) and key(line) not in inner
        return (recurs and line.text[-1] not in ".!?,-") or is_number(line)

    for page in pages:
        top = len(list(takewhile(is_furniture, page[:_EDGE_LINES])))
        bottom = len(list(takewhile(is_furniture, page[: -_EDGE_LINES - 1 : -1])))
        yield page[top : len(page) - bottom] or [line for line in page if not is_number(line)]


def _body_and_notes(pages: list[list[Line]]) -> tuple[list[list[str]], list[list[str]]]:
    """Each page's lines of both kinds. Footnotes are small type at the foot of a column."""
    # In a law review most lines are notes, so the body's size is the upper quartile.
    sizes = sorted(line.size for page in pages for line in page)
    body_size = sizes[3 * len(sizes) // 4] if sizes else 0
    bodies: list[list[str]] = []
    notes: list[list[str]] = []
    for page, following in pairwise([*pages, []]):
        may_run_on = bool(notes and notes[-1])
        # A quotation or a list in small type goes on at the top of the next page. No note does.
        goes_on = any(
            line.size < _SMALL_TYPE * body_size and line.text[0].islower() for line in following[:1]
        )
        bodies.append([])
        notes.append([])
        end = 0
        for is_small, group in groupby(page, lambda line: line.size < _SMALL_TYPE * body_size):
            start, end = end, end + len(list(group))
            at_foot = end == len(page) or page[end].baseline > page[end - 1].baseline
            first = end
            if is_small and at_foot:
                opening = (
                    page[at].opens_with_mark
                    or (not goes_on and _opens_notes(page, at, body_size, may_run_on))
                    for at in range(start, end)
                )
                first = next(compress(range(start, end), opening), end)
            bodies[-1] += [line.text for line in page[start:first]]
            notes[-1] += [line.text for line in page[first:end]]
    return bodies, notes


def _opens_notes(page: list[Line], at: int, body_size: float, may_run_on: bool) -> bool:
    """A first note without a raised mark has a gap above it, and either a plain number or a
    beginning on the page before. Other small type, such as a quotation, stays where it is."""
    line = page[at]
    has_gap = at > 0 and page[at - 1].baseline - line.baseline > _GAP_ABOVE_NOTES * body_size
    is_numbered = _NOTE_NUMBER.match(line.text) is not None and not line.text.isupper()
    return has_gap and (is_numbered or may_run_on)


def _line_end(line: str, following: str, usual: float) -> str:
    is_last = len(line) < _SHORT_LINE * usual and following[:1].isupper()
    return "\n\n" if is_last and not line.endswith("-") else "\n"
