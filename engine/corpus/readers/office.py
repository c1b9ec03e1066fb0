"""The paragraphs of a word processor's files: Word's DOCX and OpenDocument's ODT."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lxml import etree

from mwe_explorer.engine.corpus.passage import Numbering, Passage
from mwe_explorer.engine.corpus.readers.markup import (
    LINE_BREAK,
    TYPED_MARK,
    Element,
    Role,
    is_note_mark,
    remove_mark,
    running_text,
)

_WORD: dict[str, Role | str] = {
    "p": Role.BLOCK,
    "txbxContent": Role.NOTE,
    **dict.fromkeys(("pPr", "rPr", "del", "moveFrom", "instrText", "Fallback"), Role.SKIPPED),
    **dict.fromkeys(("positionH", "positionV", "sizeRelH", "sizeRelV", "rt"), Role.SKIPPED),
    **dict.fromkeys(("br", "cr"), LINE_BREAK),
    **dict.fromkeys(("tab", "ptab"), " "),
    "noBreakHyphen": "-",
}
_OPEN_DOCUMENT: dict[str, Role | str] = {
    **dict.fromkeys(("p", "h"), Role.BLOCK),
    **dict.fromkeys(("note", "frame"), Role.NOTE),
    **dict.fromkeys(("note-citation", "annotation", "tracked-changes"), Role.SKIPPED),
    **dict.fromkeys(("hidden-text", "ruby-text", "number", "desc", "binary-data"), Role.SKIPPED),
    **dict.fromkeys(("s", "tab"), " "),
    "line-break": LINE_BREAK,
}
_OFF = ("0", "false", "off")
_RAISED = re.compile(r"super|[1-9]")
"""ODT's `text-position` is `super`, `sub` or a percentage, and Word's `position` a height."""

_Properties = dict[str, str]
"""A run's properties by name, each with its value."""


def word_paragraphs(roots: list[Element], styles: Element | None) -> Iterator[Passage]:
    """With tracked changes accepted, and without hidden text or raised note numbers."""
    by_style = _word_styles(styles) if styles is not None else {}
    for root in roots:
        for element in root.iter():  # All else is the indentation of the source.
            element.text = element.text if element.tag == "t" else None
            element.tail = None
        for unread in root.xpath("//tr[trPr/del] | //sdt[sdtPr/showingPlcHdr]"):
            unread.clear()
        for paragraph in list(root.iter("p")):
            _tidy_paragraph(paragraph, by_style)
    return _paragraphs(roots, _WORD)


def _tidy_paragraph(paragraph: Element, by_style: dict[str, _Properties]) -> None:
    inherited = by_style.get(_attribute(paragraph.find("pPr/pStyle"), "val"), {})

    def properties(given: Element | None) -> _Properties:
        own = _properties(given)
        return inherited | by_style.get(own.get("rStyle", ""), {}) | own

    for run in _own_runs(paragraph):
        found = properties(run.find("rPr"))
        is_raised = found.get("vertAlign") == "superscript"
        is_lifted = _RAISED.match(found.get("position", "")) is not None
        if _is_hidden(found):
            run.clear()
        elif (is_raised or is_lifted) and is_note_mark(run):
            remove_mark(run)
    mark = properties(paragraph.find("pPr/rPr"))
    if "del" in mark or "moveFrom" in mark or _is_hidden(mark):
        # With its mark gone, a paragraph is the start of the next.
        following = next(paragraph.itersiblings("p", "tbl"), None)
        if following is not None and following.tag == "p":
            joined = paragraph.findall("joined")
            paragraph.tag = "joined"
            following[:0] = [*joined, paragraph]


def _own_runs(element: Element) -> Iterator[Element]:
    """The runs in links and insertions too, but not those of a text box or a joined paragraph."""
    for child in element:
        if child.tag == "r":
            yield child
        elif child.tag != "joined":
            yield from _own_runs(child)


def _is_hidden(properties: _Properties) -> bool:
    return properties.get("vanish", "off") not in _OFF


def _properties(given: Element | None) -> _Properties:
    return {} if given is None else {str(each.tag): _attribute(each, "val") for each in given}


def _word_styles(styles: Element) -> dict[str, _Properties]:
    """Each style's properties, with those of the styles that it is based on."""
    by_id = {_attribute(style, "styleId"): style for style in styles.iter("style")}
    resolved = {}
    for name in by_id:
        properties: _Properties = {}
        base, seen = name, set()
        while base in by_id and base not in seen:
            seen.add(base)
            properties = _properties(by_id[base].find("rPr")) | properties
            base = _attribute(by_id[base].find("basedOn"), "val")
        resolved[name] = properties
    return resolved


def open_document_paragraphs(content: Element, styles: Element | None) -> Iterator[Passage]:
    """Without hidden text or raised note numbers."""
    by_style = {
        _attribute(style, "name"): style.find("text-properties")
        for root in (styles, content)
        if root is not None
        for style in root.iter("style")
    }
    for element in list(content.iter("p", "h", "span", "section")):
        style = by_style.get(_attribute(element, "style-name"))
        is_hidden = "none" in (_attribute(element, "display"), _attribute(style, "display"))
        is_raised = _RAISED.match(_attribute(style, "text-position"))
        if is_hidden:
            element.clear(keep_tail=True)
        elif is_raised and is_note_mark(element):
            remove_mark(element)
    return _paragraphs(content.findall("body"), _OPEN_DOCUMENT)


def _attribute(element: Element | None, name: str) -> str:
    """The value in whichever namespace, or an empty string."""
    items = () if element is None else element.items()
    return next((value for key, value in items if etree.QName(key).localname == name), "")


def _paragraphs(roots: list[Element], roles: dict[str, Role | str]) -> Iterator[Passage]:
    passages = (
        passage
        for root in roots
        for passage in running_text(root, lambda each: roles.get(str(each.tag), Role.INLINE))
    )
    for number, passage in enumerate(passages, 1):
        text = TYPED_MARK.sub("", passage.text)
        yield replace(passage, text=text, line=number, numbering=Numbering.PARAGRAPH)
