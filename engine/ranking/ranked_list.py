"""Lists of expressions: filtered, sorted, and made into rows only where someone looks."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.compositionality.scorer import Scorer
from mwe_explorer.engine.entries.drafts import OWN_ENTRY, Draft
from mwe_explorer.engine.expressions.discovery.proposals import MIN_USES
from mwe_explorer.engine.expressions.kinds import KINDS, NO_KIND
from mwe_explorer.engine.formats.labels import COMPOSITIONAL, NON_COMPOSITIONAL
from mwe_explorer.engine.labels.gold import Gold
from mwe_explorer.engine.ranking.expression_list import Columns
from mwe_explorer.engine.ranking.filters import Filter, passing, sort_key
from mwe_explorer.engine.ranking.subcorpus_counts import Tally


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
    edited = {key: draft.headword for key, draft in drafts.items() if draft.headword}
    order = np.flatnonzero(passing(columns, scores, labels, edited, threshold, where))
    tally = columns.tally(where.subcorpus)
    if sort is not None:
        values = sort_key(columns, tally, scores, labels, sort)[order]
        order = order[np.argsort(-values if reverse else values, kind="stable")]
    return Listing(columns, tally, scores, order, threshold, least, scorer, gold, drafts)


def label_name(idiomatic: bool) -> str:
    return NON_COMPOSITIONAL if idiomatic else COMPOSITIONAL


def number(value: float) -> float | None:
    return None if math.isnan(value) else float(value)
