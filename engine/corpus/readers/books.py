"""Documents that are zip files of XML: Word's DOCX, OpenDocument's ODT, and EPUB."""

import io
import posixpath
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from mwe_explorer.engine.corpus.passage import FieldValues, Numbering, Passage, as_document
from mwe_explorer.engine.corpus.readers.markup import (
    LINE_BREAK,
    Element,
    Role,
    first_values,
    running_text,
)
from mwe_explorer.engine.corpus.readers.tei import parse_xml
from mwe_explorer.engine.corpus.readers.web import page_text, parse_html
from mwe_explorer.engine.formats.limits import MAX_DOCUMENT_BYTES
from mwe_explorer.engine.formats.text import DAMAGE, Decoder, Unreadable

_WORD: dict[str, Role | str] = {
    "p": Role.BLOCK,
    "txbxContent": Role.NOTE,
    **dict.fromkeys(("pPr", "rPr", "del", "moveFrom", "instrText", "Fallback"), Role.SKIPPED),
    **dict.fromkeys(("positionH", "positionV", "sizeRelH", "sizeRelV", "rt"), Role.SKIPPED),
    **dict.fromkeys(("br", "cr"), LINE_BREAK),
    "tab": " ",
    "noBreakHyphen": "-",
}
_OPEN_DOCUMENT: dict[str, Role | str] = {
    **dict.fromkeys(("p", "h"), Role.BLOCK),
    **dict.fromkeys(("note", "frame"), Role.NOTE),
    **dict.fromkeys(("note-citation", "annotation", "tracked-changes"), Role.SKIPPED),
    **dict.fromkeys(("s", "tab"), " "),
    "line-break": LINE_BREAK,
}
_DUBLIN_CORE = {
    "title": ("//title",),
    "author": ("//initial-creator", "//creator"),
    "date": ("//created", "//creation-date", "//date"),
}


class _Package:
    def __init__(self, data: bytes, name: str) -> None:
        self.name, self._left = name, MAX_DOCUMENT_BYTES
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except DAMAGE:
            raise self._damaged() from None
        self.parts = frozenset(self._zip.namelist())

    def read(self, part: str) -> bytes:
        try:
            with self._zip.open(part) as file:
                data = file.read(self._left + 1)
        except (KeyError, *DAMAGE):
            raise self._damaged() from None
        self._left -= len(data)
        if self._left < 0:
            raise Unreadable(self.name, f"over {MAX_DOCUMENT_BYTES >> 20} MB of text; split it")
        return data

    def xml(self, part: str) -> Element:
        data = self.read(part)
        try:
            return parse_xml(data, self.name)
        except Unreadable:
            raise self._damaged() from None

    def fields(self, part: str) -> FieldValues:
        return first_values(self.xml(part), _DUBLIN_CORE) if part in self.parts else ()

    def _damaged(self) -> Unreadable:
        return Unreadable(self.name, "damaged, or not what its name says; save it again")


def read_package(data: bytes, name: str) -> tuple[str, Iterator[Passage]]:
    """The format, which the parts of the zip file show, and the passages."""
    package = _Package(data, name)
    if "word/document.xml" in package.parts:
        return "docx", _docx(package)
    if "META-INF/container.xml" in package.parts:
        path = str(package.xml("META-INF/container.xml").xpath("string(//rootfile/@full-path)"))
        return "epub", as_document(_chapters(package, path), package.fields(path))
    if "mimetype" in package.parts and package.read("mimetype").endswith(b"opendocument.text"):
        paragraphs = _paragraphs(package.xml("content.xml").findall("body"), _OPEN_DOCUMENT)
        return "odt", as_document(paragraphs, package.fields("meta.xml"))
    raise Unreadable(
        name, "a spreadsheet, slides or a nested archive; save it as text or CSV, or unpack it"
    )


def _docx(package: _Package) -> Iterator[Passage]:
    """The body and then the notes. Page headers and comments are not running text."""
    notes = [part for part in ("word/footnotes.xml", "word/endnotes.xml") if part in package.parts]
    roots = [package.xml(part) for part in ("word/document.xml", *notes)]
    for root in roots:
        for element in root.iter():  # All else is the indentation of the source.
            element.text, element.tail = element.text if element.tag == "t" else None, None
    return as_document(_paragraphs(roots, _WORD), package.fields("docProps/core.xml"))


def _paragraphs(roots: list[Element], roles: dict[str, Role | str]) -> Iterator[Passage]:
    passages = (
        passage
        for root in roots
        for passage in running_text(root, lambda each: roles.get(str(each.tag), Role.INLINE))
    )
    for number, passage in enumerate(passages, 1):
        yield replace(passage, line=number, numbering=Numbering.PARAGRAPH)


def _chapters(package: _Package, path: str) -> Iterator[Passage]:
    """The files in reading order, each that has text counted as a chapter."""
    contents = package.xml(path)
    items = {item.get("id"): item for item in contents.iter("item")}
    locks = "META-INF/encryption.xml"
    locked = package.xml(locks).xpath("//CipherReference/@URI") if locks in package.parts else []
    number = 1
    for reference in contents.iter("itemref"):
        item = items.get(reference.get("idref"))
        if item is None or "nav" in item.get("properties", "").split():
            continue
        part = posixpath.normpath(posixpath.join(path, "..", unquote(item.get("href", ""))))
        if part in map(unquote, locked):
            raise Unreadable(package.name, "the book is locked by DRM; give a copy that is not")
        passages = list(page_text(_page(package.read(part), package.name)))
        yield from (replace(each, line=number, numbering=Numbering.CHAPTER) for each in passages)
        number += bool(passages)


def _page(data: bytes, name: str) -> Element:
    try:
        return parse_xml(data, name)
    except Unreadable:  # Chapters should be XHTML, but many are HTML.
        return parse_html("".join(Decoder(name).decode([data])), name)
