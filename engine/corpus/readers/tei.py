"""TEI and other XML. Nothing outside the file is ever loaded: no DTD, and no entity.

A note follows its paragraph, a gap parts the words beside it, and verse runs on. The header,
deletions, running heads and speakers' names are left out. The first edition's date is preferred.
"""

import re
from collections.abc import Iterator

from lxml import etree

from mwe_explorer.engine.corpus.passage import Passage, as_document
from mwe_explorer.engine.corpus.readers.markup import (
    JOIN,
    Element,
    Role,
    first_values,
    is_note_mark,
    running_text,
)
from mwe_explorer.engine.corpus.readers.tagged import CLITIC
from mwe_explorer.engine.formats.text import Unreadable, unescaped

_PARAGRAPHS = ("p", "ab", "head", "u", "item", "cell", "para", "paragraph", "trailer")
_PHRASES = (*_PARAGRAPHS, "s", "sentence", "l", "seg", "hi", "note", "w", "mw")
"""What these hold is running text, even where all of it is in further elements."""
_SKIPPED = """teiHeader facsimile standOff fw figDesc del surplus metamark wit witDetail speaker
index desc script style"""
_ROLES: dict[str, Role | str] = {
    **dict.fromkeys((*_PARAGRAPHS, "div", "lg", "list", "table", "row", "sp"), Role.BLOCK),
    **dict.fromkeys(_SKIPPED.split(), Role.SKIPPED),
    **dict.fromkeys(("note", "stage", "figure", "footnote", "fn"), Role.NOTE),
    **dict.fromkeys(("s", "sentence"), Role.SENTENCE),
    **dict.fromkeys(("pb", "cb", "milestone", "pc", "c", "hi"), Role.INLINE),
    **dict.fromkeys(("lb", "br"), "\n"),
    **dict.fromkeys(("l", "space", "pause"), " "),
    "gap": " […] ",
}
_TEI_FIELDS = {
    "title": ("teiHeader//titleStmt/title",),
    "author": ("teiHeader//titleStmt/author", "teiHeader//sourceDesc//author"),
    "date": tuple(
        f"teiHeader//{place}//date{value}"
        for place in ("bibl[@type='firstEdition']", "creation", "sourceDesc", "publicationStmt")
        for value in ("/@when", "")
    ),
}
_DOCUMENTS = ("TEI", "TEI.2", "bncDoc", "doc", "document", "article", "text")
_MARKUP = re.compile(r"<[^<>]*>")
_RAISED = re.compile(r"\bsup(er(script)?)?\b")
_DECLARATION = re.compile(r"<\?xml\s[^>]*>")


def xml_passages(text: str, name: str) -> Iterator[Passage]:
    text = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text)
    if "<!DOCTYPE" not in text:
        # Corpora often have many roots, and use HTML's entities without declaring them.
        text = f'<!DOCTYPE file SYSTEM ""><file>{text}</file>'
    root = parse_xml(text.encode(), name)
    documents = _documents(root)
    if not documents or documents[0] is not root:
        yield from as_document(running_text(root, _role_outside_documents), ())
    for document in documents:
        fields = first_values(document, _TEI_FIELDS) or tuple(
            (etree.QName(key).localname, value) for key, value in document.items()
        )
        yield from as_document(running_text(document, _role), fields)


def parse_xml(data: bytes, name: str) -> Element:
    """The tree, with its entities as text and its elements' names without namespaces."""
    parser = etree.XMLParser(
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        huge_tree=True,
    )
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        cause = error.msg.partition(", line")[0]
        remedy = "correct it, or read it leniently with --input-format html"
        raise Unreadable(name, f"not well-formed XML ({cause}); {remedy}", error.lineno) from None
    subset = root.getroottree().docinfo.internalDTD
    declared = {entity.name: entity.content for entity in subset.entities()} if subset else {}
    for entity in root.iter(etree.Entity):
        reference = str(entity.text)
        text = unescaped(_MARKUP.sub("", declared.get(reference[1:-1]) or reference))
        entity.tail = (" " if text == reference else text) + (entity.tail or "")
    etree.strip_elements(root, etree.Entity, with_tail=False)
    for element in root.iter("*"):
        element.tag = etree.QName(element).localname
    return root


def _documents(root: Element) -> list[Element]:
    return [
        element
        for element in root.iter(*_DOCUMENTS)
        if next(element.iterancestors(*_DOCUMENTS), None) is None
    ]


def _role_outside_documents(element: Element) -> Role | str:
    return Role.SKIPPED if element.tag in _DOCUMENTS else _role(element)


def _chosen_reading(reading: Element) -> Element:
    """Of an apparatus entry's readings, which may stand in groups, the lemma or else the first."""
    entry = next(reading.iterancestors("app"), None)
    if entry is None:
        return reading
    readings = [
        each for each in entry.iter("lem", "rdg") if next(each.iterancestors("app")) is entry
    ]
    return next((each for each in readings if each.tag == "lem"), readings[0])


def _role(element: Element) -> Role | str:
    parent = element.getparent()
    assert parent is not None
    if parent.tag == "choice":  # The editor's reading, or else the first.
        edited = (each for each in parent if each.tag in ("corr", "reg", "expan"))
        return Role.INLINE if element is next(edited, parent[0]) else Role.SKIPPED
    if element.tag in ("lem", "rdg"):
        return Role.INLINE if element is _chosen_reading(element) else Role.SKIPPED
    rendering = f"{element.get('rend', '')} {element.get('rendition', '')}"
    leads_to_note = element.tag == "ref" and "note" in element.get("type", "").lower()
    if (leads_to_note or _RAISED.search(rendering)) and is_note_mark(element):
        return Role.SKIPPED
    if element.get("break") == "no":
        return JOIN
    if element.tag in ("w", "token", "word"):
        return JOIN if CLITIC.fullmatch((element.text or "").strip()) else " "
    if role := _ROLES.get(str(element.tag)):
        return role
    # An unknown element is inline if it stands in running text.
    previous = element.getprevious()
    around = (parent.text, element.tail, None if previous is None else previous.tail)
    in_text = any(text and not text.isspace() for text in around)
    inside = in_text or next(element.iterancestors(*_PHRASES), None) is not None
    return Role.INLINE if inside else Role.BLOCK
