"""The actions that choose the list in view: candidates, the user's own, or dictionary entries."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from textual.app import SystemCommand
from textual.widgets import Input

from mwe_explorer.engine.ranking.lists import OwnList
from mwe_explorer.engine.ranking.measured_list import MeasuredList
from mwe_explorer.tui.explore.dictionaries import DictionaryMenu
from mwe_explorer.tui.explore.query import ListView
from mwe_explorer.tui.tab import Tab
from mwe_explorer.tui.widgets.canvas import Canvas
from mwe_explorer.tui.widgets.text_box import TextBox

_LIST_HINT = (
    "One expression a row: text, CSV, TSV or .xlsx. They join your list, and are all scored."
)


class ListActions(Tab):
    _view: ListView
    _search: TextBox
    _status: Canvas

    def commands(self) -> Iterable[SystemCommand]:
        yield SystemCommand("Empty your list of expressions", "labels stay", self._forget_list)

    def _arrange(self, **fields: Any) -> None:
        self._view = replace(self._view, **fields)
        self.show_state(self.session.state)

    def action_open_list(self) -> None:
        self.ask_for_file("Load a list of expressions", _LIST_HINT, self._add_to_list)

    def action_switch_list(self) -> None:
        if self._view.own is None:
            self.jobs.ask("own list", self.workspace.lists.own, self._show_own_list)
            self._status.redraw()
        else:
            self._arrange(own=None, pin=self.session.expression)

    def _add_to_list(self, path: Path) -> None:
        def done(own: OwnList) -> None:
            self.tell(path.name, [*own.notes, "L switches to the candidates and back."])
            self._show_own_list(own)

        self.say(f"Reading and scoring {path.name}…")
        self.session.edit(partial(self.workspace.lists.own, path), done, moves=True, file=path)

    def _show_own_list(self, own: OwnList) -> None:
        self.say("" if own.expressions else "You have no list yet. o loads one.")
        self._status.redraw()
        if own.expressions:
            self._show_list(own.expressions)

    def _show_list(self, listed: MeasuredList | None) -> None:
        with self.prevent(Input.Changed):
            self._search.clear()
        self._arrange(own=listed, own_filter=ListView(own=listed).widest, text="", pin=None)

    def action_dictionaries(self) -> None:
        def list_entries() -> None:
            self.jobs.ask("own list", self.workspace.lists.dictionary_entries, self._show_list)
            self._status.redraw()

        def list_unknown() -> None:
            self.session.update(where=replace(self.session.state.where, known="hide"))
            self._show_list(None)
            self.say("Only candidates that no dictionary has. f changes that.")

        def changed() -> None:
            if self._view.own and self._view.own.are_entries:
                list_entries()

        self.session.follow("dictionaries")
        DictionaryMenu(
            self, list_entries=list_entries, list_unknown=list_unknown, changed=changed
        ).open()

    def _forget_list(self) -> None:
        def done(_: None) -> None:
            self._arrange(own=None, pin=self.session.expression)
            self.say("Your list is empty.")

        self.session.edit(self.workspace.lists.forget_own, done)
