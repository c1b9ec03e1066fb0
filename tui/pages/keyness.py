"""The expressions that are typical of one subcorpus against another."""

from dataclasses import dataclass

from rich.text import Text
from textual.app import ComposeResult

from mwe_explorer.engine.corpus.fields.subcorpus import Subcorpus
from mwe_explorer.engine.distribution.keyness import KeyExpression, Keyness
from mwe_explorer.engine.distribution.score_test import FALSE_DISCOVERY_RATE
from mwe_explorer.engine.formats.export import Table
from mwe_explorer.engine.formats.p_values import PValue
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.ranking.filters import Filter
from mwe_explorer.engine.ranking.measured_list import MeasuredList
from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.dialogs.subcorpus import Conditions
from mwe_explorer.tui.exports import Export
from mwe_explorer.tui.pages.sides import TwoSidedPage
from mwe_explorer.tui.queries import Fetcher
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.line_list import LineList
from mwe_explorer.tui.widgets.rates import rate_text, words_text
from mwe_explorer.tui.widgets.table import Column, Rest, TableView
from mwe_explorer.tui.widgets.text import figure, plain, wrapped

_EMPTY = "Nothing has enough uses\nThe list's filter can let in free phrases."


def _q_value(row: KeyExpression) -> Text:
    if row.q_value is None:
        return plain("–", "muted")
    return plain(PValue(row.q_value).text(), "" if row.q_value <= FALSE_DISCOVERY_RATE else "muted")


_COLUMNS: list[Column[KeyExpression]] = [
    Column("expression", Rest(most=44), lambda row: row.expression),
    Column("here", 6, lambda row: f"{row.frequency:,}", "right"),
    Column("per 1M", 7, lambda row: rate_text(row.per_million), "right"),
    Column("there", 7, lambda row: f"{row.against_frequency:,}", "right"),
    Column("per 1M", 7, lambda row: rate_text(row.against_per_million), "right"),
    Column("log-lik.", 9, lambda row: figure(row.log_likelihood, 1), "right"),
    Column("log ratio", 10, lambda row: figure(row.log_ratio), "right"),
    Column("q", 7, _q_value, "right"),
]


@dataclass(frozen=True)
class _KeynessQuery:
    where: Conditions
    against: Conditions
    only: Filter
    own: MeasuredList | None
    method: str

    def fetch(self, workspace: Workspace) -> Keyness:
        found = workspace.lists.keyness(self.where, self.against, self.only, self.own, self.method)
        if found:
            _ = found[0]  # so that the test is made here, and not while the first row is drawn
        return found


class KeynessPage(TwoSidedPage[str]):
    """The page answers with an expression to select."""

    HELP = """
        The list's expressions, those most surely typical of the first side at the top and those of
        the other side at the end. Free phrases are left out, unless the list's filter lets them in.
        [b]q[/] says how sure a difference is, by author or document: of the rows whose q is at
        most 0.05, about one in twenty is chance. [b]Log ratio[/] says how large it is: 1 is twice
        as common, 2 is four times. [b]Log-likelihood[/] takes every use for independent, so one
        document can make it high. Enter selects a row in Explore.
    """
    DEFAULT_CSS = "KeynessPage #sides { height: 4; }"
    KEYS = "W first side · A against · S swap · enter select · ? help · esc close"

    def __init__(
        self, workspace: Workspace, only: Filter, own: MeasuredList | None, method: str
    ) -> None:
        super().__init__("Typical expressions", workspace, only.subcorpus)
        self._only = only
        self._own = own
        self._method = method
        self._keyness = Fetcher(self, workspace, self._show, self._show_problem)
        self._list = TableView()
        self._sides = Canvas(self._draw_sides, id="sides")

    def body(self) -> ComposeResult:
        yield from (self._sides, self._list)

    def show_sides(self) -> None:
        if any(self.sides):
            where, against = self.sides
            self._keyness.ask(_KeynessQuery(where, against, self._only, self._own, self._method))
        else:
            self._keyness.ask(None)
            self._show_problem("{W} chooses the documents to compare with the rest.")

    def exports(self) -> list[Export]:
        if (found := self._keyness.answer) is None:
            return []
        return [Export.table("The comparison", "typical", lambda: Table.of(found, KeyExpression))]

    def on_line_list_chosen(self, event: LineList.Chosen) -> None:
        if found := self._keyness.answer:
            self.answer(found[event.index].expression)

    def _show(self, found: Keyness) -> None:
        self._list.show_rows(
            found,
            _COLUMNS,
            cursor=0,
            empty=_EMPTY,
        )
        self._sides.redraw()

    def _show_problem(self, problem: str) -> None:
        self._list.clear(f"Nothing to compare\n{problem}")
        self._sides.redraw()

    def _draw_sides(self, width: int, height: int) -> list[Text]:
        if (found := self._keyness.answer) is None:
            return []
        lines = [
            Text.assemble((lead, "muted"), plain(side.name, "good"), (_size(side), "muted"))
            for lead, side in zip((" here   ", " there  "), found.sides, strict=True)
        ]
        return [*lines, *wrapped(plain(f" {found.verdict}", "muted"), width)]


def _size(side: Subcorpus) -> str:
    return f"  {words_text(side.words)} in {counted(side.documents, 'document')}"
