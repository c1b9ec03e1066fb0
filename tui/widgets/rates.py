"""Rates as a time line, as bars with their intervals, and as a sparkline."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from mwe_explorer.tui.widgets.text import cell, plain

if TYPE_CHECKING:
    # The first frame would wait for these, so each is loaded where it is needed.
    from mwe_explorer.engine.distribution.spread import Rate

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_AXIS = 7
_WIDEST_COLUMN = 6


def value_text(value: str | float | None, field: str) -> str:
    if value is None:
        return "(none)"
    return f"{value}s" if field == "decade" else str(value)


def words_text(words: int) -> str:
    return f"{words / 1e6:.1f}M words" if words >= 1e6 else f"{words:,} words"


def rate_text(rate: float) -> str:
    return f"{rate:,.0f}" if rate >= 100 or not rate else f"{rate:.1f}"


def sparkline(rates: Sequence[float | None]) -> str:
    """Any use at all shows; a dot is a time with none, and a space one with no text."""
    top = max(filter(None, rates), default=1)

    def sign(rate: float | None) -> str:
        if rate is None:
            return " "
        return _EIGHTHS[max(round(7 * rate / top), 1)] if rate else "·"

    return "".join(map(sign, rates))


def interval_bar(rate: "Rate", top: float, width: int) -> Text:
    """Draw a bar to the rate, dimmer from the interval's lower end, and a line to its upper end."""
    low, middle, high = (
        min(round(width * each / top), width) for each in (rate.low, rate.per_million, rate.high)
    )
    if rate.frequency:
        middle = max(middle, 1)
    end = "→" if rate.high > top else "┤"
    beyond = "─" * (high - middle - 1) + end if high > middle else ""
    return Text.assemble(
        ("━" * low, "heading"), ("═" * (middle - low), "accent"), (beyond, "faint")
    )


def time_line(
    rates: "Sequence[Rate]", steps: Sequence[int], cursor: int, top: float, width: int, height: int
) -> list[Text]:
    """Draw a column for each rate at its step in time, or as many as fit around the cursor."""
    room = width - _AXIS - 1
    rows = height - 1
    if not rates or room < 1 or rows < 1:
        return []
    each = min(max(room // (steps[-1] + 1), 1), _WIDEST_COLUMN)
    shown = min(room // each, steps[-1] + 1)
    first = max(min(steps[min(cursor, len(steps) - 1)] - shown // 2, steps[-1] + 1 - shown), 0)
    places = {step - first: at for at, step in enumerate(steps) if 0 <= step - first < shown}
    lines = []
    for row in reversed(range(rows)):
        scale = {rows - 1: rate_text(top), 0: "0"}.get(row, "")
        line = Text.assemble(cell(scale, _AXIS, "muted", "right"), ("│", "faint"))
        for at in map(places.get, range(shown)):
            sign, role = (" ", "") if at is None else _piece(rates[at], row, top / rows)
            role = "warning" if at == cursor else role
            body = max(each - 1, 1)
            drawn = sign * body if sign in _EIGHTHS else sign.center(body)
            line.append_text(cell(drawn, each, role))
        lines.append(line)
    return [*lines, _labels(rates, places, cursor, each, room)]


def _piece(rate: "Rate", row: int, per_row: float) -> tuple[str, str]:
    """Choose a column's sign and role in one row: its bar, or above that its interval."""
    eighths = min(round(8 * (rate.per_million / per_row - row)), 8)
    if row == 0 and rate.frequency:
        eighths = max(eighths, 1)
    if eighths > 0:
        return _EIGHTHS[eighths], "accent"
    if rate.high / per_row > row + 0.5:
        return "╎", "faint"
    return ("·" if row == 0 else " "), "faint"


def _labels(
    rates: "Sequence[Rate]", places: dict[int, int], cursor: int, each: int, room: int
) -> Text:
    """Label the time line with as many values as fit, and always with the cursor's."""
    labels: dict[int, tuple[str, str]] = {}
    for place, at in sorted(places.items(), key=lambda pair: pair[1] != cursor):
        text = str(rates[at].value)
        start = min(place * each, room - len(text) - 1)
        if all(abs(start - other) > len(text) + 3 for other in labels):
            labels[start] = (f"▴{text}", "warning") if at == cursor else (f"╵{text}", "muted")
    line = Text(" " * (_AXIS + 1))
    for start, (text, role) in sorted(labels.items()):
        line += Text.assemble(" " * (_AXIS + 1 + start - len(line)), plain(text, role))
    return line
