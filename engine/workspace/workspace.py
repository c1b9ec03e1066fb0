"""The commands as methods. docs/python.md describes those that are public."""

from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, Literal, Self, overload

from mwe_explorer.engine.build.progress import Progress
from mwe_explorer.engine.compositionality.comparison import MethodResult
from mwe_explorer.engine.compositionality.evaluation import Evaluation
from mwe_explorer.engine.corpus.fields.subcorpus import Where, conditions
from mwe_explorer.engine.distribution.keyness import KeyExpression
from mwe_explorer.engine.distribution.shift import Shift
from mwe_explorer.engine.distribution.spread import Rate
from mwe_explorer.engine.distribution.subcorpora import FieldSummary, ValueSize
from mwe_explorer.engine.entries.editor import Entries
from mwe_explorer.engine.expressions.arrangement import Arrangement
from mwe_explorer.engine.expressions.collocates import FEWEST_COLLOCATIONS, SPAN, Collocate, Filler
from mwe_explorer.engine.expressions.concordance import Line
from mwe_explorer.engine.expressions.discovery.proposals import MIN_USES
from mwe_explorer.engine.figures.plot import Plot
from mwe_explorer.engine.labels import dealing, exchange
from mwe_explorer.engine.labels.agreement import Agreement, agreement_of
from mwe_explorer.engine.ranking.calibration import Calibration, calibrate
from mwe_explorer.engine.ranking.detail import Detail, describe
from mwe_explorer.engine.ranking.filters import Filter
from mwe_explorer.engine.ranking.ranked_list import Row
from mwe_explorer.engine.workspace.arguments import File, check_count, keywords
from mwe_explorer.engine.workspace.base import EVERYTHING, WorkspaceBase
from mwe_explorer.engine.workspace.evaluation import (
    EvaluationFlags,
    Evaluator,
    GoldArgument,
    GoldFile,
)
from mwe_explorer.engine.workspace.exports import Exports
from mwe_explorer.engine.workspace.fields.distribution import Distribution
from mwe_explorer.engine.workspace.own_list import OwnList, own_list
from mwe_explorer.engine.workspace.ranking import Ranking

if TYPE_CHECKING:
    from mwe_explorer.engine.labels.verdicts import Usage
    from mwe_explorer.engine.reading.findings import Reading
    from mwe_explorer.engine.workspace.complexity.commands import ComplexityCommands
    from mwe_explorer.engine.workspace.uses.commands import UsageCommands


