"""A dialog that fills the window, with help and exports of its own."""

from typing import ClassVar, TypeVar

from textual.binding import Binding, BindingType

from mwe_explorer.engine.workspace.workspace import Workspace
from mwe_explorer.tui.dialogs.dialog import Dialog
from mwe_explorer.tui.dialogs.exporting import offer
from mwe_explorer.tui.dialogs.help import Help
from mwe_explorer.tui.exports import Export
from mwe_explorer.tui.keys import Key

T = TypeVar("T")


class FullPage(Dialog[T]):
    DEFAULT_CSS = """
    FullPage > Vertical { width: 100%; height: 100%; background: $background; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Key.EXPORT.to("export", "export", "Export to a file"),
        Binding(Key.HELP.value, "help"),
        Binding(Key.QUIT.value, "close"),
    ]

    def __init__(self, title: str, workspace: Workspace) -> None:
        super().__init__(title)
        self.workspace = workspace

    def exports(self) -> list[Export]:
        raise NotImplementedError

    def action_export(self) -> None:
        if exports := self.exports():
            offer(self.app, exports, self.say)

    def action_help(self) -> None:
        keys = [each.binding for each in self.active_bindings.values() if each.binding.tooltip]
        Help(f"Help: {self._title}", [self.HELP or ""], keys).ask(self.app)

    def say(self, text: str) -> None:
        self.app.clear_notifications()
        if text:
            self.app.notify(text, markup=False)
