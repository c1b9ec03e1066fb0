"""Pieces of a line. Each is printable, never markup, and measured in terminal cells."""

import re
from collections.abc import Sequence
from typing import Literal

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from mwe_explorer.tui.look import DARK, IDIOMATIC_MARK, LITERAL_MARK, VERDICT_MARKS, console_for
from mwe_explorer.tui.printable import printable

Align = Literal["left", "right", "centre"]

_EIGHTHS = " ▏▎▍▌▋▊▉"


def plain(text: str, role: str = "") -> Text:
    return Text.assemble((printable(text), role))


def cell(text: str, width: int, role: str = "", align: Align = "left") -> Text:
    """Put `text` in exactly `width` cells: pad it, or cut it with an ellipsis."""
    text = printable(text)
    width = max(width, 0)
    spare = width - cell_len(text)
    if spare < 0:
        text = set_cell_size(text, width - 1) + "…" if width else ""
        spare = 0
    return _padded((text, role), spare, align)


def aligned(line: Text, width: int, align: Align) -> Text:
    """Do for a styled line what `cell` does for plain text."""
    spare = width - line.cell_len
    return fit(line, width) if spare < 0 else _padded(line, spare, align)


def _padded(piece: Text | tuple[str, str], spare: int, align: Align) -> Text:
    before = {"left": 0, "centre": spare // 2, "right": spare}[align]
    return Text.assemble(" " * before, piece, " " * (spare - before))


def fit(line: Text, width: int) -> Text:
    """Pad or cut a styled line to exactly `width` cells."""
    line = line.copy()
    line.truncate(max(width, 1), overflow="ellipsis", pad=True)
    return line if width > 0 else Text()


def spread(left: Text, right: Text, width: int) -> Text:
    """Put one text at each end of a line. If both do not fit, the left one is cut."""
    return Text.assemble(fit(left, width - right.cell_len - 1), " ", right)


def within(width: int, *wordings: Text) -> Text:
    """Choose the first wording that fits, or else cut the last."""
    return next((each for each in wordings if each.cell_len <= width), fit(wordings[-1], width))


def wrapped(text: Text, width: int) -> list[Text]:
    return list(text.wrap(console_for(DARK.name), max(width, 1)))


def with_keys(text: str, role: str = "") -> Text:
    """Style a text in which `{o}` stands for the key o."""
    pieces = re.split(r"\{([^{}]{1,9})\}", printable(text))
    return Text.assemble(*((piece, "key" if at % 2 else role) for at, piece in enumerate(pieces)))


def rule(width: int, title: str = "", note: str = "") -> Text:
    """Draw a line with a title near its start and, if there is room, a note at its end."""
    start = Text.assemble(("─ ", "faint"), plain(title, "strong"), " ") if title else Text()
    end = Text.assemble(" ", with_keys(note, "muted"), (" ─", "faint")) if note else Text()
    if start.cell_len + end.cell_len > width:
        end = Text()
    return fit(
        Text.assemble(start, ("─" * (width - len(start) - end.cell_len), "faint"), end), width
    )


def bar(share: float, width: int, role: str = "accent", *, thin: bool = False) -> Text:
    """Fill `share` of `width` cells. Thin bars on neighbouring lines do not merge into a patch."""
    whole, eighths = divmod(round(min(max(share, 0), 1) * max(width, 0) * 8), 8)
    if thin:
        return cell("━" * whole + ("╸" if eighths >= 4 else ""), width, role)
    return cell(("█" * whole + _EIGHTHS[eighths]).rstrip(), width, role)


def side_by_side(columns: Sequence[tuple[Sequence[Text], int]], gap: int = 2) -> list[Text]:
    """Join blocks of lines, each with its width, line by line."""
    height = max(len(lines) for lines, _ in columns)
    return [
        Text(" " * gap).join(
            fit(lines[y] if y < len(lines) else Text(), width) for lines, width in columns
        )
        for y in range(height)
    ]


def figure(value: float | None, digits: int = 2) -> str:
    """Write a number, or a dash if it is undefined."""
    return "–" if value is None else f"{value:z.{digits}f}"


def interval(ends: tuple[float, float] | None) -> str:
    return "" if ends is None else f"{figure(ends[0])} to {figure(ends[1])}"


def verdict_mark(label: str) -> Text:
    return plain(VERDICT_MARKS[label], label)


def chance(probability: float) -> str:
    """Write a predicted probability, which is never shown as a certainty."""
    return f"{min(max(probability, 0.01), 0.99):.0%}"


def mark(idiomatic: bool | None) -> Text:
    if idiomatic is None:
        return Text(" ")
    return plain(IDIOMATIC_MARK, "idiomatic") if idiomatic else plain(LITERAL_MARK, "literal")
