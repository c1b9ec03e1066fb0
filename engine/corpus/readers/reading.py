"""Opening one source file: what it holds, and its passages."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar

from mwe_explorer.engine.corpus.passage import Passage
from mwe_explorer.engine.corpus.readers import (
    annotated,
    conversations,
    json_records,
    markdown,
    plain,
    records,
    refusals,
    subtitles,
    tagged,
    vertical,
    wrapped,
)
from mwe_explorer.engine.corpus.readers.archives import TOO_LARGE, OpenArchives
from mwe_explorer.engine.corpus.readers.gutenberg import without_licence
from mwe_explorer.engine.corpus.readers.sources import SourceFile
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.conllu import looks_like_conllu
from mwe_explorer.engine.formats.limits import MAX_DOCUMENT_BYTES
from mwe_explorer.engine.formats.text import (
    SAMPLE_CHARACTERS,
    Decoder,
    Unreadable,
    byte_blocks,
    check_encoding,
    content_suffix,
    split_lines,
    take_start,
    tidied,
)

_Block = TypeVar("_Block", str, bytes)


@dataclass(frozen=True)
class _Format:
    suffixes: str = ""
    reads: str = ""
    """What the build says of it, where less is read than the file holds."""


_FORMATS = {
    "text": _Format(),
    "csv": _Format(".csv"),
    "tsv": _Format(".tsv .tab"),
    "jsonl": _Format(".jsonl .json .ndjson"),
    "conllu": _Format(".conllu .conllup"),
    "cupt": _Format(".cupt"),
    "vertical": _Format(".vrt .vert .vertical"),
    "tagged": _Format(reads="the words, without their tags"),
    "numbered": _Format(reads="each sentence a context, without its number"),
    "markdown": _Format(".md .markdown .rmd .qmd", "the running text, without its marks"),
    "wikiextractor": _Format(reads="each <doc> a document, without its tags"),
    "whatsapp": _Format(reads="each message a document, with its speaker and date as fields"),
    "transcript": _Format(reads="each turn a document, with its speaker as a field"),
    "subtitles": _Format(".srt .vtt .sbv .ass .ssa", "the speech, with rolling captions once"),
    "html": _Format(".html .htm .xhtml", "the running text, without navigation or scripts"),
    "xml": _Format(".xml .tei", "the running text, without the header"),
    "pdf": _Format(".pdf", "the text, without running heads or page numbers"),
    "docx": _Format(".docx", "the body, tables and notes"),
    "odt": _Format(".odt", "the body, tables and notes"),
    "epub": _Format(".epub", "the chapters, in reading order"),
}
INPUT_FORMATS = tuple(_FORMATS)

_SUFFIXES = {suffix: name for name, each in _FORMATS.items() for suffix in each.suffixes.split()}
_BINARY = ("pdf", "docx", "odt", "epub")
_MESSAGES = ("csv", "tsv", "jsonl", "whatsapp")
"""The formats whose texts may hold Markdown's marks."""
_HTML = re.compile(r"(?is)\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)*+<(!doctype\s+)?html[\s>]")
_HTML_FRAGMENT = re.compile(r"(?is)\s*<(head|body|main|article|section|div|p|h[1-6])[\s>].*</\1>")
_XML = re.compile(r"\s*<(\?xml\s|TEI[\s.>]|teiCorpus)")
_SAMPLE_LINES = 60


@dataclass(frozen=True)
class ReadOptions:
    encoding: str | None = None
    text_column: str | None = None
    """A name, a column's number counted from 1, or a dotted path into a JSON record."""
    format: str | None = None
    """One of `INPUT_FORMATS`, in place of what the name and the content suggest."""
    vertical_columns: str | None = None
    """The names of a vertical file's columns, such as `word,pos,lemma`."""
    lang: str | None = None
    """Its dictionary helps to join words that a line's end divides."""

    def __post_init__(self) -> None:
        if self.encoding:
            check_encoding(self.encoding)
        if self.format not in (None, *INPUT_FORMATS):
            raise ExplorerError(
                f"{self.format!r} is not a corpus format; use one of {', '.join(INPUT_FORMATS)}"
            )


