"""What every tab is built on."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from textual.app import SystemCommand
from textual.containers import Vertical
from textual.message import Message

from mwe_explorer.tui.dialogs.path_prompt import PathPrompt
from mwe_explorer.tui.exports import Export
from mwe_explorer.tui.jobs import Jobs
from mwe_explorer.tui.printable import printable
from mwe_explorer.tui.session import Session
from mwe_explorer.tui.state import State
from mwe_explorer.tui.widgets.notice import Notice


class Tab(Vertical):
    """One of the app's pages. It is made when first shown, and anew for each workspace.

    A subclass composes its widgets, sets `HELP` and `BINDINGS`, and fills itself in `show_state`.
    Its bindings reach the footer, the help and the command palette by themselves.
    """

    HELP: ClassVar[str] = ""
    """Paragraphs in Textual's markup that explain each figure in plain words."""

    DEFAULT_CSS = """
    Tab { height: 1fr; layers: default notice; }
    Tab > Notice { layer: notice; display: none; }
    """

    @dataclass
    class GoTo(Message):
        tab: str

    @dataclass
    class Say(Message):
        text: str

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.workspace = session.workspace
        self.jobs = Jobs(self)
        self._notice = Notice()
        self.compose_add_child(self._notice)

    def show_state(self, state: State) -> None:
        """Called whenever the tab is shown, and at every change of the state while it is.

        Derive queries from `state` and hand each to its `Fetcher`, which skips what is unchanged.
        """

    def subcorpus(self) -> str:
        """What the header shows, if the tab's figures are not the whole corpus's."""
        return ""

    def exports(self) -> list[Export]:
        return []

    def copy_text(self) -> str | None:
        """The selected row, for the clipboard."""
        return None

    def commands(self) -> Iterable[SystemCommand]:
        """Entries of the command palette that have no key."""
        return ()

    def take_focus(self) -> None:
        """Focus the first pane, or the tab itself: its keys only work with the focus inside."""
        panes = (pane for pane in self.screen.focus_chain if self in pane.ancestors)
        pane = next(panes, self)
        self.can_focus = pane is self
        self.screen.set_focus(pane)

    def show_loading(self, what: str) -> None:
        self._show_notice(f"{what}…", "", "muted")

    def show_empty(self, title: str, advice: str) -> None:
        """Cover the tab, whose keys still work. In `advice`, a key is written `{o}`."""
        self._show_notice(title, advice, "heading")

    def show_error(self, message: str) -> None:
        self._show_notice("✗ This could not be shown", message, "bad")

    def show_content(self) -> None:
        self._notice.display = False

    def say(self, text: str) -> None:
        """Show a short confirmation in the footer, until the next key."""
        self.post_message(self.Say(text))

    def tell(self, title: str, notes: Iterable[str]) -> None:
        """Show a longer report, such as how a file was read."""
        text = "\n".join(map(printable, notes))
        self.notify(text, title=printable(title), timeout=12, markup=False)

    def go_to(self, tab: str, expression: str | None = None) -> None:
        self.post_message(self.GoTo(tab))
        if expression is not None:
            self.session.select(expression)

    def ask_for_file(self, title: str, hint: str, then: Callable[[Path], object]) -> None:
        PathPrompt(title, hint).ask(self.app, then)

    def _show_notice(self, title: str, text: str, role: str) -> None:
        self._notice.show(title, text, role)
        self._notice.display = True
