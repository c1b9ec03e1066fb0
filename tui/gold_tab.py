"""What Explore and Threshold have in common: a selected expression that can be labelled."""

from functools import partial

from mwe_explorer.engine.labels.dealing import Pool
from mwe_explorer.tui import labelling
from mwe_explorer.tui.dialogs.dealing import DealDialog
from mwe_explorer.tui.exports import Export
from mwe_explorer.tui.scored_tab import ScoredTab
from mwe_explorer.tui.type_ahead import TooEarly


class GoldTab(ScoredTab):
    def expression_to_label(self) -> str | None:
        raise NotImplementedError

    def is_between_rows(self) -> bool:
        """Whether the row under the cursor is about to be replaced, and must get no label."""
        raise NotImplementedError

    def labels_move_rows(self) -> bool:
        """Whether a row can leave its list for being labelled."""
        return True

    def pool_in_view(self) -> Pool:
        """What a deal draws from at first."""
        return "candidates"

    def labels_export(self) -> Export:
        return Export.table("The labels", "labels", self.workspace.export.labels)

    def action_label(self, idiomatic: bool | None) -> None:
        if self.session.is_moving or self.is_between_rows():
            self.post_message(TooEarly())
        elif expression := self.expression_to_label():
            work = partial(labelling.label, self.workspace, expression, idiomatic)
            self.session.edit(work, self.say, moves=self.labels_move_rows())
        else:
            self.say("Select an expression to label.")

    def action_undo(self) -> None:
        labelling.undo(self.session, self.say, self.session.select)

    def action_entry(self) -> None:
        from mwe_explorer.tui.pages.entry import EntryPage

        if expression := self.expression_to_label():
            EntryPage(self.session, expression).ask(self.app)

    def action_deal(self) -> None:
        if self.workspace.read_only:
            self.say("This workspace is read-only, so labels cannot be saved.")
        else:
            DealDialog(self.session, self.pool_in_view()).ask(self.app)
