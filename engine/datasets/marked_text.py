"""Text in which people have marked the expressions: DiMSUM's files and PARSEME's."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class MarkedSentence:
    name: str
    words: tuple[str, ...]
    """Punctuation included. Each ends in a space, if one follows it."""
    tags: tuple[str, ...]
    """Universal parts of speech; empty strings in untagged text."""
    expressions: tuple[tuple[int, ...], ...]
    """The places of each one's words."""
    is_complete: bool = True
    """False where only the verbal expressions are marked."""


def read_dimsum(path: Path) -> Iterator[MarkedSentence]:
    """Its sixth column numbers the previous word of a word's expression."""
    for rows in _sentences(path):
        chains: dict[int, list[int]] = {}
        for at, row in enumerate(rows):
            if (previous := int(row[5] or 0) - 1) >= 0:
                chains[at] = [*chains.pop(previous, [previous]), at]
        words, tags = tuple(f"{row[1]} " for row in rows), tuple(row[3] for row in rows)
        yield MarkedSentence(rows[0][8], words, tags, tuple(map(tuple, chains.values())))


def read_parseme(path: Path) -> Iterator[MarkedSentence]:
    for number, rows in enumerate(_sentences(path)):
        members: dict[str, list[int]] = {}
        for at, row in enumerate(rows):
            for mark in row[10].split(";"):
                if (code := mark.partition(":")[0]).isdecimal():
                    members.setdefault(code, []).append(at)
        words = tuple(row[1] + " " * ("SpaceAfter=No" not in row[9]) for row in rows)
        tags = tuple(row[3] for row in rows)
        marked = tuple(map(tuple, members.values()))
        yield MarkedSentence(f"parseme-{number}", words, tags, marked, is_complete=False)


def _sentences(path: Path) -> Iterator[list[list[str]]]:
    for block in path.read_text("utf-8").split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n")]
        if words := [row for row in rows if row[0].isdecimal()]:
            yield words
