"""The frame that all dialogs share."""

from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen

from mwe_explorer.tui.printable import printable

T = TypeVar("T")


class Dialog(ModalScreen[T | None]):
    """A box with a title, closed by Escape or by a click beside it."""

    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 50%; }
    Dialog > Vertical {
        width: 76; max-width: 100%; height: auto; max-height: 100%; padding: 0 1;
        background: $surface; border: round $primary;
        border-title-style: bold; border-subtitle-color: $muted;
    }
    Dialog .hint { color: $muted; }
    Dialog .problem { color: $error; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", show=False)]
    KEYS: ClassVar[str] = "esc close"

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_title = Content(printable(self._title))
            box.border_subtitle = Content(self.KEYS)
            yield from self.body()

    def ask(self, app: App[Any], then: Callable[[T], object] = lambda _: None) -> None:
        """Open the dialog. `then` gets the answer, and is not called if there is none."""

        def answered(answer: T | None) -> None:
            if answer is not None:
                then(answer)

        app.push_screen(self, answered)

    def answer(self, value: T | None) -> None:
        if self.is_active:  # a second Enter can arrive before the first has closed the dialog
            self.dismiss(value)

    def action_close(self) -> None:
        self.answer(None)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_close()
