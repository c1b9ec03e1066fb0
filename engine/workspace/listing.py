"""Lists of expressions: filtered, sorted, and made into rows only where someone looks."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.compositionality.measures import Measures
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.by_document import DocumentCounts
from mwe_explorer.engine.expressions.discovery import MIN_USES
from mwe_explorer.engine.expressions.kinds import KINDS, NO_KIND, kind_named
from mwe_explorer.engine.expressions.matching import find_all
from mwe_explorer.engine.formats.lists import COMPOSITIONAL, NON_COMPOSITIONAL, plain_key
from mwe_explorer.engine.workspace.dictionaries import WorkspaceDictionaries
from mwe_explorer.engine.workspace.drafts import OWN_ENTRY, Draft
from mwe_explorer.engine.workspace.fields.subcorpora import Subcorpora
from mwe_explorer.engine.workspace.fields.tally import Tally
from mwe_explorer.engine.workspace.gold import Gold
from mwe_explorer.engine.workspace.scoring import Scorer

if TYPE_CHECKING:
    from mwe_explorer.engine.workspace.complexity.by_type import Predicted

SORTS = (
    *("score", "expression", "frequency", "documents", "length", "label"),
    *("log_likelihood", "npmi", "log_dice", "complexity", "type", "trend", "dispersion"),
)
"""Scores, expressions, types and dispersion sort upwards; the others start with the highest."""


@dataclass(frozen=True)
class Filter:
    """Which expressions a list shows. The default lets every candidate through."""

    text: str = ""
    min_frequency: int = MIN_USES
    min_documents: int = 1
    length: int | None = None
    names: Literal["show", "hide", "only"] = "show"
    gold: Literal["any", "labelled", "unlabelled", "non-compositional", "compositional"] = "any"
    flagged: bool | None = None
    type: str | None = None
    min_complexity: float | None = None
    kind: str | None = None
    word: str = ""
    """A whole word, in any of its forms."""
    known: Literal["show", "hide", "only"] = "show"
    """What to do with those that a dictionary has."""
    subcorpus: tuple[str, ...] = ()
    """Conditions on the documents whose uses are counted. Scores stay the whole corpus's."""

    @property
    def population(self) -> "Filter":
        """Only the conditions that know nothing of scores or labels: fair to sample from."""
        kept = self.min_frequency, self.min_documents, self.length, self.names
        return Filter("", *kept, subcorpus=self.subcorpus)


@dataclass(frozen=True)
class Row:
    expression: str
    frequency: int
    score: float | None
    reason: str | None
    """Why there is no score."""
    flagged: bool | None
    label: str | None
    documents: int
    length: int
    name: bool
    log_likelihood: float | None
    npmi: float | None
    log_dice: float | None
    headword: str
    """As a dictionary would cite it."""
    kind: str | None
    known: bool
    """Whether a dictionary has it."""
    meaning: str | None
    meaning_source: str | None


class Columns:
    """Some measured expressions, with the columns that are slow to make kept once made."""

    def __init__(
        self,
        measures: Measures,
        scorer: Scorer,
        subcorpora: Subcorpora,
        dictionaries: WorkspaceDictionaries,
        given: Sequence[str] | None = None,
        *,
        are_entries: bool = False,
    ) -> None:
        self.dictionaries, self.are_entries = dictionaries, are_entries
        self.measures, self.given = measures, given
        self.language = scorer.stored.manifest.language
        self._scorer, self._subcorpora = scorer, subcorpora
        self.tally = lru_cache(4)(self._tally)

    @cached_property
    def by_document(self) -> DocumentCounts:
        """As the build stored it, or else from a search for every expression."""
        stored = self._scorer.stored
        if self.given is None and stored.by_document is not None:
            return stored.by_document
        found = find_all([self._scorer.pattern(each) for each in self.expressions], stored.corpus)
        return DocumentCounts.of([uses.first for uses in found], stored.corpus)

    def _tally(self, where: tuple[str, ...]) -> Tally:
        subcorpora = self._subcorpora
        return Tally(self.measures, lambda: self.by_document, subcorpora[where], subcorpora.fields)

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

    def having(self, words: str) -> Mask:
        """Which have each of these words, by any of its readings: *left* finds *leave off*."""
        keep = np.ones(len(self.measures), bool)
        vocabulary = self._scorer.stored.corpus.vocabulary
        for word in self._scorer.pattern(words).words:
            others = vocabulary.other_spellings == vocabulary.find_spelling(word.written.lower())
            ids = vocabulary.other_starts.searchsorted(np.flatnonzero(others), "right") - 1
            lemmas = {
                word.lemma,
                *(vocabulary.lemmas[at] for at in ids if vocabulary.is_content(at)),
            }
            keep &= np.array([not lemmas.isdisjoint(key) for key in self._lemmas], bool)
        return keep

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
    def predicted(self) -> "Predicted":
        # Imported here, so that only those who ask for these columns wait for the model.
        from mwe_explorer.engine.workspace.complexity.by_type import Predicted

        return Predicted.of(self.expressions, self.dictionaries.current)

    def count(self, where: Filter | None = None) -> int:
        """How many there are, or how many of them are in the population of `where`."""
        return len(self.measures) if where is None else int(_in_population(self, where).sum())


