"""Rows with the further fields that can be asked for."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from mwe_explorer.engine.formats.export import Records
from mwe_explorer.engine.formats.lexicon import Example
from mwe_explorer.engine.ranking.ranked_list import RankedList
from mwe_explorer.engine.ranking.rows import Row

if TYPE_CHECKING:
    from mwe_explorer.engine.complexity.predicted_columns import PredictedColumns
    from mwe_explorer.engine.distribution.score_test import Significance

_PREDICTED_FIELDS = ("type", "complexity", "idiomatic", "complexity_low", "complexity_high")


@dataclass(frozen=True)
class WithComplexity(Row):
    type: str | None
    complexity: float | None
    idiomatic: bool | None
    """If so, `complexity` is only that of its words, and it has no interval."""
    complexity_low: float | None
    complexity_high: float | None


@dataclass(frozen=True)
class WithDistribution(Row):
    trend: float | None
    trend_p_value: float | None
    trend_q_value: float | None
    dispersion: float | None


@dataclass(frozen=True)
class WithExample(Row):
    example: str | None
    source: str | None
    citation: str | None


# Each combination has a class of its own, so that a row has just the fields of the command's JSON,
# and can still be compared and pickled. A dataclass lists its last base's fields first.


@dataclass(frozen=True)
class WithComplexityAndDistribution(WithDistribution, WithComplexity): ...


@dataclass(frozen=True)
class WithComplexityAndExample(WithExample, WithComplexity): ...


@dataclass(frozen=True)
class WithDistributionAndExample(WithExample, WithDistribution): ...


@dataclass(frozen=True)
class WithAll(WithExample, WithDistribution, WithComplexity): ...


def with_further_fields(
    ranked: RankedList,
    *,
    predicted: "PredictedColumns | None",
    trend_test: "Significance | None",
    examples: Iterator[Example | None] | None,
) -> Records[Row]:
    """Make every row, with the fields of whichever of the three are given."""
    kind = _row_class(
        complexity=predicted is not None,
        distribution=trend_test is not None,
        example=examples is not None,
    )
    rows = []
    for index, row in enumerate(ranked):
        more: dict[str, Any] = {}
        if predicted is not None:
            prediction = predicted.row(int(ranked.order[index]))
            more |= {name: getattr(prediction, name, None) for name in _PREDICTED_FIELDS}
        if trend_test is not None:
            more["trend"] = ranked.trend(index)
            more["trend_p_value"], more["trend_q_value"] = trend_test.row(index)
            more["dispersion"] = ranked.dispersion(index)
        if examples is not None:
            example = next(examples)
            more["example"] = example.text if example else None
            more["source"] = example.source if example else None
            more["citation"] = example.citation if example else None
        rows.append(kind(**vars(row), **more) if more else row)
    return Records.of(rows, kind)


def _row_class(*, complexity: bool, distribution: bool, example: bool) -> type[Row]:
    if complexity and distribution:
        return WithAll if example else WithComplexityAndDistribution
    if complexity:
        return WithComplexityAndExample if example else WithComplexity
    if distribution:
        return WithDistributionAndExample if example else WithDistribution
    return WithExample if example else Row
