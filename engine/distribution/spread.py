"""An expression's uses per million words, for each value of a field."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.corpus.fields.dates import YEAR
from mwe_explorer.engine.corpus.fields.field import DATE, PERIODS, TEXT, Field, Value
from mwe_explorer.engine.corpus.fields.subcorpus import Subcorpus, replaced
from mwe_explorer.engine.expressions.by_document import DocumentCounts
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.statistics import Z_95

MILLION = 1e6


@dataclass(frozen=True)
class Rate:
    value: Value
    frequency: int
    words: int
    per_million: float
    low: float
    high: float
    """`low` to `high` is a 95% interval of `per_million`."""
    documents: int
    """How many hold a use."""


@dataclass(frozen=True)
class Spread:
    """One `Rate` for each value that has words, in the field's order; the missing value is last."""

    expression: str
    field: Field
    where: tuple[str, ...]
    """The subcorpus's conditions."""
    codes: Ints
    frequencies: Ints
    words: Ints
    documents: Ints
    burstiness: float
    """How many times more the documents' counts vary than independent uses would."""
    dispersion: float | None
    trend: float | None

    @property
    def subcorpus(self) -> str:
        return ", ".join(self.where) or "the whole corpus"

    @property
    def by(self) -> str:
        return self.field.name

    @property
    def is_ordered(self) -> bool:
        return self.field.kind != TEXT

    @property
    def is_time(self) -> bool:
        return self.field.kind == DATE

    @cached_property
    def per_million(self) -> Floats:
        return MILLION * self.frequencies / self.words

    @property
    def overall(self) -> float:
        """Uses per million words, all values together."""
        return MILLION * int(self.frequencies.sum()) / int(self.words.sum())

    @property
    def summary(self) -> str:
        figures = [
            counted(int(self.frequencies.sum()), "use"),
            f"{self.overall:,.1f} per million words",
        ]
        figures += [] if self.trend is None else [f"trend {self.trend:+z.2f}"]
        figures += [] if self.dispersion is None else [f"dispersion {self.dispersion:.2f}"]
        return ", ".join(figures)

    @cached_property
    def peak(self) -> int:
        """The row whose rate is most surely high."""
        low, _ = count_interval(self.frequencies, self.burstiness)
        return int((low / self.words).argmax())

    @cached_property
    def ceiling(self) -> float:
        """A top for a chart: above every rate, but not stretched by a short text's interval."""
        return max(self[self.peak].high, float(self.per_million.max()))

    @cached_property
    def steps(self) -> list[int]:
        """For each row that is a time, its place on an axis: years and decades keep their gaps."""
        dated = self.codes[self.codes < len(self.field.numbers)]
        if self.by not in PERIODS or not len(dated):
            return list(range(len(dated)))
        times = (self.field.numbers[dated] // (YEAR * PERIODS[self.by])).astype(int)
        steps: list[int] = (times - times[0]).tolist()
        return steps

    def commonest_first(self) -> "Spread":
        order = np.argsort(-self.per_million, kind="stable")
        columns = ("codes", "frequencies", "words", "documents")
        return replace(self, **{name: getattr(self, name)[order] for name in columns})

    def conditions(self, index: int) -> tuple[str, ...]:
        """What chooses one row's documents."""
        return replaced(self.where, self.by, self.field.condition(int(self.codes[index])))

    def __len__(self) -> int:
        return len(self.codes)

    def __iter__(self) -> Iterator[Rate]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: int) -> Rate:
        uses, words = int(self.frequencies[index]), int(self.words[index])
        low, high = (MILLION * float(end) / words for end in count_interval(uses, self.burstiness))
        value, documents = self.field.value(int(self.codes[index])), int(self.documents[index])
        return Rate(value, uses, words, MILLION * uses / words, low, high, documents)


def spread_of(
    expression: str, firsts: Ints, field: Field, time: Field | None, subcorpus: Subcorpus
) -> Spread:
    """`firsts` are the positions of the uses in the subcorpus."""
    uses, sizes = DocumentCounts.of([firsts], subcorpus.corpus), subcorpus.sizes
    groups, size = field.codes.take(uses.documents), len(field.values)
    words = np.bincount(field.codes, sizes, size).astype(np.int64)
    frequencies = np.bincount(groups, uses.counts, size).astype(np.int64)
    codes = np.flatnonzero(words)
    return Spread(
        expression=expression,
        field=field,
        where=subcorpus.conditions,
        codes=codes,
        frequencies=frequencies[codes],
        words=words[codes],
        documents=np.bincount(groups, minlength=size)[codes],
        burstiness=_burstiness(uses, field.codes, sizes, frequencies, words),
        dispersion=_known(uses.dispersion(sizes)),
        trend=_known(uses.trend(time, sizes)) if time else None,
    )


def count_interval(count: int | Ints, burstiness: float) -> tuple[Floats, Floats]:
    """The 95% score interval of a count whose variance is `burstiness` times its mean."""
    slack = Z_95**2 * burstiness
    high = count + slack / 2 + np.sqrt(slack * count + slack**2 / 4)
    return np.square(count) / high, high


class TimeSlices:
    """A subcorpus's years in a few stretches of equal length, for a sparkline."""

    def __init__(self, years: Field, sizes: Ints, most: int) -> None:
        words = np.bincount(years.codes, sizes, len(years.values))[: len(years.numbers)]
        present = np.flatnonzero(words)
        self.years = [int(years.values[at]) for at in present[[0, -1]]] if len(present) else []
        span = self.years[1] - self.years[0] + 1 if self.years else 0
        self.count = min(most, span)
        slice_of = np.full(len(years.values), self.count)
        for code in present:
            slice_of[code] = (int(years.values[code]) - self.years[0]) * self.count // span
        self._slices = slice_of.take(years.codes)
        self._words = np.bincount(self._slices, sizes, self.count + 1)[:-1]

    def rates(self, documents: Ints, counts: Ints) -> list[float | None]:
        """Uses per million words in each stretch; None where the corpus has no text."""
        uses = np.bincount(self._slices.take(documents), counts, self.count + 1)[:-1]
        pairs = zip(uses.tolist(), self._words.tolist(), strict=True)
        return [MILLION * found / words if words else None for found, words in pairs]


def _burstiness(
    uses: DocumentCounts, groups: Ints, sizes: Ints, frequencies: Ints, words: Ints
) -> float:
    """The quasi-Poisson dispersion: the documents' squared distances from their own group's rate,
    over what chance would give. Never under 1."""
    shares = sizes / np.maximum(words, 1).take(groups)
    expected = shares * frequencies.take(groups)
    by_chance = float(expected @ (1 - shares))
    expected[uses.documents] -= uses.counts
    return max(float(expected @ expected) / by_chance, 1) if by_chance > 1e-9 else 1


def _known(values: Floats) -> float | None:
    return None if np.isnan(values[0]) else round(float(values[0]), 6)
