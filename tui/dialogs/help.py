"""The help: what the current pane shows, and its keys."""

from collections.abc import Iterable, Sequence
from inspect import cleandoc
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from mwe_explorer.tui.dialogs.dialog import Dialog
from mwe_explorer.tui.keys import key_name

_MOVING = (
    ("↑↓ j k", "Move through a list; also page up, page down, g and G"),
    ("tab", "Go to the next pane"),
)


class _Page(VerticalScroll):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "scroll_down", show=False),
        Binding("k", "scroll_up", show=False),
        Binding("space", "page_down", show=False),
    ]


class Help(Dialog[None]):
    DEFAULT_CSS = """
    Help > Vertical { width: 80; height: 100%; max-height: 60; }
    Help Static { margin-bottom: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark,q,enter", "close", show=False)]
    KEYS = "↑↓ scroll · esc close"

    def __init__(self, title: str, texts: Sequence[str], bindings: Iterable[Binding]) -> None:
        super().__init__(title)
        self._texts = texts
        self._keys = [*_MOVING, *((key_name(each.key), each.tooltip) for each in bindings)]

    def body(self) -> ComposeResult:
        with _Page():
            for text in self._texts:
                for paragraph in cleandoc(text).split("\n\n"):
                    yield Static(paragraph.replace("\n", " "))
            yield Static(
                Content("\n").join(
                    Content.assemble((f"{name:>8}  ", "bold $primary"), sentence)
                    for name, sentence in self._keys
                )
            )