@dataclass(frozen=True)
class Listing:
    """The rows of `columns` that are shown, in order."""

    columns: Columns
    tally: Tally
    scores: Floats
    order: Ints
    threshold: float
    min_frequency: int
    scorer: Scorer
    gold: Gold
    drafts: Mapping[str, Draft]

    def __len__(self) -> int:
        return len(self.order)

    def __iter__(self) -> Iterator[Row]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: int) -> Row:
        at, measures = int(self.order[index]), self.columns.measures
        score = number(self.scores[at])
        entry = self.gold.entries.get(measures.keys[at])
        log_likelihood, npmi, log_dice = map(number, self.columns.association[at])
        cited = self.columns.dictionaries.current.entry(self.columns.expressions[at])
        meaning = (cited.meaning, cited.source) if cited else (None, None)
        draft = self.drafts.get(measures.keys[at]) or Draft("")
        return Row(
            self.columns.expressions[at],
            int(self.tally.frequencies[at]),
            score,
            self.scorer.reason(measures, at, self.min_frequency) if score is None else None,
            None if score is None else score < self.threshold,
            None if entry is None else label_name(entry.judgement.idiomatic),
            int(self.tally.documents[at]),
            int(measures.lengths[at]),
            bool(measures.names[at]),
            log_likelihood,
            npmi,
            log_dice,
            draft.headword or measures.headwords[at],
            None if measures.kinds[at] == NO_KIND else KINDS[measures.kinds[at]],
            cited is not None,
            *((draft.meaning, OWN_ENTRY) if draft.meaning else meaning),
        )

    def at_threshold(self, threshold: float) -> "Listing":
        """The same rows, flagged anew."""
        return replace(self, threshold=threshold)

    def head(self, count: int | None) -> "Listing":
        return replace(self, order=self.order[:count])

    @property
    def flagged(self) -> int:
        return int(np.count_nonzero(self.scores[self.order] < self.threshold))

    @property
    def scored(self) -> int:
        return int(np.count_nonzero(~np.isnan(self.scores[self.order])))

    def between(self, one: float, other: float) -> Ints:
        """The indexes of the rows that change sides when the threshold moves between the two."""
        scores = self.scores[self.order]
        return np.flatnonzero((scores >= min(one, other)) & (scores < max(one, other)))

    def index_of(self, expression: str) -> int | None:
        """Its row, however it is inflected. Quick for the spelling that the list shows."""
        at = self.columns.places.get(expression)
        if at is None:
            key = self.scorer.pattern(expression).key
            if self.columns.given is None:
                at = self.scorer.candidate_rows.get(key, -1)
            else:
                at = next((i for i, k in enumerate(self.columns.measures.keys) if k == key), -1)
        found: list[int] = np.flatnonzero(self.order == at).tolist()
        return found[0] if found else None

    def trend(self, index: int) -> float | None:
        return number(self.tally.trend[self.order[index]])

    def dispersion(self, index: int) -> float | None:
        return number(self.tally.dispersion[self.order[index]])

    def time_line(self, index: int) -> list[float | None]:
        return self.tally.time_line(int(self.order[index]))

    def predicted(self, index: int) -> tuple[str | None, float | None]:
        """A row's predicted type and complexity. The first call predicts the whole list."""
        kind, complexity = self.columns.predicted.row(int(self.order[index]))
        return kind.name if kind else None, complexity


