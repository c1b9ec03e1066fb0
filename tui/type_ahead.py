"""Keys that arrive in a burst, as they do over a slow link, are handled one after the other."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from textual.app import App
from textual.events import Event
from textual.message import Message
from textual.message_pump import MessagePump

_PATIENCE_SECONDS = 0.5


class TooEarly(Message):
    """Post this for a label key whose item is still on its way to the screen."""

    TEXT = "A label key was ignored: its item was not on screen yet."


class TypeAhead:
    """Textual sends each key to the focused widget without waiting for the one before it.

    So in `/red tape` the letters would pass the search field before `/` had focused it, and act
    as commands. Here a key waits until the one before it has had its effect.
    """

    def __init__(self, app: App[Any], deliver: Callable[[Event], Awaitable[None]]) -> None:
        self._app = app
        self._deliver = deliver
        self._waiting: deque[Event] = deque()

    def add(self, event: Event) -> None:
        self._waiting.append(event)
        if len(self._waiting) == 1:
            self._app.run_worker(self._deliver_all())

    async def _deliver_all(self) -> None:
        while self._waiting and self._app.is_running:
            await self._deliver(self._waiting[0])
            # Once for the key to bubble up, then until what it set off has left the focus still.
            await self._drain()
            while await self._drain():
                pass
            self._waiting.popleft()

    async def _drain(self) -> bool:
        """Wait for the queues from the focus up to the app. True if the focus moved meanwhile."""
        before = self._target()
        for node in before:
            reached = asyncio.Event()
            if node.call_later(reached.set):
                with suppress(TimeoutError):  # a widget that is being removed never gets there
                    async with asyncio.timeout(_PATIENCE_SECONDS):
                        await reached.wait()
        return self._target() != before

    def _target(self) -> list[MessagePump]:
        if not self._app.screen_stack:
            return []
        return list((self._app.focused or self._app.screen).ancestors_with_self)