@dataclass(frozen=True)
class OpenFile:
    """A file that is being read. `kind` and `remarks` are final once `passages` is spent."""

    format: str
    passages: Iterator[Passage]
    remarks: list[str]
    _decoder: Decoder

    @property
    def encoding(self) -> str:
        return self._decoder.encoding

    @property
    def kind(self) -> str:
        kind = self.format if self.format in _BINARY else f"{self.format}, {self.encoding}"
        return f"{kind} ({reads})" if (reads := _FORMATS[self.format].reads) else kind


def open_source(
    file: SourceFile, options: ReadOptions, archives: OpenArchives | None = None
) -> OpenFile:
    """Start to read a file. `Unreadable` comes now or, for a fault far in, from `passages`."""
    data = _unpacked_blocks(file, archives or OpenArchives())
    return open_bytes(data, file.name, content_suffix(file.path), options, file.allowance)


def open_bytes(
    data: Iterator[bytes], name: str, suffix: str, options: ReadOptions, allowance: float = math.inf
) -> OpenFile:
    """Start to read a file's unpacked bytes. A DOCX or the like may grow to `allowance` bytes."""
    first = next(data, b"")
    refusals.refuse_binary(first, name)
    data = chain([first], data)
    format = options.format or _SUFFIXES.get(suffix)
    decoder = Decoder(name, options.encoding, declares_encoding=format in ("html", "xml"))
    remarks: list[str] = []
    if _is_binary(first, format):
        if options.format not in (None, *_BINARY):
            raise Unreadable(name, "a PDF or zip file holds no plain text; omit --input-format")
        format, passages = _binary(_whole(data, name), format, name, allowance, remarks)
    else:
        blocks = tidied(decoder.decode(data))
        start = take_start(blocks)
        if len(start) <= SAMPLE_CHARACTERS and not start.strip():
            raise Unreadable(name, "the file is empty; give one that holds text")
        if not options.format:
            refusals.refuse_textual(start, name)
        format = options.format or _recognise(start[:SAMPLE_CHARACTERS], format, options)
        passages = _textual(format, start, blocks, name, options, remarks)
    if format not in ("text", "tagged"):
        passages = plain.in_pieces(passages, name)
    if format in _MESSAGES:
        passages = markdown.without_marks(passages)
    if format == "text" and suffix == ".tex":
        remarks.append("read as plain text, markup included")
    if format in ("text", "html", "epub") and options.format != "text":
        passages = without_licence(passages, remarks)
    if (opening := next(passages, None)) is None:
        raise Unreadable(name, f"no text when read as {format}; check the file")
    return OpenFile(format, chain([opening], passages), remarks, decoder)


def is_plain_text(first: bytes, name: str, suffix: str, options: ReadOptions) -> bool:
    """Whether a file that opens with these bytes would be read as nothing but text."""
    refusals.refuse_binary(first, name)
    format = _SUFFIXES.get(suffix)
    if format or _is_binary(first, format):
        return False
    start = next(tidied(Decoder(name, options.encoding).decode([first])))[:SAMPLE_CHARACTERS]
    refusals.refuse_textual(start, name)
    return _recognise(start, None, options) == "text"


def _unpacked_blocks(file: SourceFile, archives: OpenArchives) -> Iterator[bytes]:
    stored = archives.open(file.member, file.name) if file.member else file.path
    left = file.allowance
    for block in byte_blocks(stored, file.name):
        if (left := left - len(block)) < 0:
            raise Unreadable(file.name, TOO_LARGE)
        yield block


def _is_binary(first: bytes, claimed: str | None) -> bool:
    return first.startswith((b"%PDF-", b"PK\x03\x04")) or (bool(first) and claimed in _BINARY)


