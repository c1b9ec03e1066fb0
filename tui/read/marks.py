"""How the levels look. Each differs by more than its colour, and a verdict also has a mark."""

from rich.text import Text

from mwe_explorer.tui.look import VERDICT_MARKS
from mwe_explorer.tui.widgets.text import plain, verdict_mark

_LOOKS = {
    None: ("", "underline"),
    "easy": ("", "underline"),
    "medium": ("accent", "bold underline"),
    "hard": ("bad", "bold reverse"),
    "literal": ("literal", "underline"),
    "unsure": ("unsure", "bold underline"),
    "idiomatic": ("idiomatic", "bold underline"),
}


def highlight(text: Text, level: str | None, start: int = 0, end: int | None = None) -> Text:
    for style in _LOOKS[level]:
        text.stylize(style, start, end)
    return text


def level_name(level: str | None) -> Text:
    """Where the word itself is the signal, its colour is enough."""
    name = plain(level or "", _LOOKS[level][0])
    return Text(" ").join([verdict_mark(level), name]) if level in VERDICT_MARKS else name
