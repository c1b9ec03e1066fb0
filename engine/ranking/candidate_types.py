"""A corpus's candidates, by their predicted MWE type."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mwe_explorer.engine.arrays import Ints
from mwe_explorer.engine.complexity.levels import LEVEL_STARTS, LEVELS, levels_of
from mwe_explorer.engine.complexity.mwe_types import TYPE_NAMES
from mwe_explorer.engine.complexity.phrases import Phrase, Readers
from mwe_explorer.engine.complexity.predicted_columns import PredictedColumns
from mwe_explorer.engine.complexity.result_tables import CorpusType, shipped_figures
from mwe_explorer.engine.complexity.type_members import TypeMember
from mwe_explorer.engine.formats.export import Table
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.ranking.filters import Filter
from mwe_explorer.engine.ranking.subcorpus_counts import SubcorpusCounts

_NAMED = 3


@dataclass(frozen=True)
class CandidateTypes:
    """Outside English no candidate has a type, so there are no figures and no members."""

    predicted: PredictedColumns
    chosen: Ints
    """The candidates that count in the whole corpus."""
    counts: SubcorpusCounts
    chosen_by: Filter

    @cached_property
    def rows(self) -> Ints:
        """These are the chosen candidates that the subcorpus uses."""
        return self.chosen[self.counts.frequencies[self.chosen] > 0]

    @property
    def description(self) -> str:
        """Say which candidates count."""
        where = self.chosen_by
        rule = f"{where.min_frequency}+ uses"
        if where.min_documents > 1:
            rule += f" in {where.min_documents}+ documents"
        if where.free_phrases == "hide":
            rule += ", no names or free phrases"
        if self.counts.subcorpus.conditions:
            return f"{len(self.rows):,} used here, of {len(self.chosen):,}: {rule}"
        return f"{counted(len(self.rows), 'expression')}: {rule}"

    def summary(self, readers: Readers) -> str:
        """Give the rates by which texts of different lengths can be compared."""
        is_idiomatic = self.predicted.idiomatic[self.rows]
        is_hard = self.predicted.column(readers)[self.rows] >= LEVEL_STARTS[-1]
        idiomatic = self._per_million(self.rows[is_idiomatic])
        hard = self._per_million(self.rows[is_hard & ~is_idiomatic])
        return (
            f"Uses per million words: {idiomatic:,.0f} of idioms, {hard:,.0f} of hard expressions."
        )

    def figures(self, readers: Readers) -> list[CorpusType]:
        """List the types that occur, hardest first, and then those with too few scores to rank."""
        present = (name for name in TYPE_NAMES if len(self._rows_of(name, readers)))
        figures = [self._figures_of(name, readers) for name in present]
        ranked = sorted(
            (row for row in figures if not row.few), key=lambda row: -(row.prediction or 0)
        )
        return ranked + sorted((row for row in figures if row.few), key=lambda row: -row.n)

    def members(self, type: str, readers: Readers) -> list[TypeMember]:
        """List a type's idiomatic expressions, commonest first, then the others, hardest first."""
        members = []
        for row in self._rows_of(type, readers).tolist():
            prediction = self.predicted[row]
            members.append(
                TypeMember(
                    Phrase(prediction.expression),
                    None if prediction.idiomatic else prediction.score(readers),
                    uses=int(self.counts.frequencies[row]),
                    interval=prediction.interval(readers),
                )
            )
        return members

    def table(self, type: str, readers: Readers) -> Table:
        columns = ("expression", "type", "readers", "prediction", "frequency", "idiomatic")
        rows = []
        for member in self.members(type, readers):
            cells = member.phrase.expression, type, readers, member.prediction, member.uses
            rows.append((*cells, member.prediction is None, *(member.interval or (None, None))))
        return Table((*columns, "prediction_low", "prediction_high"), rows)

    def _rows_of(self, type: str, readers: Readers) -> Ints:
        """Return the rows of a type's members, in their order."""
        rows = self.rows[self.predicted.is_of_type(type)[self.rows]]
        hardness = self.predicted.hardness(readers)[rows].clip(max=1)  # so that idioms tie
        return rows[np.lexsort((-self.counts.frequencies[rows], -hardness))]

    def _per_million(self, rows: Ints) -> float:
        uses = int(self.counts.frequencies[rows].sum())
        return round(1e6 * uses / max(self.counts.subcorpus.words, 1), 6)

    def _figures_of(self, type: str, readers: Readers) -> CorpusType:
        rows = self._rows_of(type, readers)
        is_idiomatic = self.predicted.idiomatic[rows]
        idioms, others = rows[is_idiomatic], rows[~is_idiomatic]
        scores = self.predicted.column(readers)[others]
        easy, medium, hard = np.bincount(levels_of(scores), minlength=len(LEVELS)).tolist()
        mean = low = median = high = None
        if len(scores):
            mean = round(float(scores.mean()), 6)
            low, median, high = np.quantile(scores, [0.1, 0.5, 0.9]).round(6).tolist()
        paper = next(r for r in shipped_figures().types if (r.readers, r.type) == (readers, type))
        return CorpusType(
            readers=readers,
            type=type,
            n=len(rows),
            idiomatic=len(idioms),
            hard=hard,
            medium=medium,
            easy=easy,
            prediction=mean,
            prediction_p10=low,
            prediction_median=median,
            prediction_p90=high,
            uses=int(self.counts.frequencies[rows].sum()),
            per_million=self._per_million(rows),
            idiomatic_per_million=self._per_million(idioms),
            hard_per_million=self._per_million(others[scores >= LEVEL_STARTS[-1]]),
            idioms=tuple(self.predicted.expressions[row] for row in idioms[:_NAMED]),
            hardest=tuple(self.predicted.expressions[row] for row in others[:_NAMED]),
            paper_n=paper.n,
            paper_mean=paper.mean,
            paper_sd=paper.sd,
        )
