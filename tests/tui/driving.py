"""Running the app in a test: press keys, and read the screen."""

import asyncio
from contextlib import asynccontextmanager

from textual.events import Key
from textual.keys import _character_to_key

from mwe_explorer.engine.workspace.source import WorkspaceSource
from mwe_explorer.tui.app import Explorer

_CHARACTERS = {"space": " ", "slash": "/", "colon": ":", "question_mark": "?"}


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def settle(self):
        await settle(self.pilot)

    async def press(self, *keys):
        for key in keys:
            self.send(key)
            await self.settle()

    async def type(self, text):
        for character in text:
            self.send(character)
        await self.settle()

    def send(self, key):
        """Without waiting for its effect, as when keys arrive in a burst."""
        character = key if len(key) == 1 else _CHARACTERS.get(key)
        self.app.post_message(Key(_character_to_key(key) if len(key) == 1 else key, character))

    async def click(self, text, times=1):
        """Click where `text` first stands on the screen."""
        y, line = next((y, line) for y, line in enumerate(self.lines) if text in line)
        await self.pilot.click(offset=(line.index(text), y), times=times)
        await self.settle()

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        return "\n".join(self.lines)

    @property
    def words(self):
        """The screen as running text, for sentences that may have been wrapped."""
        return " ".join(self.screen.replace("│", " ").split())

    def line_with(self, text):
        return next(line for line in self.lines if text in line)


async def settle(pilot):
    """Wait until no job is running and the screen is drawn."""
    quiet = 0
    while quiet < 2:
        await pilot.pause(0.002)
        busy = [worker for worker in pilot.app.workers if not worker.is_finished]
        quiet = 0 if busy else quiet + 1
        # A pause sends every widget a message, which would slow the jobs down.
        while not all(worker.is_finished for worker in busy):
            await asyncio.sleep(0.002)


@asynccontextmanager
async def running(workspace, size=(80, 24), **options):
    """The app on a workspace, or on a `WorkspaceSource`."""
    source = (
        workspace
        if isinstance(workspace, WorkspaceSource)
        else WorkspaceSource(folder=workspace.path)
    )
    async with Explorer(source, **options).run_test(size=size, notifications=True) as pilot:
        user = User(pilot)
        await user.settle()
        yield user
