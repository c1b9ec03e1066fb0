"""An expression's uses per million words, for each value of a field."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.corpus.fields.dates import YEAR
from mwe_explorer.engine.corpus.fields.field import DATE, PERIODS, TEXT, Field, Value
from mwe_explorer.engine.corpus.fields.subcorpus import Subcorpus, replaced
from mwe_explorer.engine.distribution.concentration import Supplier, Suppliers, supplier_of
from mwe_explorer.engine.distribution.rate_intervals import Unit, Units
from mwe_explorer.engine.expressions.by_document import DocumentCounts
from mwe_explorer.engine.expressions.concordance import Concordance
from mwe_explorer.engine.plurals import counted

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
    mostly_from: str | None
    """The one document, or value of another field, that supplies over half of the uses."""
    mostly_from_uses: int | None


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
    lows: Floats
    highs: Floats
    """The ends of the 95% interval of each frequency."""
    unit: Unit
    """What the intervals take for independent."""
    suppliers: Suppliers
    """By the field's codes."""
    supplier: Supplier | None
    """What supplies most of all the uses, if anything does."""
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

    @property
    def cautions(self) -> list[str]:
        """What a reader must know before quoting the rates, in whole sentences."""
        cautions = []
        if self.supplier:
            name, uses = self.supplier
            cautions.append(f"{uses:,} of the {self.frequencies.sum():,} uses come from {name}.")
        if self.unit == "passages":
            cautions.append(
                "Too few documents to compare: the intervals hold for these texts only."
            )
        return cautions

    @cached_property
    def peak(self) -> int:
        """The row whose rate is most surely high."""
        return int((self.lows / self.words).argmax())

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
        columns = ("codes", "frequencies", "words", "documents", "lows", "highs")
        return replace(self, **{name: getattr(self, name)[order] for name in columns})

    def conditions(self, index: int) -> tuple[str, ...]:
        """What chooses one row's documents."""
        return replaced(self.where, self.by, self.field.condition(int(self.codes[index])))

    @cached_property
    def has_suppliers(self) -> bool:
        """Whether any row's uses are `mostly_from` one place."""
        return any(map(self._supplier_of, self.codes[self.frequencies > 0].tolist()))

    def _supplier_of(self, code: int) -> Supplier | None:
        """A row's own value goes without saying."""
        supplier = self.suppliers.of_group(code)
        return supplier if supplier and supplier.name != self.field.condition(code) else None

    def __len__(self) -> int:
        return len(self.codes)

    def __iter__(self) -> Iterator[Rate]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: int) -> Rate:
        code, uses, words = (
            int(each[index]) for each in (self.codes, self.frequencies, self.words)
        )
        supplier = self._supplier_of(code)
        return Rate(
            value=self.field.value(code),
            frequency=uses,
            words=words,
            per_million=MILLION * uses / words,
            low=MILLION * float(self.lows[index]) / words,
            high=MILLION * float(self.highs[index]) / words,
            documents=int(self.documents[index]),
            mostly_from=supplier.name if supplier else None,
            mostly_from_uses=supplier.uses if supplier else None,
        )


def spread_of(
    expression: str, concordance: Concordance, field: Field, subcorpus: Subcorpus
) -> Spread:
    """The `concordance` has the uses in the subcorpus."""
    firsts, time = concordance.uses.first, concordance.fields.time
    uses, sizes = DocumentCounts.of([firsts], subcorpus.corpus), subcorpus.sizes
    groups, size = field.codes.take(uses.documents), len(field.values)
    words = np.bincount(field.codes, sizes, size).astype(np.int64)
    frequencies = np.bincount(groups, uses.counts, size).astype(np.int64)
    codes = np.flatnonzero(words)
    units = Units.of(firsts, field, concordance.fields.author, subcorpus)
    lows, highs = units.intervals(frequencies)
    return Spread(
        expression=expression,
        field=field,
        where=subcorpus.conditions,
        codes=codes,
        frequencies=frequencies[codes],
        words=words[codes],
        documents=np.bincount(groups, minlength=size)[codes],
        lows=lows[codes],
        highs=highs[codes],
        unit=units.kind,
        suppliers=Suppliers.of(concordance, field.codes, sizes),
        supplier=supplier_of(concordance, subcorpus),
        dispersion=_known(uses.dispersion(sizes)),
        trend=_known(uses.trend(time, sizes)) if time else None,
    )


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


def _known(values: Floats) -> float | None:
    return None if np.isnan(values[0]) else round(float(values[0]), 6)
