"""A use in its context: on one line with the match in the middle, or as a passage."""

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from mwe_explorer.engine.results import Line
from mwe_explorer.tui.printable import printable
from mwe_explorer.tui.widgets.text import cell, fit, plain, wrapped

_SOURCE_WIDTH = 26
_ROOM_FOR_A_SOURCE = 96


def concordance_line(line: Line, width: int, match_width: int, role: str = "heading") -> Text:
    """Lines with the same `match_width` have their matches start in the same column."""
    source = _SOURCE_WIDTH if width >= _ROOM_FOR_A_SOURCE else 0
    room = width - source
    before = max((room - match_width) // 2, 0)
    rest = Text.assemble(plain(line.match, role), plain(line.right))
    return Text.assemble(
        _tail(line.left, before),
        fit(rest, room - before),
        ("  " + _tail(line.source, source - 2), "muted") if source else "",
    )


def passage(line: Line, width: int, role: str = "heading") -> list[Text]:
    text = Text.assemble(plain(line.left), plain(line.match, role), plain(line.right))
    return [*wrapped(text, width), cell(line.source, width, "muted", "right")]


def _tail(text: str, width: int) -> str:
    """The end of `text`, in exactly `width` cells."""
    text = printable(text)
    if (spare := width - cell_len(text)) >= 0:
        return " " * spare + text
    return "…" + set_cell_size(text[::-1], width - 1)[::-1] if width else ""
