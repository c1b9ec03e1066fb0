"""Two vectors' nearest words, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.text import Text

from mwe_explorer.engine.space.space import Neighbour
from mwe_explorer.tui.widgets.text import bar, cell, figure, plain, side_by_side, wrapped

_NARROW = 26
_WIDEST = 46


@dataclass(frozen=True)
class Side:
    title: str
    neighbours: Sequence[Neighbour]
    role: str
    why_empty: str | None = None


def neighbour_bars(left: Side, right: Side, width: int, height: int) -> list[Text]:
    """Draw each side's title and its words, with bars. Words on both sides stand out."""
    half = min((width - 2) // 2, _WIDEST)
    words = [{each.word for each in side.neighbours[: height - 1]} for side in (left, right)]
    shared = words[0] & words[1]
    top = max((each.similarity for each in (*left.neighbours, *right.neighbours)), default=0)
    scale = 1 if half > _NARROW or top <= 0 else top  # a few cells cannot show a share of 1
    return side_by_side(
        [(_bars(each, shared, half, height, scale), half) for each in (left, right)]
    )


def _bars(side: Side, shared: set[str], width: int, height: int, scale: float) -> list[Text]:
    word_width = min(max(width // 2, 11), 16, width - 7)
    lines = [cell(side.title, width, side.role)]
    if not side.neighbours and side.why_empty:
        lines += wrapped(plain(side.why_empty, "muted"), width)
    for neighbour in side.neighbours[: max(height - 1, 0)]:
        both = neighbour.word in shared
        lines.append(
            Text.assemble(
                cell(
                    f"{neighbour.word} =" if both else neighbour.word,
                    word_width,
                    "strong" if both else "",
                ),
                " ",
                bar(neighbour.similarity / scale, width - word_width - 6, side.role, thin=True),
                cell(figure(neighbour.similarity), 5, "muted", "right"),
            )
        )
    return lines[:height]
