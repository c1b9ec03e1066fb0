"""A use in its context: on one line with the match in the middle, or as a passage."""

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from mwe_explorer.engine.expressions.concordance import Line
from mwe_explorer.tui.printable import printable
from mwe_explorer.tui.widgets.text import cell, fit, plain, wrapped

_SOURCE_WIDTH = 26
_ROOM_FOR_A_SOURCE = 96
_ROOM_FOR_A_CITATION = 70


def concordance_line(line: Line, width: int, match_width: int, role: str = "heading") -> Text:
    """Lines with the same `match_width` have their matches start in the same column."""
    source = _SOURCE_WIDTH if width >= _ROOM_FOR_A_SOURCE else 0
    if line.fields:
        source = min(width // 5, _SOURCE_WIDTH) if width >= _ROOM_FOR_A_CITATION else 0
    cited = (
        cell(line.citation, source - 2).plain if line.citation else _tail(line.source, source - 2)
    )
    room = width - source
    before = max((room - match_width) // 2, 0)
    rest = Text.assemble(plain(line.match, role), plain(line.right))
    return Text.assemble(
        _tail(line.left, before),
        fit(rest, room - before),
        ("  " + cited, "muted") if source else "",
    )


def passage(line: Line, width: int, role: str = "heading") -> list[Text]:
    text = Text.assemble(plain(line.left), plain(line.match, role), plain(line.right))
    source = " · ".join(filter(None, (line.citation, line.source)))
    return [*wrapped(text, width), cell(source, width, "muted", "right")]


def field_lines(line: Line, width: int) -> list[Text]:
    given = [f"{name}: {value}" for name, value in line.fields.items() if value is not None]
    return wrapped(plain(" · ".join(given), "muted"), width) if given else []


def copied_use(line: Line) -> str:
    return f"{line.left}{line.match}{line.right}\t{line.source}\t{line.citation}".rstrip()


def _tail(text: str, width: int) -> str:
    """Keep the end of `text`, in exactly `width` cells."""
    text = printable(text)
    if (spare := width - cell_len(text)) >= 0:
        return " " * spare + text
    return "…" + set_cell_size(text[::-1], width - 1)[::-1] if width > 0 else ""
