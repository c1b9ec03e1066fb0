"""The app: the frame round the tabs, and the keys that work on all of them."""

import asyncio
import os
import signal
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import wait
from dataclasses import replace
from functools import partial
from multiprocessing import resource_tracker
from pathlib import Path
from pkgutil import resolve_name
from time import monotonic
from typing import Any, ClassVar

from textual import events
from textual.app import App, ComposeResult, SystemCommand
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.filter import LineFilter
from textual.screen import Screen

from mwe_explorer.engine.errors import OnlyCopyError
from mwe_explorer.engine.storage.edits import DEFAULT_LABELLER
from mwe_explorer.engine.workspace.source import WorkspaceSource
from mwe_explorer.tui import writes
from mwe_explorer.tui.dialogs.building import CANCELLED, BuildDialog
from mwe_explorer.tui.dialogs.exporting import offer
from mwe_explorer.tui.dialogs.help import Help
from mwe_explorer.tui.dialogs.palette import Palette, key_commands
from mwe_explorer.tui.dialogs.workspaces import ask_about_loss, ask_for_labeller, ask_for_source
from mwe_explorer.tui.jobs import Jobs, explained
from mwe_explorer.tui.keys import Key
from mwe_explorer.tui.look import DARK, LIGHT, THEMES, AsciiGlyphs
from mwe_explorer.tui.printable import printable
from mwe_explorer.tui.session import OpenedWorkspace, Session
from mwe_explorer.tui.tab import Tab
from mwe_explorer.tui.type_ahead import TooEarly, TypeAhead
from mwe_explorer.tui.widgets.chrome import KeyBar, TabBar
from mwe_explorer.tui.widgets.notice import Notice
from mwe_explorer.tui.widgets.rates import words_text

TABS = ("explore", "threshold", "usage", "complexity", "read")
"""Each is the class `<Name>Tab` in `<name>/tab.py`, imported when it is first shown."""
SMALLEST = (60, 18)
_SAVE_SECONDS = 0.5
_WARNING_SECONDS = 4
_NO_WORKSPACE = "Press {w} to open or build a corpus, or the demo. {q} quits."


