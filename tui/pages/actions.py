"""The actions that open these pages, for a tab that has a selected expression."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.tab import Tab

if TYPE_CHECKING:
    # The first frame would wait for these, so each is loaded where it is needed.
    from mwe_explorer.tui.dialogs.subcorpus import Conditions
    from mwe_explorer.tui.pages.concordance import Sort
    from mwe_explorer.tui.pages.page import FullPage


class PageActions(Tab):
    def subcorpus(self) -> str:
        return ", ".join(self.session.state.subcorpus)

    def action_choose_subcorpus(self) -> None:
        from mwe_explorer.tui.dialogs.subcorpus import SubcorpusDialog

        dialog = SubcorpusDialog(self.workspace, self.session.state.subcorpus, "Subcorpus")
        dialog.ask(self.app, self.session.set_subcorpus)

    def action_spread(self) -> None:
        from mwe_explorer.tui.pages.spread import SpreadPage

        self._open_page(SpreadPage)

    def action_shift(self) -> None:
        from mwe_explorer.tui.pages.shift import ShiftPage

        self._open_page(ShiftPage)

    def action_concordance(self, sort: "Sort" = ()) -> None:
        from mwe_explorer.tui.pages.concordance import ConcordancePage

        self._open_page(partial(ConcordancePage, sort=sort))

    def sort_uses(self) -> None:
        from mwe_explorer.tui.pages.concordance import sort_choice

        sort_choice(self.workspace).ask(self.app, self.action_concordance)

    def _open_page(self, page: "Callable[[Workspace, str, Conditions], FullPage[None]]") -> None:
        if name := self.session.expression:
            searched = self.workspace.entries.corrected(name)
            page(self.workspace, searched, self.session.state.subcorpus).ask(self.app)
