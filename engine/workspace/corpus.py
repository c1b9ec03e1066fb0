"""The corpus as the app's pages draw it: lines and rows that are made only when they are shown."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from mwe_explorer.engine.corpus.fields.subcorpus import Where
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.collocates import (
    FEWEST_COLLOCATIONS,
    SPAN,
    Collocate,
    Filler,
    collocates_of,
    fillers_of,
)
from mwe_explorer.engine.expressions.concordance import Concordance, Line
from mwe_explorer.engine.expressions.discovery.proposals import MIN_USES
from mwe_explorer.engine.formats.export import Records
from mwe_explorer.engine.ranking.detail import map_of
from mwe_explorer.engine.ranking.meaning import Meaning
from mwe_explorer.engine.ranking.neighbourhood import Neighbourhood, neighbourhood_of
from mwe_explorer.engine.space.plane import Point
from mwe_explorer.engine.space.space import obstacle_to_vectors
from mwe_explorer.engine.storage.manifest import read_manifest
from mwe_explorer.engine.workspace.contents import Contents

if TYPE_CHECKING:
    # Every command would wait for these, so each is loaded where it is needed.
    from mwe_explorer.engine.distribution.shift import ShiftList, Shifts
    from mwe_explorer.engine.distribution.spread import Spread
    from mwe_explorer.engine.expressions.arrangement import Arrangement


@dataclass(frozen=True)
class FoundUse(Line):
    """A row of the `find` command."""

    expression: str = ""


class CorpusView:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self.name = contents.manifest.name
        self.language = contents.manifest.language
        self.words = contents.manifest.words
        self.documents = contents.manifest.documents
        self.notes = contents.manifest.notes
        """What the build had to say of the files."""
        self.change = contents.manifest.change
        """What it replaced or migrated, if anything."""
        self.is_demo = contents.is_demo
        self.subcorpora = contents.subcorpora

    def was_rebuilt(self) -> bool:
        """Whether a newer build has been published since this one was opened."""
        return read_manifest(self._contents.path).folder != self._contents.build.published_as

    def are_the_same(self, one: str, other: str | None) -> bool:
        """Whether they are spellings or forms of one expression, and so share their labels."""
        key = self._contents.scorer.key
        return other is not None and key(one) == key(other)

    def concordance(
        self, expression: str, where: Where = (), arrangement: "Arrangement | None" = None
    ) -> Concordance:
        from mwe_explorer.engine.expressions.arrangement import arranged

        found = self._contents.concordancer.find(self._contents.scorer.parse(expression), where)
        return arranged(found, arrangement) if arrangement else found

    def lines(
        self, expression: str, concordance: Concordance, top: int | None = None
    ) -> Records[FoundUse]:
        """Make a concordance's lines, with a column for each of their documents' fields."""
        lines = (FoundUse(**vars(line), expression=expression) for line in islice(concordance, top))
        own = ("left", "match", "right", "source", "expression", "citation")
        return Records(lines, [*own, *(f"fields.{name}" for name in concordance.fields.of(0))])

    def collocates(
        self,
        concordance: Concordance,
        where: Where = (),
        left: int = SPAN,
        right: int = SPAN,
        min_frequency: int = FEWEST_COLLOCATIONS,
        top: int | None = None,
    ) -> list[Collocate]:
        """Find the collocates in a concordance of the subcorpus `where`."""
        subcorpus = self.subcorpora[where]
        return collocates_of(concordance.uses, subcorpus, left, right, min_frequency, top)

    def fillers(self, concordance: Concordance) -> list[Filler]:
        return fillers_of(concordance.uses, concordance.corpus)

    def spread(
        self, expression: str, by: str | None = None, period: str | None = None, where: Where = ()
    ) -> "Spread":
        """Count by the field `by`, with its dates binned by a `period`; or by the usual one."""
        from mwe_explorer.engine.distribution.spread import spread_of

        fields, subcorpus = self.subcorpora.fields, self.subcorpora[where]
        if period is not None:
            dates = fields[by] if by else fields.require_time(f"a count by {period}")
            field = dates.binned(period)
        else:
            field = fields[by] if by else fields.usual(subcorpus.chosen)
        return spread_of(expression, self.concordance(expression, where), field, subcorpus)

    def shifts(
        self,
        where: Where = (),
        against: Where = (),
        progress: Callable[[float], None] | None = None,
    ) -> "ShiftList":
        """List the expressions whose meaning changed, and say how many were tested."""
        from mwe_explorer.engine.ranking.shift_pool import listable

        contents = self._contents
        pool = listable(contents.lists.candidates, contents.scorer)
        return shifts_in(contents).changed(pool, where, against, progress or (lambda _: None))

    def substitutes(self, expression: str, top: int = 10, encoder: str | None = None) -> Meaning:
        """Give the words and the other expressions that could stand in an expression's place."""
        return self._contents.meanings.of(expression, top, self._contents.encoder_for(encoder))

    def neighbours(self, expression: str, top: int = 10) -> Neighbourhood:
        """Give the words nearest to an expression, and those nearest to its composed vector."""
        return neighbourhood_of(expression, top, MIN_USES, self._contents.scorer)

    def map(self, expression: str, top: int = 8) -> list[Point]:
        return map_of(expression, self._contents.scorer, top)


def shifts_in(contents: Contents) -> "Shifts":
    from mwe_explorer.engine.distribution.shift import Shifts
    from mwe_explorer.engine.ranking.shift_pool import controls_of

    build = contents.build
    if build.space is None:
        raise ExplorerError(f"There are no vectors: {obstacle_to_vectors(build.corpus)}.")
    controls = controls_of(contents.scorer, build.by_document)
    return Shifts(build.space, contents.subcorpora, controls, contents.meanings.substitutes)
