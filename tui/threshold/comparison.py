"""All methods on the same gold items, above the baselines."""

from collections.abc import Sequence

from rich.text import Text

from mwe_explorer.engine.compositionality.comparison import MethodResult
from mwe_explorer.engine.compositionality.methods import METHODS
from mwe_explorer.tui.session import Session
from mwe_explorer.tui.widgets.line_list import Divider, LineList
from mwe_explorer.tui.widgets.text import cell, figure, interval, plain, rule

_NAME_WIDTH = 18
_COLUMNS = {
    "auc": "AUC",
    "best_f1": "best F",
    "cross_validated_f1": "held-out F",
    "spearman": "Spearman",
    "frequency_correlation": "vs. frequency",
}
_HELP = """
    [b]The comparison[/] judges every method on the same gold items: those that all of them can
    score. The best in each column is marked *, and ✓ is the method in use; Enter switches to
    another. A method is only worth having if it beats the baselines below the line. [b]Vs.
    frequency[/] is the rank correlation of its scores with the number of uses: near 1 or -1, it is
    mostly counting. Below stand the selected row's intervals, and its difference from the best
    method by a paired bootstrap: if that interval holds 0, this gold cannot tell the two apart.
"""


class Comparison(LineList):
    def __init__(self, session: Session) -> None:
        super().__init__(help=_HELP)
        self._session = session
        self.results: Sequence[MethodResult] = ()

    def show_results(self, results: Sequence[MethodResult], empty: str = "") -> None:
        self.results = results
        names = [each.method for each in results]
        self.divider = Divider(len(METHODS), lambda width: rule(width, "baselines"))
        cursor = names.index(self._session.method) if names else 0
        header = self._draw_header if results else None
        self.show(len(results), self._draw_row, cursor=cursor, header=header, empty=empty)

    def draw(self, width: int, height: int) -> list[Text]:
        lines = super().draw(width, height)
        if self.results and len(lines) + 3 <= height:
            lines += [Text(), *_intervals(self.results[self.cursor])]
        return lines

    def _draw_header(self, width: int) -> Text:
        titles = "".join(title.rjust(_width(title) - 1) + " " for title in _COLUMNS.values())
        return plain(f"{'  method':{_NAME_WIDTH}}{'n':>6}{titles}", "muted")

    def _draw_row(self, index: int, width: int) -> Text:
        result = self.results[index]
        in_use = result.method == self._session.method
        name = f"{'✓' if in_use else ' '} {result.method}"
        line = cell(name, _NAME_WIDTH, "heading" if in_use else "")
        line.append_text(cell(f"{result.scored:,}", 6, "muted", "right"))
        for field, title in _COLUMNS.items():
            value = getattr(result, field)
            rivals = [getattr(each, field) for each in self.results]
            is_best = field != "frequency_correlation" and value is not None
            is_best = is_best and value == max(each for each in rivals if each is not None)
            text = figure(value) + ("*" if is_best else " ")
            line.append_text(cell(text, _width(title), "good" if is_best else "", "right"))
        if result.method in METHODS and width - line.cell_len > 30:
            line.append(f"  {METHODS[result.method].summary}", "muted")
        return line


def _intervals(result: MethodResult) -> list[Text]:
    ends = [
        (title, getattr(result, f"{field}_interval", None)) for field, title in _COLUMNS.items()
    ]
    given = ", ".join(f"{title} {interval(each)}" for title, each in ends if each)
    lines = [f"   95%: {given}"] * bool(given)
    if result.difference_interval:
        gap = f"{figure(result.difference)} ({interval(result.difference_interval)})"
        measure, p = _COLUMNS[result.measure], figure(result.p_value, 3)
        lines.append(f"   {measure} against {result.best}: {gap}, p = {p}")
    return [plain(line, "muted") for line in lines]


def _width(title: str) -> int:
    return max(len(title), 5) + 2
