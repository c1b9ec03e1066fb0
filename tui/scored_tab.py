"""What the tabs that show scores have in common: the actions of `THRESHOLD_KEYS`."""

from mwe_explorer.engine.labels.gold import LABELS_TO_CALIBRATE
from mwe_explorer.tui.dialogs.scoring import method_choice, threshold_prompt
from mwe_explorer.tui.tab import Tab


class ScoredTab(Tab):
    def action_nudge(self, steps: int) -> None:
        self.session.nudge_threshold(steps)

    def action_type_threshold(self) -> None:
        threshold_prompt(self.session).ask(self.app, self.session.set_threshold)

    def action_best_threshold(self) -> None:
        if not self.workspace.gold.can_calibrate():
            needed = f"{LABELS_TO_CALIBRATE} labels of each kind"
            self.say(f"The best F needs {needed}. Tab 2 says how to get them.")
        else:
            self.session.follow_best_threshold()

    def action_switch_method(self) -> None:
        self.session.set_method("learned" if self.session.method == "composed" else "composed")

    def action_choose_method(self) -> None:
        method_choice(self.session).ask(self.app, self.session.set_method)
