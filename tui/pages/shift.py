"""An expression's meaning in two periods or groups."""

from dataclasses import asdict, dataclass
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from mwe_explorer.engine.distribution.shift import Shift, ShiftSide
from mwe_explorer.engine.formats.p_values import PValue
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.dialogs.subcorpus import Conditions
from mwe_explorer.tui.exports import Export
from mwe_explorer.tui.keys import Key
from mwe_explorer.tui.pages.sides import TwoSidedPage
from mwe_explorer.tui.queries import Fetcher
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.neighbours import Side, neighbour_bars
from mwe_explorer.tui.widgets.notice import notice_lines
from mwe_explorer.tui.widgets.text import figure, interval, plain, rule, side_by_side, wrapped

_NONE_HOLDS_UP = "none holds up"
_WORDS = 25
_WIDEST_SIDE = 46


@dataclass(frozen=True)
class _ShiftQuery:
    expression: str
    where: Conditions
    against: Conditions

    def fetch(self, workspace: Workspace) -> Shift:
        return workspace.shift(self.expression, self.where, self.against, top=_WORDS)


class ShiftPage(TwoSidedPage[None]):
    HELP = """
        The [b]change[/] is how much of the expression's company differs between the sides: 0 is
        none, and 1 is as much as between two unrelated phrases. The words around everything drift,
        so it counts only beyond the change of [b]like phrases[/], which are about as frequent, and
        of its own [b]parts[/]. With no side chosen, the earlier half of the uses meets the later.

        The [b]substitutes[/] are the words that could stand in its place, and say what changed; =
        marks one that is on both sides. v shows the [b]neighbours[/], which say what it is about.
        A word is shown only if two halves of that side's documents both give it.

        The lower the [b]cosine[/] with its parts added up, the more it has a meaning of its own.
        [b]Idiomatic[/] is the share of uses that the Usage tab's classifier takes for idiomatic.
    """
    KEYS = "W first side · A against · v view · e export · ? help · esc close"
    BINDINGS: ClassVar[list[BindingType]] = [
        Key.VIEW.to("switch_view", "view", "Switch between substitutes and neighbours")
    ]

    def __init__(
        self, workspace: Workspace, expression: str, where: Conditions, against: Conditions = ()
    ) -> None:
        super().__init__(f"Meaning over time: {expression}", workspace, where)
        self.sides[1] = against
        self._expression = expression
        self._shows_neighbours = False
        self._problem = ""
        self._canvas = Canvas(self._draw)
        self._shift: Fetcher[Shift] = Fetcher(self, workspace, lambda _: self._show(), self._show)

    def body(self) -> ComposeResult:
        yield self._canvas

    def show_sides(self) -> None:
        if self._shift.ask(_ShiftQuery(self._expression, *self.sides)):
            self._show()

    def exports(self) -> list[Export]:
        if (shift := self._shift.answer) is None:
            return []
        return [Export.record("Both sides' figures", self._expression, lambda: asdict(shift))]

    def action_switch_view(self) -> None:
        self._shows_neighbours = not self._shows_neighbours
        self._canvas.redraw()

    def _show(self, problem: str = "") -> None:
        self._problem = problem
        self._canvas.redraw()

    def _draw(self, width: int, height: int) -> list[Text]:
        if (shift := self._shift.answer) is None:
            advice = self._problem and f"{self._problem}\n{{W}} and {{A}} choose the sides."
            title = "These cannot be compared" if advice else "Comparing…"
            return notice_lines(title, advice, "muted", width, height)
        half = min((width - 2) // 2, _WIDEST_SIDE)
        lines = [
            *wrapped(plain(shift.verdict, "accent" if shift.shifted else ""), width),
            _evidence(shift),
            Text(),
            *side_by_side([(_figures(side, half), half) for side in (shift.first, shift.second)]),
            Text(),
        ]
        one, other = self._words(shift.first), self._words(shift.second)
        return lines + neighbour_bars(one, other, width, height - len(lines))

    def _words(self, side: ShiftSide) -> Side:
        if self._shows_neighbours:
            return Side("neighbours", side.neighbours, "accent", _NONE_HOLDS_UP)
        return Side("substitutes", side.substitutes, "accent", f"{_NONE_HOLDS_UP}; v: neighbours")


def _evidence(shift: Shift) -> Text:
    if shift.p_value is None:
        return Text()
    controls, parts = figure(shift.controls_change), figure(shift.parts_change)
    return Text.assemble(
        "change ",
        (figure(shift.change), "strong"),
        (f" · like phrases {controls} · its parts {parts} · ", "muted"),
        (PValue(shift.p_value).statement(), "muted"),
    )


def _figures(side: ShiftSide, width: int) -> list[Text]:
    def line(name: str, value: float | None, ends: tuple[float, float] | None) -> Text:
        return Text.assemble(
            f"{name:11}", (figure(value), "strong"), (f"  {interval(ends)}", "muted")
        )

    return [
        rule(width, side.subcorpus, counted(side.frequency, "use")),
        plain(f"in {counted(side.documents, 'document')}", "muted"),
        line("cosine", side.cosine, side.interval),
        line("idiomatic", side.idiomatic, side.idiomatic_interval),
    ]
