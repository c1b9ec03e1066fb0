"""The Threshold tab."""

from mwe_explorer.tui.session import Change
from mwe_explorer.tui.tab import Tab


class ThresholdTab(Tab):
    def changed(self, what: Change) -> None:
        self.show_empty("Threshold", "Nothing here yet. Press {1} to explore.")
