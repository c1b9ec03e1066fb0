"""The chart of the types, and the card that describes one of them."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.text import Text

from mwe_explorer.engine.complexity.mwe_types import type_named
from mwe_explorer.engine.complexity.result_tables import BASELINE, FEW, TypeFigures
from mwe_explorer.engine.plurals import counted
from mwe_explorer.tui.widgets.text import cell, figure, plain, rule, within, wrapped

_NAME, _COUNT = 14, 8
_NUMBERS = {"mean": 5, "sd": 5, "model": 6, "MAE": 6, "base": 6}
_WIDEST_PLOT = 100
_ROOM_FOR_FULL_NAMES = 130
_FULL_NAME = 36
_FLATTERED = "The model was trained on rows of this file, so its errors look too small."


@dataclass(frozen=True)
class Chart:
    rows: Sequence[TypeFigures]
    top: float
    """Where the axis ends. It is the same for all readers, so that a switch moves the bars."""

    def header(self, width: int) -> Text:
        name, plot = _widths(width)
        return Text.assemble(
            cell("type", name, "muted"),
            cell("n  ", _COUNT + 1, "muted", "right"),
            self._axis(plot),
            *(cell(title, room, "muted", "right") for title, room in _NUMBERS.items()),
        )

    def row(self, index: int, width: int) -> Text:
        row, (name, plot) = self.rows[index], _widths(width)
        numbers = (
            (figure(row.mean), ""),
            (figure(row.sd), "muted"),
            (figure(row.prediction), "accent"),
            (figure(row.mae, 3), "strong" if row.mae < row.baseline_mae else "muted"),
            (figure(row.baseline_mae, 3), "muted" if row.mae < row.baseline_mae else "strong"),
        )
        return Text.assemble(
            cell(row.type if name == _FULL_NAME else type_named(row.type).short_name, name),
            cell(f"{row.n:,}", _COUNT - 1, "warning" if row.few else "muted", "right"),
            ("! " if row.few else "  ", "warning"),
            self._plot(row, plot),
            *(
                cell(text, room, role, "right")
                for (text, role), room in zip(numbers, _NUMBERS.values(), strict=True)
            ),
        )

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
        mean, end = (self._place(row.mean + more, width) for more in (0, row.sd or 0))
        marks = [("━", "")] * (mean + 1) + [("─", "muted")] * (end - mean)
        if end > mean:
            marks[end] = ("┤", "muted")
        marks += [(" ", "")] * (width - len(marks))
        marks[self._place(row.prediction, width)] = ("◆", "heading")
        return Text.assemble(*marks)


def axis_top(rows: Sequence[TypeFigures]) -> float:
    return max([BASELINE, *(max(row.mean + (row.sd or 0), row.prediction) for row in rows)])


def _widths(width: int) -> tuple[int, int]:
    name = _FULL_NAME if width >= _ROOM_FOR_FULL_NAMES else _NAME
    return name, max(min(width - name - _COUNT - 1 - sum(_NUMBERS.values()), _WIDEST_PLOT), 2)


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
    """What matters most comes first, since a small window shows only the first lines."""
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
    lines = [rule(width, kind.name, "{enter} lists its expressions")]
    for paragraph in paragraphs:
        if len(lines) + len(more := wrapped(paragraph, width)) <= height:
            lines += more
    return lines


def _verdict(row: TypeFigures) -> Text:
    errors = f"{figure(row.mae, 3)} against {figure(row.baseline_mae, 3)}"
    if row.few:
        return plain(f"! Only {counted(row.n, 'phrase')}: too few to trust the figures.", "warning")
    if row.mae < row.baseline_mae:
        return plain(f"The model's error is below the baseline's: {errors}.", "good")
    return plain(f"The model does not beat the baseline on this type: {errors}.", "warning")
