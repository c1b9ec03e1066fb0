"""What Explore and Threshold have in common: a selected expression that can be labelled."""

from mwe_explorer.tui import labelling
from mwe_explorer.tui.dialogs.dealing import Dealing
from mwe_explorer.tui.exports import Export
from mwe_explorer.tui.tab import Tab


class ScoredTab(Tab):
    def expression_to_label(self) -> str | None:
        raise NotImplementedError

    def labels_export(self) -> Export:
        return Export.table("The labels", "labels", self.workspace.export.labels)

    def action_label(self, idiomatic: bool | None) -> None:
        if expression := self.expression_to_label():
            labelling.label(self.session, expression, idiomatic, self.say)
        else:
            self.say("Select an expression to label.")

    def action_undo(self) -> None:
        labelling.undo(self.session, self.say, self.session.select)

    def action_deal(self) -> None:
        if self.workspace.read_only:
            self.say("This workspace is read-only, so labels cannot be saved.")
        else:
            Dealing(self.session).ask(self.app)
