"""The chart of the types as readers scored them, and the card that describes one of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from rich.text import Text

from mwe_explorer.engine.complexity.mwe_types import type_named
from mwe_explorer.engine.complexity.result_tables import BASELINE, FEW, TypeFigures
from mwe_explorer.engine.plurals import counted
from mwe_explorer.tui.widgets.table import Column, Rest
from mwe_explorer.tui.widgets.text import cell, figure, plain, rule, within, wrapped

_WIDEST_PLOT = 100
_ROOM_FOR_FULL_NAMES = 130
_FLATTERED = "The model was trained on rows of this file, so its errors look too small."


@dataclass(frozen=True)
class Chart:
    rows: Sequence[TypeFigures]
    top: float
    """Where the axis ends. It is the same for all readers, so that a switch moves the bars."""

    def columns(self, width: int) -> list[Column[TypeFigures]]:
        name: Column[TypeFigures]
        if width >= _ROOM_FOR_FULL_NAMES:
            name = Column("type", 36, lambda row: row.type)
        else:
            name = Column("type", 14, lambda row: type_named(row.type).short_name)
        return [
            name,
            Column("n", 7, _count, "right"),
            Column("", 2, lambda row: "!" if row.few else "", role="warning"),
            Column(self._axis, Rest(2, _WIDEST_PLOT), lambda row: partial(self._plot, row)),
            Column("mean", 5, lambda row: figure(row.mean), "right"),
            Column("sd", 5, lambda row: figure(row.sd), "right", role="muted"),
            Column("model", 6, lambda row: figure(row.prediction), "right", role="accent"),
            Column("MAE", 6, lambda row: _error(row.mae, _beats_baseline(row)), "right"),
            Column(
                "base", 6, lambda row: _error(row.baseline_mae, not _beats_baseline(row)), "right"
            ),
        ]

    def _place(self, value: float, width: int) -> int:
        return min(round(value / self.top * (width - 1)), width - 1)

    def _axis(self, width: int) -> Text:
        steps = (0.05, 0.1, 0.2, 0.5, 1)
        step = next((each for each in steps if each / self.top * width >= 7), steps[-1])
        axis = "0"
        for tick in range(1, int(self.top / step) + 1):
            label = f"{tick * step:g}"
            longer = axis.ljust(self._place(tick * step, width) - 1) + label
            axis = longer if len(longer) <= width else axis
        return cell(axis, width, "muted")

    def _plot(self, row: TypeFigures, width: int) -> Text:
        mean = self._place(row.mean, width)
        end = self._place(row.mean + (row.sd or 0), width)
        marks = [("━", "")] * (mean + 1) + [("─", "muted")] * (end - mean)
        if end > mean:
            marks[end] = ("┤", "muted")
        marks += [(" ", "")] * (width - len(marks))
        marks[self._place(row.prediction, width)] = ("◆", "heading")
        return Text.assemble(*marks)


def axis_top(rows: Sequence[TypeFigures]) -> float:
    return max([BASELINE, *(max(row.mean + (row.sd or 0), row.prediction) for row in rows)])


def _count(row: TypeFigures) -> Text:
    return plain(f"{row.n:,}", "warning" if row.few else "muted")


def _error(mae: float, is_better: bool) -> Text:
    return plain(figure(mae, 3), "strong" if is_better else "muted")


def _beats_baseline(row: TypeFigures) -> bool:
    return row.mae < row.baseline_mae


def legend(width: int) -> Text:
    def wording(*names: str) -> Text:
        signs = (("━━", ""), ("─┤", "muted"), ("◆", "heading"), ("!", "warning"), ("base", ""))
        pairs = zip(signs, names, strict=False)
        return Text("  ").join(Text.assemble(sign, (f" {name}", "muted")) for sign, name in pairs)

    base = f"MAE of always {BASELINE}"
    return within(
        width,
        wording("readers' mean", "their spread (sd)", "mean prediction", f"n under {FEW}", base),
        wording("readers' mean", "sd", "model", f"n under {FEW}", base),
        wording("readers' mean", "sd", "model", f"n under {FEW}"),
    )


def type_card(row: TypeFigures, is_flattered: bool, width: int, height: int) -> list[Text]:
    """Describe a type. What matters most comes first, since a small window cuts off the end."""
    kind = type_named(row.type)
    paragraphs = [
        plain(kind.description),
        Text.assemble(("As in ", "muted"), (", ".join(kind.examples), "accent")),
        plain(_FLATTERED, "warning") if is_flattered else _verdict(row),
        Text.assemble(("To simplify: ", "muted"), kind.advice),
        plain(
            f"Without the phrases that no reader marked: mean {figure(row.marked_mean)}, "
            f"sd {figure(row.marked_sd)}, n {row.marked_n:,}.",
            "muted",
        ),
    ]
    return card_lines(kind.short_name, paragraphs, width, height)


def card_lines(name: str, paragraphs: Sequence[Text], width: int, height: int) -> list[Text]:
    """Draw a type's title, and those of its paragraphs that fit whole."""
    lines = [rule(width, name, "{enter} lists its expressions")]
    for paragraph in paragraphs:
        if len(lines) + len(more := wrapped(paragraph, width)) <= height:
            lines += more
    return lines


def _verdict(row: TypeFigures) -> Text:
    errors = f"{figure(row.mae, 3)} against {figure(row.baseline_mae, 3)}"
    if row.few:
        return plain(f"! Only {counted(row.n, 'phrase')}: too few to trust the figures.", "warning")
    if _beats_baseline(row):
        return plain(f"The model's error is below the baseline's: {errors}.", "good")
    return plain(f"The model does not beat the baseline on this type: {errors}.", "warning")
