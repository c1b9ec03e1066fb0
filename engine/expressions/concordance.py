"""Uses in their original wording. Lines are made when they are asked for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.fields.field import Fields, Value
from mwe_explorer.engine.corpus.wording import Wording
from mwe_explorer.engine.expressions.matching import Uses

CONTEXT_WORDS = 12


@dataclass(frozen=True)
class Line:
    """`left + match + right` is the passage, with each run of white space as one space."""

    left: str
    match: str
    right: str
    source: str
    """The file and line."""
    citation: str = ""
    """The document's fields in brief: *1824, Monroe*."""
    fields: dict[str, Value] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Concordance:
    uses: Uses
    corpus: Corpus
    wording: Wording
    fields: Fields

    def __len__(self) -> int:
        return len(self.uses)

    def __iter__(self) -> Iterator[Line]:
        return map(self.line, range(len(self)))

    def line(self, index: int, words: int = CONTEXT_WORDS) -> Line:
        """Use `index`, with up to `words` words of its context on each side."""
        positions = self.uses.positions[index].tolist()
        first, last, wording = min(positions), max(positions), self.wording
        context = int(self.corpus.context_starts.searchsorted(first, "right"))
        opens, closes = self.corpus.context_starts[context - 1 : context + 1].tolist()
        start, end = wording.start_of(first), self.end_of(last)
        left = wording.between(self._with_marks(max(first - words, opens)), start)
        right = wording.between(end, self._past_marks(min(last + words, closes - 1)))
        match = wording.between(start, end)
        texts = _spaced(left).lstrip(), _spaced(match), _spaced(right).rstrip()
        document = int(self.corpus.document_starts.searchsorted(first, "right")) - 1
        fields = self.fields
        return Line(*texts, wording.source(first), fields.citation(document), fields.of(document))

    def end_of(self, position: int) -> int:
        spelling = self.corpus.vocabulary.spelling(int(self.corpus.spellings[position]))
        return self.wording.start_of(position) + len(spelling.encode())

    def _with_marks(self, position: int) -> int:
        """The start of a word, taking in the quote or bracket that opens it."""
        start = self.wording.start_of(position)
        floor = self.end_of(position - 1) if self.corpus.spellings[position - 1] else 0
        before = self.wording.between(max(floor, start - 16), start)
        glued = before.rsplit(" ", 1)[-1].rsplit("\n", 1)[-1]
        return start if floor and glued == before else start - len(glued.encode())

    def _past_marks(self, position: int) -> int:
        """The end of a word, taking in the punctuation that closes it."""
        end = self.end_of(position)
        has_next = self.corpus.spellings[position + 1]
        ceiling = self.wording.start_of(position + 1) if has_next else end + 16
        after = self.wording.between(end, min(ceiling, end + 16))
        return end + len(after.split(" ", 1)[0].split("\n", 1)[0].encode())


def _spaced(text: str) -> str:
    """Return `text` with one space for each run of white space, those at its ends too."""
    return re.sub(r"\s+", " ", text)
