"""Whether an expression means something else on one side than on another, and which ones do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from mwe_explorer.engine.arrays import Mask
from mwe_explorer.engine.corpus.fields.subcorpus import Where, conditions
from mwe_explorer.engine.distribution.company import FEWEST_DOCUMENTS, Companies
from mwe_explorer.engine.distribution.divisions import NAMED_SIDES, Division, Order
from mwe_explorer.engine.distribution.drift import LEVEL, DriftTest, Pool, Subject, drift_tests
from mwe_explorer.engine.distribution.side_figures import Estimate, cosines_of, idiomatic_share
from mwe_explorer.engine.distribution.subcorpora import Subcorpora
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.matching import Match, Uses
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.space.composition import compose
from mwe_explorer.engine.space.neighbours import MOST_USES, steady_neighbours
from mwe_explorer.engine.space.positional import Columns
from mwe_explorer.engine.space.space import Neighbour, Space
from mwe_explorer.engine.space.substitutes import Substitutes
from mwe_explorer.engine.statistics import Interval, adjusted_for_false_discovery

FEWEST_USES = 5
"""On each side."""
FEWEST_LISTED_USES = 12
"""On each side. With fewer, hardly any change is clear enough for a list."""
_LISTED_SUBSTITUTES = 3

Outcome = Literal["changed", "stable", "undecided"]


@dataclass(frozen=True)
class ShiftSide:
    subcorpus: str
    frequency: int
    """Its uses outside repeated passages."""
    documents: int
    cosine: float | None
    """Of the compared uses' vector and the composed vector, if there is one."""
    interval: Interval | None
    idiomatic: float | None
    """The share of the compared uses that the classifier takes for idiomatic."""
    idiomatic_interval: Interval | None
    substitutes: list[Neighbour]
    neighbours: list[Neighbour]


@dataclass(frozen=True)
class Shift:
    expression: str
    outcome: Outcome
    shifted: bool
    """Whether the outcome is "changed"."""
    change: float | None
    """From 0, the same company on both sides, to 1, that of two unrelated phrases."""
    controls_change: float | None
    """The median change of the `controls`, which are phrases of like frequency."""
    controls: int
    parts_change: float | None
    p_value: float | None
    compared: int
    """The uses from each side that the cosines and the idiomatic shares rest on."""
    difference: float | None
    """The second side's cosine less the first's: negative if it is less compositional there."""
    interval: Interval | None
    first: ShiftSide
    second: ShiftSide

    @property
    def verdict(self) -> str:
        if self.p_value is None:
            side = min(self.first, self.second, key=lambda side: side.documents)
            return (
                f"Undecided: its uses in {side.subcorpus} are in "
                f"{counted(side.documents, 'document')}, and it takes {FEWEST_DOCUMENTS} to tell "
                "a meaning from a writer's habit."
            )
        if self.outcome == "undecided":
            return "Undecided: these uses neither show a change of meaning nor rule one out."
        if self.outcome == "stable":
            return "No change of meaning shows, beyond the drift of the words around any phrase."
        if self.controls_change is None:
            return "Its meaning changed, though there are too few like phrases to compare it with."
        return "Its meaning changed: its company differs more than like phrases' and its parts' do."


@dataclass(frozen=True)
class Shifted:
    """A row of the list of changes."""

    expression: str
    change: float
    expected: float
    """The greater of the controls' change and the parts'."""
    p_value: float
    q_value: float
    first: str
    first_frequency: int
    first_substitutes: list[str]
    second: str
    second_frequency: int
    second_substitutes: list[str]


@dataclass(frozen=True)
class ShiftList:
    rows: list[Shifted]
    sides: str
    """What was set against what, in words."""
    tested: int
    passed_alone: int
    """How many more have a p-value that would do if no others had been tested."""

    @property
    def summary(self) -> str:
        if not self.tested:
            return (
                f"Nothing could be tested: no set phrase has {FEWEST_LISTED_USES} uses, in "
                f"{FEWEST_DOCUMENTS} documents, on each side."
            )
        summary = (
            f"{len(self.rows) or 'None'} of the {counted(self.tested, 'expression')} tested "
            f"clearly changed, at a false discovery rate of {LEVEL:.0%}."
        )
        if self.passed_alone:
            summary += f" Asked about alone, {self.passed_alone}{' more' if self.rows else ''}"
            summary += " would pass, but among so many some do by chance."
        return summary


