"""The Explore tab."""

from mwe_explorer.tui.session import Change
from mwe_explorer.tui.tab import Tab


class ExploreTab(Tab):
    def changed(self, what: Change) -> None:
        self.show_empty("Explore", "Nothing here yet. Press {1} to explore.")
