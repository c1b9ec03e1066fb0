"""The one key map: a key means the same thing on every tab.

A tab binds a key to an action of its own with `Key.to`. The label goes to the footer, and the
sentence to the help and the command palette.
"""

from enum import StrEnum

from textual.binding import Binding


class Key(StrEnum):
    HELP = "question_mark"
    PALETTE = "colon"
    QUIT = "q"
    WORKSPACE = "w"
    EXPORT = "e"
    COPY = "y"
    THEME = "T"

    IDIOMATIC = "i"
    LITERAL = "l"
    UNLABEL = "x"
    SKIP = "n"
    UNDO = "u"
    DEAL = "d"
    ENTRY = "E"

    SEARCH = "slash"
    BACK = "escape"
    OPEN = "o"
    VIEW = "v"
    FILTER = "f"
    SORT = "s"
    REVERSE = "S"
    COLUMNS = "c"
    LIST = "L"
    DICTIONARIES = "D"
    READERS = "r"
    PASTE = "p"
    METHOD = "m"
    PAPER = "P"
    ABLATION = "a"

    SUBCORPUS = "W"
    AGAINST = "A"
    SPREAD = "h"
    SHIFT = "M"
    SHIFTS = "N"
    CONCORDANCE = "C"
    COMPARE = "K"

    LOWER = "left"
    RAISE = "right"
    LOWER_FAST = "shift+left"
    RAISE_FAST = "shift+right"
    TYPE_THRESHOLD = "t"
    BEST = "b"

    def to(self, action: str, label: str, sentence: str, *, show: bool = True) -> Binding:
        return Binding(self.value, action, label, show=show, tooltip=sentence)


THRESHOLD_KEYS = (
    Binding(
        Key.LOWER.value, "nudge(-1)", "threshold", key_display="←→", tooltip="Lower the threshold"
    ),
    Key.RAISE.to("nudge(1)", "threshold", "Raise the threshold", show=False),
    Key.LOWER_FAST.to("nudge(-5)", "threshold", "Lower the threshold five steps", show=False),
    Key.RAISE_FAST.to("nudge(5)", "threshold", "Raise the threshold five steps", show=False),
    Key.TYPE_THRESHOLD.to("type_threshold", "set", "Type a threshold", show=False),
    Key.BEST.to("best_threshold", "best F", "Move the threshold to the best F", show=False),
    Key.METHOD.to("choose_method", "method", "Choose the scoring method", show=False),
    Key.PAPER.to("switch_method", "", "Switch between learned and the paper's cosine", show=False),
)
"""For every tab that shows scores. `ScoredTab` has the actions."""

_NAMES = {
    "question_mark": "?",
    "colon": ":",
    "slash": "/",
    "escape": "esc",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
}


def key_name(key: str) -> str:
    """Name a key as it is printed on a keyboard."""
    return "+".join(_NAMES.get(part, part) for part in key.split("+"))
