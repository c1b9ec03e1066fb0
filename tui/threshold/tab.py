"""The Threshold tab: how well the flags agree with the labels, as the threshold moves."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, Literal

from rich.text import Text
from textual.app import ComposeResult, SystemCommand
from textual.binding import BindingType
from textual.containers import Horizontal

from mwe_explorer.engine.compositionality.comparison import MethodResult
from mwe_explorer.engine.compositionality.methods import METHODS
from mwe_explorer.engine.figures.plot import Plot
from mwe_explorer.engine.formats.export import Records, Table
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.ranking.calibration import Calibration, Item
from mwe_explorer.engine.ranking.filters import Filter
from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.advice import MOVE_THRESHOLD, AdviceLine
from mwe_explorer.tui.dialogs.dealing import DEAL_KEY
from mwe_explorer.tui.exports import Export
from mwe_explorer.tui.gold_tab import GoldTab
from mwe_explorer.tui.keys import THRESHOLD_KEYS, Key
from mwe_explorer.tui.labelling import LABEL_KEYS
from mwe_explorer.tui.queries import Fetcher
from mwe_explorer.tui.session import Session
from mwe_explorer.tui.state import State
from mwe_explorer.tui.threshold import figures, gold_files
from mwe_explorer.tui.threshold.agreement import AgreementView, labellers_exports
from mwe_explorer.tui.threshold.charts import Charts
from mwe_explorer.tui.threshold.comparison import Comparison
from mwe_explorer.tui.threshold.item_list import ItemList
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.line_list import LineList
from mwe_explorer.tui.widgets.text import figure, plain

_THRESHOLD_ACTIONS = {key.action.partition("(")[0] for key in THRESHOLD_KEYS}
_LEGEND = "◂ best in its column  ✓ in use"
_NO_SCORES = (
    "There is nothing to set a threshold on: this corpus has too few words for scores.\n"
    "Counts and uses work on tab {1}, and {w} opens a larger corpus."
)


@dataclass(frozen=True)
class CalibrationQuery:
    method: str
    where: Filter
    edits: int

    def fetch(self, workspace: Workspace) -> Calibration:
        return workspace.lists.calibration(self.method, self.where)


@dataclass(frozen=True)
class ComparisonQuery:
    edits: int

    def fetch(self, workspace: Workspace) -> list[MethodResult]:
        return workspace.gold.compare()


class ThresholdTab(GoldTab):
    HELP = """
        A score below the [b]threshold[/] is [b]flagged[/] as a likely idiom. [b]Labels[/] say what
        is right: ● idiomatic, ○ literal. The two bar charts show where each kind scores, each to
        its own height. The less they overlap, the better a threshold can do.

        [b]Precision[/]: of the flagged, the share that are ●. [b]Recall[/]: of the ●, the share
        that are flagged. Raising the threshold trades the first for the second, as the curves show.
        [b]F[/] is high only when both are. A range beside a figure is its 95% interval.

        [b]Best F[/] was tuned on these very labels, which flatters it. [b]Held out[/] is the F to
        expect on new items: each tenth of the labels is judged by the best threshold of the rest.
        The [b]baseline[/] is the F of flagging everything.

        [b]AUC[/] is the chance that a ● scores below a ○: 0.5 is guessing. [b]Spearman[/], for
        graded ratings, is how well the two orders agree: 0 not at all, 1 fully.

        [b]Free phrases[/] are words that merely stand side by side in this corpus. The bracket
        under the slider spans four in five of their scores, and ┼ marks the median.

        Labelling only what tops the list hides the idioms that score high, and so inflates recall.
        [b]Dealing[/] avoids that: it draws candidates at random and hides their scores.
    """
    DEFAULT_CSS = """
    ThresholdTab #provenance { height: 1; padding: 0 1; background: $surface; }
    ThresholdTab #upper { height: 4fr; min-height: 11; }
    ThresholdTab #figures { width: 33; padding-right: 1; }
    ThresholdTab #lower { height: 1fr; min-height: 4; }
    ThresholdTab Comparison { display: none; height: 1fr; }
    ThresholdTab.comparing Comparison { display: block; }
    ThresholdTab #legend { display: none; height: 1; padding: 0 1; }
    ThresholdTab.comparing #legend { display: block; }
    ThresholdTab.comparing > Horizontal { display: none; }
    ThresholdTab AgreementView, ThresholdTab.agreeing > Horizontal { display: none; }
    ThresholdTab.agreeing AgreementView { display: block; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            replace(key, show=key.show or key.key in (Key.TYPE_THRESHOLD, Key.BEST, Key.METHOD))
            for key in THRESHOLD_KEYS
        ),
        Key.VIEW.to(
            "next_view", "compare", "Compare all methods, then any labellers, then go back"
        ),
        DEAL_KEY,
        Key.OPEN.to("open_gold", "load labels", "Load a file of labels"),
        Key.BACK.to("back", "back", "Go back to the charts", show=False),
        *(replace(key, show=False) for key in LABEL_KEYS),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._calibration: Calibration | None = None
        self._method = session.method
        self._moved = (session.threshold.value, session.threshold.value)
        """It holds the threshold before and after its last move."""
        self._charts = Charts(session)
        self._comparison = Comparison(session)
        self._view: Literal["comparing", "agreeing"] | None = None
        self._agreement = AgreementView(session, self.say)
        self._calibrations = Fetcher(self, self.workspace, self._show, self.show_error)
        self._results = Fetcher(self, self.workspace, self._comparison.show_results)
        self._advice = AdviceLine(
            session, "A score below the threshold is flagged as an idiom.", [MOVE_THRESHOLD]
        )
        self._provenance = Canvas(self._draw_provenance, id="provenance")
        self._figures = Canvas(self._draw_figures, id="figures")
        enter = "Enter shows one on the Explore tab; Tab goes to the next list."
        self._wrong = ItemList(f"[b]False positives[/] are flagged, but labelled ○. {enter}")
        self._missed = ItemList(f"[b]Misses[/] are labelled ●, but not flagged. {enter}")
        self._crossed = ItemList(f"These [b]changed sides[/] at the threshold's last move. {enter}")

    def compose(self) -> ComposeResult:
        yield from (self._advice, self._provenance)
        yield Horizontal(self._charts, self._figures, id="upper")
        yield from (self._comparison, self._agreement)
        yield Canvas(lambda width, height: [plain(_LEGEND, "muted")], id="legend")
        yield Horizontal(self._wrong, self._missed, self._crossed, id="lower")

    def show_state(self, state: State) -> None:
        value = state.threshold.value
        if value != self._moved[1]:
            self._moved = (self._moved[1] if state.method == self._method else value, value)
        self._method = state.method
        self._advice.update()
        if self._calibrations.ask(CalibrationQuery(state.method, state.where, state.edits)):
            self._provenance.redraw()
            if self._calibration is None:
                self.show_loading("Scoring the labelled expressions")
        self._compare(state)
        if self._view == "agreeing":
            self._agreement.ask(state.edits)
        self._show_threshold()

    def expression_to_label(self) -> str | None:
        return item.expression if (item := self._selected) else None

    def is_between_rows(self) -> bool:
        return self._calibrations.is_busy

    def copy_text(self) -> str | None:
        if self._comparison.has_focus and self._comparison.count:
            row = self._comparison.results[self._comparison.cursor]
            return "\t".join([row.method, *map(figure, (row.auc, row.best_f1, row.spearman))])
        return f"{item.expression}\t{item.score}" if (item := self._selected) else None

    def exports(self) -> list[Export]:
        among = labellers_exports(self.workspace)
        if (calibration := self._calibration) is None or not len(calibration.judged):
            return [self.labels_export(), *among] if self.workspace.gold.by_key else among
        workspace = self.workspace
        threshold = self.session.threshold.value

        def evaluation() -> object:
            return workspace.evaluate(method=calibration.method, threshold=threshold)

        def errors() -> Table:
            kinds = {"false positive": calibration.false_positives, "miss": calibration.misses}
            rows = [
                (item.expression, item.score, kind, threshold)
                for kind, items in kinds.items()
                for item in items(threshold)
            ]
            return Table(("expression", "score", "error", "threshold"), rows)

        def curves() -> Plot:
            return Plot.threshold(calibration.judged, threshold, calibration.method)

        def methods() -> Records[MethodResult]:
            return workspace.evaluate(compare=True)

        return [
            Export.record(
                "The evaluation, with what it takes to repeat it", "evaluation", evaluation
            ),
            Export.table("The false positives and misses", "errors", errors),
            Export.table("The comparison of methods", "methods", methods),
            self.labels_export(),
            *among,
            Export.figure("the threshold curves and the scores", "threshold", curves),
            Export.figure("the methods", "methods", lambda: Plot.methods(methods())),
        ]

    def commands(self) -> Iterable[SystemCommand]:
        reversed_gold = partial(self.action_open_gold, reverse=True)
        yield SystemCommand(
            "Load a file of labels, reversed", "if it runs the other way", reversed_gold
        )
        yield SystemCommand(
            "Unload the file of labels",
            "your own labels stay",
            partial(gold_files.unload_gold, self),
        )
        yield SystemCommand(
            "Import labels", "a colleague's", partial(gold_files.ask_for_labels, self)
        )
        yield SystemCommand(
            "Agreement", "among the labellers", partial(self._show_view, "agreeing")
        )

    @property
    def _selected(self) -> Item | None:
        return self.app.focused.selected if isinstance(self.app.focused, ItemList) else None

    def _show(self, calibration: Calibration) -> None:
        self._calibration = calibration
        self._charts.calibration = calibration
        self._cover_if_empty()
        self._provenance.styles.height = len(figures.provenance(calibration, self.size.width))
        self._provenance.redraw()
        self._show_threshold()

    def _cover_if_empty(self) -> None:
        if (calibration := self._calibration) is None:
            return
        if len(calibration.judged) or calibration.unlabelled.scored or self._view == "agreeing":
            self.show_content()
        else:
            self.show_empty("No scores", _NO_SCORES)

    def _show_threshold(self) -> None:
        calibration = self._calibration
        before, value = self._moved
        if calibration is None or calibration.method != self.session.method:
            return
        wrong = calibration.false_positives(value)
        missed = calibration.misses(value)
        self._wrong.show_items(counted(len(wrong), "false positive"), wrong, "none")
        self._missed.show_items(f"{len(missed):,} missed", missed, "none")
        if before == value:
            self._crossed.show_items("changed sides", (), "move the threshold")
        else:
            crossed = calibration.crossed(before, value)
            title = f"{len(crossed):,} just {'flagged' if value > before else 'unflagged'}"
            self._crossed.show_items(title, crossed, "none")
        self._charts.redraw()
        self._figures.redraw()

    def _draw_provenance(self, width: int, height: int) -> list[Text]:
        lines = figures.provenance(self._calibration, width) if self._calibration else []
        if self._calibrations.is_busy:
            lines[-1:] = [plain("Scoring… The figures below are the old ones.", "warning")]
        return lines

    def _draw_figures(self, width: int, height: int) -> list[Text]:
        if self._calibration is None:
            return []
        return figures.figures(self._calibration, self.session.threshold, width, height)

    def on_line_list_chosen(self, event: LineList.Chosen) -> None:
        if item := self._selected:
            self.go_to("explore", item.expression)
        elif event.control is self._agreement.disputed and (row := self._agreement.selected):
            self.go_to("explore", row.expression)
        elif event.control is self._comparison:
            if (method := self._comparison.results[event.index].method) in METHODS:
                self.session.set_method(method)
            else:
                self.say("That is a baseline, not a method.")

    def action_next_view(self) -> None:
        if self.has_class("comparing") and len(self.workspace.gold.labellers) > 1:
            self._show_view("agreeing")
        else:
            self._show_view(None if self._view else "comparing")

    def action_back(self) -> None:
        if self._view:
            self._show_view(None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """No threshold shows beside the agreement, so none can be moved there."""
        return not (self._view == "agreeing" and action in _THRESHOLD_ACTIONS)

    def take_focus(self) -> None:
        if self._view == "agreeing":
            self.screen.set_focus(self._agreement.disputed)
        else:
            super().take_focus()

    def _show_view(self, view: Literal["comparing", "agreeing"] | None) -> None:
        self._view = view
        for name in ("comparing", "agreeing"):
            self.set_class(name == view, name)
        self._cover_if_empty()
        self.take_focus()
        self.show_state(self.session.state)

    def _compare(self, state: State) -> None:
        table = self._comparison
        if not (self.has_class("comparing") and self.workspace.gold.by_key):
            self._results.ask(None)
            table.show_results([], "No labels to compare on\n{d} deals some, {o} loads a file.")
        elif self._results.ask(ComparisonQuery(state.edits)):
            table.show_results(table.results, "Scoring by every method…")
        table.redraw()

    def action_open_gold(self, reverse: bool = False) -> None:
        gold_files.ask_for_gold(self, reverse)
