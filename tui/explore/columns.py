"""The list's columns: as many as there is room for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rich.text import Text

from mwe_explorer.engine.formats.labels import NON_COMPOSITIONAL
from mwe_explorer.engine.ranking.ranked_list import RankedList
from mwe_explorer.engine.ranking.rows import Row
from mwe_explorer.tui.dialogs.choice import Option
from mwe_explorer.tui.widgets.rates import sparkline
from mwe_explorer.tui.widgets.table import Column, Rest, fixed_width
from mwe_explorer.tui.widgets.text import figure, mark, plain

_NARROWEST_EXPRESSION = 18
_ROOMY_EXPRESSION = 24
_PENDING = "…"


@dataclass(frozen=True)
class PredictedCells:
    short_type: str | None = None
    complexity: float | None = None
    is_idiomatic: bool = False


@dataclass(frozen=True)
class ShownRow:
    """A row comes with its place in its list, which gives the slower figures on demand."""

    row: Row
    ranked: RankedList
    index: int
    is_pinned: bool
    predicted: PredictedCells | None
    """It is None until the model has answered."""


def _expression(shown: ShownRow) -> Text:
    are_candidates = shown.ranked.listed.given is None
    name = shown.row.headword if are_candidates else shown.row.expression
    return plain(name, "italic" if shown.is_pinned else "")


def _score(shown: ShownRow) -> Text:
    """A sign marks a flagged score, since the threshold's line shows in only one order."""
    score = figure(shown.row.score)
    return plain(f"{score}*", "accent") if shown.row.flagged else plain(f"{score} ")


def _label(shown: ShownRow) -> Text:
    label = shown.row.label
    return mark(None if label is None else label == NON_COMPOSITIONAL).append("  ")


def _trend(shown: ShownRow) -> str:
    """In a list that is sorted by trend, a question mark follows one that could be chance."""
    trend, test = shown.ranked.trend(shown.index), shown.ranked.tested_trends
    if test is None or trend is None:
        return figure(trend)
    return figure(trend) + (" " if test.beyond_chance[shown.index] else "?")


def _time_line(shown: ShownRow) -> str:
    return sparkline(shown.ranked.time_line(shown.index))


def _type(shown: ShownRow) -> str:
    return (shown.predicted.short_type or "–") if shown.predicted else _PENDING


def _complexity(shown: ShownRow) -> str:
    if shown.predicted is None:
        return _PENDING
    return "idiomatic" if shown.predicted.is_idiomatic else figure(shown.predicted.complexity)


def _count(count: int) -> str:
    return f"{count:,}" if count < 100_000 else f"{count // 1000}k"


def _figures(
    title: str, width: int, text: Callable[[ShownRow], str], sort: str
) -> Column[ShownRow]:
    return Column(title, width, text, "right", role="muted", sort=sort)


def _words(title: str, width: int, text: Callable[[ShownRow], str], sort: str) -> Column[ShownRow]:
    return Column(title, width, text, role="muted", indent=2, sort=sort)


# Each width has room for the arrow of a sorted column.
EXPRESSION = Column("expression", Rest(least=4, most=44), _expression, sort="expression")
SCORE = Column("score", 7, _score, "right", sort="score")
LABEL = Column("label", 6, _label, "right", sort="label")
USES = _figures("uses", 7, lambda s: _count(s.row.frequency), "frequency")
TREND = _figures("trend", 7, _trend, "trend")
DISPERSION = _figures("disp.", 7, lambda s: figure(s.ranked.dispersion(s.index)), "dispersion")
TIME_LINE = _words("over time", 14, _time_line, "trend")
KIND = _words("kind", 22, lambda s: s.row.kind or "–", "")
DOCUMENTS = _figures("docs", 7, lambda s: _count(s.row.documents), "documents")
TYPE = _words("type", 16, _type, "type")
COMPLEXITY = _figures("complexity", 12, _complexity, "complexity")
NPMI = _figures("NPMI", 7, lambda s: figure(s.row.npmi), "npmi")
LOG_DICE = _figures("logDice", 9, lambda s: figure(s.row.log_dice, 1), "log_dice")
LOG_LIKELIHOOD = _figures(
    "log-lik.", 9, lambda s: figure(s.row.log_likelihood, 0), "log_likelihood"
)
LENGTH = _figures("words", 7, lambda s: str(s.row.length), "length")

_ALWAYS = (EXPRESSION, SCORE, LABEL)
_IF_ROOM = (
    USES,
    TREND,
    DISPERSION,
    TIME_LINE,
    KIND,
    DOCUMENTS,
    TYPE,
    COMPLEXITY,
    NPMI,
    LOG_DICE,
    LOG_LIKELIHOOD,
    LENGTH,
)
_LOWEST_FIRST = (SCORE, EXPRESSION, TYPE, DISPERSION)
_ORDERS = {
    SCORE: "likeliest idioms first",
    EXPRESSION: "A to Z",
    LABEL: "labelled idiomatic first",
    USES: "commonest first",
    TREND: "rising first; S: dying out",
    DISPERSION: "dispersion: most evenly spread first",
    DOCUMENTS: "in most documents first",
    TYPE: "by predicted type of expression",
    COMPLEXITY: "idiomatic first, then the hardest to read",
    NPMI: "most strongly associated first",
    LOG_DICE: "association, any size",
    LOG_LIKELIHOOD: "log-likelihood: surest association first",
    LENGTH: "longest first",
}


def sort_options(has_dates: bool) -> list[Option[str]]:
    return [
        Option(column.sort, str(column.title), meaning)
        for column, meaning in _ORDERS.items()
        if has_dates or column is not TREND
    ]


@lru_cache(16)
def columns_for(width: int, sort: str, reverse: bool, spans_time: bool) -> list[Column[ShownRow]]:
    """Choose the columns that fit. The sorted one is always among them, and has an arrow."""
    sorted_by = next(column for column in _ORDERS if column.sort == sort)
    room = width - fixed_width(_ALWAYS)
    chosen: list[Column[ShownRow]] = []
    for column in _by_priority(sorted_by, spans_time):
        room -= fixed_width([column])
        least = _ROOMY_EXPRESSION if chosen else _NARROWEST_EXPRESSION
        if room < least and column is not sorted_by:
            break
        chosen.append(column)
    is_rising = (sorted_by in _LOWEST_FIRST) != reverse
    title = plain(f"{sorted_by.title}{'▲' if is_rising else '▼'}", "accent")
    return [
        replace(column, title=title) if column is sorted_by else column
        for column in (*_ALWAYS, *sorted(chosen, key=_IF_ROOM.index))
    ]


def shows_predictions(columns: Sequence[Column[ShownRow]]) -> bool:
    return any(column.sort in (TYPE.sort, COMPLEXITY.sort) for column in columns)


def _by_priority(sorted_by: Column[ShownRow], spans_time: bool) -> list[Column[ShownRow]]:
    """List the optional columns in the order in which they get room."""
    first = [sorted_by] if sorted_by in _IF_ROOM else []
    if sorted_by is TREND and spans_time:
        first.append(TIME_LINE)
    unwanted = [TREND, DISPERSION] if spans_time else [TREND, DISPERSION, TIME_LINE]
    return first + [column for column in _IF_ROOM if column not in first + unwanted]
