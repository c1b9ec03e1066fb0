"""How the levels look. Each differs by more than its colour; an opaque use also has a mark."""

from rich.text import Text

from mwe_explorer.engine.reading.findings import OPAQUE
from mwe_explorer.tui.widgets.text import plain

_LOOKS = {
    None: ("", "underline"),
    "easy": ("", "underline"),
    "medium": ("accent", "bold underline"),
    "hard": ("bad", "bold reverse"),
    OPAQUE: ("idiomatic", "bold underline"),
}


def highlight(text: Text, level: str | None, start: int = 0, end: int | None = None) -> Text:
    for style in _LOOKS[level]:
        text.stylize(style, start, end)
    return text


def level_name(level: str | None) -> Text:
    """Where the word itself is the signal, its colour is enough."""
    return plain(level or "", _LOOKS[level][0])
