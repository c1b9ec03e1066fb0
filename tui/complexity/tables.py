"""The lists other than the chart: a type's expressions, and the ablation."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from rich.text import Text

from mwe_explorer.engine.complexity.phrases import Readers
from mwe_explorer.engine.complexity.result_tables import (
    BASELINE,
    Ablation,
    Accuracy,
    shipped_figures,
)
from mwe_explorer.engine.complexity.type_members import TypeMember
from mwe_explorer.tui.complexity.explanation import thin_bar
from mwe_explorer.tui.widgets.line_list import Divider
from mwe_explorer.tui.widgets.text import cell, figure, plain, wrapped

_WIDEST = 78
_ABLATION = 46


def _columns(first: str, rest: Sequence[str], width: int, role: str = "", each: int = 9) -> Text:
    numbers = (cell(text, each, role, "right") for text in rest)
    return Text.assemble(cell(first, width - each * len(rest), role), *numbers)


@dataclass(frozen=True)
class MemberTable:
    rows: Sequence[TypeMember]
    labelled: bool

    def header(self, width: int) -> Text:
        titles = ("readers", "model", "error") if self.labelled else ("uses", "model")
        return _columns("expression", titles, min(width, _WIDEST), "muted", 8)

    def row(self, index: int, width: int) -> Text:
        member = self.rows[index]
        if self.labelled:
            numbers = [figure(member.complexity), figure(member.prediction), f"{member.error:+.2f}"]
        else:
            numbers = [f"{member.uses:,}", figure(member.prediction)]
        return _columns(member.phrase.expression, numbers, min(width, _WIDEST), each=8)


@dataclass(frozen=True)
class AblationTable:
    """The ablation and, after a divider, how well the whole model does."""

    rows: Sequence[Ablation]
    accuracies: Sequence[Accuracy]

    @classmethod
    def of(cls, readers: Readers) -> Self:
        """The whole model first, then the features that it misses most."""
        report = shipped_figures()
        rows = [row for row in report.ablation if row.readers == readers]
        return cls(
            sorted(rows, key=lambda row: (row.without != "nothing", -row.change)),
            [row for row in (*report.folds, *report.test) if row.readers == readers],
        )

    @property
    def entries(self) -> list[Ablation | Accuracy]:
        return [*self.rows, *self.accuracies]

    @property
    def divider(self) -> Divider:
        def draw(width: int) -> Text:
            titles = ("n", "Spearman", "MAE", "baseline")
            title = "the whole model: rows, what it is told"
            return Text(" ") + _columns(title, titles, min(width - 1, _WIDEST), "heading")

        return Divider(len(self.rows), draw)

    def header(self, width: int) -> Text:
        return _columns("trained without", ("Spearman", "MAE", "change"), _ABLATION, "heading")

    def row(self, index: int, width: int) -> Text:
        row, width = self.entries[index], min(width, _WIDEST)
        scores = figure(row.spearman, 3), figure(row.mae, 4)
        if isinstance(row, Accuracy):
            numbers = (f"{row.n:,}", *scores, figure(row.baseline_mae, 4))
            return _columns(f"{row.rows}, {row.given}", numbers, width)
        change = "" if row.without == "nothing" else f"{row.change:+z.4f}"
        most = max(abs(each.change) for each in self.rows) or 1
        loss = thin_bar(row.change / most, width - _ABLATION - 2, "accent")
        return Text.assemble(_columns(row.without, (*scores, change), _ABLATION), "  ", loss)

    def note(self, width: int) -> list[Text]:
        note = (
            f"A longer bar is a feature that the model misses more, on {self.rows[0].n:,} held-out "
            f"phrases in folds grouped by expression. The baseline always says {BASELINE}."
        )
        return wrapped(plain(note, "muted"), min(width, _WIDEST))
