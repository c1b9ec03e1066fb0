"""The list of expressions, with the threshold as a line through it."""

from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.message import Message

from mwe_explorer.engine.ranking.rows import Row
from mwe_explorer.tui.explore.columns import LateCells, Layout, PredictedCells, layout
from mwe_explorer.tui.explore.query import Rows
from mwe_explorer.tui.jobs import Jobs
from mwe_explorer.tui.session import Session
from mwe_explorer.tui.widgets.line_list import Divider, LineList
from mwe_explorer.tui.widgets.threshold_bar import threshold_text


class ExpressionTable(LineList):
    @dataclass
    class SortAsked(Message):
        sort: str

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.rows: Rows | None = None
        self._session, self._jobs = session, Jobs(self)
        self._predicted: dict[str, PredictedCells] = {}

    @property
    def selected(self) -> Row | None:
        return self.rows[self.cursor] if self.rows else None

    def show_rows(self, rows: Rows, cursor: int | None, empty: str) -> None:
        self._take(rows)
        self.show(len(rows), self._draw_row, cursor=cursor, header=self._draw_header, empty=empty)
        self._select()

    def action_move(self, rows: int) -> None:
        # Not by a message: rows that arrived before it would put the cursor back.
        super().action_move(rows)
        self._select()

    def _select(self) -> None:
        if row := self.selected:
            self._session.select(row.expression)

    def show_threshold(self, threshold: float) -> None:
        if self.rows is not None and threshold != self.rows.ranked.threshold:
            self._take(self.rows.at_threshold(threshold))
            self.redraw()

    def prediction(self, expression: str) -> PredictedCells | None:
        return self._predicted.get(expression)

    def on_click(self, event: events.Click) -> None:
        if event.y == 0 and self.rows is not None:
            columns = self._layout(self.size.width - 2)
            if sort := columns.sort_at(event.x - 1):
                self.post_message(self.SortAsked(sort))

    def _take(self, rows: Rows) -> None:
        self.rows, before = rows, rows.threshold_row
        self.divider = None if before is None else Divider(before, self._draw_threshold)

    def _layout(self, width: int) -> Layout:
        assert self.rows is not None
        return layout(width, self.rows.query.sort, self.rows.ranked.counts.time_slices is not None)

    def _draw_header(self, width: int) -> Text:
        assert self.rows is not None
        query = self.rows.query
        return self._layout(width).header(query.sort, query.reverse)

    def _draw_row(self, index: int, width: int) -> Text:
        assert self.rows is not None
        row, columns = self.rows[index], self._layout(width)
        prediction = self.prediction(row.expression)
        if prediction is None and columns.shows_predictions and not self._jobs.is_busy("predict"):
            self._predict_visible_rows(self.rows)
        late = LateCells(prediction, *self.rows.place(index))
        return columns.line(row, late, pinned=index < self.rows.first_listed)

    def _draw_threshold(self, width: int) -> Text:
        assert self.rows is not None
        arrow = "▼" if self.rows.query.reverse else "▲"
        words = f" {arrow} flagged: below {threshold_text(self.rows.ranked.threshold)} "
        return Text.assemble((words.center(width, "─"), "accent"))

    def _predict_visible_rows(self, rows: Rows) -> None:
        expressions = [rows[index].expression for index in self.visible_rows]

        def done(answers: dict[str, PredictedCells]) -> None:
            self._predicted |= answers
            self.redraw()

        def failed(problem: str) -> None:
            done(dict.fromkeys(expressions, PredictedCells(None, None)))
            self.notify(problem, severity="error", markup=False)

        def work() -> dict[str, PredictedCells]:
            """Only the rows in sight, so that the columns never wait for a whole list."""
            from mwe_explorer.engine.complexity.type_members import PredictedTypes

            predicted = PredictedTypes.of(expressions, self._session.workspace.dictionaries.current)
            cells = {name: predicted.row(at) for at, name in enumerate(expressions)}
            return {
                name: PredictedCells(kind.short_name if kind else None, complexity)
                for name, (kind, complexity) in cells.items()
            }

        self._jobs.ask("predict", work, done, failed)
