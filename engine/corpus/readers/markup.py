"""The running text of a tree of elements. Each format says what its elements are for."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import TypeAlias

from lxml import etree

from mwe_explorer.engine.corpus.passage import Break, FieldValues, Passage, with_next

Element: TypeAlias = etree._Element
LINE_BREAK = "\u2028"
"""Stands for a line break that a reader sees, as against those of the source."""
JOIN = "\uffff"
"""Stands for a break in the layout that does not end a word."""
TYPED_MARK = re.compile(r"(?:^|(?<=[^\W\d]{3})|(?<=[.,;:!?”’)]))[⁰¹²³⁴-⁹]+")
"""A note's number in raised characters, unlike that of *km²*."""

_SPACES = re.compile(r"[ \t\n\r\f]+")
_HYPHENATED = re.compile(r"(?<=\w)([-‐\xad¬])[ \t]*\n\s*")
_JOINED = re.compile(rf"[-‐\xad¬]?(?<!\s)\s*+{JOIN}\s*")
_NOTE_MARK = re.compile(r"(?![\s–-]*$)[\d\s,–*†‡()-]+|\s*\[.*\]\s*")
_NOT_IN_A_NAME = ("idno", "note", "email", "affiliation", "birth", "death")
_LINE_BREAKS = re.compile(f" ?{LINE_BREAK} ?")


class Role(Enum):
    INLINE = auto()
    SENTENCE = auto()
    BLOCK = auto()
    NOTE = auto()
    """A block that interrupts a sentence, and is read after it."""
    SKIPPED = auto()


RoleOf: TypeAlias = Callable[[Element], Role | str]
"""A string is text that stands before an inline element's own."""


@dataclass
class _Run:
    pieces: list[str] = field(default_factory=list)
    line: int = 0
    notes: list[Element] = field(default_factory=list)

    def add(self, text: str | None, line: int) -> None:
        if text:
            self.pieces.append(text)
            if not self.line and not text.isspace():
                self.line = line + text.count("\n", 0, len(text) - len(text.lstrip()))


def running_text(root: Element, role_of: RoleOf) -> Iterator[Passage]:
    """A passage for each block of text, with the line on which it starts."""
    for passage, following in with_next(_blocks(root, role_of)):
        if passage.text:
            # An empty passage is the end of a block whose last sentence has ended already.
            closed = following is None or not following.text
            yield replace(passage, ends=Break.CONTEXT) if closed else passage


def _blocks(root: Element, role_of: RoleOf, *, in_note: bool = False) -> Iterator[Passage]:
    run, line = _Run(), 1
    roles: list[Role | str] = []
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if event == "start":
            role = Role.BLOCK if element is root else role_of(element)
            role = Role.BLOCK if in_note and role is Role.NOTE else role
            roles.append(role)
            line = max(line, element.sourceline or 0)
        else:
            role = roles.pop()
        if role is Role.BLOCK or (role is Role.SENTENCE and event == "end"):
            text = _as_shown("".join(run.pieces))
            if text or role is Role.BLOCK:
                yield Passage(
                    text, run.line, Break.CONTEXT if role is Role.BLOCK else Break.SENTENCE
                )
            notes, run = run.notes, _Run()
            for note in notes:
                yield from _blocks(note, role_of, in_note=True)
        if event == "end":
            run.add(None if element is root else element.tail, line)
        elif role in (Role.SKIPPED, Role.NOTE):
            walk.skip_subtree()
            run.notes += [element] if role is Role.NOTE else []
        else:
            run.add(role if isinstance(role, str) else None, line)
            run.add(element.text, line)


def _as_shown(text: str) -> str:
    """With the source's line breaks as spaces, but for those that may divide a word."""
    if JOIN in text:
        text = _JOINED.sub("", text)
    text = _HYPHENATED.sub(rf"\1{LINE_BREAK}", text) if "\n" in text else text
    return _LINE_BREAKS.sub("\n", _SPACES.sub(" ", text)).strip()


def is_note_mark(raised: Element) -> bool:
    """Whether raised text is a note's number or sign, unlike the *th* of an ordinal."""
    return _NOTE_MARK.fullmatch("".join(raised.itertext())) is not None


def remove_mark(mark: Element) -> None:
    """Empty a note's mark. A space that was raised with it still parts two words."""
    text = "".join(mark.itertext())
    mark.clear(keep_tail=True)
    mark.text = "" if text == text.strip() else " "


def first_values(root: Element, paths: dict[str, tuple[str, ...]]) -> FieldValues:
    """For each field, the text at the first of its XPaths that has any."""
    fields = []
    for name, tried in paths.items():
        found = (each for path in tried for each in root.xpath(f"({path})[1]"))
        texts = (each if isinstance(each, str) else _text_of(each) for each in found)
        if value := next((text for text in texts if text.strip()), None):
            fields.append((name, " ".join(value.split())))
    return tuple(fields)


def _text_of(element: Element) -> str:
    """Elements that touch are two words, as `<forename>` and `<surname>` are."""
    pieces = [element.text or ""]
    for child in element:
        if child.tag not in _NOT_IN_A_NAME:
            pieces.append(" " if child.tag == "lb" else _text_of(child))
        pieces.append(child.tail or ("" if child.getnext() is None else " "))
    return "".join(pieces)
