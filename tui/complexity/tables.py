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
    ExperimentTables,
)
from mwe_explorer.engine.complexity.type_members import TypeMember
from mwe_explorer.tui.complexity.explanation import thin_bar
from mwe_explorer.tui.widgets.line_list import POINTER, Divider
from mwe_explorer.tui.widgets.table import (
    Cell,
    Column,
    Rest,
    TableLayout,
    TableView,
    fixed_width,
)
from mwe_explorer.tui.widgets.text import figure, interval, plain, wrapped

_WIDEST = 78


def member_columns(is_labelled: bool) -> list[Column[TypeMember]]:
    """A labelled row is set against its readers' score, and a candidate has its uses."""
    figures: list[Column[TypeMember]]
    if is_labelled:
        figures = [
            Column("readers", 8, lambda row: figure(row.complexity), "right"),
            Column("model", 8, _prediction, "right"),
            Column("error", 8, lambda row: f"{row.error:+.2f}", "right"),
        ]
    else:
        figures = [
            Column("uses", 7, lambda row: f"{row.uses:,}", "right"),
            Column("model", 10, _prediction, "right"),
            Column("90% interval", 14, lambda row: interval(row.interval), "right", role="muted"),
        ]
    width = Rest(most=_WIDEST - fixed_width(figures))
    return [Column("expression", width, lambda row: row.phrase.expression), *figures]


def _prediction(row: TypeMember) -> Text:
    return (
        plain("idiomatic", "idiomatic") if row.prediction is None else plain(figure(row.prediction))
    )


_ACCURACY_COLUMNS: list[Column[Accuracy]] = [
    Column(
        "the whole model: rows, what it is told", Rest(), lambda row: f"{row.rows}, {row.given}"
    ),
    Column("n", 9, lambda row: f"{row.n:,}", "right"),
    Column("Spearman", 9, lambda row: figure(row.spearman, 3), "right"),
    Column("MAE", 9, lambda row: figure(row.mae, 4), "right"),
    Column("baseline", 9, lambda row: figure(row.baseline_mae, 4), "right"),
]


@dataclass(frozen=True)
class AblationTable:
    """The ablation and, after a divider, how well the whole model does."""

    rows: Sequence[Ablation]
    accuracies: Sequence[Accuracy]

    @classmethod
    def of(cls, report: ExperimentTables, readers: Readers) -> Self:
        """The whole model comes first, then the features that it misses most."""
        rows = [row for row in report.ablation if row.readers == readers]
        return cls(
            sorted(rows, key=lambda row: (row.without != "nothing", -row.change)),
            [row for row in (*report.folds, *report.test) if row.readers == readers],
        )

    @property
    def entries(self) -> list[Ablation | Accuracy]:
        return [*self.rows, *self.accuracies]

    def show_in(self, table: TableView) -> None:
        """The two kinds of row have their own columns, and the divider has the second's titles."""

        def ablation(width: int) -> TableLayout[Ablation]:
            return TableLayout(self._ablation_columns(), min(width, _WIDEST))

        def accuracy(width: int) -> TableLayout[Accuracy]:
            return TableLayout(_ACCURACY_COLUMNS, min(width, _WIDEST))

        def line(index: int, width: int) -> Text:
            row = self.entries[index]
            return (
                accuracy(width).line(row)
                if isinstance(row, Accuracy)
                else ablation(width).line(row)
            )

        def divider(width: int) -> Text:
            return Text(" " * POINTER) + accuracy(width - POINTER).titles("heading")

        table.divider = Divider(len(self.rows), divider)
        table.show(
            len(self.entries),
            line,
            header=lambda width: ablation(width).titles("heading"),
            cursor=0,
        )

    def _ablation_columns(self) -> list[Column[Ablation]]:
        largest = max(abs(row.change) for row in self.rows) or 1

        def change(row: Ablation) -> str:
            return "" if row.without == "nothing" else f"{row.change:+z.4f}"

        def loss(row: Ablation) -> Cell:
            return lambda width: thin_bar(row.change / largest, width, "accent")

        return [
            Column("trained without", 19, lambda row: row.without),
            Column("Spearman", 9, lambda row: figure(row.spearman, 3), "right"),
            Column("MAE", 9, lambda row: figure(row.mae, 4), "right"),
            Column("change", 9, change, "right"),
            Column("", Rest(), loss, indent=2),
        ]

    def note(self, width: int) -> list[Text]:
        note = (
            f"A longer bar is a feature that the model misses more, on {self.rows[0].n:,} held-out "
            f"phrases in folds grouped by expression. The baseline always says {BASELINE}."
        )
        return wrapped(plain(note, "muted"), min(width, _WIDEST))
