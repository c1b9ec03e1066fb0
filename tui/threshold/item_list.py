"""A titled list of expressions with their scores."""

from mwe_explorer.engine.ranking.calibration import Item
from mwe_explorer.tui.widgets.table import Column, Indexed, Rest, TableView
from mwe_explorer.tui.widgets.text import figure, mark, rule

_COLUMNS: list[Column[Item]] = [
    Column("", 2, lambda row: mark(row.idiomatic)),
    Column("", Rest(most=36), lambda row: row.headword),
    Column("", 6, lambda row: figure(row.score), "right", role="muted"),
]


class ItemList(TableView):
    def __init__(self, help: str) -> None:
        super().__init__(help=help)
        self.marks_cursor = False
        self._items: Indexed[Item] = ()

    @property
    def selected(self) -> Item | None:
        return self._items[self.cursor] if self.count else None

    def show_items(self, title: str, items: Indexed[Item], empty: str) -> None:
        self._items = items
        self.show_rows(items, _COLUMNS, header=lambda width: rule(width, title), empty=empty)
