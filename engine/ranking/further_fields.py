"""Rows with the further fields that can be asked for."""

from dataclasses import dataclass

from mwe_explorer.engine.ranking.rows import Row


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


def row_class(*, complexity: bool, distribution: bool, example: bool) -> type[Row]:
    if complexity and distribution:
        return WithAll if example else WithComplexityAndDistribution
    if complexity:
        return WithComplexityAndExample if example else WithComplexity
    if distribution:
        return WithDistributionAndExample if example else WithDistribution
    return WithExample if example else Row
