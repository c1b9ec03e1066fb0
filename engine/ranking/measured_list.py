"""A list of measured expressions, with the columns that it is filtered, sorted and drawn by."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.compositionality.measures import Measures
from mwe_explorer.engine.compositionality.scorer import Scorer
from mwe_explorer.engine.distribution.subcorpora import Subcorpora
from mwe_explorer.engine.entries.drafts import Draft
from mwe_explorer.engine.entries.gloss import Gloss, Glosses, measured_kind
from mwe_explorer.engine.entries.shelf import InDictionaries
from mwe_explorer.engine.expressions.by_document import DocumentCounts
from mwe_explorer.engine.expressions.kinds import KINDS, kind_named
from mwe_explorer.engine.expressions.matching import find_all
from mwe_explorer.engine.formats.dictionary_table import is_opaque
from mwe_explorer.engine.formats.expression_column import plain_key
from mwe_explorer.engine.ranking.free_phrases import free_phrases_among
from mwe_explorer.engine.ranking.subcorpus_counts import SubcorpusCounts

if TYPE_CHECKING:
    from mwe_explorer.engine.complexity.predicted_columns import PredictedColumns


@dataclass
class _Edits:
    """What one state of the user's entries changes in a list."""

    drafts: Mapping[str, Draft]
    glosses: Mapping[int, Gloss]
    """These are of the rows whose kind need not be the measured one: the edited and the unused."""
    predicted: "PredictedColumns | None" = None


class MeasuredList:
    """Some measured expressions, with the columns that are slow to make kept once made."""

    def __init__(
        self,
        measures: Measures,
        scorer: Scorer,
        subcorpora: Subcorpora,
        glosses: Glosses,
        given: Sequence[str] | None = None,
        *,
        are_entries: bool = False,
        by_document: DocumentCounts | None = None,
    ) -> None:
        self.measures = measures
        self._glosses = glosses
        self.given = given
        """The expressions as they were spelt; None for the candidates."""
        self.are_entries = are_entries
        self._scorer = scorer
        self._subcorpora = subcorpora
        self._stored_by_document = by_document
        self._last_edits = _Edits({}, {})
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
    def keys(self) -> Sequence[str]:
        """Labels and entries meet its rows by these: a form of a candidate has the candidate's."""
        if self.given is None:
            return list(self.measures.keys)
        return list(map(self._scorer.key, self.given, self.measures.keys))

    def gloss(self, at: int, *, brief: bool = False) -> Gloss:
        return self._glosses.of(self.expressions[at], self.measures, at, brief=brief)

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
        keys = {key for key in edited if text in plain_key(edited[key])}
        if " " in text:  # "set foot on" is not among the letters of "set foot in/on"
            keys.add(self._scorer.key(text))
        return keep | self._keyed(keys)

    def having(self, words: str, edited: Mapping[str, str]) -> Mask:
        """Which have each of these words, by any of its readings: *left* finds *leave off*."""
        keep = np.ones(len(self.measures), bool)
        edited_words = {
            key: [*plain_key(headword).split(), *self._scorer.own_key(headword).split(" ")]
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
        return np.array([key in keys for key in self.keys], bool)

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

    @property
    def known(self) -> Mask:
        known = self._in_dictionaries.known.copy()
        for at, gloss in self._edits.glosses.items():
            known[at] = gloss.entry is not None
        return known

    @property
    def free_phrases(self) -> Mask:
        if self.given is None:
            scores = self._scorer.candidate_scores("learned")
        else:
            scores = self._scorer.scores(self.measures, "learned")
        return free_phrases_among(self.measures, scores, self.known)

    def is_of_kind(self, name: str) -> Mask:
        wanted = KINDS[kind_named(name)]
        fits: Mask = np.array([kind == wanted for kind in self._default_kinds], bool)
        for at, gloss in self._edits.glosses.items():
            fits[at] = gloss.kind == wanted
        return fits

    @property
    def predicted(self) -> "PredictedColumns":
        """Each row's type agrees with its kind, as the user has left that."""
        edits = self._edits
        if edits.predicted is None:
            rows = list(edits.glosses)
            edits.predicted = self._default_types.with_rows(rows, self.predict(rows))
        return edits.predicted

    def predict(self, rows: Sequence[int]) -> "PredictedColumns":
        """Predict a few rows, without waiting for the whole list."""
        glosses = [self.gloss(at) for at in rows]
        return self._predict(
            [self.expressions[at] for at in rows],
            [gloss.kind for gloss in glosses],
            [is_opaque(gloss.entry) for gloss in glosses],
            [gloss.is_entered for gloss in glosses],
        )

    @cached_property
    def _default_types(self) -> "PredictedColumns":
        opaque = self._in_dictionaries.opaque.tolist()
        known = self._in_dictionaries.known.tolist()
        return self._predict(self.expressions, self._default_kinds, opaque, known)

    def _predict(
        self,
        expressions: Sequence[str],
        kinds: Sequence[str | None],
        opaque: Sequence[bool],
        entered: Sequence[bool],
    ) -> "PredictedColumns":
        # Imported here, so that only those who ask for these columns wait for the model.
        from mwe_explorer.engine.complexity.predicted_columns import PredictedColumns

        dictionary = self._glosses.shelf.current
        return PredictedColumns.of(expressions, dictionary, kinds, opaque, entered)

    @cached_property
    def _in_dictionaries(self) -> InDictionaries:
        shelf, are_candidates = self._glosses.shelf, self.given is None
        return shelf.in_dictionaries(self.expressions, self.measures, are_candidates=are_candidates)

    @cached_property
    def _default_kinds(self) -> list[str | None]:
        return [measured_kind(self.measures, at) for at in range(len(self.measures))]

    @property
    def _edits(self) -> _Edits:
        edits, drafts = self._last_edits, self._glosses.drafts.by_any_key
        if edits.drafts is not drafts:
            self._glosses.match(drafts.values())
            is_unused = self.measures.frequencies == 0
            rows = np.flatnonzero(self._keyed(set(drafts)) | is_unused).tolist()
            edits = self._last_edits = _Edits(drafts, {at: self.gloss(at) for at in rows})
        return edits

    def count(self) -> int:
        return len(self.measures)
