"""All methods on the same labelled items, above the baselines."""

from collections.abc import Sequence

from rich.text import Text

from mwe_explorer.engine.compositionality.comparison import MethodResult
from mwe_explorer.engine.compositionality.methods import METHODS
from mwe_explorer.engine.formats.p_values import PValue
from mwe_explorer.engine.plurals import counted
from mwe_explorer.tui.session import Session
from mwe_explorer.tui.widgets.line_list import Divider
from mwe_explorer.tui.widgets.table import Column, Rest, TableView, fixed_width
from mwe_explorer.tui.widgets.text import figure, interval, plain, rule, wrapped

_ROOM_FOR_A_SUMMARY = 31
_MEASURES = {
    "auc": "AUC",
    "best_f1": "best F",
    "cross_validated_f1": "held-out F",
    "spearman": "Spearman",
    "frequency_correlation": "vs. uses",
}
_HELP = """
    [b]The comparison[/] judges every method on the same labelled items: those that all of them can
    score. The best in each column is marked ◂, and ✓ is the method in use; Enter switches to
    another. A method is only worth having if it beats the baselines below the line. [b]Vs.
    uses[/] is the rank correlation of its scores with the number of uses: near 1 or -1, it is
    mostly counting. Below stand the selected row's intervals, and its difference from the best
    method by a paired bootstrap: if that interval holds 0, these labels cannot tell the two apart.
    The last sentence allows for the best having been picked from several.
"""


class Comparison(TableView):
    def __init__(self, session: Session) -> None:
        super().__init__(help=_HELP)
        self._session = session
        self.results: Sequence[MethodResult] = ()

    def show_results(self, results: Sequence[MethodResult], empty: str = "") -> None:
        self.results = results
        self.divider = Divider(len(METHODS), lambda width: rule(width, "baselines"))
        if results:
            names = [each.method for each in results]
            self.show_rows(results, self._columns, cursor=names.index(self._session.method))
        else:
            self.clear(empty)

    def draw(self, width: int, height: int) -> list[Text]:
        """The sentence that the comparison comes to has the first claim on the room."""
        if not self.results:
            return super().draw(width, height)
        said = self._session.workspace.gold.recommendation(self.results, self._session.method)
        ending = [Text(" ") + line for line in wrapped(plain(said, "heading"), width - 2)]
        lines = super().draw(width, height)[: height - len(ending)]
        details = [Text(), *_intervals(self.results[self.cursor])]
        spare = height - len(lines) - len(ending)
        return [*lines, *(details if len(details) <= spare else []), *ending]

    def _columns(self, width: int) -> list[Column[MethodResult]]:
        """The measure that the methods are ranked by comes first, with its interval."""
        ranked_by, scored = self.results[0].measure, max(row.scored for row in self.results)
        has_ratings = any(row.spearman is not None for row in self.results)
        others = [
            field
            for field in _MEASURES
            if field != ranked_by and (field != "spearman" or has_ratings)
        ]
        columns: list[Column[MethodResult]] = [
            Column(f"  on {counted(scored, 'item')}", 17, self._method_name),
            _measure_column(ranked_by, self.results),
            Column("95% interval", 14, _ranking_interval, role="muted", indent=1),
            *(_measure_column(field, self.results) for field in others),
        ]
        if width - fixed_width(columns) >= _ROOM_FOR_A_SUMMARY:
            columns.append(Column("", Rest(), _summary, role="muted", indent=2))
        return columns

    def _method_name(self, result: MethodResult) -> Text:
        name = "composed cosine" if result.method == "composed" else result.method
        if result.method == self._session.method:
            return plain(f"✓ {name}", "heading")
        return plain(f"  {name}")


def _measure_column(field: str, results: Sequence[MethodResult]) -> Column[MethodResult]:
    """The highest value is starred, but for the correlation with frequency, which is no merit."""
    values = [value for each in results if (value := getattr(each, field)) is not None]
    best = max(values) if values and field != "frequency_correlation" else None

    def starred(result: MethodResult) -> Text:
        value = getattr(result, field)
        if value is not None and value == best:
            return plain(f"{figure(value)}◂", "good")
        return plain(f"{figure(value)} ")

    title = _MEASURES[field]
    return Column(f"{title} ", max(len(title), 5) + 2, starred, "right")


def _ranking_interval(result: MethodResult) -> str:
    return interval(result.auc_interval if result.measure == "auc" else result.spearman_interval)


def _summary(result: MethodResult) -> str:
    return METHODS[result.method].summary if result.method in METHODS else ""


def _intervals(result: MethodResult) -> list[Text]:
    ends = [
        (title, getattr(result, f"{field}_interval", None))
        for field, title in _MEASURES.items()
        if field != result.measure
    ]
    given = ", ".join(f"{title} {interval(each)}" for title, each in ends if each)
    lines = [f"   95%: {given}"] if given else []
    if result.difference_interval and result.p_value is not None:
        gap = f"{figure(result.difference)} ({interval(result.difference_interval)})"
        measure = _MEASURES[result.measure]
        p = PValue(result.p_value).statement()
        lines.append(f"   {measure} against {result.best}: {gap}, {p}")
    return [plain(line, "muted") for line in lines]
