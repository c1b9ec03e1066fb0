"""An expression's uses across the whole window: sorted, filtered, and with their collocates."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.arrangement import Arrangement
from mwe_explorer.engine.expressions.concordance import Concordance
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.dialogs.choice import Choice, Option
from mwe_explorer.tui.dialogs.passage import PassageDialog
from mwe_explorer.tui.dialogs.prompt import Prompt
from mwe_explorer.tui.dialogs.subcorpus import Conditions
from mwe_explorer.tui.exports import Export
from mwe_explorer.tui.keys import Key
from mwe_explorer.tui.pages.collocates import CollocatePanes, CollocatesQuery
from mwe_explorer.tui.pages.page import FullPage
from mwe_explorer.tui.queries import Fetcher
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.concordance import concordance_line, copied_use
from mwe_explorer.tui.widgets.line_list import LineList
from mwe_explorer.tui.widgets.text import plain

Sort = tuple[str, ...]

_PLACES = ("first", "second", "third")
_SORTS: list[Option[Sort]] = [
    *(
        Option[Sort](
            (f"{side}{n}", f"{side}{n + 1}"), f"{side}{n}", f"the {place} word to the {name}"
        )
        for side, name in (("L", "left"), ("R", "right"))
        for n, place in enumerate(_PLACES, 1)
    ),
    Option(("match", "R1"), "match", "the expression as it is written"),
    Option(("random",), "random", "shuffled"),
    Option((), "corpus", "in the order of the text"),
]
_UNFILTERED = Arrangement()


@dataclass(frozen=True)
class _LinesQuery:
    expression: str
    where: Conditions
    arrangement: Arrangement

    def fetch(self, workspace: Workspace) -> Concordance:
        return workspace.corpus.concordance(self.expression, self.where, self.arrangement)


class ConcordancePage(FullPage[None]):
    HELP = """
        Every use, with when and by whom. Enter shows more of the passage and all of its fields.

        Below are the [b]collocates[/]: the words within five to the left and to the right, with
        their counts, in the order of [b]logDice[/]. That is 14 for words that always stand
        together, and one less for each halving. Between them is what fills each [b]gap[/] in the
        expression. Tab goes to these lists, and Enter on a row shows those uses.
    """
    DEFAULT_CSS = "ConcordancePage #state { height: 1; }"
    KEYS = "s sort · / filter · d sample · tab collocates · e export · ? help · esc"
    BINDINGS: ClassVar[list[BindingType]] = [
        Key.SORT.to("sort", "sort", "Sort by a word to the left or right, the match or a field"),
        Key.SEARCH.to("filter", "filter", "Keep the uses with a word in their context"),
        Key.FILTER.to("filter", "filter", ""),
        Key.DEAL.to("sample", "sample", "Draw a random sample"),
        Key.BACK.to("back", "back", "Show all uses again, or close"),
        Key.COPY.to("copy", "copy", "Copy the selected use"),
        Key.CONCORDANCE.to("close", "close", ""),
    ]

    def __init__(
        self, workspace: Workspace, expression: str, where: Conditions, sort: Sort = ()
    ) -> None:
        super().__init__(f"Concordance: {expression}", workspace)
        self._query = _LinesQuery(expression, where, Arrangement(sort))
        self._lines = Fetcher(self, workspace, self._show, self._show_problem)
        self._list = LineList()
        self._state = Canvas(self._draw_state, id="state")
        self._panes = CollocatePanes(workspace, CollocatesQuery(expression, where), self._narrow)

    def body(self) -> ComposeResult:
        yield from (self._state, self._list, self._panes)

    def on_mount(self) -> None:
        self._lines.ask(self._query)

    def exports(self) -> list[Export]:
        name = self._query.expression
        lines = self._lines.answer
        if lines is None:
            return []
        title = f"These {counted(len(lines), 'use')}, in this order"
        uses = Export.table(title, name, lambda: self.workspace.corpus.lines(name, lines))
        return [uses, *self._panes.exports()]

    def on_line_list_chosen(self, event: LineList.Chosen) -> None:
        if lines := self._lines.answer:
            PassageDialog(lines, event.index).ask(self.app)

    def action_sort(self) -> None:
        choice = sort_choice(self.workspace, self._query.arrangement.sort)
        choice.ask(self.app, lambda sort: self._arrange(sort=sort))

    def action_filter(self) -> None:
        hint = "A word or phrase, in any form. Put - before it for the uses without it."
        Prompt("Filter by the context", hint, _context_filter).ask(self.app, self._narrow)

    def action_sample(self) -> None:
        hint = "How many uses, and after that any seed: 50, or 50 7. The same seed draws the same."
        ask: Prompt[dict[str, int | None]] = Prompt("A random sample", hint, _size_and_seed)
        ask.ask(self.app, lambda fields: self._arrange(**fields))

    def action_back(self) -> None:
        how = self._query.arrangement
        if how == Arrangement(how.sort, seed=how.seed):
            self.action_close()
        else:
            self._narrow(_UNFILTERED, sample=None)

    def action_copy(self) -> None:
        if lines := self._lines.answer:
            self.app.copy_to_clipboard(copied_use(lines.line(self._list.cursor)))
            self.say("Sent to the terminal's clipboard.")

    def _narrow(self, only: Arrangement, **fields: Any) -> None:
        """Replace the filter with that of `only`. The order and the sample's size stay."""
        how = self._query.arrangement
        kept: dict[str, Any] = {"sort": how.sort, "sample": how.sample, "seed": how.seed}
        self._query = replace(self._query, arrangement=replace(only, **kept | fields))
        self._arrange()
        self._list.focus()

    def _arrange(self, **fields: Any) -> None:
        self._query = replace(self._query, arrangement=replace(self._query.arrangement, **fields))
        self._lines.ask(self._query)

    def _show(self, lines: Concordance) -> None:
        match = cell_len(self._query.expression)

        def row(index: int, width: int) -> Text:
            return concordance_line(lines.line(index), width, match)

        self._list.show(len(lines), row, cursor=0, empty="No uses\n{esc} goes back.")
        self._state.redraw()

    def _show_problem(self, problem: str) -> None:
        self._list.clear(f"No uses\n{problem}")
        self._state.redraw()

    def _draw_state(self, width: int, height: int) -> list[Text]:
        if (lines := self._lines.answer) is None:
            return []
        how = self._query.arrangement
        facts = [
            *self._query.where,
            how.context and f"with {how.context}",
            how.without and f"without {how.without}",
            how.filler and f"with {how.filler} in the gap",
            how.sample is not None and f"a sample of {how.sample:,}, seed {how.seed}",
            how.sort and f"sorted by {how.sort[0]}",
        ]
        said = "".join(f" · {fact}" for fact in facts if fact)
        return [Text.assemble(" ", (counted(len(lines), "use"), "strong"), plain(said, "good"))]


def sort_choice(workspace: Workspace, current: Sort | None = None) -> Choice[Sort]:
    fields = [
        Option[Sort]((name,), name, "a field") for name in workspace.corpus.subcorpora.fields.names
    ]
    return Choice("Sort the uses by", [*_SORTS, *fields], current or None)


def _context_filter(text: str) -> Arrangement:
    word = text.strip()
    return (
        Arrangement(without=word[1:]) if word.startswith("-") else Arrangement(context=word or None)
    )


def _size_and_seed(text: str) -> dict[str, int | None]:
    numbers = text.split()
    if len(numbers) > 2 or not all(each.isdecimal() and len(each) < 12 for each in numbers):
        raise ExplorerError("Type a whole number such as 50, or nothing for all uses.")
    return {"sample": None} | dict(zip(("sample", "seed"), map(int, numbers), strict=False))
