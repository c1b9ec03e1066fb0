"""The distributions and the curves, over the slider that is their common axis."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rich.text import Text

from mwe_explorer.engine.ranking.calibration import Calibration
from mwe_explorer.tui.session import Session
from mwe_explorer.tui.threshold.plots import Cell, Curve, column_chart, curve_chart, joined
from mwe_explorer.tui.widgets.text import figure, mark, plain, within
from mwe_explorer.tui.widgets.threshold_bar import Slider, threshold_text

_AXIS_ROWS = 3
_GUTTER = 3
_MARKER: Cell = ("│", "heading")


@dataclass(frozen=True)
class _Panel:
    title: Text
    rows: Sequence[Sequence[Cell]]
    is_proportion: bool = False


class Charts(Slider):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.calibration: Calibration | None = None

    def draw(self, width: int, height: int) -> list[Text]:
        self.track = range(_GUTTER, max(width - 2, _GUTTER + 2))
        if (calibration := self.calibration) is None:
            return []
        at = self.column_of(self.session.threshold.value)
        lines = []
        for panel in _panels(calibration, len(self.track), height - _AXIS_ROWS):
            lines.append(Text.assemble(" ", panel.title))
            ends = {0: "1", len(panel.rows) - 1: "0"} if panel.is_proportion else {}
            for y, row in enumerate(panel.rows):
                gutter = (ends.get(y, "").center(_GUTTER), "muted")
                lines.append(Text.assemble(gutter, joined([*row[:at], _MARKER, *row[at + 1 :]])))
        slider = Text.assemble(" " * (_GUTTER - 1), self.track_line())
        return [*lines, slider, self._axis(calibration, at), self._free_pairs(calibration)]

    def _axis(self, calibration: Calibration, at: int) -> Text:
        """The ends of the scale give way to the threshold's value."""
        scale = calibration.scale
        length = len(self.track)
        value = threshold_text(self.session.threshold.value)
        start = max(min(at - len(value) // 2, length - len(value)), 0)
        low = figure(scale.low)
        high = figure(scale.high)
        after = length - start - len(value)
        return Text.assemble(
            " " * _GUTTER,
            ((low if start > len(low) else "").ljust(start), "muted"),
            (value, "heading"),
            ((high if after > len(high) else "").rjust(after), "muted"),
        )

    def _free_pairs(self, calibration: Calibration) -> Text:
        if calibration.free_pairs is None:
            return Text()
        low, middle, high = map(self.column_of, calibration.free_pairs)
        box = ["├", *"─" * (high - low - 1), "┤"] if high > low else ["┼"]
        box[middle - low] = "┼"
        median = f"free phrases, median {figure(calibration.free_pairs[1])}"
        wordings = (plain(each, "muted") for each in (median, "free phrases"))
        before = _GUTTER + low
        after = len(self.track) - high - 1
        words = within(max(before, after) - 1, *wordings)
        if after >= before:
            return Text.assemble(" " * before, "".join(box), " ", words)
        return Text.assemble(" " * (before - words.cell_len - 1), words, " ", "".join(box))


@lru_cache(2)
def _panels(calibration: Calibration, width: int, height: int) -> list[_Panel]:
    """Draw all but the threshold's marker, which is the only thing that a key press moves."""
    judged = calibration.judged
    bins = max(width // (2 if width < 100 else 3), 1)
    if not len(judged):
        counts = calibration.unlabelled_histogram(bins).tolist()
        title = plain(f"scores of {sum(counts):,} candidates", "muted")
        return [_Panel(title, column_chart(counts, width, height - 1, "muted"))]
    rows = max((height - 3) // 6, 1)
    panels = []
    classes = ((True, "idiomatic"), (False, "literal"))
    histograms = judged.histogram(calibration.scale.edges(bins))
    for (idiomatic, name), histogram in zip(classes, histograms, strict=True):
        title = Text.assemble(mark(idiomatic), (f" {histogram.sum():,} {name}", name))
        panels.append(_Panel(title, column_chart(histogram.tolist(), width, rows, name)))
    points = calibration.curve(2 * width)
    curves = [
        Curve("F", "accent", [each.f1 for each in points]),
        Curve("P", "good", [each.precision for each in points]),
        Curve("R", "", [each.recall for each in points]),
    ]
    legend = Text.assemble(("P precision", "good"), "  R recall  ", ("F their balance", "accent"))
    return [*panels, _Panel(legend, curve_chart(curves, width, height - 3 - 2 * rows), True)]
