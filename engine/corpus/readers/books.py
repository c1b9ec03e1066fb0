"""Documents that are zip files of XML: Word's DOCX, OpenDocument's ODT, and EPUB."""

import io
import posixpath
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from mwe_explorer.engine.corpus.passage import FieldValues, Numbering, Passage, as_document
from mwe_explorer.engine.corpus.readers.archives import TOO_LARGE
from mwe_explorer.engine.corpus.readers.markup import Element, first_values
from mwe_explorer.engine.corpus.readers.office import open_document_paragraphs, word_paragraphs
from mwe_explorer.engine.corpus.readers.tei import parse_xml
from mwe_explorer.engine.corpus.readers.web import page_text, parse_html
from mwe_explorer.engine.formats.limits import MAX_DOCUMENT_BYTES
from mwe_explorer.engine.formats.text import DAMAGE, Decoder, Unreadable

_DUBLIN_CORE = {
    "title": ("//title",),
    "author": ("//initial-creator", "//creator"),
    "date": ("//created", "//creation-date", "//date"),
}


class _Package:
    def __init__(self, data: bytes, name: str, allowance: float) -> None:
        self.name = name
        self._left = int(min(MAX_DOCUMENT_BYTES, allowance))
        own_limit = f"over {MAX_DOCUMENT_BYTES >> 20} MB of text; split it"
        self._too_large = TOO_LARGE if allowance < MAX_DOCUMENT_BYTES else own_limit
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
            raise Unreadable(self.name, self._too_large)
        return data

    def xml(self, part: str) -> Element:
        data = self.read(part)
        try:
            return parse_xml(data, self.name)
        except Unreadable:
            raise self._damaged() from None

    def optional_xml(self, part: str) -> Element | None:
        return self.xml(part) if part in self.parts else None

    def fields(self, part: str) -> FieldValues:
        return first_values(self.xml(part), _DUBLIN_CORE) if part in self.parts else ()

    def related(self, part: str) -> dict[str, str]:
        """The parts that an Office file's part points to, by the last word of each relationship."""
        folder, file = posixpath.split(part)
        listing = self.optional_xml(posixpath.join(folder, "_rels", f"{file}.rels"))
        return {
            each.get("Type", "").rpartition("/")[2]: _resolved(each.get("Target", ""), part)
            for each in (() if listing is None else listing)
        }

    def _damaged(self) -> Unreadable:
        return Unreadable(self.name, "damaged, or not what its name says; save it again")


def _resolved(reference: str, base: str) -> str:
    """The part that a relative or absolute address in the part `base` names."""
    path = posixpath.join(posixpath.dirname(base), unquote(reference))
    return posixpath.normpath(path).lstrip("/")


def read_package(data: bytes, name: str, allowance: float) -> tuple[str, Iterator[Passage]]:
    """The format, which the parts of the zip file show, and the passages."""
    package = _Package(data, name, allowance)
    main = package.related("").get("officeDocument", "word/document.xml")
    if (document := package.optional_xml(main)) is not None and document.tag == "document":
        return "docx", _docx(package, main, document)
    if "META-INF/container.xml" in package.parts:
        path = str(package.xml("META-INF/container.xml").xpath("string(//rootfile/@full-path)"))
        return "epub", as_document(_chapters(package, path), package.fields(path))
    if "mimetype" in package.parts and package.read("mimetype").endswith(b"opendocument.text"):
        styles = package.optional_xml("styles.xml")
        paragraphs = open_document_paragraphs(package.xml("content.xml"), styles)
        return "odt", as_document(paragraphs, package.fields("meta.xml"))
    raise Unreadable(
        name, "a spreadsheet, slides or a nested archive; save it as text or CSV, or unpack it"
    )


def _docx(package: _Package, main: str, document: Element) -> Iterator[Passage]:
    """The body and then the notes. Page headers and comments are not running text."""
    related = package.related(main)
    footnotes, endnotes, styles = (
        package.optional_xml(related.get(kind, f"word/{kind}.xml"))
        for kind in ("footnotes", "endnotes", "styles")
    )
    roots = [root for root in (document, footnotes, endnotes) if root is not None]
    properties = package.related("").get("core-properties", "docProps/core.xml")
    return as_document(word_paragraphs(roots, styles), package.fields(properties))


def _chapters(package: _Package, path: str) -> Iterator[Passage]:
    """The files in reading order, each that has text counted as a chapter."""
    contents = package.xml(path)
    items = {item.get("id", ""): item for item in contents.iter("item")}
    locks = "META-INF/encryption.xml"
    locked = package.xml(locks).xpath("//CipherReference/@URI") if locks in package.parts else []
    number = 1
    for reference in contents.iter("itemref"):
        item = _readable(reference.get("idref", ""), items)
        if item is None or "nav" in item.get("properties", "").split():
            continue
        part = _resolved(item.get("href", ""), path)
        if part in map(unquote, locked):
            raise Unreadable(package.name, "the book is locked by DRM; give a copy that is not")
        passages = list(page_text(_page(package.read(part), package.name)))
        yield from (replace(each, line=number, numbering=Numbering.CHAPTER) for each in passages)
        number += bool(passages)


def _readable(name: str, items: dict[str, Element]) -> Element | None:
    """The item if it is a page. For a picture or the like, the page that it falls back on."""
    seen = set()
    while name in items and name not in seen:
        seen.add(name)
        if any(kind in items[name].get("media-type", "html") for kind in ("html", "xml", "oeb1")):
            return items[name]
        name = items[name].get("fallback", "")
    return None


def _page(data: bytes, name: str) -> Element:
    try:
        return parse_xml(data, name)
    except Unreadable:  # Chapters should be XHTML, but many are HTML.
        return parse_html("".join(Decoder(name).decode([data])), name)
