"""A corpus's candidates, by their predicted MWE type."""

from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.complexity.phrases import Phrase, Readers
from mwe_explorer.engine.complexity.prediction import predict
from mwe_explorer.engine.complexity.result_tables import TypeFigures, shipped_figures
from mwe_explorer.engine.complexity.type_members import TypeMember
from mwe_explorer.engine.formats.export import Table
from mwe_explorer.engine.ranking.measured_list import MeasuredList


@dataclass(frozen=True)
class CandidateTypes:
    """The figures that ship with the model, over a corpus's candidates."""

    candidates: MeasuredList

    def figures(self, readers: Readers) -> list[TypeFigures]:
        return [row for row in shipped_figures().types if row.readers == readers]

    def members(self, type: str, readers: Readers) -> list[TypeMember]:
        """The hardest first; none in any language but English. The first call is slow."""
        candidates = self.candidates
        rows = np.flatnonzero(candidates.predicted.is_of_type(type))
        names = [candidates.expressions[row] for row in rows.tolist()]
        known = candidates.predicted.complexity[rows]
        scores = known if readers == "all" else predict(names).column(readers)
        uses = candidates.measures.frequencies[rows]
        members = map(TypeMember, map(Phrase, names), np.nan_to_num(scores).tolist(), uses.tolist())
        return sorted(members, key=lambda member: -member.prediction)

    def table(self, type: str, readers: Readers) -> Table:
        members = self.members(type, readers)
        rows = ((m.phrase.expression, type, readers, m.prediction, m.uses) for m in members)
        return Table(("expression", "type", "readers", "prediction", "frequency"), rows)
