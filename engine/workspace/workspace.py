"""The object that programs and the front ends talk to."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import islice
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, Self

from mwe_explorer.engine.compositionality.evaluation import Evaluation
from mwe_explorer.engine.compositionality.measures import Measures
from mwe_explorer.engine.corpus.fields.subcorpus import Where, conditions
from mwe_explorer.engine.distribution.keyness import KeyExpression
from mwe_explorer.engine.distribution.shift import Shift
from mwe_explorer.engine.distribution.spread import Rate
from mwe_explorer.engine.encoder import Encoder, open_encoder
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.arrangement import Arrangement, arranged
from mwe_explorer.engine.expressions.collocates import FEWEST_COLLOCATIONS, SPAN, Collocate, Filler
from mwe_explorer.engine.expressions.concordance import Concordance, Line
from mwe_explorer.engine.expressions.dictionaries import Dictionaries
from mwe_explorer.engine.expressions.discovery import MIN_USES
from mwe_explorer.engine.expressions.matching import find_uses
from mwe_explorer.engine.expressions.pattern import parse
from mwe_explorer.engine.space.plane import Point
from mwe_explorer.engine.storage import parts
from mwe_explorer.engine.storage.manifest import read_manifest
from mwe_explorer.engine.storage.store import Store
from mwe_explorer.engine.storage.stored_build import open_build
from mwe_explorer.engine.workspace import sample_data
from mwe_explorer.engine.workspace.calibration import Calibration, calibrate
from mwe_explorer.engine.workspace.detail import Detail, describe, map_of
from mwe_explorer.engine.workspace.dictionaries import WorkspaceDictionaries
from mwe_explorer.engine.workspace.evaluation import Evaluator, GoldFile
from mwe_explorer.engine.workspace.exports import Exports
from mwe_explorer.engine.workspace.fields.distribution import Distribution
from mwe_explorer.engine.workspace.fields.subcorpora import FieldSummary, Subcorpora, ValueSize
from mwe_explorer.engine.workspace.gold import Gold, dealing, exchange
from mwe_explorer.engine.workspace.gold.agreement import Agreement, agreement_of
from mwe_explorer.engine.workspace.listing import Columns, Filter, Listing, Row, make_listing
from mwe_explorer.engine.workspace.own_list import OwnList, own_list
from mwe_explorer.engine.workspace.scoring import Scale, Scorer

if TYPE_CHECKING:
    from mwe_explorer.engine.workspace.reading.findings import Reading
    from mwe_explorer.engine.workspace.uses.usage import Usage

_EVERYTHING = Filter()


class Workspace:
    """One built corpus with its labels.

    `rank`, `score`, `show`, `find` and `evaluate` are the public API. The other members serve the
    front ends, and may change.
    """

    def __init__(self, path: str | os.PathLike[str], *, labeller: str | None = None) -> None:
        self.path = Path(path)
        try:
            self.stored = open_build(self.path)
        except OSError as error:
            raise ExplorerError(
                f"Cannot open {path}: {error.strerror}. Check its files."
            ) from error
        self.manifest = self.stored.manifest
        self.store = Store(self.path)
        self.labeller = self.store.labeller_named(labeller)
        """Whose labels are given through this object."""
        self._uses: Usage | None = None
        self._opening = Lock()
        self.encoder: Encoder | None = None
        self.scorer = Scorer(self.stored)
        self.subcorpora = Subcorpora(self.stored)
        self.dictionaries = WorkspaceDictionaries(self.store, self.scorer, self._renew_lists)
        self._renew_lists()

    def rank(
        self,
        *,
        method: str = "composed",
        min_frequency: int | None = None,
        top: int | None = None,
        where: Where = (),
        dictionary: bool = False,
        **filters: Any,
    ) -> list[Row]:
        """The candidates or, with `dictionary`, the entries that occur; lowest score first.

        `filters` are the other fields of `Filter`, such as `known="hide"`.
        """
        if top is not None and top < 0:
            raise ExplorerError(f"top is {top}. Give a number of rows, or leave it out.")
        least = min_frequency or (1 if dictionary else MIN_USES)
        only = Filter(min_frequency=least, subcorpus=conditions(where), **filters)
        columns = self.occurring_entries if dictionary else None
        return list(self.listing(method, only, columns=columns).head(top))

    def score(
        self,
        expressions: Iterable[str],
        *,
        method: str = "composed",
        min_frequency: int = MIN_USES,
        where: Where = (),
    ) -> list[Row]:
        """One row for each expression, candidate or not, in order and spelt as given."""
        listed = self.columns_of([expressions] if isinstance(expressions, str) else expressions)
        only = Filter(min_frequency=min_frequency, subcorpus=conditions(where))
        return list(self.listing(method, only, None, columns=listed))

    def show(
        self,
        expression: str,
        *,
        method: str = "composed",
        min_frequency: int = MIN_USES,
        top: int = 10,
        where: Where = (),
        threshold: float | None = None,
        interval: bool = True,
    ) -> Detail:
        """One expression's score, its `top` neighbours and those of its composed vector.

        The score's `interval` takes longer than all the rest.
        """
        parse(expression, self.stored.corpus)  # refuses what is no expression, and says why
        only = Filter(min_frequency=min_frequency, subcorpus=conditions(where))
        alone, subcorpus = self.columns_of([expression]), self.subcorpora[where]
        [row] = self.listing(method, only, threshold=threshold, columns=alone)
        return describe(
            row,
            method,
            top,
            min_frequency,
            self.scorer,
            subcorpus,
            self.dictionaries,
            with_interval=interval,
        )

    def find(
        self, expression: str, *, where: Where = (), sort: str | Iterable[str] = (), **filters: Any
    ) -> list[Line]:
        """Every use, in its context. `filters` are the other fields of `Arrangement`."""
        keys = (sort,) if isinstance(sort, str) else tuple(sort)
        return list(self.concordance(expression, where, Arrangement(keys, **filters)))

    def collocates(
        self,
        expression: str,
        *,
        left: int = SPAN,
        right: int = SPAN,
        min_frequency: int = FEWEST_COLLOCATIONS,
        top: int | None = None,
        where: Where = (),
    ) -> list[Collocate]:
        """The words around the uses, by falling logDice."""
        concordance = self.concordance(expression, where)
        return self.distribution.collocates(concordance, where, left, right, min_frequency, top)

    def slots(self, expression: str, *, min_frequency: int = 1, where: Where = ()) -> list[Filler]:
        """What fills each of the expression's gaps, the commonest first."""
        found = self.distribution.fillers(self.concordance(expression, where))
        return [each for each in found if each.frequency >= min_frequency]

    def fields(
        self, field: str | None = None, *, where: Where = ()
    ) -> list[FieldSummary] | list[ValueSize]:
        """The documents' fields, or the values of one."""
        subcorpora = self.subcorpora
        return list(subcorpora.sizes(field, where)) if field else subcorpora.summary(where)

    def spread(
        self, expression: str, by: str | None = None, *, bin: str | None = None, where: Where = ()
    ) -> list[Rate]:
        """Uses per million words for each value of a field; by default, over time."""
        return list(self.distribution.spread(expression, by, bin, where))

    def compare(
        self,
        where: Where = (),
        against: Where = (),
        *,
        expressions: Iterable[str] | None = None,
        top: int | None = None,
        **filters: Any,
    ) -> list[KeyExpression]:
        """The most typical of `where` first. `filters` are those of `rank`."""
        columns = None if expressions is None else self.columns_of(expressions)
        found = self.distribution.keyness(where, against, Filter(**filters), columns)
        return list(islice(found, top))

    def shift(
        self, expression: str, where: Where = (), against: Where = (), *, top: int = 10
    ) -> Shift:
        """Its meaning in two subcorpora; by default, in its earlier and its later uses."""
        return self.distribution.shift(expression, where, against, top)

    def evaluate(
        self,
        gold: str | os.PathLike[str] | Mapping[str, object],
        *,
        method: str = "composed",
        threshold: float | None = None,
        min_frequency: int = MIN_USES,
    ) -> Evaluation:
        """Scores against a file or a mapping of judgements, at `threshold` or else the best."""
        items = self.gold.resolve(gold).items
        return self.gold.judge(items, method, min_frequency).evaluate(threshold)

    def agreement(
        self, *files: str | os.PathLike[str] | exchange.LabelFile, uses: bool = False
    ) -> Agreement:
        """Among the files' labellers, or else the workspace's: on expressions, or on `uses`."""
        if not files:
            self.gold.refresh()
            return agreement_of(self.uses.labels.votes() if uses else self.gold.votes)
        read = [
            f if isinstance(f, exchange.LabelFile) else exchange.read_labels(Path(f)) for f in files
        ]
        return exchange.agreement_among(read, self.scorer.key)

    def import_labels(
        self,
        file: str | os.PathLike[str],
        *,
        labeller: str | None = None,
        reverse: bool = False,
        encoding: str | None = None,
    ) -> list[str]:
        """Merge a file's labels by labeller, and say how it went. Unnamed ones are `labeller`'s."""
        read = exchange.read_labels(Path(file), reverse=reverse, encoding=encoding)
        return [*read.notes, *exchange.import_labels(self, read, labeller)]

    def deal(self, pool: dealing.Pool = "candidates", where: Filter = _EVERYTHING) -> list[str]:
        """What this labeller has yet to label, in a random order that is the same for everyone."""
        return dealing.deal(self, pool, where)

    def evaluator(self, file: GoldFile | None, note: Callable[[str], None]) -> Evaluator:
        return Evaluator(self, file, note)

    def calibrate(self, method: str, where: Filter = _EVERYTHING) -> Calibration:
        return calibrate(self, method, where)

    def scale(self, method: str) -> Scale:
        return self.scorer.scale(method)

    def map(self, expression: str, top: int = 8) -> list[Point]:
        return map_of(expression, self.scorer, top)

    def read(
        self, text: str, *, expressions: Iterable[str] = (), method: str = "composed"
    ) -> "Reading":
        """The expressions in a text from outside the corpus: these, and all that can be found."""
        from mwe_explorer.engine.workspace.reading.reading import read  # loads complexity

        return read(text, self, expressions=expressions, method=method)

    @property
    def outdated(self) -> list[str]:
        """What the build lacks, or has in an older form, until it is upgraded."""
        return parts.outdated(self.manifest)

    def upgrade(self, **options: Any) -> Self:
        """Bring the workspace up to date from the text that it holds; the user's work stays."""
        from mwe_explorer.engine.workspace.create import upgrade

        upgrade(self.path, **options)
        if self.was_rebuilt():  # all that was worked out from the old build goes with it
            self.__dict__ = vars(type(self)(self.path, labeller=self.labeller))
        return self

    def was_rebuilt(self) -> bool:
        """Whether a newer build has been published since this one was opened."""
        return read_manifest(self.path).folder != self.manifest.folder

    @property
    def distribution(self) -> Distribution:
        return Distribution(self)

    @property
    def export(self) -> Exports:
        return Exports(self)

    @property
    def has_vectors(self) -> bool:
        return self.stored.space is not None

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

    @property
    def uses(self) -> "Usage":
        """The labels of single uses, and which uses are literal."""
        from mwe_explorer.engine.workspace.uses.usage import Usage

        with self._opening:
            self._uses = self._uses or Usage(self)
        return self._uses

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
        where: Filter = _EVERYTHING,
        sort: str | None = "score",
        *,
        reverse: bool = False,
        threshold: float | None = None,
        columns: Columns | None = None,
    ) -> Listing:
        """The candidates, or the expressions of `columns`, as a list to scroll through."""
        if threshold is None:
            threshold = self.gold.threshold(method).value
        shown = columns or self.candidates
        return make_listing(shown, self.scorer, self.gold, method, threshold, where, sort, reverse)

    def concordance(
        self, expression: str, where: Where = (), arrangement: Arrangement | None = None
    ) -> Concordance:
        stored, subcorpus = self.stored, self.subcorpora[where]
        uses = find_uses(parse(expression, stored.corpus), stored.corpus)
        if subcorpus.conditions:
            uses = uses[subcorpus.holds(uses.first)]
        found = Concordance(uses, stored.corpus, stored.wording, stored.fields)
        return arranged(found, arrangement) if arrangement else found

    def own_list(self, add: Path | None = None) -> OwnList:
        """The user's own expressions, measured, once those of the file `add` have joined them."""
        return own_list(self, add)

    def listed(self) -> list[str]:
        """The expressions that the user has loaded into this workspace."""
        return self.store.listed()

    def add_to_list(self, expressions: Iterable[str]) -> None:
        self.store.add_to_list(expressions)

    def forget_list(self) -> None:
        """Empty the list of the user's own expressions. Their labels stay."""
        self.store.forget_list()
