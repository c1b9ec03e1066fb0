"""The list of expressions, with the threshold as a line through it."""

from typing import TYPE_CHECKING

from rich.text import Text

from mwe_explorer.engine.ranking.rows import Row
from mwe_explorer.tui.explore.columns import (
    PredictedCells,
    ShownRow,
    columns_for,
    shows_predictions,
)
from mwe_explorer.tui.explore.query import ListRows
from mwe_explorer.tui.jobs import Jobs
from mwe_explorer.tui.session import Session
from mwe_explorer.tui.widgets.line_list import Divider
from mwe_explorer.tui.widgets.table import Column, LazyRows, TableView
from mwe_explorer.tui.widgets.threshold_bar import threshold_text

if TYPE_CHECKING:
    from mwe_explorer.engine.complexity.phrases import Prediction

_Typed = tuple[str, str | None, str | None, str | None]
"""A row's expression, kind, meaning and label: an edit of these may change its prediction."""


def _typed(row: Row) -> _Typed:
    return row.expression, row.kind, row.meaning, row.label


def _cells(prediction: "Prediction | None") -> PredictedCells:
    # The complexity package is slow to import, and the first frame does without it.
    from mwe_explorer.engine.complexity.mwe_types import type_named

    if prediction is None:
        return PredictedCells()
    short_type = type_named(prediction.type).short_name
    return PredictedCells(short_type, prediction.complexity, prediction.idiomatic)


class ExpressionTable(TableView):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.rows: ListRows | None = None
        self._session = session
        self._direction = 1
        self._votes_drawn: object = None
        self._jobs = Jobs(self)
        self._predicted: dict[_Typed, PredictedCells] = {}
        self._shows_predictions = False

    @property
    def selected(self) -> Row | None:
        return self.rows[self.cursor] if self.rows else None

    @property
    def upcoming(self) -> str | None:
        """It is the next row's expression, in the direction in which the cursor last moved."""
        index = self.cursor + self._direction
        return self.rows.expression_at(index) if self.rows and 0 <= index < self.count else None

    def show_list(self, rows: ListRows, cursor: int | None, empty: str) -> None:
        self._take(rows)
        self.show_rows(
            LazyRows(len(rows), self._shown_row), self._columns, cursor=cursor, empty=empty
        )
        self._select()

    def action_move(self, rows: int) -> None:
        # Not by a message: rows that arrived before it would put the cursor back.
        super().action_move(rows)
        if (votes := self._session.workspace.gold.votes) is not self._votes_drawn:
            self._votes_drawn = votes  # a colleague's labels may have come in
            self.redraw()
        self._direction = -1 if rows < 0 and self.cursor else 1
        self._select()

    def _select(self) -> None:
        if self.rows:
            self._session.select(self.rows.expression_at(self.cursor))

    def show_threshold(self, threshold: float) -> None:
        if self.rows is not None and threshold != self.rows.ranked.threshold:
            crossed = self.rows.between(self.rows.ranked.threshold, threshold)
            self._take(self.rows.at_threshold(threshold))
            self.redraw(crossed)

    def _take(self, rows: ListRows) -> None:
        self.rows = rows
        before = rows.threshold_row
        self.divider = None if before is None else Divider(before, self._draw_threshold)

    def _columns(self, width: int) -> list[Column[ShownRow]]:
        assert self.rows is not None
        query = self.rows.query
        spans_time = self.rows.ranked.counts.time_slices is not None
        columns = columns_for(width, query.sort, query.reverse, spans_time)
        self._shows_predictions = shows_predictions(columns)
        return columns

    def _shown_row(self, index: int) -> ShownRow:
        assert self.rows is not None
        ranked, at = self.rows.place(index)
        row = ranked.row(at, brief=not self._shows_predictions)
        predicted = self._predicted.get(_typed(row))
        if predicted is None and self._shows_predictions and not self._jobs.is_busy("predict"):
            self._predict_visible_rows(self.rows)
        return ShownRow(row, ranked, at, index < self.rows.first_listed, predicted)

    def _draw_threshold(self, width: int) -> Text:
        assert self.rows is not None
        arrow = "▼" if self.rows.query.reverse else "▲"
        words = f" {arrow} flagged: below {threshold_text(self.rows.ranked.threshold)} "
        return Text.assemble((words.center(width, "─"), "accent"))

    def _predict_visible_rows(self, rows: ListRows) -> None:
        """Only the rows in sight are predicted, so that the columns never wait for a whole list."""
        visible = [_typed(rows[index]) for index in self.visible_rows]
        expressions = [expression for expression, *_ in visible]

        def done(answers: dict[_Typed, PredictedCells]) -> None:
            self._predicted |= answers
            self.redraw()

        def failed(problem: str) -> None:
            done(dict.fromkeys(visible, PredictedCells()))
            self.notify(problem, severity="error", markup=False)

        def work() -> dict[_Typed, PredictedCells]:
            lists = self._session.workspace.lists
            predicted = lists.predictions(lists.of(expressions))
            return {name: _cells(predicted.row(at)) for at, name in enumerate(visible)}

        self._jobs.ask("predict", work, done, failed)
