"""Colours and glyphs. Text names a role, such as "muted"; the theme gives it a colour."""

from functools import cache

from rich.console import Console
from rich.segment import Segment
from rich.theme import Theme as Roles
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

IDIOMATIC_MARK = "●"
LITERAL_MARK = "○"
"""Colour is never the only signal: these two go wherever a label's colour does."""
VERDICT_MARKS = {"idiomatic": "■", "literal": "□", "unsure": "◧"}
"""A model's verdict is square, so that it is never taken for somebody's label."""

# Each colour is chosen to fall on a distinct, legible one of the 16 when a terminal has no more.
DARK = Theme(
    "dark",
    primary="#c98aff",
    secondary="#5fd7e8",
    accent="#c98aff",
    warning="#ffc552",
    error="#ff6b70",
    success="#6fe08a",
    foreground="#e4e4e8",
    background="#141517",
    surface="#1d1e21",
    panel="#27282b",
    dark=True,
    variables={"muted": "#9a9ca6", "faint": "#5c5e68", "cursor": "#44475a"},
)
LIGHT = Theme(
    "light",
    primary="#7a28c0",
    secondary="#007490",
    accent="#7a28c0",
    warning="#a85400",
    error="#c01824",
    success="#107a24",
    foreground="#1c1e26",
    background="#fcfbf8",
    surface="#f1efe9",
    panel="#e8e5de",
    dark=False,
    variables={"muted": "#60646f", "faint": "#a4a6ae", "cursor": "#c8c4dc"},
)
THEMES = {theme.name: theme for theme in (DARK, LIGHT)}


@cache
def console_for(theme_name: str) -> Console:
    """Make a console that prints nothing, and knows each role's style in one theme."""
    theme = THEMES[theme_name]
    roles = {
        "strong": "bold",
        "muted": theme.variables["muted"],
        "faint": theme.variables["faint"],
        "accent": theme.primary,
        "heading": f"bold {theme.primary}",
        "key": f"bold {theme.primary}",
        "chosen": f"bold {theme.background} on {theme.primary}",
        "cursor": f"on {theme.variables['cursor']}",
        "idiomatic": str(theme.warning),
        "literal": str(theme.secondary),
        "unsure": str(theme.foreground),
        "good": str(theme.success),
        "warning": str(theme.warning),
        "bad": str(theme.error),
    }
    return Console(theme=Roles(roles, inherit=False), quiet=True)


def _ascii_stand_ins() -> dict[int, str]:
    ranges = {(0x2500, 0x2580): "+", (0x2580, 0x25A0): "#", (0x25A0, 0x2600): "x"}
    ranges |= {(0x2800, 0x2900): ".", (0x2400, 0x2425): "?"}
    table = {code: sign for (low, high), sign in ranges.items() for code in range(low, high)}
    groups = {
        " ": "\u2800",
        "-": "─╌┄╴╶–—−▔",
        "=": "━═╸╺▄▃▀",
        "|": "│╎┆┊▏▎▕▊▐",
        "#": "┃",
        "_": "▁▂",
        ":": "░▒",
        ">": "▸▶→›≥",
        "<": "◂◀←‹≤",
        "^": "▲▴↑",
        "v": "▼▾↓✓",
        "o": "○◇",
        "0": VERDICT_MARKS["literal"],
        ".": "·…",
        "@": IDIOMATIC_MARK,
        "x": "×✗",
        "+": "•",
        "~": "≈±",
        "&": VERDICT_MARKS["idiomatic"],
        "?": "\N{REPLACEMENT CHARACTER}" + VERDICT_MARKS["unsure"],
        "'": "‘’",
        '"': "“”",
    }
    return table | {ord(glyph): sign for sign, glyphs in groups.items() for glyph in glyphs}


class AsciiGlyphs(LineFilter):
    """Replaces drawing characters on their way to the terminal, Textual's own included.

    So no widget needs to know of ASCII mode. Letters, which belong to the corpus, stay.
    """

    _STAND_INS = _ascii_stand_ins()

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(self._STAND_INS), style) for text, style, _ in segments]
