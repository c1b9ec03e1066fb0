"""A workspace's lists of expressions: its candidates, the user's own, and dictionaries' entries."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.compositionality.default import DEFAULT_METHOD
from mwe_explorer.engine.compositionality.scorer import Scale, Scorer
from mwe_explorer.engine.corpus.fields.subcorpus import Where, conditions
from mwe_explorer.engine.distribution.subcorpora import Subcorpora
from mwe_explorer.engine.entries.editor import Entries
from mwe_explorer.engine.entries.gloss import Glosses
from mwe_explorer.engine.errors import WrongCallError
from mwe_explorer.engine.expressions.by_document import DocumentCounts
from mwe_explorer.engine.expressions.discovery.proposals import MIN_USES
from mwe_explorer.engine.formats.export import Records
from mwe_explorer.engine.labels.edit_log import EditLog
from mwe_explorer.engine.labels.gold import Gold
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.ranking.filters import EVERYTHING, Filter, in_population, passing, sort_key
from mwe_explorer.engine.ranking.measured_list import MeasuredList
from mwe_explorer.engine.ranking.pools import Pools
from mwe_explorer.engine.ranking.ranked_list import RankedList
from mwe_explorer.engine.ranking.rows import Row
from mwe_explorer.engine.storage.store import Store

if TYPE_CHECKING:
    # These are slow to import, so each is loaded by the method that needs it.
    from mwe_explorer.engine.complexity.predicted_columns import PredictedColumns
    from mwe_explorer.engine.distribution.keyness import Keyness
    from mwe_explorer.engine.ranking.calibration import Calibration
    from mwe_explorer.engine.ranking.candidate_types import CandidateTypes

_FEWEST_OPENING_ROWS = 100
_FEWEST_BY_TYPE = 20


@dataclass(frozen=True)
class OwnList:
    expressions: MeasuredList | None
    """None if the list is empty."""
    notes: tuple[str, ...] = ()


class Lists:
    """What the app scrolls through. A row is made only when it is asked for."""

    def __init__(
        self,
        scorer: Scorer,
        by_document: DocumentCounts,
        subcorpora: Subcorpora,
        store: Store,
        log: EditLog,
        gold: Gold,
        glosses: Glosses,
        entries: Entries,
    ) -> None:
        self._scorer = scorer
        self._by_document = by_document
        self._subcorpora = subcorpora
        self._store = store
        self._log = log
        self._gold = gold
        self._glosses = glosses
        self._shelf = glosses.shelf
        self._entries = entries
        self.pools = Pools(lambda: self.candidates, scorer, store, gold, log)
        # Their columns depend on the dictionaries, so each is kept for one revision of the shelf.
        self._candidates = lru_cache(1)(lambda revision: self._list_candidates())
        self._dictionary_entries = lru_cache(1)(lambda revision: self._list_entries())

    @property
    def candidates(self) -> MeasuredList:
        return self._candidates(self._shelf.revision)

    def dictionary_entries(self) -> MeasuredList:
        """Return the dictionaries' entries that this corpus has."""
        return self._dictionary_entries(self._shelf.revision)

    def of(self, expressions: Iterable[str]) -> MeasuredList:
        """Measure any expressions, and keep them in their order and spelling."""
        given = tuple(expressions)
        measures = self._scorer.measure(given)
        return MeasuredList(measures, self._scorer, self._subcorpora, self._glosses, given)

    def own(self, add: Path | None = None) -> OwnList:
        """Return the user's own list, once the expressions of the file `add` have joined it.

        An expression that is listed in several forms has one row, under the first.
        """
        from mwe_explorer.engine.formats.lists import read_expressions

        notes: tuple[str, ...] = ()
        if add is not None:
            read = read_expressions(add)
            self._store.add_to_list(read.expressions)
            notes = (f"Read {counted(len(read.expressions), 'expression')}.", *read.notes)
        firsts: dict[str, str] = {}
        for expression in self._store.listed():
            firsts.setdefault(self._scorer.own_key(expression), expression)
        return OwnList(self.of(firsts.values()) if firsts else None, notes)

    def forget_own(self) -> None:
        """Empty the user's own list. Its expressions keep their labels."""
        self._store.forget_list()

    def candidate_types(self, subcorpus: Where = ()) -> "CandidateTypes":
        """Group by predicted MWE type the candidates of the opening list that are no free phrases.

        They are chosen on the whole corpus, so that subcorpora differ only in which of them they
        use. If that leaves too few, every candidate counts.
        """
        from mwe_explorer.engine.ranking.candidate_types import CandidateTypes

        where = replace(self.opening_filter(DEFAULT_METHOD), names="hide", free_phrases="hide")
        if len(rows := self.ranked(where=where, sort=None).order) < _FEWEST_BY_TYPE:
            where = EVERYTHING
            rows = self.ranked(sort=None).order
        counts = self.candidates.counts_in(conditions(subcorpus))
        return CandidateTypes(self.predictions(self.candidates), rows, counts, where)

    def predictions(self, listed: MeasuredList) -> "PredictedColumns":
        """Give a list's types and complexities, as the labels leave them. It is slow at first."""
        return listed.predicted.labelled(self._labels(listed))

    def scale(self, method: str) -> Scale:
        return self._scorer.scale(method)

    def opening_filter(self, method: str, subcorpus: tuple[str, ...] = ()) -> Filter:
        """Choose what the app opens with: no names, and enough uses for a cosine to be no noise.

        `learned` does with fewer uses, and a corpus with few candidates shows them all.
        """
        wishes = [(MIN_USES, 3)] if method == "learned" else [(15, 5), (10, 3), (10, 1)]
        for uses, documents in (*wishes, (MIN_USES, 1)):
            where = Filter(min_frequency=uses, min_documents=documents, names="hide")
            shown = in_population(self.candidates, replace(where, subcorpus=subcorpus))
            if shown.sum() >= _FEWEST_OPENING_ROWS:
                return where
        return EVERYTHING

    def ranked(
        self,
        method: str = DEFAULT_METHOD,
        where: Filter = EVERYTHING,
        sort: str | None = "score",
        *,
        reverse: bool = False,
        threshold: float | None = None,
        listed: MeasuredList | None = None,
    ) -> RankedList:
        """Filter and sort the candidates, or those `listed`. No `sort` keeps their order."""
        self._log.refresh()
        if threshold is None:
            threshold = self._gold.threshold(method).value
        if listed is None and sort == "trend":
            where = where.for_contrast()
        if listed is None and where.gold not in ("any", "unlabelled"):
            labelled = self._filtered(self.candidates, method, where, threshold)
            listed, where = self._with_all_labels(labelled, where)
        found = self._filtered(listed or self.candidates, method, where, threshold)
        if sort is None:
            return found
        if sort == "trend":
            return found.by_trend(reverse=reverse)
        labels = self._labels(found.listed)
        values = sort_key(found.listed, found.counts, found.scores, labels, sort)[found.order]
        order = np.argsort(-values if reverse else values, kind="stable")
        return replace(found, order=found.order[order])

    def search(
        self,
        method: str,
        where: Filter,
        sort: str,
        *,
        reverse: bool,
        threshold: float,
        listed: MeasuredList | None,
    ) -> RankedList:
        """Rank as `ranked` does, for a `where.text` that somebody is typing.

        *hand* means that word. Only a text that is no word of the list means letters within words.
        """
        ranked = partial(
            self.ranked, method, sort=sort, reverse=reverse, threshold=threshold, listed=listed
        )
        if where.text.isalpha() and (by_word := ranked(replace(where, text="", word=where.text))):
            return by_word
        return ranked(where)

    def records(
        self,
        ranked: RankedList,
        *,
        top: int | None = None,
        examples: bool = False,
        complexity: bool = False,
        distribution: bool = False,
    ) -> Records[Row]:
        """Make every row, or the `top` ones, with the further fields that are asked for."""
        from mwe_explorer.engine.ranking.further_fields import with_further_fields

        trend_test = ranked.trend_test if distribution else None
        ranked = ranked.head(top)
        where = ranked.counts.subcorpus.conditions
        return with_further_fields(
            ranked,
            predicted=self.predictions(ranked.listed) if complexity else None,
            trend_test=trend_test,
            examples=self._entries.first_examples(ranked.expressions, where) if examples else None,
        )

    def keyness(
        self,
        where: Where,
        against: Where,
        only: Filter,
        listed: MeasuredList | None = None,
        method: str = DEFAULT_METHOD,
    ) -> "Keyness":
        """Compare those that pass `only`, with its least uses on the two sides together."""
        from mwe_explorer.engine.distribution.keyness import Keyness

        if not where and not against:
            example = self._subcorpora.example
            raise WrongCallError(f"Name a subcorpus to compare, such as --where {example!r}.")
        sides = self._subcorpora.sides(where, against)
        only = only if listed else only.for_contrast()
        ranked = self.ranked(method, replace(only, subcorpus=()), None, listed=listed)
        counts = ranked.listed.by_document.take(ranked.order)
        counts = counts.within(sides[0].chosen | sides[1].chosen)
        kept = np.flatnonzero(counts.frequencies >= (0 if listed else only.min_frequency))
        rows = ranked.order[kept]
        author = self._subcorpora.fields.author
        return Keyness(
            sides, ranked.listed.expressions, rows, counts.take(kept), ranked.scores[rows], author
        )

    def calibration(self, method: str, where: Filter = EVERYTHING) -> "Calibration":
        from mwe_explorer.engine.ranking.calibration import Calibration

        gold = self._gold
        unlabelled = self.ranked(method, replace(where.population, gold="unlabelled"))
        unlabelled.listed.expressions  # noqa: B018 (decoded now, and not at the first key press)
        judged = gold.judged(method)
        judged.evaluate()  # keeps the figures that no threshold changes
        return Calibration(
            method=method,
            scale=self.scale(method),
            judged=judged,
            unlabelled=unlabelled,
            free_pairs=self._scorer.free_pair_scores(method),
            summary=gold.summary(),
            picked=gold.count("picked"),
            suggested=gold.suggested_threshold(method),
        )

    def _filtered(
        self, listed: MeasuredList, method: str, where: Filter, threshold: float
    ) -> RankedList:
        """A user's list keeps its rare expressions, without a score."""
        # Entries are listed from a single use up, but so few uses give no score worth sorting by.
        least = max(where.min_frequency, MIN_USES) if listed.are_entries else where.min_frequency
        if listed.given is None:
            scores = self._scorer.candidate_scores(method)
        else:
            scores = self._scorer.scores(listed.measures, method, least)
        drafts = self._glosses.drafts.by_any_key
        edited = {key: draft.headword for key, draft in drafts.items() if draft.headword}
        shown = passing(listed, scores, self._labels(listed), edited, threshold, where)
        return RankedList(
            listed=listed,
            counts=listed.counts_in(where.subcorpus),
            scores=scores,
            order=np.flatnonzero(shown),
            threshold=threshold,
            min_frequency=least,
            scorer=self._scorer,
            gold=self._gold,
        )

    def _labels(self, listed: MeasuredList) -> Floats:
        """Return 1 for each that is idiomatic, 0 if it is literal, and NaN for no label."""
        if listed.given is None:
            return self._gold.candidate_labels()
        items = map(self._gold.by_key.of, listed.keys, listed.measures.keys)
        return np.array([item and item.judgement.idiomatic for item in items], float)

    def _with_all_labels(
        self, labelled: RankedList, where: Filter
    ) -> tuple[MeasuredList | None, Filter]:
        """Whoever asks for what is labelled gets all their labels: rare ones and names too."""
        shown = {self._scorer.candidates.keys[row] for row in labelled.order.tolist()}
        items, whole = self._gold.by_key.labelled.items(), self._scorer.whole
        more = [whole(item.judgement.expression) for key, item in items if key not in shown]
        if not more:
            return None, where
        least = min(where.min_frequency, MIN_USES)
        wider = replace(where, min_frequency=least, min_documents=1, names="show")
        return self.of([*labelled.expressions, *more]), wider

    def _list_candidates(self) -> MeasuredList:
        return MeasuredList(
            self._scorer.candidates,
            self._scorer,
            self._subcorpora,
            self._glosses,
            by_document=self._by_document,
        )

    def _list_entries(self) -> MeasuredList:
        cited, measures = self._shelf.occurring()
        return MeasuredList(
            measures, self._scorer, self._subcorpora, self._glosses, cited, are_entries=True
        )
