"""Where and when expressions are used, in the shapes that front ends draw and figures plot."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from mwe_explorer.engine.arrays import Mask
from mwe_explorer.engine.corpus.fields.subcorpus import Where
from mwe_explorer.engine.distribution.keyness import Keyness
from mwe_explorer.engine.distribution.shift import Shift, shift_of
from mwe_explorer.engine.distribution.spread import Spread, spread_of
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.collocates import (
    FEWEST_COLLOCATIONS,
    SPAN,
    Collocate,
    Filler,
    collocates_of,
    fillers_of,
)
from mwe_explorer.engine.expressions.concordance import Concordance
from mwe_explorer.engine.expressions.matching import Uses
from mwe_explorer.engine.ranking.expression_list import Columns
from mwe_explorer.engine.ranking.filters import Filter
from mwe_explorer.engine.space.space import obstacle_to_vectors

if TYPE_CHECKING:
    from mwe_explorer.engine.workspace.workspace import Workspace


class Distribution:
    def __init__(self, workspace: "Workspace") -> None:
        self._workspace = workspace

    def spread(
        self, expression: str, by: str | None = None, period: str | None = None, where: Where = ()
    ) -> Spread:
        """By the field `by`, whose dates may be binned by a `period`; with neither, the usual."""
        subcorpora = self._workspace.subcorpora
        fields, subcorpus = subcorpora.fields, subcorpora[where]
        if period is not None:
            dates = fields[by] if by else fields.require_time(f"a count by {period}")
            field = dates.binned(period)
        else:
            field = fields[by] if by else fields.usual(subcorpus.chosen)
        uses = self._workspace.concordance(expression, where).uses
        return spread_of(expression, uses.first, field, fields.time, subcorpus)

    def keyness(
        self, where: Where, against: Where, only: Filter, columns: Columns | None = None
    ) -> Keyness:
        """The expressions that pass `only`, with its least uses on the two sides together."""
        workspace = self._workspace
        if not where and not against:
            raise ExplorerError("Name a subcorpus to compare, such as --where party=SPD.")
        sides = workspace.subcorpora.sides(where, against)
        listing = workspace.listing("composed", replace(only, subcorpus=()), None, columns=columns)
        counts = [listing.columns.by_document.within(side.chosen) for side in sides]
        frequencies = np.array([each.frequencies for each in counts])[:, listing.order]
        documents = np.array([each.spans for each in counts])[:, listing.order]
        kept = frequencies.sum(axis=0) >= (0 if columns else only.min_frequency)
        expressions, rows = listing.columns.expressions, listing.order[kept]
        return Keyness(sides, expressions, rows, frequencies[:, kept], documents[:, kept])

    def shift(self, expression: str, where: Where, against: Where, top: int) -> Shift:
        """With neither side given, the earlier half of the uses is compared with the later."""
        workspace = self._workspace
        space, concordance = workspace.stored.space, workspace.concordance(expression)
        if space is None:
            raise ExplorerError(f"There are no vectors: {obstacle_to_vectors(concordance.corpus)}.")
        if not where and not against:
            where, against = _halves(expression, concordance)

        def classify(uses: Uses) -> Mask | None:
            verdicts = workspace.uses.verdicts(expression, replace(concordance, uses=uses))
            return np.array([each.label == "idiomatic" for each in verdicts]) if verdicts else None

        sides = workspace.subcorpora.sides(where, against)
        pattern = workspace.scorer.pattern(expression)
        return shift_of(expression, pattern, concordance.uses, sides, space, classify, top)

    def collocates(
        self,
        concordance: Concordance,
        where: Where = (),
        left: int = SPAN,
        right: int = SPAN,
        min_frequency: int = FEWEST_COLLOCATIONS,
        top: int | None = None,
    ) -> list[Collocate]:
        """Those of a concordance of the subcorpus `where`."""
        subcorpus = self._workspace.subcorpora[where]
        return collocates_of(concordance.uses, subcorpus, left, right, min_frequency, top)

    def fillers(self, concordance: Concordance) -> list[Filler]:
        return fillers_of(concordance.uses, concordance.corpus)


def _halves(expression: str, concordance: Concordance) -> tuple[str, str]:
    """The two periods that divide the uses most evenly, cut between years if possible."""
    time = concordance.fields.require_time("a comparison with no --where or --against")
    documents = concordance.corpus.documents_of(concordance.uses.first)
    for field in (concordance.fields["year"], time):
        counts = np.bincount(field.codes[documents], minlength=len(field.values))
        used = np.flatnonzero(counts[: len(field.numbers)])
        if len(used) > 1:
            before = counts[used].cumsum()
            cut = int(np.abs(2 * before[:-1] - before[-1]).argmin())
            return field.condition(used[0], used[cut]), field.condition(used[cut + 1], used[-1])
    raise ExplorerError(
        f"{expression!r} is not used at two different dates. Name two sides with --where and "
        "--against."
    )
