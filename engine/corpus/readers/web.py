"""Web pages: what a browser shows as text, without the navigation around it."""

import re
from collections.abc import Iterator

from lxml import etree

from mwe_explorer.engine.corpus.passage import Passage, as_document
from mwe_explorer.engine.corpus.readers.markup import (
    LINE_BREAK,
    Element,
    Role,
    first_values,
    is_note_mark,
    remove_mark,
    running_text,
)
from mwe_explorer.engine.formats.text import Unreadable

_BLOCKS = """address article aside blockquote body caption center dd details dialog div dl dt
fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main nav ol p
pre section summary table td th tr ul"""
_SKIPPED = """audio button canvas del head iframe math noscript object rp rt script select style
svg template textarea title video"""
_ROLES: dict[str, Role | str] = {
    **dict.fromkeys(_BLOCKS.split(), Role.BLOCK),
    **dict.fromkeys(_SKIPPED.split(), Role.SKIPPED),
    "br": LINE_BREAK,
    "img": " ",
}
_EPUB_TYPES = ("epub:type", "{http://www.idpf.org/2007/ops}type")
_NOT_TEXT = frozenset(
    (
        *("navigation", "banner", "contentinfo", "search", "menu", "menubar"),
        *("noteref", "backlink", "pagebreak"),
    )
)
_NOTES = frozenset(("footnote", "endnote", "sidenote", "marginnote"))
_FURNITURE_NAMES = frozenset(
    ("nav", "navbar", "navigation", "breadcrumb", "breadcrumbs", "pagenum")
)
"""Classes and ids, for pages older than `<nav>`."""
_UNSEEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_LINK_TO_NOTE = re.compile(r"\[\d+\]|[*†‡]+")
_NAMES_A_NOTE = re.compile(r"note|#_?(fn|ftn|edn)", re.IGNORECASE)
_LOWER = "translate(concat(@name, @property), 'ACDT', 'acdt')"
_FIELDS = {
    name: tuple(f"//meta[{_LOWER} = '{key}']/@content" for key in keys.split())
    for name, keys in {
        "author": "author dc.creator citation_author",
        "date": "date dc.date article:published_time citation_publication_date",
    }.items()
} | {"title": ("//head/title",)}


def html_passages(text: str, name: str) -> Iterator[Passage]:
    root = parse_html(text, name)
    fields = first_values(root, _FIELDS)
    return as_document(page_text(root), fields)


def parse_html(text: str, name: str) -> Element:
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    # A browser reads on after the closing tags, and libxml2 would not.
    root = etree.fromstring(re.sub(r"(?i)</(body|html)>", "", text).encode(), parser)
    if fatal := parser.error_log.filter_from_fatals():
        raise Unreadable(name, "the tags are nested too deeply; close them", fatal[0].line)
    return etree.Element("html") if root is None else root


def page_text(root: Element) -> Iterator[Passage]:
    for element in list(root.iter("*")):
        if _is_note_mark(element):
            remove_mark(element)
        elif _is_furniture(element):
            element.clear(keep_tail=True)
    for preformatted in root.iter("pre"):
        for element in preformatted.iter():
            element.text = element.text and element.text.replace("\n", LINE_BREAK)
    return running_text(root, _role)


def _role(element: Element) -> Role | str:
    role = _ROLES.get(str(element.tag), Role.INLINE)
    names = _purposes(element) + element.get("class", "").split()
    # A link of such a class is the note's mark, or words that lead to it.
    is_note = role is not Role.SKIPPED and element.tag != "a" and not _NOTES.isdisjoint(names)
    return Role.NOTE if is_note else role


def _purposes(element: Element) -> list[str]:
    """The words of its ARIA `role` and its `epub:type`, where `doc-noteref` is `noteref`."""
    values = " ".join(element.get(key, "") for key in ("role", *_EPUB_TYPES))
    return [word.removeprefix("doc-") for word in values.lower().split()]


def _is_note_mark(element: Element) -> bool:
    if element.tag == "sup":
        return is_note_mark(element) or bool(element.xpath("a[string-length() < 5]"))
    if element.tag != "a" or "#" not in element.get("href", ""):
        return False
    is_named = _NAMES_A_NOTE.search(element.get("class", "") + element.get("href", ""))
    is_sign = _LINK_TO_NOTE.fullmatch("".join(element.itertext()))
    return bool(is_sign or (is_named and is_note_mark(element)))


def _is_furniture(element: Element) -> bool:
    """Whether it is hidden, or serves to find one's way, as menus and page numbers do."""
    if element.tag == "footer":
        return next(element.iterancestors("article", "blockquote", "main", "section"), None) is None
    if element.tag in ("html", "body"):
        return False
    names = f"{element.get('class', '')} {element.get('id', '')}"
    return (
        element.tag == "nav"
        or element.get("hidden") not in (None, "until-found")
        or _UNSEEN.search(element.get("style", "")) is not None
        or not _NOT_TEXT.isdisjoint(_purposes(element))
        or not _FURNITURE_NAMES.isdisjoint(names.lower().split())
    )
