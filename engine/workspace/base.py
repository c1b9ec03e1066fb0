"""An opened workspace: its build, the user's work, and the lists and concordances of the two."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from mwe_explorer.engine.build.migration import current_build
from mwe_explorer.engine.build.progress import Progress
from mwe_explorer.engine.compositionality.measures import Measures
from mwe_explorer.engine.compositionality.scorer import Scale, Scorer
from mwe_explorer.engine.corpus.fields.subcorpus import Where
from mwe_explorer.engine.distribution.subcorpora import Subcorpora
from mwe_explorer.engine.entries.drafts import Drafts
from mwe_explorer.engine.entries.shelf import WorkspaceDictionaries
from mwe_explorer.engine.expressions.arrangement import Arrangement, arranged
from mwe_explorer.engine.expressions.concordance import Concordance
from mwe_explorer.engine.expressions.dictionaries import Dictionaries
from mwe_explorer.engine.expressions.discovery.proposals import MIN_USES
from mwe_explorer.engine.expressions.matching import Uses, find_all, find_uses
from mwe_explorer.engine.labels.gold import Gold
from mwe_explorer.engine.models.encoder import Encoder, open_encoder
from mwe_explorer.engine.ranking.detail import map_of
from mwe_explorer.engine.ranking.expression_list import Columns
from mwe_explorer.engine.ranking.filters import Filter
from mwe_explorer.engine.ranking.ranked_list import Listing, make_listing
from mwe_explorer.engine.space.plane import Point
from mwe_explorer.engine.storage.manifest import read_manifest
from mwe_explorer.engine.storage.store import Store
from mwe_explorer.engine.workspace import sample_data

EVERYTHING = Filter()
_SEARCHES_AT_ONCE = 500


class WorkspaceBase:
    """What the commands and the screens are built from. None of it is public, unless
    docs/python.md names it."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        labeller: str | None = None,
        progress: Callable[[Progress], None] | None = None,
        workers: int = 1,
    ) -> None:
        self.path = Path(path)
        self.stored = current_build(self.path, progress, workers)
        self.manifest = self.stored.manifest
        self.store = Store(self.path)
        self.labeller = self.store.labeller_named(labeller)
        """Whose labels are given through this object."""
        self.encoder: Encoder | None = None
        self.scorer = Scorer(self.stored)
        self.drafts = Drafts(self.store.entry_edits, self.scorer.key)
        self.subcorpora = Subcorpora(self.stored)
        self.dictionaries = WorkspaceDictionaries(self.store, self.scorer, self._renew_lists)
        self._renew_lists()

    def was_rebuilt(self) -> bool:
        """Whether a newer build has been published since this one was opened."""
        return read_manifest(self.path).folder != self.stored.published_as

    @property
    def is_demo(self) -> bool:
        return self.manifest.name == sample_data.DEMO_NAME and self.manifest.sources == ["speeches"]

    @cached_property
    def gold(self) -> Gold:
        gold = sample_data.demo_gold() if self.is_demo else None
        return Gold(self.store, self.scorer, self.labeller, gold, sample_data.DEMO_GOLD_NAME)

    @property
    def dictionary(self) -> Dictionaries:
        """The entries of the user's tables, the starter dictionary and any download."""
        return self.dictionaries.current

    @cached_property
    def occurring_entries(self) -> Columns:
        """The dictionaries' entries that this corpus has, to pass to `listing`."""
        cited, measures = self.dictionaries.occurring()
        return self._columns(measures, cited, are_entries=True)

    def _renew_lists(self) -> None:
        """Their columns depend on the dictionaries."""
        self.candidates = self._columns(self.stored.candidates)
        vars(self).pop("occurring_entries", None)

    def _columns(
        self, measures: Measures, given: tuple[str, ...] | None = None, *, are_entries: bool = False
    ) -> Columns:
        shared = self.scorer, self.subcorpora, self.dictionaries
        return Columns(measures, *shared, given, are_entries=are_entries)

    def scale(self, method: str) -> Scale:
        return self.scorer.scale(method)

    def map(self, expression: str, top: int = 8) -> list[Point]:
        return map_of(expression, self.scorer, top)

    def use_encoder(self, source: str | None) -> None:
        """Judge texts and files of uses with this downloaded model or folder, or with none."""
        self.encoder = open_encoder(source) if source else None

    @property
    def read_only(self) -> bool:
        return self.store.read_only

    def preference(self, name: str) -> Any:
        """The JSON value that was last given to `prefer`, or None."""
        return self.store.preference(name)

    def prefer(self, name: str, value: object) -> None:
        """Remember a setting; in a read-only workspace, only while it is open."""
        self.store.prefer(name, value)

    def columns_of(self, expressions: Iterable[str]) -> Columns:
        """A user's list, measured, to pass to `listing`."""
        given = tuple(expressions)
        return self._columns(self.scorer.measure(given), given)

    def listing(
        self,
        method: str = "composed",
        where: Filter = EVERYTHING,
        sort: str | None = "score",
        *,
        reverse: bool = False,
        threshold: float | None = None,
        columns: Columns | None = None,
    ) -> Listing:
        """The candidates, or the expressions of `columns`, as a list to scroll through."""
        if threshold is None:
            threshold = self.gold.threshold(method).value
        make = partial(
            make_listing, self.scorer, self.gold, self.drafts.by_key(), method, threshold
        )
        if columns is None and where.gold not in ("any", "unlabelled"):
            columns, where = self._with_labelled(make(self.candidates, where), where)
        return make(columns or self.candidates, where, sort, reverse)

    def _with_labelled(self, listing: Listing, where: Filter) -> tuple[Columns | None, Filter]:
        """Whoever asks for what is labelled gets all their labels: rare ones and names too."""
        rows, candidates = listing.order.tolist(), self.candidates
        shown = {candidates.measures.keys[row] for row in rows}
        labelled = self.gold.entries.labelled.items()
        if not (more := [item.judgement.expression for key, item in labelled if key not in shown]):
            return None, where
        least = min(where.min_frequency, MIN_USES)
        columns = self.columns_of([*(candidates.expressions[row] for row in rows), *more])
        return columns, replace(where, min_frequency=least, min_documents=1, names="show")

    def concordance(
        self, expression: str, where: Where = (), arrangement: Arrangement | None = None
    ) -> Concordance:
        uses = find_uses(self.scorer.parse(expression), self.stored.corpus)
        found = self._concordance(uses, where)
        return arranged(found, arrangement) if arrangement else found

    def concordances(self, expressions: Sequence[str], where: Where = ()) -> Iterator[Concordance]:
        """Of many expressions, which are searched for together."""
        for start in range(0, len(expressions), _SEARCHES_AT_ONCE):
            patterns = [*map(self.scorer.pattern, expressions[start : start + _SEARCHES_AT_ONCE])]
            for uses in find_all(patterns, self.stored.corpus):
                yield self._concordance(uses, where)

    def _concordance(self, uses: Uses, where: Where) -> Concordance:
        stored, subcorpus = self.stored, self.subcorpora[where]
        if subcorpus.conditions:
            uses = uses[subcorpus.holds(uses.first)]
        return Concordance(uses, stored.corpus, stored.wording, stored.fields)

    def listed(self) -> list[str]:
        """The expressions that the user has loaded into this workspace."""
        return self.store.listed()

    def add_to_list(self, expressions: Iterable[str]) -> None:
        self.store.add_to_list(expressions)

    def forget_list(self) -> None:
        """Empty the list of the user's own expressions. Their labels stay."""
        self.store.forget_list()
