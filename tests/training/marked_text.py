"""Text in which people have marked the expressions: DiMSUM's files and PARSEME's."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mwe_explorer.engine.arrays import Ints, Mask
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.reading.identification.text import IndexedText
from mwe_explorer.engine.reading.identification.words import ROLES


@dataclass(frozen=True)
class MarkedSentence:
    name: str
    words: tuple[str, ...]
    """Punctuation included. Each ends in a space, if one follows it."""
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
        words = tuple(f"{row[1]} " for row in rows)
        yield MarkedSentence(rows[0][8], words, tuple(map(tuple, chains.values())))


def read_parseme(path: Path) -> Iterator[MarkedSentence]:
    for number, rows in enumerate(_sentences(path)):
        members: dict[str, list[int]] = {}
        for at, row in enumerate(rows):
            for mark in row[10].split(";"):
                if (code := mark.partition(":")[0]).isdecimal():
                    members.setdefault(code, []).append(at)
        words = tuple(row[1] + " " * ("SpaceAfter=No" not in row[9]) for row in rows)
        marked = tuple(map(tuple, members.values()))
        yield MarkedSentence(f"parseme-{number}", words, marked, is_complete=False)


def _sentences(path: Path) -> Iterator[list[list[str]]]:
    for block in path.read_text("utf-8").split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n")]
        if words := [row for row in rows if row[0].isdecimal()]:
            yield words


@dataclass(frozen=True)
class MarkedText:
    """Marked sentences as one text, with what is known to be true of its words."""

    text: IndexedText
    sentences: Sequence[MarkedSentence]
    sentence_of: Ints
    expressions: list[tuple[int, ...]]

    @classmethod
    def of(cls, sentences: Sequence[MarkedSentence]) -> Self:
        """Our words are not the files' tokens: *well-known* is two, and *Nick 's* is one."""
        tokens = [
            (number, at, f"{word}\n\n" if at == len(sentence.words) - 1 else word)
            for number, sentence in enumerate(sentences)
            for at, word in enumerate(sentence.words)
        ]
        numbers, places, pieces = zip(*tokens, strict=True)
        text = IndexedText.of("".join(pieces), language_of("en"))
        ends = np.cumsum([len(piece) for piece in pieces])
        holders = ends.searchsorted(text.tokens.starts, "right")
        sentence_of, token_of = np.array(numbers)[holders], np.array(places)[holders]
        starts = sentence_of.searchsorted(np.arange(len(sentences) + 1)).tolist()
        expressions = [
            tuple(
                word for word in range(starts[number], starts[number + 1]) if token_of[word] in own
            )
            for number, sentence in enumerate(sentences)
            for own in sentence.expressions
        ]
        return cls(text, sentences, sentence_of, [e for e in expressions if len(e) > 1])

    def of_words(self, value: Callable[[MarkedSentence], object]) -> NDArray[Any]:
        """For each word, a value of its sentence."""
        return np.array(list(map(value, self.sentences)))[self.sentence_of]

    def roles(self) -> Mask:
        """(words, ROLES)."""
        roles = np.zeros((len(self.text), len(ROLES)), bool)
        for words in map(np.array, self.expressions):
            is_near = np.diff(words) == 1
            for role, chosen in enumerate(
                [words[:-1][is_near], words[:-1][~is_near], words[1:][~is_near], words]
            ):
                roles[chosen, role] = True
        return roles
