"""Markdown as a reader sees it: without the marks of emphasis, and with a link as its text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from mwe_explorer.engine.corpus.passage import Break, FieldValues, Passage, as_document

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(
    r"(?:---|\+\+\+)[ \t]*\n(?:#[^\n]*\n)*[\w-]+(?::| ?=).*?\n(?:---|\+\+\+|\.\.\.)[ \t]*(?:\n|$)",
    re.DOTALL,
)
_FIELD = re.compile(r"""^(title|author|date) ?[:=][ \t]*["']?(.+?)["']?[ \t]*$""", re.MULTILINE)
_NOTE_MARK = re.compile(r"^\[\^[^\s\[\]]+\]:|\[\^[^\s\[\]]+\]", re.MULTILINE)
_RAISED_NUMBER = re.compile(r"<sup>[\d,–]+</sup>")
_LINE_BREAK = re.compile(r"<br ?/?>")
_MARKS = ("*", "](", "~~")
_NO_ADDRESS = re.compile(r"\](?=\([\w ,'’-]*\))")
_INSIDE_A_WORD = re.compile(r"(?<=[^\W_])\*+(?=[^\W_])")


@cache
def _document_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # An indented paragraph of a corpus is prose far more often than it is code.
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")


@cache
def _message_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    marks = ["emphasis", "strikethrough", "link", "image", "escape"]
    return MarkdownIt("zero").enable(marks)


def markdown_passages(text: str, name: str) -> Iterator[Passage]:
    fields: FieldValues = ()
    if front := _FRONT_MATTER.match(text):
        fields = tuple(_FIELD.findall(front[0]))
        text = "\n" * front[0].count("\n") + text[front.end() :]
    text = _RAISED_NUMBER.sub("", _NOTE_MARK.sub("", text))
    return as_document((each for each in _blocks(text, name) if each.text.strip()), fields)


def _blocks(text: str, name: str) -> Iterator[Passage]:
    line = 1
    for token in _document_parser().parse(text):
        if token.map:
            line = token.map[0] + 1
        if token.type == "inline":
            yield Passage(_shown(token), line, Break.CONTEXT, verbatim=True)
        elif token.type == "fence":
            yield Passage(token.content, line + 1, Break.CONTEXT, verbatim=True)
        elif token.type == "html_block":
            from mwe_explorer.engine.corpus.readers.web import page_text, parse_html

            for passage in page_text(parse_html(token.content, name)):
                yield replace(passage, line=line + passage.line - 1)


def _shown(inline: "Token") -> str:
    pieces = []
    for token in inline.children or ():
        if token.type in ("text", "code_inline"):
            pieces.append(token.content)
        elif token.type in ("softbreak", "hardbreak"):
            pieces.append("\n")
        elif token.type == "image" or _LINE_BREAK.fullmatch(token.content):
            pieces.append(" ")
    return "".join(pieces)


def without_marks(passages: Iterable[Passage]) -> Iterator[Passage]:
    """Posts and messages, of which only some are Markdown, and none says so."""
    for passage in passages:
        if _has_marks(passage.text):
            passage = replace(passage, text="\n\n".join(map(_unmarked, passage.text.split("\n\n"))))
        yield passage


def _has_marks(text: str) -> bool:
    return any(mark in text for mark in _MARKS)


def _unmarked(paragraph: str) -> str:
    """Stars inside a word stay, as in *2*3*4* or a censored oath. So does *[laughs](softly)*."""
    if not _has_marks(paragraph):
        return paragraph
    escaped = _INSIDE_A_WORD.sub(lambda stars: r"\*" * len(stars[0]), paragraph)
    escaped = _NO_ADDRESS.sub(r"\\]", escaped)
    return _shown(_message_parser().parseInline(escaped)[0])
