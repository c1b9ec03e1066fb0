"""A workspace's fields and their values, and the subcorpora that are chosen by them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from mwe_explorer.engine.arrays import Ints
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.fields.field import (
    HOW_TO_ADD,
    NO_VALUE,
    TEXT,
    Field,
    Fields,
    Value,
    value_key,
)
from mwe_explorer.engine.corpus.fields.subcorpus import (
    Subcorpus,
    Where,
    conditions,
    in_range,
    select,
    whole,
)
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.plurals import counted

_EXAMPLES = 3


@dataclass(frozen=True)
class FieldSummary:
    field: str
    kind: str
    values: int
    missing: int
    """How many documents have no value."""
    examples: str


@dataclass(frozen=True)
class ValueSize:
    value: Value
    documents: int
    words: int


@dataclass(frozen=True)
class FieldSizes:
    """The values that a field has in a subcorpus, with how much text each has."""

    field: Field
    codes: Ints
    documents: Ints
    words: Ints
    """By code, as `documents` is."""

    def __len__(self) -> int:
        return len(self.codes)

    def __iter__(self) -> Iterator[ValueSize]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: int) -> ValueSize:
        code = int(self.codes[index])
        return ValueSize(self.field.value(code), int(self.documents[code]), int(self.words[code]))

    def condition(self, index: int) -> str:
        """What chooses this value's documents."""
        return self.field.condition(int(self.codes[index]))

    @property
    def only_match(self) -> str | None:
        return self.condition(0) if len(self) == 1 else None

    def containing(self, text: str) -> "FieldSizes":
        """The values in a range or, while none is typed in full, those that contain the text."""
        found, key = None, value_key(text)
        with suppress(ExplorerError):
            found = in_range(self.field, text)
        if found is None or not found.any():
            found = np.array([key in value_key(value or NO_VALUE) for value in self.field.values])
        return replace(self, codes=self.codes[found[self.codes]])


class Subcorpora:
    def __init__(self, corpus: Corpus, fields: Fields) -> None:
        self.corpus = corpus
        self.fields = fields
        self._selected = lru_cache(8)(self._select)

    @property
    def advice(self) -> str | None:
        """How to add fields, if the documents have none but their files' names."""
        return f"The only field is the file. {HOW_TO_ADD}" if self.fields.are_only_files else None

    def __getitem__(self, where: Where) -> Subcorpus:
        """The documents that meet the conditions; with none, all."""
        return self._selected(conditions(where))

    def sides(self, where: Where, against: Where) -> tuple[Subcorpus, Subcorpus]:
        """Two subcorpora to compare. One that is not given is the rest of the corpus."""
        first, second = self[where], self[against]
        if not second.conditions:
            return first, second.without(first)
        return (first if first.conditions else first.without(second)), second

    @property
    def example(self) -> str:
        """A condition that some of this corpus's documents meet."""
        return self.fields.usual(self[()].chosen).condition(0)

    def summary(self, where: Where = ()) -> list[FieldSummary]:
        return [_summary(self.sizes(name, where)) for name in self.fields.names]

    def sizes(self, name: str, where: Where = ()) -> FieldSizes:
        field, subcorpus = self.fields[name], self[where]
        documents = np.bincount(field.codes[subcorpus.chosen], minlength=len(field.values))
        words = np.bincount(field.codes, subcorpus.sizes, len(field.values)).astype(np.int64)
        return FieldSizes(field, np.flatnonzero(documents), documents, words)

    def _select(self, conditions: tuple[str, ...]) -> Subcorpus:
        corpus = self.corpus
        return select(conditions, self.fields, corpus) if conditions else whole(corpus)


def described(subcorpus: Subcorpus) -> str:
    words = counted(subcorpus.words, "word")
    return f"{subcorpus.name} ({words} in {counted(subcorpus.documents, 'document')})"


def _summary(sizes: FieldSizes) -> FieldSummary:
    field = sizes.field
    codes = sizes.codes[sizes.codes != field.missing]
    ordered = codes[codes < len(field.numbers)]
    if field.kind != TEXT and len(ordered) > 1:
        examples = "..".join(field.values[code] for code in ordered[[0, -1]])
    else:
        largest = codes[np.argsort(-sizes.words[codes], kind="stable")[:_EXAMPLES]]
        examples = ", ".join(field.values[code] for code in largest)
        if len(codes) > _EXAMPLES:
            examples += ", …"
    missing = int(sizes.documents[field.missing])
    return FieldSummary(field.name, field.kind, len(codes), missing, examples)
