"""Entries in TEI Lex-0, the baseline encoding for dictionaries, and their way back."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from mwe_explorer.engine.formats.lexicon import Entry, Example
from mwe_explorer.engine.formats.rows import TableRow
from mwe_explorer.engine.formats.text import Unreadable

_NAMESPACE = "http://www.tei-c.org/ns/1.0"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_OPENING = """<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="{namespace}" type="lex-0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Multiword expressions in {corpus}</title></titleStmt>
      <publicationStmt>
        <publisher/>
        <availability><p>The examples are under their corpus's terms.</p></availability>
      </publicationStmt>
    </fileDesc>
    <profileDesc>
      <langUsage>
        <language ident="{language}" role="objectLanguage"/>
      </langUsage>
    </profileDesc>
  </teiHeader>
  <text>
    <body>
"""


def tei_lines(entries: Sequence[Entry], corpus: str, language: str) -> Iterator[str]:
    yield _OPENING.format(namespace=_NAMESPACE, corpus=_text(corpus), language=language)
    if not entries:
        yield "      <p>There are no entries.</p>\n"  # The schema allows no empty body.
    for number, entry in enumerate(entries, 1):
        yield from (f"      {line}\n" for line in _entry(entry, f"mwe.{number}", language))
    yield "    </body>\n  </text>\n</TEI>\n"


def tei_table(text: str, name: str) -> tuple[tuple[str, ...], list[TableRow]] | None:
    """The header and a row for each entry, if the text is a TEI document."""
    if not text.lstrip().startswith("<") or _NAMESPACE not in text[:2000]:
        return None
    from lxml import etree

    try:
        parser = etree.XMLParser(encoding="utf-8", resolve_entities=False)
        root = etree.fromstring(text.strip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise Unreadable(name, f"{error.msg}; mend the XML") from None
    paths = ("t:form/t:orth", "t:gramGrp/t:gram", ".//t:def")
    readers = [
        etree.XPath(f"normalize-space({path})", namespaces={"t": _NAMESPACE}) for path in paths
    ]
    return ("expression", "kind", "meaning"), [
        TableRow(entry.sourceline or 0, tuple(str(read(entry)) for read in readers))
        for entry in root.iter(f"{{{_NAMESPACE}}}entry")
    ]


def _entry(entry: Entry, name: str, language: str) -> Iterator[str]:
    yield f'<entry xml:id="{name}" xml:lang="{language}" type="mainEntry">'
    yield f'  <form type="lemma"><orth>{_text(entry.headword)}</orth></form>'
    for variant in entry.variants:
        if variant != entry.headword:
            yield f'  <form type="variant"><orth>{_text(variant)}</orth></form>'
    if entry.kind:
        yield f'  <gramGrp><gram type="construction">{_text(entry.kind)}</gram></gramGrp>'
    yield f'  <usg type="frequency">{entry.frequency}</usg>'
    yield f'  <sense xml:id="{name}.1">'
    if entry.meaning:
        yield f"    <def>{_text(entry.meaning)}</def>"
    if entry.meaning_source:
        yield f'    <note type="source">{_text(entry.meaning_source)}</note>'
    yield from (f"    {_citation(example)}" for example in entry.examples)
    yield "  </sense>"
    if entry.note:
        yield f"  <note>{_text(entry.note)}</note>"
    yield "</entry>"


def _citation(example: Example) -> str:
    quote = f"<quote>{_text(example.text)}</quote>"
    return f'<cit type="example">{quote}<bibl>{_text(example.cited)}</bibl></cit>'


def _text(text: str) -> str:
    return escape(_NOT_XML.sub(" ", text), quote=False)