def _recognise(start: str, by_suffix: str | None, options: ReadOptions) -> str:
    if by_suffix not in (None, "xml"):  # Vertical files and web pages are called .xml too.
        return by_suffix
    lines = _first_lines(start)
    if _HTML.match(start):
        return "html"
    if by_suffix or _XML.match(start):
        return "vertical" if vertical.looks_like_vertical(lines) else "xml"
    if looks_like_conllu(start):
        return "conllu"
    if json_records.looks_like_json(start):
        return "jsonl"
    if subtitles.looks_like_subtitles(start):
        return "subtitles"
    if conversations.looks_like_whatsapp(lines):
        return "whatsapp"
    if format := records.table_format(lines, options.text_column):
        return format
    if vertical.looks_like_vertical(lines):
        return "vertical"
    if _HTML_FRAGMENT.match(start):
        return "html"
    if wrapped.looks_like_doc_lines(start):
        return "wikiextractor"
    if conversations.turn_pattern(lines):
        return "transcript"
    if tagged.looks_numbered(lines):
        return "numbered"
    return "tagged" if tagged.tag_pattern(start) else "text"


def _first_lines(start: str) -> list[str]:
    return start.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]


def _textual(
    format: str,
    start: str,
    rest: Iterator[str],
    name: str,
    options: ReadOptions,
    remarks: list[str],
) -> Iterator[Passage]:
    blocks = chain([start], rest)
    lines = split_lines(blocks, name)
    match format:
        case "text":
            return plain.plain_passages(blocks, name)
        case "tagged":
            return tagged.untagged(plain.plain_passages(blocks, name), start, name)
        case "numbered":
            return tagged.numbered_passages(lines)
        case "jsonl":
            return json_records.json_passages(blocks, name, options.text_column, remarks)
        case "csv" | "tsv":
            return records.table_passages(lines, name, options.text_column, remarks)
        case "vertical":
            return vertical.vertical_passages(lines, name, options.vertical_columns, remarks)
        case "conllu" | "cupt":
            return annotated.conllu_passages(lines, name, remarks)
        case "markdown":
            return markdown.markdown_passages(_whole(blocks, name), name)
        case "wikiextractor":
            return wrapped.doc_passages(lines)
        case "whatsapp":
            return conversations.whatsapp_passages(lines, remarks)
        case "transcript":
            return conversations.transcript_passages(lines, _first_lines(start))
        case "subtitles":
            return subtitles.subtitle_passages(_whole(blocks, name), name)
    from mwe_explorer.engine.corpus.readers import tei, web  # Only now is lxml needed.

    return (web.html_passages if format == "html" else tei.xml_passages)(_whole(blocks, name), name)


def _binary(
    data: bytes, claimed: str | None, name: str, allowance: float, remarks: list[str]
) -> tuple[str, Iterator[Passage]]:
    if data.startswith(b"%PDF-") or claimed == "pdf":
        from mwe_explorer.engine.corpus.readers.pdf import pdf_passages

        return "pdf", pdf_passages(data, name, allowance, remarks)
    from mwe_explorer.engine.corpus.readers.books import read_package

    format, passages = read_package(data, name, allowance)
    if format == "epub":
        return format, passages
    paragraphs = list(passages)
    if paragraphs and subtitles.looks_like_subtitles(paragraphs[0].text):
        remarks.append("read as subtitles, without the times")
        return format, subtitles.subtitle_passages("\n".join(p.text for p in paragraphs), name)
    return format, conversations.by_turns(paragraphs, remarks)


def _whole(blocks: Iterable[_Block], name: str) -> _Block:
    """All of a file whose library cannot stream it."""
    kept, size = [], 0
    for block in blocks:
        kept.append(block)
        if (size := size + len(block)) > MAX_DOCUMENT_BYTES:
            limit = f"a file of this format may have {MAX_DOCUMENT_BYTES >> 20} MB; split it"
            raise Unreadable(name, limit)
    return kept[0][:0].join(kept)
