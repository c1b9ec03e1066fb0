"""The threshold as a slider. The tabs bind its keys; it takes the mouse itself."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual import events

from mwe_explorer.engine.compositionality.default import DEFAULT_METHOD
from mwe_explorer.tui.session import Session
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.text import cell, plain, spread, within

BASES = {"set": "your own", "best F": "best F", "uncalibrated": "uncalibrated"}
_VALUE_WIDTH = 19
_SHORTEST_TRACK = 6


class Slider(Canvas):
    """A canvas with the score scale along the columns `track`, which `draw` sets."""

    def __init__(self, session: Session, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.session = session
        self.track = range(0)

    def column_of(self, score: float) -> int:
        """Find a score's column, counted from the start of the track."""
        return min(int(self.session.scale.share(score) * len(self.track)), len(self.track) - 1)

    def track_line(self) -> Text:
        """Draw the track with an arrow beyond each end, which makes it two cells longer."""
        at = self.column_of(self.session.threshold.value)
        after = "─" * (len(self.track) - at - 1)
        return Text.assemble(
            ("◀", "muted"), ("━" * at, "accent"), ("◆", "heading"), (after, "faint"), ("▶", "muted")
        )

    def on_mouse_down(self, event: events.MouseDown) -> None:
        x = event.get_content_offset_capture(self).x
        if x in self.track:
            self.capture_mouse()
            self._slide_to(x)
        elif x in (self.track.start - 1, self.track.stop):
            self.session.nudge_threshold(1 if x == self.track.stop else -1)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is self:
            self._slide_to(event.get_content_offset_capture(self).x)

    def on_mouse_up(self) -> None:
        if self.app.mouse_captured is self:
            self.session.follow("threshold")  # not sooner, or the slider would shift in the drag
        self.release_mouse()

    def on_mouse_scroll_up(self) -> None:
        self.session.nudge_threshold(1)

    def on_mouse_scroll_down(self) -> None:
        self.session.nudge_threshold(-1)

    def _slide_to(self, x: int) -> None:
        scale = self.session.scale
        share = (x - self.track.start + 0.5) / max(len(self.track), 1)
        self.session.set_threshold(scale.snapped(scale.low + share * (scale.high - scale.low)))


class ThresholdBar(Slider):
    """It is one line, which names any method but the default.

    `notes` gives wordings for its right end, of which the first that fits is used.
    """

    DEFAULT_CSS = "ThresholdBar { height: 1; }"

    def __init__(self, session: Session, notes: Callable[[], Sequence[Text]] = list) -> None:
        super().__init__(session)
        self._notes = notes

    def draw(self, width: int, height: int) -> list[Text]:
        method = "" if self.session.method == DEFAULT_METHOD else f"{self.session.method} "
        title = f" {method}threshold " if width >= 100 else f" {method}"
        length = max(min(width // 5, 40) - len(method), _SHORTEST_TRACK)
        self.track = range(len(title) + 1, len(title) + 1 + length)
        threshold = self.session.threshold
        value = Text.assemble(
            plain(f" {threshold_text(threshold.value)} ", "heading"),
            (BASES[threshold.basis], "muted"),
        )
        value.append_text(cell("", _VALUE_WIDTH - value.cell_len))
        left = Text.assemble((title, "muted"), self.track_line(), value)
        note = within(width - left.cell_len - 2, *self._notes() or [Text()])
        return [spread(left, note, width - 1)]


def threshold_text(value: float) -> str:
    """Show two decimals, or all that it has: rounding could put a score on its wrong side."""
    return f"{value:z.2f}" if round(value, 2) == value and abs(value) < 1e4 else f"{value:g}"