def make_listing(
    scorer: Scorer,
    gold: Gold,
    drafts: Mapping[str, Draft],
    method: str,
    threshold: float,
    columns: Columns,
    where: Filter,
    sort: str | None = None,
    reverse: bool = False,
) -> Listing:
    """A user's list keeps its rare expressions, without a score; no `sort` keeps its order."""
    # Entries are listed from a single use up, but so few uses give no score worth sorting by.
    least = max(where.min_frequency, MIN_USES * columns.are_entries)
    if columns.given is None:
        scores, labels = scorer.candidate_scores(method), gold.candidate_labels()
    else:
        scores = scorer.scores(columns.measures, method, least)
        entries = map(gold.entries.get, columns.measures.keys)
        labels = np.array([entry and entry.judgement.idiomatic for entry in entries], float)
    order = np.flatnonzero(_passes(columns, scores, labels, threshold, where))
    tally = columns.tally(where.subcorpus)
    if sort is not None:
        values = _sort_key(columns, tally, scores, labels, sort)[order]
        order = order[np.argsort(-values if reverse else values, kind="stable")]
    return Listing(columns, tally, scores, order, threshold, least, scorer, gold, drafts)


def label_name(idiomatic: bool) -> str:
    return NON_COMPOSITIONAL if idiomatic else COMPOSITIONAL


def number(value: float) -> float | None:
    return None if math.isnan(value) else float(value)


def _in_population(columns: Columns, where: Filter) -> Mask:
    measures, tally = columns.measures, columns.tally(where.subcorpus)
    keep: Mask = (tally.documents >= where.min_documents) | (where.min_documents <= 1)
    if columns.given is None or columns.are_entries:
        keep &= tally.frequencies >= where.min_frequency
    if where.length is not None:
        keep &= measures.lengths == where.length
    if where.names != "show":
        keep &= measures.names == (where.names == "only")
    return keep


def _passes(columns: Columns, scores: Floats, labels: Floats, below: float, where: Filter) -> Mask:
    keep = _in_population(columns, where)
    if where.gold in ("labelled", "unlabelled"):
        keep &= np.isnan(labels) == (where.gold == "unlabelled")
    elif where.gold != "any":
        keep &= labels == (where.gold == NON_COMPOSITIONAL)
    if where.known != "show":
        keep &= columns.known == (where.known == "only")
    if where.flagged is not None:
        keep &= scores < below if where.flagged else scores >= below
    if text := plain_key(where.text):
        keep &= np.array([text in each for each in columns.searchable], bool)
    if where.kind is not None:
        keep &= columns.measures.kinds == kind_named(where.kind)
    if where.word:
        keep &= columns.having(where.word)
    if where.type is not None:
        keep &= columns.predicted.is_of_type(where.type)
    if where.min_complexity is not None:
        keep &= columns.predicted.complexity >= where.min_complexity
    return keep


def _sort_key(
    columns: Columns, tally: Tally, scores: Floats, labels: Floats, sort: str
) -> NDArray[Any]:
    measures = columns.measures
    match sort:
        case "score":
            return scores
        case "expression":
            return columns.alphabetical
        case "frequency" | "documents" | "length":
            counts = {"frequency": tally.frequencies, "documents": tally.documents}
            return -counts.get(sort, measures.lengths)
        case "trend":
            tally.fields.require_time("a trend")
            return -tally.trend
        case "dispersion":
            return tally.dispersion
        case "label":
            return -labels
        case "log_likelihood" | "npmi" | "log_dice":
            return -columns.association[:, ("log_likelihood", "npmi", "log_dice").index(sort)]
        case "complexity":
            return -columns.predicted.complexity
        case "type":
            return columns.predicted.types
    raise ExplorerError(f"Cannot sort by {sort!r}. Choose one of {', '.join(SORTS)}.")
