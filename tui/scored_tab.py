"""What the tabs that show scores have in common: the actions of `THRESHOLD_KEYS`."""

from functools import partial

from mwe_explorer.engine.labels.threshold import LABELS_TO_CALIBRATE, Threshold
from mwe_explorer.tui.dialogs.scoring import method_choice, threshold_prompt
from mwe_explorer.tui.tab import Tab


class ScoredTab(Tab):
    def action_nudge(self, steps: int) -> None:
        self.session.nudge_threshold(steps)

    def action_type_threshold(self) -> None:
        threshold_prompt(self.session).ask(self.app, self.session.set_threshold)

    def action_best_threshold(self) -> None:
        def explain(suggested: Threshold) -> None:
            if suggested.reason:
                self.say(f"The labels do not move it: {suggested.reason}.")
            elif suggested.basis == "uncalibrated":
                needed = f"{LABELS_TO_CALIBRATE} labels of each kind"
                self.say(f"The best F needs {needed}. Tab 2 says how to get them.")

        self.session.follow_best_threshold()
        work = partial(self.workspace.gold.suggested_threshold, self.session.method)
        self.jobs.ask("suggested threshold", work, explain)

    def action_switch_method(self) -> None:
        self.session.set_method("learned" if self.session.method == "composed" else "composed")

    def action_choose_method(self) -> None:
        method_choice(self.session).ask(self.app, self.session.set_method)
