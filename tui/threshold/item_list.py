"""A titled list of expressions with their scores."""

from collections.abc import Sequence

from rich.text import Text

from mwe_explorer.engine.ranking.calibration import Item, Items
from mwe_explorer.tui.widgets.line_list import LineList
from mwe_explorer.tui.widgets.text import cell, figure, mark, rule

_WIDEST = 44


class ItemList(LineList):
    def __init__(self, help: str) -> None:
        super().__init__(help=help)
        self.marks_cursor = False
        self._items: Items | Sequence[Item] = ()

    @property
    def selected(self) -> Item | None:
        return self._items[self.cursor] if self.count else None

    def show_items(self, title: str, items: Items, empty: str) -> None:
        self._items = items
        self.show(len(items), self._draw_row, header=lambda width: rule(width, title), empty=empty)

    def _draw_row(self, index: int, width: int) -> Text:
        item = self._items[index]
        return Text.assemble(
            mark(item.idiomatic),
            " ",
            cell(item.expression, min(width, _WIDEST) - 8),
            cell(figure(item.score), 6, "muted", "right"),
        )