class Workspace(WorkspaceBase):
    """One built corpus with the user's work. A method has its command's name, and takes its flags
    as keywords."""

    def __init__(
        self,
        path: File,
        *,
        labeller: str | None = None,
        progress: Callable[[Progress], None] | None = None,
        workers: int = 1,
    ) -> None:
        """`progress` and `workers` are as for `build`, and serve to migrate an older workspace."""
        super().__init__(path, labeller=labeller, progress=progress, workers=workers)
        self._uses: Usage | None = None
        self._opening = Lock()

    def rank(self, **flags: Any) -> list[Row]:
        """The candidates, lowest score first. `flags` are the fields of `Ranking` and `Filter`."""
        return Ranking.of(**flags).rows(self)

    def score(self, expressions: Iterable[str], **flags: Any) -> list[Row]:
        """One row for each expression, candidate or not, in order and spelt as given."""
        return self.rank(expressions=expressions, **flags)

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
        figure: File | None = None,
    ) -> Detail:
        """One expression's score, its `top` neighbours and those of its composed vector.

        The score's `interval` takes longer than all the rest.
        """
        self.scorer.parse(expression)  # refuses what is no expression, and says why
        only = Filter(min_frequency=min_frequency, subcorpus=conditions(where))
        alone, subcorpus = self.columns_of([expression]), self.subcorpora[where]
        [row] = self.listing(method, only, threshold=threshold, columns=alone)
        if figure:
            Plot.map(self.map(expression)).write(figure)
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
        return list(self.concordance(expression, where, keywords(Arrangement, filters, sort=keys)))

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
        self,
        expression: str,
        by: str | None = None,
        *,
        bin: str | None = None,
        where: Where = (),
        figure: File | None = None,
    ) -> list[Rate]:
        """Uses per million words for each value of a field; by default, over time."""
        found = self.distribution.spread(expression, by, bin, where)
        if figure:
            Plot.spread(found).write(figure)
        return list(found)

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
        found = self.distribution.keyness(where, against, keywords(Filter, filters), columns)
        return list(islice(found, check_count("top", top)))

    def shift(
        self, expression: str, where: Where = (), against: Where = (), *, top: int = 10
    ) -> Shift:
        """Its meaning in two subcorpora; by default, in its earlier and its later uses."""
        return self.distribution.shift(expression, where, against, top)

    @overload
    def evaluate(
        self, gold: GoldArgument = None, *, compare: Literal[False] = False, **flags: Any
    ) -> Evaluation: ...

    @overload
    def evaluate(
        self, gold: GoldArgument = None, *, compare: Literal[True], **flags: Any
    ) -> list[MethodResult]: ...

    def evaluate(
        self, gold: GoldArgument = None, *, compare: bool = False, **flags: Any
    ) -> Evaluation | list[MethodResult]:
        """Scores against a file, a mapping or the workspace's gold; or `compare` all methods."""
        asked = keywords(EvaluationFlags, flags)
        return asked.compare(self, gold) if compare else asked.evaluate(self, gold)

    def agreement(self, *files: File | exchange.LabelFile, uses: bool = False) -> Agreement:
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
        file: File,
        *,
        labeller: str | None = None,
        reverse: bool = False,
        encoding: str | None = None,
    ) -> list[str]:
        """Merge a file's labels by labeller, and say how it went. Unnamed ones are `labeller`'s."""
        read = exchange.read_labels(Path(file), reverse=reverse, encoding=encoding)
        return [*read.notes, *exchange.import_labels(self, read, labeller)]

    def deal(self, pool: dealing.Pool = "candidates", where: Filter = EVERYTHING) -> list[str]:
        """What this labeller has yet to label, in a random order that is the same for everyone."""
        return dealing.deal(self, pool, where)

    def evaluator(self, file: GoldFile | None, note: Callable[[str], None]) -> Evaluator:
        return Evaluator(self, file, note)

    def calibrate(self, method: str, where: Filter = EVERYTHING) -> Calibration:
        return calibrate(self, method, where)

    def read(
        self, text: str, *, expressions: Iterable[str] = (), method: str = "composed"
    ) -> "Reading":
        """The expressions in a text from outside the corpus: these, and all that can be found."""
        from mwe_explorer.engine.reading.reading import read  # loads complexity

        return read(text, self, expressions=expressions, method=method)

    def upgrade(self, **options: Any) -> Self:
        """Bring the workspace up to date from the text that it holds; the user's work stays."""
        from mwe_explorer.engine.workspace.create import upgrade

        upgrade(self.path, **options)
        if self.was_rebuilt():  # all that was worked out from the old build goes with it
            self.__dict__ = vars(type(self)(self.path, labeller=self.labeller))
        return self

    @property
    def entries(self) -> Entries:
        return Entries(self)

    @property
    def usage(self) -> "UsageCommands":
        from mwe_explorer.engine.workspace.uses.commands import UsageCommands

        return UsageCommands(self)

    @property
    def complexity(self) -> "ComplexityCommands":
        from mwe_explorer.engine.workspace.complexity.commands import ComplexityCommands

        return ComplexityCommands()

    @property
    def distribution(self) -> Distribution:
        return Distribution(self)

    @property
    def export(self) -> Exports:
        return Exports(self)

    @property
    def uses(self) -> "Usage":
        """The labels of single uses, and which uses are literal."""
        from mwe_explorer.engine.labels.verdicts import Usage

        with self._opening:
            self._uses = self._uses or Usage(self)
        return self._uses

    def own_list(self, add: Path | None = None) -> OwnList:
        """The user's own expressions, measured, once those of the file `add` have joined them."""
        return own_list(self, add)
