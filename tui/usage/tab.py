"""The Usage tab: the literal and idiomatic uses of an expression, and labels that refine them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import ClassVar, get_args

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.labels.active_learning import ActiveLearner
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.usage.labelled_use import Answer
from mwe_explorer.engine.usage.report import ClassifiedUses, Order
from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.cycling import following
from mwe_explorer.tui.dialogs.choice import Choice, Option
from mwe_explorer.tui.dialogs.prompt import Prompt
from mwe_explorer.tui.exports import Export
from mwe_explorer.tui.keys import Key
from mwe_explorer.tui.queries import Fetcher
from mwe_explorer.tui.session import Session
from mwe_explorer.tui.state import State
from mwe_explorer.tui.tab import Tab
from mwe_explorer.tui.type_ahead import TooEarly
from mwe_explorer.tui.usage import figures, rows
from mwe_explorer.tui.usage.help import HELP
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.line_list import LineList

_ORDERS: tuple[Order, ...] = get_args(Order)
_NEED_USES = ("answer", "undo", "deal", "sort")
_ELSEWHERE = "Press {/} to type an expression, {v} for those with labels, or {1} to explore."


@dataclass(frozen=True)
class LearnerQuery:
    """It counts `imports` and not `State.edits`, since a learner keeps up with its own labels."""

    expression: str | None
    is_chosen: bool
    imports: int

    def fetch(self, workspace: Workspace) -> ActiveLearner | None:
        name = self.expression
        if not self.is_chosen:
            name = workspace.usage.opening_expression(name)
        return workspace.usage.learner(name) if name else None


class UsageTab(Tab):
    HELP = HELP
    DEFAULT_CSS = """
    UsageTab #summary { height: 4; padding: 0 1; }
    UsageTab #context { height: 20%; min-height: 4; max-height: 7; }
    UsageTab #senses { height: 32%; max-height: 15; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Key.LITERAL.to("answer('literal')", "literal", "Label this use literal"),
        Key.IDIOMATIC.to("answer('idiomatic')", "idiomatic", "Label this use idiomatic"),
        Key.SKIP.to("answer('skipped')", "skip", "Skip this use"),
        Key.UNDO.to("undo", "undo", "Undo the last label or skip"),
        Key.SEARCH.to("type_expression", "find", "Type an expression"),
        Key.VIEW.to("choose_labelled", "labelled", "Choose an expression that has labelled uses"),
        Key.SORT.to("sort", "sort", "Sort by prediction, by doubt or as in the corpus"),
        Key.OPEN.to("import_labels", "import", "Import labelled uses"),
        Key.DEAL.to("deal", "next", "Go to the use that is next to label", show=False),
        Key.UNLABEL.to("answer(None)", "unlabel", "Remove this use's label", show=False),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._learner: ActiveLearner | None = None
        self._classified: ClassifiedUses | None = None
        self._order: Order = _ORDERS[0]
        self._rows: list[int] = []
        self._unanswered = 0
        self._imports = 0
        self._is_chosen = False
        self._typed: str | None = None
        self._learners = Fetcher(
            self, self.workspace, self._opened, lambda why: self.show_empty(why, _ELSEWHERE)
        )
        self._list = LineList(id="uses")
        self._context_pane = Canvas(self._draw_context, id="context")
        self._summary = Canvas(partial(self._draw, figures.summary), id="summary")
        self._senses = Canvas(partial(self._draw, figures.senses), id="senses")

    def compose(self) -> ComposeResult:
        yield from (self._summary, self._list, self._context_pane, self._senses)

    def show_state(self, state: State) -> None:
        # Explore selects a typed form's whole row, which must not change the uses listed here.
        if self._typed and not self.workspace.corpus.are_the_same(self._typed, state.expression):
            self._typed = None
        expression = self._typed or state.expression
        if self._learners.ask(LearnerQuery(expression, self._is_chosen, self._imports)):
            self._learner = None
            self._classified = None
            self._rows = []
            self._list.clear()
            self.show_loading("Classifying the uses")
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_early = action == "answer" and self._learners.is_busy
        return action not in _NEED_USES or bool(self._rows) or is_early

    def exports(self) -> list[Export]:
        labels = self.workspace.usage.export
        exports = [Export.table("Labelled uses, of all expressions", "labelled uses", labels)]
        if self._classified and self._rows:
            report = self._classified.report
            table = partial(self._classified.records, self._order)
            exports += [
                Export.table("These uses, with predictions", f"{report.expression} uses", table),
                Export.record("These figures", f"{report.expression} usage", lambda: report),
            ]
        return exports

    def copy_text(self) -> str | None:
        if not self._classified or not self._rows:
            return None
        line = self._classified.uses.line(self._rows[self._list.cursor])
        return f"{line.left}{line.match}{line.right} ({line.source})"

    def on_line_list_highlighted(self) -> None:
        self._context_pane.redraw()

    def action_answer(self, answer: Answer | None) -> None:
        if (learner := self._learner) is None:
            self.post_message(TooEarly())
            return
        # A key that is typed ahead is meant for the use that is about to be dealt.
        is_ahead = self._unanswered and answer is not None
        row = None if is_ahead else self._rows[self._list.cursor]

        def work() -> int | None:
            deal = learner.answer(row, answer).deal
            return deal.row if deal and answer else row

        self._change(learner, work)

    def action_undo(self) -> None:
        if learner := self._learner:
            self._change(learner, learner.undo, "There is nothing to undo for this expression.")

    def action_deal(self) -> None:
        if self._classified and self._classified.deal:
            self._show(self._classified, self._classified.deal.row)
        else:
            self.say("Every use is labelled or skipped.")

    def action_sort(self) -> None:
        self._order = following(self._order, _ORDERS)
        if self._classified:
            self._show(self._classified, None)

    def action_type_expression(self) -> None:
        def read(text: str) -> str:
            if not text.strip():
                raise ExplorerError("Type an expression, such as on the ground.")
            return " ".join(text.split())

        hint = "Write it as a dictionary does: on the ground, break the ice, give * up."
        Prompt("Classify the uses of", hint, read).ask(self.app, self._select)

    def action_choose_labelled(self) -> None:
        def offer(found: list[tuple[str, int]]) -> None:
            options = [Option(name, name, counted(size, "label")) for name, size in found]
            current = self._classified.report.expression if self._classified else None
            if options:
                Choice("Expressions with labelled uses", options, current).ask(
                    self.app, self._select
                )
            else:
                self.say("No use is labelled yet.")

        self.jobs.ask("labelled", lambda: self.workspace.usage.labelled_expressions(), offer)

    def action_import_labels(self) -> None:
        def imported(notes: list[str]) -> None:
            self.tell("Labelled uses", notes)
            self._imports += 1
            self.show_state(self.session.state)

        def load(path: Path) -> None:
            self.session.edit(lambda: self.workspace.usage.import_(path), imported)

        hint = "An export from here, or id, expression, label and a text with <b>marked</b> words."
        self.ask_for_file("Import labelled uses", hint, load)

    def _select(self, expression: str) -> None:
        self._is_chosen = True
        self._typed = expression
        self.session.select(expression)
        self.show_state(self.session.state)

    def _opened(self, learner: ActiveLearner | None) -> None:
        if learner is None:
            self.show_empty("No expression is selected", _ELSEWHERE)
        elif not (report := learner.classified.report).uses:
            kept = f"Its {counted(report.not_in_corpus, 'label')} will be kept.\n"
            advice = kept + _ELSEWHERE if report.not_in_corpus else _ELSEWHERE
            self.show_empty(f"The corpus has no use of “{report.expression}”", advice)
        else:
            self._learner = learner
            deal = learner.classified.deal
            self._show(learner.classified, deal.row if deal else None)
            self.show_content()
        self.refresh_bindings()

    def _change(
        self, learner: ActiveLearner, work: Callable[[], int | None], nothing: str = ""
    ) -> None:
        """`work` changes the labels, and returns the use to move to."""

        def done(outcome: tuple[int | None, ClassifiedUses]) -> None:
            self._unanswered -= 1
            row, classified = outcome
            if learner is self._learner:
                self._show(classified, row)
            if row is None and nothing:
                self.say(nothing)

        def failed(problem: str) -> None:
            self._unanswered -= 1
            self.notify(problem, severity="error", markup=False)

        self._unanswered += 1
        self.session.edit(lambda: (work(), learner.classified), done, failed)

    def _show(self, classified: ClassifiedUses, row: int | None) -> None:
        """With no `row`, the cursor stays on its use."""
        if row is None and self._rows:
            row = self._rows[self._list.cursor]
        self._classified = classified
        self._rows = classified.ordered(self._order).tolist()
        self._list.show(
            len(self._rows),
            lambda index, width: rows.use_row(classified, self._rows[index], width),
            cursor=0 if row is None else self._rows.index(row),
            header=partial(rows.header, classified, self._order),
        )
        for pane in (self._summary, self._context_pane, self._senses):
            pane.redraw()

    def _draw(
        self, drawing: Callable[[ClassifiedUses, int, int], list[Text]], width: int, height: int
    ) -> list[Text]:
        return drawing(self._classified, width, height) if self._classified else []

    def _draw_context(self, width: int, height: int) -> list[Text]:
        if not self._classified:
            return []
        return rows.context(self._classified, self._rows[self._list.cursor], width, height)
