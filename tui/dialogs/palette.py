"""The command palette: every key's action by name, and the actions that have no key."""

from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar

from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.command import CommandPalette
from textual.screen import Screen
from textual.widgets import Input

from mwe_explorer.tui.keys import key_name


class Palette(CommandPalette):
    # Textual raises when it wraps the list's text to no width, so the list keeps some.
    DEFAULT_CSS = """
    Palette SearchIcon { display: none; }
    Palette CommandList { min-width: 12; }
    """
    # Textual's own paging raises while the list is empty.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "command_list('first')", show=False),
        Binding("pagedown", "command_list('last')", show=False),
    ]

    def on_mount(self) -> None:
        self.query_one(Input).cursor_blink = False


def key_commands(screen: Screen[Any]) -> Iterator[SystemCommand]:
    for node, binding, enabled, sentence in screen.active_bindings.values():
        if enabled and sentence and binding.action != "command_palette":
            run = partial(screen.app.run_action, binding.action, node)
            yield SystemCommand(sentence, f"key: {key_name(binding.key)}", run)
