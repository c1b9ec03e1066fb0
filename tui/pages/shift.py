"""An expression's meaning in two periods or groups."""

from dataclasses import asdict, dataclass

from rich.text import Text
from textual.app import ComposeResult

from mwe_explorer.engine.distribution.shift import Shift, ShiftSide
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.dialogs.subcorpus import Conditions
from mwe_explorer.tui.exports import Export
from mwe_explorer.tui.pages.sides import TwoSidedPage
from mwe_explorer.tui.queries import Fetcher
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.neighbours import Side, neighbour_bars
from mwe_explorer.tui.widgets.notice import notice_lines
from mwe_explorer.tui.widgets.text import figure, interval, plain, rule, side_by_side, wrapped

_NEIGHBOURS = 25
_WIDEST_SIDE = 46


@dataclass(frozen=True)
class _ShiftQuery:
    expression: str
    where: Conditions
    against: Conditions

    def fetch(self, workspace: Workspace) -> Shift:
        return workspace.shift(self.expression, self.where, self.against, top=_NEIGHBOURS)


class ShiftPage(TwoSidedPage[None]):
    HELP = """
        The [b]cosine[/] says how near the expression's company is to that of its parts added up:
        the lower, the more it has a meaning of its own. It rises with the number of uses, so each
        side gives as many as the other, drawn at random. Both are measured in the whole corpus's
        space. A change is reported if fewer than 1 in 20 random splits of these documents show one
        as large.

        [b]Idiomatic[/] is the share of those uses that the Usage tab's classifier takes for
        idiomatic. The [b]neighbours[/] are the words that keep the same company; = marks one that
        is on both sides. With no side chosen, the earlier half of the uses meets the later.
    """
    KEYS = "W first side · A against · e export · ? help · esc close"

    def __init__(self, workspace: Workspace, expression: str, where: Conditions) -> None:
        super().__init__(f"Meaning over time: {expression}", workspace, where)
        self._expression = expression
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

    def _show(self, problem: str = "") -> None:
        self._problem = problem
        self._canvas.redraw()

    def _draw(self, width: int, height: int) -> list[Text]:
        if (shift := self._shift.answer) is None:
            advice = self._problem and f"{self._problem}\n{{W}} and {{A}} choose the sides."
            title = "These cannot be compared" if advice else "Comparing…"
            return notice_lines(title, advice, "muted", width, height)
        half = min((width - 2) // 2, _WIDEST_SIDE)
        change = f"The cosine changes by {shift.difference:+z.2f} ({interval(shift.interval)})."
        lines = [
            *wrapped(plain(shift.verdict, "accent" if shift.shifted else ""), width),
            plain(change, "muted"),
            Text(),
            *side_by_side([(_figures(side, half), half) for side in (shift.first, shift.second)]),
            Text(),
        ]
        one, other = (
            Side("neighbours", s.neighbours, "accent") for s in (shift.first, shift.second)
        )
        return lines + neighbour_bars(one, other, width, height - len(lines))


def _figures(side: ShiftSide, width: int) -> list[Text]:
    def line(name: str, value: float | None, ends: tuple[float, float] | None) -> Text:
        return Text.assemble(
            f"{name:11}", (figure(value), "strong"), (f"  {interval(ends)}", "muted")
        )

    return [
        rule(width, side.subcorpus, counted(side.frequency, "use")),
        line("cosine", side.cosine, side.interval),
        line("idiomatic", side.idiomatic, side.idiomatic_interval),
    ]
