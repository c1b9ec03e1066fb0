"""The one document, or the one value of a field, that supplies most of some uses."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, paired, run_starts, unpaired
from mwe_explorer.engine.corpus.fields.field import FILE, Field
from mwe_explorer.engine.corpus.fields.subcorpus import Subcorpus
from mwe_explorer.engine.expressions.by_document import DocumentCounts
from mwe_explorer.engine.expressions.concordance import Concordance

_FEWEST_USES = 5
_NONE = -1


class Supplier(NamedTuple):
    name: str
    """A condition, as `author=Morris`, or the place where a document of a larger file starts."""
    uses: int


@dataclass(frozen=True)
class Suppliers:
    """For each group of documents, what supplies over half of its uses, if anything does."""

    concordance: Concordance
    fields: list[Field | None]
    """None stands for the documents themselves."""
    places: Ints
    """In `fields`, or -1."""
    codes: Ints
    """The field's value, or the document."""
    uses: Ints

    @classmethod
    def of(cls, concordance: Concordance, groups: Ints, sizes: Ints) -> Self:
        """`groups` and `sizes` have an entry for each document.

        A document or an author is always named. Another value is named only if its share of the
        uses is twice its share of the words. Of several, the least likely by chance is chosen,
        and among equals the document.
        """
        fields = concordance.fields
        counts = DocumentCounts.of([concordance.uses.first], concordance.corpus)
        size, candidates = int(groups.max()) + 1, [None, *fields.kept]
        all_uses = np.bincount(groups.take(counts.documents), counts.counts, size)
        all_words = np.bincount(groups, sizes, size).clip(1)
        places, codes, uses = np.full((3, size), _NONE)
        best = np.full(size, -1.0)
        for place, field in enumerate(candidates):
            values = np.arange(len(groups)) if field is None else field.codes
            leader, most = _leaders(counts, groups, values, size)
            due = np.bincount(groups, sizes * (values == leader.take(groups)), size) / all_words
            share = most / all_uses.clip(1)
            is_named = (share > 0.5) & (all_uses >= _FEWEST_USES)
            if field is not None:
                is_named &= leader != field.missing
                is_named &= (share >= 2 * due) | (field is fields.author)
            surprise = _divergence(share, due)
            wins = is_named & (surprise > best + 1e-9)
            places[wins], codes[wins], uses[wins] = place, leader[wins], most[wins]
            best[wins] = surprise[wins]
        return cls(concordance, candidates, places, codes, uses)

    def of_group(self, group: int) -> Supplier | None:
        if self.places[group] == _NONE:
            return None
        field, code = self.fields[self.places[group]], int(self.codes[group])
        name = self._name_of(code) if field is None else field.condition(code)
        return Supplier(name, int(self.uses[group]))

    def _name_of(self, document: int) -> str:
        files, corpus = self.concordance.fields[FILE], self.concordance.corpus
        if self._documents_in_file[file := int(files.codes[document])] == 1:
            return files.condition(file)
        start = int(corpus.document_starts[document])
        return f"the document at {self.concordance.wording.source(start)}"

    @cached_property
    def _documents_in_file(self) -> Ints:
        return np.bincount(self.concordance.fields[FILE].codes)


def supplier_of(concordance: Concordance, subcorpus: Subcorpus) -> Supplier | None:
    """Say what supplies most of all the uses in a subcorpus of several documents."""
    if subcorpus.documents < 2:
        return None
    together = np.zeros(len(subcorpus.sizes), np.intp)
    return Suppliers.of(concordance, together, subcorpus.sizes).of_group(0)


def _leaders(counts: DocumentCounts, groups: Ints, values: Ints, size: int) -> tuple[Ints, Ints]:
    """Return the value with the most uses in each group, and those uses."""
    cells = paired(groups.take(counts.documents), values.take(counts.documents))
    keys, places = np.unique(cells, return_inverse=True)
    uses = np.bincount(places, counts.counts).astype(np.int64)
    owners, codes = unpaired(keys)
    order = np.lexsort((-uses, owners))
    firsts = order[run_starts(owners[order])]
    leader, most = np.full(size, _NONE), np.zeros(size, np.int64)
    leader[owners[firsts]], most[owners[firsts]] = codes[firsts], uses[firsts]
    return leader, most


def _divergence(share: Floats, due: Floats) -> Floats:
    """How far a share of the uses is from a share of the words: the log-likelihood for each use."""
    share, due = share.clip(1e-9, 1 - 1e-9), due.clip(1e-9, 1 - 1e-9)
    divergence: Floats = share * np.log(share / due) + (1 - share) * np.log((1 - share) / (1 - due))
    return divergence