class Shifts:
    """With no side named, each expression's earlier uses are set against its later ones."""

    def __init__(
        self, space: Space, subcorpora: Subcorpora, controls: Pool, substitutes: Substitutes
    ) -> None:
        self._space = space
        self._subcorpora = subcorpora
        self._controls = controls
        self._substitutes = substitutes
        self._columns = Columns.of(space.corpus)

    def of(
        self,
        expression: str,
        match: Match,
        where: Where,
        against: Where,
        classify: Callable[[Uses], Mask | None],
        top: int,
    ) -> Shift:
        """Compare one expression. `classify` says which of some uses are idiomatic, if it can."""
        pattern, all_uses = match
        order, division = self._division(expression, all_uses, where, against)
        uses = [order.within(side, order.counted(all_uses)) for side in division.sides]
        names = list(map(order.name, division.sides))
        for name, own in zip(names, uses, strict=True):
            if len(own) < FEWEST_USES:
                raise ExplorerError(
                    f"{expression!r} has {counted(len(own), 'use')} in {name}, and needs "
                    f"{FEWEST_USES} on each side. Widen that side."
                )
        [test] = self.tests([Subject(match, division)], order)
        compared, random = min(*map(len, uses), MOST_USES), np.random.default_rng(0)
        samples = [own[np.sort(random.choice(len(own), compared, replace=False))] for own in uses]
        *cosines, difference = self._cosines(match, samples)
        shares = [idiomatic_share(classify(each), each, self._space.corpus) for each in samples]
        first, second = (
            self._side(name, (pattern, own), cosine, share, top)
            for name, own, cosine, share in zip(names, uses, cosines, shares, strict=True)
        )
        outcome = outcome_of(test)
        return Shift(
            expression=expression,
            outcome=outcome,
            shifted=outcome == "changed",
            change=_shown(test.change.share) if test else None,
            controls_change=test.drift.usual if test else None,
            controls=test.drift.controls if test else 0,
            parts_change=_shown(test.parts) if test and test.parts is not None else None,
            p_value=test.p_value if test else None,
            compared=compared,
            difference=difference.value,
            interval=difference.interval,
            first=first,
            second=second,
        )

    def changed(
        self, pool: Pool, where: Where, against: Where, progress: Callable[[float], None]
    ) -> ShiftList:
        """List those of `pool` whose meaning changed, the clearest first."""
        order = self._orders(where, against)[0]
        progress(0)
        names, subjects = subjects_of(pool, order)
        tests = self.tests(subjects, order, progress)
        p_values = np.array([test.p_value if test else np.nan for test in tests])
        q_values = adjusted_for_false_discovery(p_values)
        rows = [
            self._row(names[at], subjects[at], test, float(q_values[at]), order)
            for at, test in enumerate(tests)
            if test and q_values[at] <= LEVEL
        ]
        rows.sort(key=lambda row: row.p_value)
        progress(1)
        tested, passed = int((~np.isnan(p_values)).sum()), int((p_values <= LEVEL).sum())
        sides = "Each expression's earlier uses against its later ones"
        if conditions(where) or conditions(against):
            sides = " against ".join(map(order.name, NAMED_SIDES.sides))
        return ShiftList(rows, sides, tested, passed - len(rows))

    def tests(
        self,
        subjects: Sequence[Subject],
        order: Order,
        progress: Callable[[float], None] = lambda _: None,
    ) -> list[DriftTest | None]:
        companies = Companies(self._space, self._columns, order)
        return drift_tests(subjects, self._controls, order, companies, progress)

    def _orders(self, where: Where, against: Where) -> list[Order]:
        """Return the named sides, or else time: by years if possible, and then by dates."""
        subcorpora, corpus = self._subcorpora, self._space.corpus
        fields = subcorpora.fields
        if conditions(where) or conditions(against):
            return [Order.of_sides(subcorpora.sides(where, against), fields)]
        time = fields.require_time("a comparison with no --where or --against")
        years = time.binned("year")
        times = [years, time] if len(years.numbers) > 1 else [time]
        return [Order.of_time(each, corpus) for each in times]

    def _division(
        self, expression: str, uses: Uses, where: Where, against: Where
    ) -> tuple[Order, Division]:
        for order in self._orders(where, against):
            if conditions(where) or conditions(against):
                return order, NAMED_SIDES
            if division := order.halves(order.counted(uses)):
                return order, division
        raise ExplorerError(
            f"{expression!r} is not used at two different dates. Name two sides with --where and "
            "--against."
        )

    def _cosines(self, match: Match, samples: list[Uses]) -> tuple[Estimate, Estimate, Estimate]:
        pattern, _ = match
        if pattern.parts and (composed := compose([match], self._space)[0].composed).any():
            return cosines_of(pattern, samples, composed, self._space)
        return Estimate(), Estimate(), Estimate()

    def _side(
        self, name: str, match: Match, cosine: Estimate, idiomatic: Estimate, top: int
    ) -> ShiftSide:
        pattern, uses = match
        space, corpus = self._space, self._space.corpus
        neighbours = []
        if pattern.parts:
            [vectors] = compose([match], space)
            neighbours = steady_neighbours(pattern, uses, vectors, space, top)[0].named(corpus)
        return ShiftSide(
            subcorpus=name,
            frequency=len(uses),
            documents=len(np.unique(corpus.documents_of(uses.first))),
            cosine=cosine.value,
            interval=cosine.interval,
            idiomatic=idiomatic.value,
            idiomatic_interval=idiomatic.interval,
            substitutes=self._substitutes_of(pattern, uses, top),
            neighbours=neighbours,
        )

    def _substitutes_of(self, pattern: Pattern, uses: Uses, top: int) -> list[Neighbour]:
        return self._substitutes.words(self._substitutes.evidence(pattern, uses), top)

    def _row(
        self, expression: str, subject: Subject, test: DriftTest, q_value: float, order: Order
    ) -> Shifted:
        pattern, uses = subject.match
        first, second = subject.division.sides
        earlier, later = (order.within(side, order.counted(uses)) for side in (first, second))

        def substitutes(own: Uses) -> list[str]:
            return [each.word for each in self._substitutes_of(pattern, own, _LISTED_SUBSTITUTES)]

        return Shifted(
            expression=expression,
            change=_shown(test.change.share),
            expected=_shown(test.expected),
            p_value=test.p_value,
            q_value=q_value,
            first=order.name(first),
            first_frequency=len(earlier),
            first_substitutes=substitutes(earlier),
            second=order.name(second),
            second_frequency=len(later),
            second_substitutes=substitutes(later),
        )


def subjects_of(pool: Pool, order: Order) -> tuple[list[str], list[Subject]]:
    """Choose what a list tests: the phrases with enough uses on both sides."""
    rows = np.flatnonzero(pool.has_enough(order, FEWEST_LISTED_USES))
    names, subjects = [], []
    for row, match in zip(rows.tolist(), pool.matches(rows), strict=True):
        uses = order.counted(match[1])
        if division := order.halves(uses):
            fewest = min(len(order.within(side, uses)) for side in division.sides)
            if fewest >= FEWEST_LISTED_USES:
                names.append(pool.expressions[row])
                subjects.append(Subject(match, division))
    return names, subjects


def outcome_of(test: DriftTest | None) -> Outcome:
    if test and test.p_value <= LEVEL:
        return "changed"
    return "stable" if test and test.rules_out_a_new_meaning else "undecided"


def _shown(share: float) -> float:
    """An unbiased estimate can stray beyond the ends of its scale."""
    return min(max(share, 0.0), 1.0)