class Explorer(App[None], inherit_bindings=False):
    TITLE = "mwe-explorer"
    CSS_PATH = "app.tcss"
    AUTO_FOCUS = "Dialog *, CommandPalette *"
    BINDINGS: ClassVar[list[BindingType]] = [
        Key.HELP.to("help", "help", "Explain this screen"),
        Key.EXPORT.to("export", "export", "Export to a file"),
        Key.WORKSPACE.to("workspaces", "corpus", "Open or build a corpus, or switch workspace"),
        Key.PALETTE.to("command_palette", "commands", "Search all commands"),
        Key.COPY.to("copy", "copy", "Copy the selected row", show=False),
        Key.THEME.to("switch_theme", "theme", "Switch between dark and light", show=False),
        *(
            Binding(str(n), f"show_tab('{name}')", show=False, tooltip=f"Go to {name.title()}")
            for n, name in enumerate(TABS, 1)
        ),
        Key.QUIT.to("quit", "quit", "Quit; everything is saved already"),
        Binding(f"{Key.IDIOMATIC},{Key.LITERAL}", "too_early", show=False),
        Binding("ctrl+p", "command_palette", show=False),
        Binding("ctrl+c,ctrl+q", "quit", show=False, priority=True),
    ]

    def __init__(self, source: WorkspaceSource, *, ascii: bool = False) -> None:
        if os.name == "posix":
            # A build's process pool cannot start this once the app has taken over standard error.
            resource_tracker.ensure_running()
        self._ascii = AsciiGlyphs(enabled=ascii)
        super().__init__()
        for theme in THEMES.values():
            self.register_theme(theme)
        self.theme = DARK.name
        self.animation_level = "none"
        self.session: Session | None = None
        self.tab: Tab | None = None
        self._source = source
        self._jobs = Jobs(self)
        self.type_ahead = TypeAhead(self, super().on_event)
        self._tabs: dict[str, Tab] = {}
        self._warned_until = 0.0
        self._visited: list[Path] = []
        self._building: BuildDialog | None = None
        self._tab_bar = TabBar(TABS)
        self._key_bar = KeyBar()
        self._notice = Notice()
        self._too_small = Notice(id="too-small")
        self._pages = Container(self._notice)

    def compose(self) -> ComposeResult:
        yield from (self._tab_bar, self._pages, self._key_bar, self._too_small)

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, self._ascii] if self._ascii.enabled else filters

    def run_to_the_end(self, note: Callable[[str], None]) -> int:
        """Run, finish the writes, and return the exit code. `note` prints on the terminal."""
        self.run()
        for name in {"SIGTERM", "SIGHUP"} & set(signal.Signals.__members__):
            signal.signal(signal.Signals[name], signal.SIG_IGN)  # it is ending already
        problems = [each for each in map(explained, writes.finish(note)) if each != CANCELLED]
        for problem in dict.fromkeys(problems):
            note(f"Not saved: {problem}")
        return self.return_code or (1 if problems else 0)

    def on_load(self) -> None:
        if os.name == "posix" and not self.is_headless:
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGHUP, self._hang_up)
            loop.add_signal_handler(signal.SIGTERM, self.exit, None, 128 + signal.SIGTERM)

    def on_mount(self) -> None:
        self.set_interval(_SAVE_SECONDS, self._store_session)
        self.open(self._source)

    def _hang_up(self) -> None:
        """The connection has dropped: there is no terminal to tidy, but the writes must finish."""
        self.on_unmount()
        writes.finish(lambda _: None)
        os._exit(128 + signal.SIGHUP)

    def _store_session(self) -> None:
        if self.session:
            self.session.flush()

    def on_unmount(self) -> None:
        if self._building:
            self._building.action_close()
        for write in self.session.take_unsaved() if self.session else ():
            wait([writes.begin(write)])

    def on_resize(self, event: events.Resize) -> None:
        width, height = event.size
        columns, rows = SMALLEST
        self._too_small.display = width < columns or height < rows
        advice = f"It is {width}×{height}, and needs {columns}×{rows}. {{q}} quits."
        self._too_small.show("The window is too small", advice)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self._key_bar.say("")
            self.type_ahead.add(event)
        else:
            await super().on_event(event)

    def open(self, source: WorkspaceSource) -> None:
        """Switch to another workspace. Until it is ready, and if it fails, this one stays."""
        building = BuildDialog(
            source.name, lambda dialog: self.call_later(self.push_screen, dialog)
        )
        self._building = building
        self._notice.show(f"Opening {source.name}…", role="muted")
        self._key_bar.say(f"Opening {source.name}…" if self.session else "")
        self._store_session()

        def attempt() -> OpenedWorkspace | OnlyCopyError:
            try:
                return OpenedWorkspace.of(source.open(building.report))
            except OnlyCopyError as refusal:
                return refusal

        self._jobs.save(
            attempt,
            partial(self.call_later, self._attempted, source),
            partial(self.call_later, self._not_opened),
        )

    async def _attempted(
        self, source: WorkspaceSource, outcome: OpenedWorkspace | OnlyCopyError
    ) -> None:
        if isinstance(outcome, OpenedWorkspace):
            await self._opened(outcome)
            return
        await self._close_dialogs()
        self._notice.show("No corpus is open", _NO_WORKSPACE)
        ask_about_loss(self, source, outcome.loss, self.open)

    async def _close_dialogs(self) -> None:
        self._building = None
        self._key_bar.say("")
        while len(self.screen_stack) > 1:
            await self.pop_screen()

    async def _opened(self, opened: OpenedWorkspace) -> None:
        was_built = self._building is not None and self._building.has_begun
        await self._close_dialogs()
        old = self._tabs
        self._tabs = {}
        self.tab = None
        await self._pages.remove_children(list(old.values()))
        if self.session:
            self.session.close()
        self.session = Session(opened, self._jobs, self._announce)
        workspace = opened.workspace
        corpus = opened.workspace.corpus
        self._visited.append(workspace.path)
        name = f"{corpus.language} · {corpus.name}"
        self._tab_bar.facts = [
            f"{name} (read-only)" if workspace.read_only else name,
            words_text(corpus.words),
            f"{workspace.lists.candidates.count():,} candidates",
        ]
        if workspace.labeller != DEFAULT_LABELLER:
            self._tab_bar.facts = [f"as {workspace.labeller}", *self._tab_bar.facts]
        if opened.theme in THEMES:
            self.theme = opened.theme
        self._notice.display = False
        await self.action_show_tab(opened.tab if opened.tab in TABS else TABS[0])
        notes = [corpus.change, *([] if corpus.is_demo else corpus.notes)]
        if was_built and any(notes):
            self.notify("\n".join(map(printable, filter(None, notes))), timeout=12, markup=False)
        if workspace.read_only:
            self._key_bar.say("This workspace is read-only, so labels cannot be saved.")

    async def _not_opened(self, problem: str) -> None:
        await self._close_dialogs()
        if self.session:
            self.notify(problem, severity="error", timeout=12, markup=False)
        else:
            self._notice.show("No corpus is open", f"{problem}\n{_NO_WORKSPACE}")

    def _announce(self) -> None:
        if self.tab:
            self.tab.show_state(self.tab.session.state)
            if (subcorpus := self.tab.subcorpus()) != self._tab_bar.subcorpus:
                self._tab_bar.subcorpus = subcorpus
                self._tab_bar.redraw()

    async def action_show_tab(self, name: str) -> None:
        if self.session is None or len(self.screen_stack) > 1:
            return
        with self.batch_update():
            if name not in self._tabs:
                kind = resolve_name(f"{__package__}.{name}.tab:{name.title()}Tab")
                self._tabs[name] = kind(self.session)
                await self._pages.mount(self._tabs[name])
            self.tab = self._tabs[name]
            for tab in self._tabs.values():
                tab.display = tab is self.tab
            self._tab_bar.current = name
            self._tab_bar.redraw()
            self.session.remember("tab", name)
            self._notice_a_rebuild(self.session)
            self._announce()
            self.tab.take_focus()

    def on_app_focus(self) -> None:
        if self.session:
            self._notice_a_rebuild(self.session)

    def _notice_a_rebuild(self, session: Session) -> None:
        def done(rebuilt: bool) -> None:
            if rebuilt:
                self._key_bar.say("This workspace has been rebuilt. w opens the new build.")

        self._jobs.ask("rebuilt", session.workspace.corpus.was_rebuilt, done, lambda _: None)

    async def on_tab_go_to(self, message: Tab.GoTo) -> None:
        await self.action_show_tab(message.tab)

    def on_too_early(self) -> None:
        """Warn once for a burst of keys, and not in the footer, which the next key would wipe."""
        if monotonic() > self._warned_until:
            self._warned_until = monotonic() + _WARNING_SECONDS
            self.notify(TooEarly.TEXT, severity="warning", timeout=_WARNING_SECONDS)

    def action_too_early(self) -> None:
        self.post_message(TooEarly())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "too_early" or self.tab is None

    def on_tab_say(self, message: Tab.Say) -> None:
        self._key_bar.say(message.text)

    def action_workspaces(self) -> None:
        if self._building is None:
            labeller = self.session.workspace.labeller if self.session else None
            ask_for_source(self, self._visited, lambda s: self.open(replace(s, labeller=labeller)))

    def _change_labeller(self) -> None:
        if self.session and self._building is None:
            ask_for_labeller(self, self.session.workspace, self.open)

    def action_export(self) -> None:
        if self.tab and (exports := self.tab.exports()):
            offer(self, exports, self._key_bar.say)
        else:
            self._key_bar.say("There is nothing to export here yet.")

    def action_copy(self) -> None:
        if text := self.tab and self.tab.copy_text():
            self.copy_to_clipboard(text)
            self._key_bar.say(f"Sent to the terminal's clipboard: {text}")
        else:
            self._key_bar.say("There is no row to copy.")

    def action_switch_theme(self) -> None:
        self.theme = LIGHT.name if self.theme == DARK.name else DARK.name
        if self.session:
            self.session.remember("theme", self.theme)

    def action_help(self) -> None:
        inside = self.focused.ancestors_with_self if self.focused else []
        texts = [text for node in inside if (text := getattr(node, "HELP", ""))]
        active = self.screen.active_bindings.values()
        bindings = [each.binding for each in active if each.binding.tooltip]
        Help(f"Help: {self._tab_bar.current.title() or self.title}", texts, bindings).ask(self)

    def action_command_palette(self) -> None:
        if len(self.screen_stack) == 1:
            self.push_screen(Palette())

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        yield from key_commands(screen)
        yield from self.tab.commands() if self.tab else ()
        yield SystemCommand("Change labeller", "label under your own name", self._change_labeller)
        yield SystemCommand("Switch ASCII mode", "for fonts without blocks", self._switch_ascii)

    def _switch_ascii(self) -> None:
        self._ascii.enabled = not self._ascii.enabled
        for widget in self.screen_stack[0].walk_children():
            widget.refresh()
