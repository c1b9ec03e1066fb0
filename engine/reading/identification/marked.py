"""Marked sentences as one text, with what is known to be true of its words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mwe_explorer.engine.arrays import Ints, Mask
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.datasets.marked_text import MarkedSentence
from mwe_explorer.engine.reading.identification.text import IndexedText
from mwe_explorer.engine.reading.identification.words import ROLES, TAGS

_SAME_TAGS = {"CCONJ": "CONJ", "SCONJ": "CONJ"}


@dataclass(frozen=True)
class MarkedText:
    text: IndexedText
    sentences: Sequence[MarkedSentence]
    sentence_of: Ints
    token_of: Ints
    """For each of our words, the place in its sentence of the token in which it starts."""
    expressions: list[tuple[int, ...]]

    @classmethod
    def of(cls, sentences: Sequence[MarkedSentence]) -> Self:
        """Our words are not the files' tokens: *well-known* is two, and *Nick 's* is one."""
        tokens = [
            (number, at, word + "\n\n" * (at == len(sentence.words) - 1))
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
        return cls(text, sentences, sentence_of, token_of, [e for e in expressions if len(e) > 1])

    def of_words(self, value: Callable[[MarkedSentence], object]) -> NDArray[Any]:
        """For each word, a value of its sentence."""
        return np.array(list(map(value, self.sentences)))[self.sentence_of]

    def tags(self) -> Mask:
        """(words, TAGS)."""
        places = zip(self.sentence_of, self.token_of, strict=True)
        given = (self.sentences[sentence].tags[token] for sentence, token in places)
        return np.array([[_SAME_TAGS.get(tag, tag) == each for each in TAGS] for tag in given])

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
