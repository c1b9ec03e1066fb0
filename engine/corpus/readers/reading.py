"""Opening one source file: what it holds, and its passages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from mwe_explorer.engine.corpus.passage import Passage
from mwe_explorer.engine.corpus.readers import annotated, plain, records
from mwe_explorer.engine.corpus.readers.sources import SourceFile
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.conllu import looks_like_conllu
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

INPUT_FORMATS = ("text", "csv", "tsv", "jsonl", "conllu", "cupt", "vertical")

_SUFFIXES = {
    **{f".{name}": name for name in ("csv", "tsv", "jsonl", "conllu", "cupt")},
    **dict.fromkeys((".json", ".ndjson"), "jsonl"),
    ".tab": "tsv",
    ".conllup": "conllu",
    **dict.fromkeys((".vrt", ".vert", ".vertical"), "vertical"),
}
_MARKUP_SUFFIXES = (".html", ".htm", ".xml", ".rtf", ".tex")
_NOT_TEXT = (
    (re.compile(rb"%PDF-"), "a PDF file; save its text as a plain text file"),
    (
        re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0"),
        "an Office file or a zip archive; save it as text or CSV, or unpack it",
    ),
    (re.compile(rb".{257}ustar[ \0]+0*\0", re.DOTALL), "a tar archive; unpack it"),
)
_SAMPLE_LINES = 60


@dataclass(frozen=True)
class ReadOptions:
    encoding: str | None = None
    text_column: str | None = None
    """A name, a column's number counted from 1, or a dotted path into a JSON record."""
    format: str | None = None
    """One of `INPUT_FORMATS`, in place of what the name and the content suggest."""

    def __post_init__(self) -> None:
        if self.encoding:
            check_encoding(self.encoding)
        if self.format not in (None, *INPUT_FORMATS):
            raise ExplorerError(
                f"{self.format!r} is not a corpus format; use one of {', '.join(INPUT_FORMATS)}"
            )


@dataclass(frozen=True)
class OpenFile:
    """A file that is being read. `encoding` and `notes` are final once `passages` is spent."""

    format: str
    passages: Iterator[Passage]
    _name: str
    _decoder: Decoder
    _remarks: list[str]

    @property
    def encoding(self) -> str:
        return self._decoder.encoding

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(f"{self._name}: {remark}." for remark in self._remarks)


def open_source(file: SourceFile, options: ReadOptions) -> OpenFile:
    """Start to read a file. `Unreadable` comes now or, for a fault far in, from `passages`."""
    decoder = Decoder(file.name, options.encoding)
    blocks = tidied(decoder.decode(_text_bytes(file)))
    start = take_start(blocks)
    if len(start) <= SAMPLE_CHARACTERS and not start.strip():
        raise Unreadable(file.name, "the file is empty; give one that holds text")
    suffix = content_suffix(file.path)
    format = options.format or _SUFFIXES.get(suffix) or _recognise(start, options.text_column)
    remarks = []
    if format == "text" and suffix in _MARKUP_SUFFIXES:
        remarks.append("read as plain text, markup included")
    passages = _passages(format, chain([start], blocks), file.name, options.text_column, remarks)
    if (first := next(passages, None)) is None:
        raise Unreadable(file.name, f"no text when read as {format}; check the file")
    return OpenFile(format, chain([first], passages), file.name, decoder, remarks)


def _text_bytes(file: SourceFile) -> Iterator[bytes]:
    blocks = byte_blocks(file.path, file.name)
    first = next(blocks, b"")
    for magic, reason in _NOT_TEXT:
        if magic.match(first):
            raise Unreadable(file.name, reason)
    return chain([first], blocks)


def _recognise(start: str, text_column: str | None) -> str:
    start = start[:SAMPLE_CHARACTERS]
    if looks_like_conllu(start):
        return "conllu"
    if records.looks_like_json(start):
        return "jsonl"
    lines = start.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    if format := records.table_format(lines, text_column):
        return format
    return "vertical" if annotated.looks_like_vertical(lines) else "text"


def _passages(
    format: str, blocks: Iterator[str], name: str, text_column: str | None, remarks: list[str]
) -> Iterator[Passage]:
    if format == "text":
        return plain.plain_passages(blocks, name)
    if format == "jsonl":
        return records.json_passages(blocks, name, text_column, remarks)
    lines = split_lines(blocks, name)
    if format in ("csv", "tsv"):
        return records.table_passages(lines, name, text_column, remarks)
    if format == "vertical":
        return annotated.vertical_passages(lines, remarks)
    return annotated.conllu_passages(lines, name)
