"""The lines of a PDF's page as a reader sees them, without raised note numbers."""

import ctypes
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import pypdfium2 as pdfium

from mwe_explorer.engine.corpus.readers.markup import TYPED_MARK

_STRETCH = re.compile("[^\r\n\x02\ufffe]+[\x02\ufffe]?")
"""PDFium ends a line wherever the baseline moves, and marks a hyphen at a line's end."""
_LETTER = re.compile(r"[^\W\d_]")
_MAY_BE_MARK = re.compile(r"[\d*∗†‡§]|(?<=\d)[,–)-]")
_MARK = "\uffff"
_MARK_BEFORE_PUNCTUATION = re.compile(rf"(?:{_MARK} ?)+(?=[.,;:!?)])")
_SMALLER = 0.9
_RAISED = 0.2
_SAME_LINE = 0.6
"""The last two are shares of the type's size."""


class Line(NamedTuple):
    text: str
    size: float
    baseline: float
    """Its height on the page, in points, as is its size."""
    opens_with_mark: bool


@dataclass(frozen=True)
class _Type:
    """How a character is set."""

    size: float
    baseline: float
    lift: float
    """How far its ink is above its baseline. A font may have raised digits of its own."""


@dataclass(frozen=True)
class _Stretch:
    places: range
    """Those of its characters on the page."""
    type: _Type


def page_lines(page: pdfium.PdfTextPage) -> Iterator[Line]:
    text = _characters(page)
    stretches: list[_Stretch] = []
    for found in _STRETCH.finditer(text):
        if found[0].isspace():
            continue
        stretch = _measured(page, text, range(*found.span()))
        if stretches and not _on_one_line(stretches[-1].type, stretch.type):
            yield _line(page, text, stretches)
            stretches = []
        stretches.append(stretch)
    if stretches:
        yield _line(page, text, stretches)


def _characters(page: pdfium.PdfTextPage) -> str:
    """The page's text with one character for each place, which the quick way may not give."""
    text, count = str(page.get_text_range()), page.count_chars()
    if len(text) == count:
        return text
    codes = (pdfium.raw.FPDFText_GetUnicode(page.raw, at) for at in range(count))
    return "".join(chr(code) if 0 < code < 0x110000 else " " for code in codes)


def _measured(page: pdfium.PdfTextPage, text: str, places: range) -> _Stretch:
    """A stretch has the type of a letter in its middle or, if it has none, of its first sign."""
    letter = _LETTER.search(text, places[len(places) // 2], places.stop)
    letter = letter or _LETTER.search(text, places.start, places.stop)
    place = letter.start() if letter else next(at for at in places if not text[at].isspace())
    return _Stretch(places, _type_at(page, place))


def _type_at(page: pdfium.PdfTextPage, place: int) -> _Type:
    """Many PDFs scale type of size 1, and some turn it, so it is measured along its upright."""
    matrix, x, y = pdfium.raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    pdfium.raw.FPDFText_GetMatrix(page.raw, place, matrix)
    pdfium.raw.FPDFText_GetCharOrigin(page.raw, place, x, y)
    width = math.hypot(matrix.a, matrix.b) or 1
    scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / width
    size = abs(pdfium.raw.FPDFText_GetFontSize(page.raw, place)) * scale

    def height(x: float, y: float) -> float:
        return float(y * matrix.a - x * matrix.b) / width

    left, bottom, right, top = page.get_charbox(place)
    baseline = height(x.value, y.value)
    return _Type(size, baseline, min(height(left, bottom), height(right, top)) - baseline)


def _on_one_line(before: _Type, after: _Type) -> bool:
    return abs(after.baseline - before.baseline) < _SAME_LINE * max(before.size, after.size)


def _line(page: pdfium.PdfTextPage, text: str, stretches: list[_Stretch]) -> Line:
    main = max(stretches, key=lambda stretch: len(stretch.places)).type

    def shown(sign: re.Match[str], start: int) -> str:
        own = _type_at(page, start + sign.start())
        is_set_high = own.baseline - main.baseline > _RAISED * main.size
        is_drawn_high = sign[0].isdecimal() and own.lift > _RAISED * main.size
        is_raised = is_drawn_high or (is_set_high and own.size < _SMALLER * main.size)
        return _MARK if is_raised else sign[0]

    pieces = []
    for stretch in stretches:
        start, stop = stretch.places.start, stretch.places.stop
        pieces.append(_MAY_BE_MARK.sub(partial(shown, start=start), text[start:stop]))
    marked = TYPED_MARK.sub(_MARK, " ".join(pieces).strip())
    line = _MARK_BEFORE_PUNCTUATION.sub("", marked).replace(_MARK, " ")
    line = re.sub("[\x02\ufffe]", "-", " ".join(line.split()))
    # A character beyond the basic plane comes as two halves.
    line = line.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return Line(line, main.size, main.baseline, marked.startswith(_MARK))
