"""The actions that open these pages, for a tab that has a selected expression."""

from collections.abc import Callable
from functools import partial

from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.dialogs.subcorpus import Conditions, SubcorpusDialog
from mwe_explorer.tui.pages.concordance import ConcordancePage, Sort, sort_choice
from mwe_explorer.tui.pages.page import FullPage
from mwe_explorer.tui.pages.shift import ShiftPage
from mwe_explorer.tui.pages.spread import SpreadPage
from mwe_explorer.tui.tab import Tab


class PageActions(Tab):
    def subcorpus(self) -> str:
        return ", ".join(self.session.state.subcorpus)

    def action_choose_subcorpus(self) -> None:
        dialog = SubcorpusDialog(self.workspace, self.session.state.subcorpus, "Subcorpus")
        dialog.ask(self.app, self.session.set_subcorpus)

    def action_spread(self) -> None:
        self._open_page(SpreadPage)

    def action_shift(self) -> None:
        self._open_page(ShiftPage)

    def action_concordance(self, sort: Sort = ()) -> None:
        self._open_page(partial(ConcordancePage, sort=sort))

    def sort_uses(self) -> None:
        sort_choice(self.workspace).ask(self.app, self.action_concordance)

    def _open_page(self, page: Callable[[Workspace, str, Conditions], FullPage[None]]) -> None:
        if name := self.session.expression:
            searched = self.workspace.entries.corrected(name)
            page(self.workspace, searched, self.session.state.subcorpus).ask(self.app)
