"""A list of measured expressions, with the columns that it is filtered, sorted and drawn by."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.compositionality.measures import Measures
from mwe_explorer.engine.compositionality.scorer import Scorer
from mwe_explorer.engine.distribution.subcorpora import Subcorpora
from mwe_explorer.engine.entries.shelf import Shelf
from mwe_explorer.engine.expressions.by_document import DocumentCounts
from mwe_explorer.engine.expressions.matching import find_all
from mwe_explorer.engine.formats.expression_column import plain_key
from mwe_explorer.engine.ranking.subcorpus_counts import SubcorpusCounts

if TYPE_CHECKING:
    from mwe_explorer.engine.complexity.type_members import PredictedTypes


class MeasuredList:
    """Some measured expressions, with the columns that are slow to make kept once made."""

    def __init__(
        self,
        measures: Measures,
        scorer: Scorer,
        subcorpora: Subcorpora,
        dictionaries: Shelf,
        given: Sequence[str] | None = None,
        *,
        are_entries: bool = False,
        by_document: DocumentCounts | None = None,
    ) -> None:
        self.measures = measures
        self.dictionaries = dictionaries
        self.given = given
        """The expressions as they were spelt; None for the candidates."""
        self.are_entries = are_entries
        self._scorer = scorer
        self._subcorpora = subcorpora
        self._stored_by_document = by_document
        self.counts_in = lru_cache(4)(self._counts_in)

    @cached_property
    def by_document(self) -> DocumentCounts:
        """As the build stored it, or else from a search for every expression."""
        if self._stored_by_document is not None:
            return self._stored_by_document
        corpus = self._scorer.corpus
        found = find_all([self._scorer.pattern(each) for each in self.expressions], corpus)
        return DocumentCounts.of([uses.first for uses in found], corpus)

    def _counts_in(self, where: tuple[str, ...]) -> SubcorpusCounts:
        subcorpora = self._subcorpora
        return SubcorpusCounts(
            self.measures, lambda: self.by_document, subcorpora[where], subcorpora.fields
        )

    @cached_property
    def expressions(self) -> Sequence[str]:
        return list(self.measures.expressions) if self.given is None else self.given

    @cached_property
    def places(self) -> dict[str, int]:
        return {expression: at for at, expression in enumerate(self.expressions)}

    @cached_property
    def searchable(self) -> list[str]:
        forms = zip(self.measures.headwords, self.expressions, self.measures.keys, strict=True)
        return ["\n".join(each).casefold().replace("-", " ") for each in forms]

    def containing(self, text: str, edited: Mapping[str, str]) -> Mask:
        """Which have this plain key among their letters. `edited` has headwords by key."""
        keep: Mask = np.array([text in each for each in self.searchable], bool)
        return keep | self._keyed({key for key in edited if text in plain_key(edited[key])})

    def having(self, words: str, edited: Mapping[str, str]) -> Mask:
        """Which have each of these words, by any of its readings: *left* finds *leave off*."""
        keep = np.ones(len(self.measures), bool)
        edited_words = {
            key: [*plain_key(headword).split(), *self._scorer.key(headword).split(" ")]
            for key, headword in edited.items()
        }
        vocabulary = self._scorer.corpus.vocabulary
        for word in self._scorer.pattern(words).words:
            others = vocabulary.other_spellings == vocabulary.find_spelling(word.written.lower())
            ids = vocabulary.other_starts.searchsorted(np.flatnonzero(others), "right") - 1
            lemmas = {
                word.lemma,
                *(vocabulary.lemmas[at] for at in ids if vocabulary.is_content(at)),
            }
            by_edit = {key for key, own in edited_words.items() if not lemmas.isdisjoint(own)}
            by_lemma = np.array([not lemmas.isdisjoint(key) for key in self._lemmas], bool)
            keep &= by_lemma | self._keyed(by_edit)
        return keep

    def _keyed(self, keys: set[str]) -> Mask:
        if not keys:
            return np.zeros(len(self.measures), bool)
        return np.array([key in keys for key in self.measures.keys], bool)

    @cached_property
    def _lemmas(self) -> list[list[str]]:
        return [key.split(" ") for key in self.measures.keys]

    @cached_property
    def alphabetical(self) -> Ints:
        return np.argsort(sorted(range(len(self.measures)), key=self.searchable.__getitem__))

    @cached_property
    def association(self) -> Floats:
        """(n, 3): log-likelihood, NPMI and logDice."""
        measures = self.measures
        return np.column_stack([measures.log_likelihood, measures.npmi, measures.log_dice]).round(6)

    @cached_property
    def known(self) -> Mask:
        return self.dictionaries.known(self.expressions, are_candidates=self.given is None)

    @cached_property
    def predicted(self) -> "PredictedTypes":
        # Imported here, so that only those who ask for these columns wait for the model.
        from mwe_explorer.engine.complexity.type_members import PredictedTypes

        return PredictedTypes.of(self.expressions, self.dictionaries.current)

    def count(self) -> int:
        return len(self.measures)
