"""A page that sets two subcorpora against each other."""

from typing import ClassVar, TypeVar

from textual.binding import BindingType

from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.dialogs.subcorpus import Conditions, SubcorpusDialog
from mwe_explorer.tui.keys import Key
from mwe_explorer.tui.pages.page import FullPage

T = TypeVar("T")


class TwoSidedPage(FullPage[T]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Key.SUBCORPUS.to("choose_side(0)", "first side", "Choose the first side"),
        Key.AGAINST.to("choose_side(1)", "against", "Choose the other side; by default, the rest"),
        Key.REVERSE.to("swap_sides", "swap", "Swap the sides"),
    ]

    def __init__(self, title: str, workspace: Workspace, where: Conditions) -> None:
        super().__init__(title, workspace)
        self.sides: list[Conditions] = [where, ()]

    def show_sides(self) -> None:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.show_sides()

    def action_choose_side(self, side: int) -> None:
        def chosen(conditions: Conditions) -> None:
            self.sides[side] = conditions
            self.show_sides()

        title = "The first side" if side == 0 else "Against"
        SubcorpusDialog(self.workspace, self.sides[side], title).ask(self.app, chosen)

    def action_swap_sides(self) -> None:
        self.sides.reverse()
        self.show_sides()
