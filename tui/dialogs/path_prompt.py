"""A prompt for a path, completed as in a shell."""

import os
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.tui.dialogs.prompt import Prompt
from mwe_explorer.tui.jobs import Jobs
from mwe_explorer.tui.widgets.line_list import LineList
from mwe_explorer.tui.widgets.text import plain


class PathPrompt(Prompt[Path]):
    DEFAULT_CSS = "PathPrompt LineList { height: 8; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "complete", show=False, priority=True),
        Binding("down", "step(1)", show=False),
        Binding("up", "step(-1)", show=False),
    ]
    KEYS = "tab complete · ↑↓ pick · enter accept · esc cancel"

    def __init__(self, title: str, hint: str, value: str = "", *, exists: bool = True) -> None:
        super().__init__(title, hint, _existing if exists else _path, value)
        self._jobs = Jobs(self)
        self._names: list[str] = []
        self._picked: str | None = None
        self._list = LineList()
        self._list.can_focus = False

    def body(self) -> ComposeResult:
        yield from super().body()
        yield self._list

    def on_mount(self) -> None:
        self._look(self.field.value)

    def on_input_changed(self) -> None:
        if self.field.value != self._picked:
            self._look(self.field.value)

    def on_line_list_highlighted(self, event: LineList.Highlighted) -> None:
        if event.index < len(self._names):
            self._list.marks_cursor = True
            self._picked = self._names[event.index]
            self._type(self._picked)

    def action_step(self, rows: int) -> None:
        self._list.action_move(rows if self._list.marks_cursor else 0)

    def action_complete(self) -> None:
        typed = self.field.value

        def complete(names: list[str]) -> None:
            common = os.path.commonprefix(names)  # noqa: RUF071 (by character, as a shell does)
            if self.field.value == typed and len(common) > len(typed):
                self._type(common)
            self._show(names)

        self._jobs.ask("names", lambda: completions(typed), complete)

    def _type(self, text: str) -> None:
        self.field.value = text
        self.field.action_end()

    def _look(self, typed: str) -> None:
        self._picked = None
        self._jobs.ask("names", lambda: completions(typed), self._show)

    def _show(self, names: list[str]) -> None:
        def row(index: int, width: int) -> Text:
            is_folder = names[index].endswith(os.sep)
            name = Path(names[index]).name
            return plain(name + os.sep, "accent") if is_folder else plain(name)

        self._names = names
        self._list.marks_cursor = False
        self._list.show(len(names), row, cursor=0)


def completions(typed: str) -> list[str]:
    """List the paths that begin with `typed`, in any letter case. Folders end in a separator."""
    folder, start = os.path.split(typed)
    try:
        with os.scandir(Path(folder).expanduser()) as entries:
            names = [
                entry.name + os.sep if entry.is_dir() else entry.name
                for entry in entries
                if entry.name.casefold().startswith(start.casefold())
                and (start or not entry.name.startswith("."))
                and entry.name.isprintable()
            ]
    except (OSError, RuntimeError, ValueError):  # no such folder or user, or no valid path
        return []
    return [typed[: len(typed) - len(start)] + name for name in sorted(names, key=str.casefold)]


def _path(typed: str) -> Path:
    """Read a path, less the quotes that a terminal puts round a file that is dropped on it."""
    if not (text := typed.strip().strip("'\"")):
        raise ExplorerError("Type a path, or pick one with the arrows.")
    return Path(os.path.expanduser(text))  # noqa: PTH111 (pathlib raises for an unknown user)


def _existing(typed: str) -> Path:
    if not os.path.exists(path := _path(typed)):  # noqa: PTH110 (pathlib raises for a long name)
        raise ExplorerError(f"There is no {path}. Tab completes a name.")
    return path
