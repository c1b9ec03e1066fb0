"""The line above the panes: which view this is, of what, and for which readers."""

from collections.abc import Callable

from rich.text import Text
from textual import events

from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.text import fit, plain, spread

VIEWS = ("corpus", "paper", "ablation", "expression")
_AROUND_A_NAME = 3


class ViewBar(Canvas):
    _shown = (VIEWS[0], "", "")

    def __init__(self, choose: Callable[[str], None]) -> None:
        super().__init__()
        self._choose = choose

    def show(self, view: str, subject: str, readers: str) -> None:
        self._shown = (view, subject, readers)
        self.redraw()

    def draw(self, width: int, height: int) -> list[Text]:
        current, subject, readers = self._shown
        names = Text(" ").join(
            plain(f"[{view.title()}]", "heading")
            if view == current
            else plain(f" {view.title()} ", "muted")
            for view in VIEWS
        )
        right = Text.assemble(
            plain(f"{subject} · " if subject else "", "muted"), (readers, "strong")
        )
        room = width - names.cell_len - 2
        return [spread(names, fit(right, min(room, right.cell_len)), width - 1)]

    def on_click(self, event: events.Click) -> None:
        end = 0
        for view in VIEWS:
            end += len(view) + _AROUND_A_NAME
            if event.x < end:
                self._choose(view)
                return
