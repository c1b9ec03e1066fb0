"""The list's columns: as many as there is room for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from rich.text import Text

from mwe_explorer.engine.formats.labels import NON_COMPOSITIONAL
from mwe_explorer.engine.ranking.ranked_list import RankedList
from mwe_explorer.engine.ranking.rows import Row
from mwe_explorer.tui.widgets.rates import sparkline
from mwe_explorer.tui.widgets.text import Align, cell, figure, mark

_NARROWEST_EXPRESSION, _ROOMY_EXPRESSION, _WIDEST_EXPRESSION = 18, 24, 44
_PENDING = "…"


@dataclass(frozen=True)
class PredictedCells:
    type: str | None
    """Its short name."""
    complexity: float | None


@dataclass(frozen=True)
class LateCells:
    """What a row's other cells are made from, only if their columns are shown."""

    predicted: PredictedCells | None
    ranked: RankedList
    index: int


@dataclass(frozen=True)
class Column:
    sort: str
    title: str
    width: int
    """With the space before it, and room for the arrow of a sorted column."""
    text: Callable[[Row, LateCells], str]
    meaning: str
    align: Align = "right"


EXPRESSION = Column("expression", "expression", 0, lambda r, _: r.expression, "A to Z", "left")
SCORE = Column("score", "score", 7, lambda r, _: figure(r.score), "likeliest idioms first")
GOLD = Column("label", "gold", 5, lambda r, _: "", "labelled idiomatic first")
TIME_LINE = Column(
    "time line",
    "over time",
    14,
    lambda _, c: "  " + sparkline(c.ranked.time_line(c.index)),
    "",
    "left",
)
TREND = Column(
    "trend", "trend", 7, lambda _, c: figure(c.ranked.trend(c.index)), "rising first; S: dying out"
)
DISPERSION = Column(
    "dispersion",
    "disp.",
    7,
    lambda _, c: figure(c.ranked.dispersion(c.index)),
    "dispersion: most evenly spread first",
)
KIND = Column("kind", "kind", 22, lambda r, _: f"  {r.kind or '–'}", "", "left")
OTHERS = (
    Column("frequency", "uses", 7, lambda r, _: _count(r.frequency), "commonest first"),
    TREND,
    DISPERSION,
    TIME_LINE,
    KIND,
    Column("documents", "docs", 7, lambda r, _: _count(r.documents), "in most documents first"),
    Column(
        "type",
        "type",
        16,
        lambda _, c: f"  {c.predicted.type or '–' if c.predicted else _PENDING}",
        "by predicted type of expression",
        "left",
    ),
    Column(
        "complexity",
        "complexity",
        12,
        lambda _, c: figure(c.predicted.complexity) if c.predicted else _PENDING,
        "predicted hardest to read first",
    ),
    Column("npmi", "NPMI", 7, lambda r, _: figure(r.npmi), "most strongly associated first"),
    Column("log_dice", "logDice", 9, lambda r, _: figure(r.log_dice, 1), "association, any size"),
    Column(
        "log_likelihood",
        "log-lik.",
        9,
        lambda r, _: figure(r.log_likelihood, 0),
        "log-likelihood: surest association first",
    ),
    Column("length", "words", 7, lambda r, _: str(r.length), "longest first"),
)


def sortable(has_dates: bool) -> list[Column]:
    others = [each for each in OTHERS if each.meaning and (has_dates or each is not TREND)]
    return [SCORE, EXPRESSION, GOLD, *others]


@dataclass(frozen=True)
class Layout:
    expression_width: int
    others: tuple[Column, ...]

    @property
    def shows_predictions(self) -> bool:
        return any(column.sort in ("type", "complexity") for column in self.others)

    @property
    def _placed(self) -> list[tuple[Column, int]]:
        rest = [(column, column.width) for column in (SCORE, GOLD, *self.others)]
        return [(EXPRESSION, self.expression_width), *rest]

    def header(self, sort: str, reverse: bool) -> Text:
        upwards = (sort in ("score", "expression", "type", "dispersion")) != reverse
        line = Text()
        for column, width in self._placed:
            is_sorted = column.sort == sort
            title = (
                "  " * (column.sort in ("type", "kind", TIME_LINE.sort))
                + column.title
                + "▼▲"[upwards] * is_sorted
            )
            line.append_text(cell(title, width, "accent" if is_sorted else "muted", column.align))
        return line

    def sort_at(self, x: int) -> str | None:
        for column, width in self._placed:
            if (x := x - width) < 0:
                return TREND.sort if column is TIME_LINE else column.sort * (column is not KIND)
        return None

    def line(self, row: Row, late: LateCells, *, pinned: bool = False) -> Text:
        # A sign beside the score, since the threshold's line is only there when sorted by score.
        score = figure(row.score) + ("*" if row.flagged else " ")
        name = row.headword if late.ranked.listed.given is None else row.expression
        return Text.assemble(
            cell(name, self.expression_width, "italic" if pinned else ""),
            cell(score, SCORE.width, "accent" if row.flagged else "", "right"),
            "  ",
            mark(None if row.label is None else row.label == NON_COMPOSITIONAL),
            "  ",
            *(cell(c.text(row, late), c.width, "muted", c.align) for c in self.others),
        )


@lru_cache(16)
def layout(width: int, sort: str, spans_time: bool) -> Layout:
    """The sorted column comes first in line for the room."""
    room = width - SCORE.width - GOLD.width
    chosen: list[Column] = []
    unasked = {TREND.sort, DISPERSION.sort, *[TIME_LINE.sort] * (not spans_time)} - {sort}
    offered = [each for each in OTHERS if each.sort not in unasked]
    first = {sort: 0} | ({TIME_LINE.sort: 1} if sort == TREND.sort else {})
    for column in sorted(offered, key=lambda each: first.get(each.sort, 2)):
        least = _ROOMY_EXPRESSION if chosen else _NARROWEST_EXPRESSION
        if room - column.width < least and column.sort != sort:
            break
        chosen.append(column)
        room -= column.width
    return Layout(min(max(room, 4), _WIDEST_EXPRESSION), tuple(sorted(chosen, key=OTHERS.index)))


def _count(count: int) -> str:
    return f"{count:,}" if count < 100_000 else f"{count // 1000}k"
