"""Engine work off the interface's thread. Its errors become messages, never crashes."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Thread
from typing import Any, TypeVar

from textual.dom import DOMNode

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.tui import writes
from mwe_explorer.tui.printable import printable

T = TypeVar("T")


@dataclass(frozen=True)
class _Job:
    work: Callable[[], Any]
    then: Callable[[Any], object]
    failed: Callable[[str], object] | None
    after: float = 0


class Jobs:
    """`work` runs on another thread and must not touch widgets; `then` gets its result here.

    An error goes to `failed` as one printable line or, with no `failed`, into a notification.
    """

    def __init__(self, owner: DOMNode) -> None:
        self._owner = owner
        self._latest: dict[str, _Job | None] = {}
        self._replaced: defaultdict[str, asyncio.Event] = defaultdict(asyncio.Event)
        """A newer job of the name does not sit out the wait of the one that it replaces."""

    def ask(
        self,
        name: str,
        work: Callable[[], T],
        then: Callable[[T], object],
        failed: Callable[[str], object] | None = None,
        *,
        after: float = 0,
    ) -> None:
        """Only the latest job of a `name` is answered, so a held key builds no queue.

        A costly extra can wait `after` some seconds, and so never start while a key is held.
        """
        is_served = name in self._latest
        self._latest[name] = _Job(work, then, failed, after)
        self._replaced[name].set()
        if not is_served:
            self._owner.run_worker(self._serve(name))

    def drop(self, name: str) -> None:
        """Leave the job of this name unanswered."""
        if name in self._latest:
            self._latest[name] = None

    def is_busy(self, name: str) -> bool:
        return self._latest.get(name) is not None

    def save(
        self,
        work: Callable[[], T],
        then: Callable[[T], object] = lambda _: None,
        failed: Callable[[str], object] | None = None,
        *,
        file: Path | None = None,
    ) -> None:
        """Every write is done, even if the app quits. An import or export names its `file`."""
        self._owner.run_worker(self._follow(writes.begin(work, file), _Job(work, then, failed)))

    def report(self, problem: str) -> None:
        self._owner.app.notify(problem, severity="error", timeout=10, markup=False)

    async def _serve(self, name: str) -> None:
        while job := self._latest[name]:
            if job.after:
                self._replaced[name].clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._replaced[name].wait(), job.after)
                if self._latest[name] is not job:
                    continue
            outcome = _on_a_daemon(job.work)
            await _finished(outcome)
            if self._latest[name] is job:
                del self._latest[name]
                self._answer(outcome, job)
                return
        del self._latest[name]

    async def _follow(self, outcome: Future[Any], job: _Job) -> None:
        await _finished(outcome)
        if self._is_on_screen:
            writes.reported(outcome)
        self._answer(outcome, job)

    @property
    def _is_on_screen(self) -> bool:
        return self._owner.is_attached and self._owner.app.is_running

    def _answer(self, outcome: Future[Any], job: _Job) -> None:
        if not self._is_on_screen:
            return
        if (error := outcome.exception()) is None:
            job.then(outcome.result())
        else:
            (job.failed or self.report)(explained(error))


def explained(error: BaseException) -> str:
    if isinstance(error, ExplorerError):
        return printable(str(error))
    logging.getLogger(__name__).error("A job failed", exc_info=error)
    return printable(f"That failed with {type(error).__name__}: {error}. Your labels are safe.")


async def _finished(outcome: Future[Any]) -> None:
    """Wait without passing a cancellation on: a label is saved even if its tab has gone."""
    waiting = asyncio.wrap_future(outcome)
    waiting.add_done_callback(lambda done: done.exception())  # `_answer` reports it
    await asyncio.wait([waiting])


def _on_a_daemon(work: Callable[[], T]) -> Future[T]:
    """Unlike an executor's thread, a daemon does not make quitting wait for a long answer."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=run, daemon=True).start()
    return outcome
