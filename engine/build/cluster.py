"""A Dask cluster as the workers of a build."""

import asyncio
import logging
import threading
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from mwe_explorer.engine.build import shared_disk
from mwe_explorer.engine.build.workers import Result, Workers
from mwe_explorer.engine.errors import ExplorerError

CONNECT_SECONDS = 5
STALL_SECONDS = 20
"""Time enough for Dask to restart a worker."""

_WATCH_SECONDS = 0.5
_MEMORY_ADVICE = (
    "Dask counts the files that a build maps against a worker's memory, so start workers with "
    "--memory-limit 0, or fewer of them."
)


@contextmanager
def open_cluster(address: str, scratch: Path) -> Iterator[Workers]:
    try:
        distributed = import_module("distributed")
    except ImportError as error:
        raise ExplorerError(
            "--scheduler needs Dask. Install mwe-explorer with its 'cluster' extra."
        ) from error
    client = _connect(distributed, address)
    cluster, log = _Cluster(client, scratch), logging.getLogger("distributed.client")
    was_disabled, log.disabled = log.disabled, True  # it has a traceback for each fault below
    try:
        _check_workers(client, address)
        yield cluster
    except distributed.KilledWorker as error:
        raise ExplorerError(
            "Every worker that took one of the tasks died, perhaps for lack of memory. "
            f"{_MEMORY_ADVICE}"
        ) from error
    except Exception as error:
        is_lost = isinstance(error, CancelledError | distributed.comm.CommClosedError)
        if isinstance(error, ExplorerError) or not (is_lost or client.status != "running"):
            raise
        raise ExplorerError(
            f"The scheduler at {address} has gone away. Start it again, and build again."
        ) from error
    finally:
        cluster.close()
        log.disabled = was_disabled


class _Cluster(Workers):
    def __init__(self, client: Any, scratch: Path) -> None:
        self._client, self._scratch = client, scratch
        self._states: list[str] = []
        self._last_answer = self._last_work = time.monotonic()
        self._closed = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        """Dask's own executor logs a traceback, and never ends, if a result is cut off."""
        checked = partial(shared_disk.on_shared_disk, self._scratch, task)
        remote: Awaitable[Result] = self._client.submit(checked, pure=False)

        async def result() -> Result:
            return await remote

        return asyncio.run_coroutine_threadsafe(result(), self._client.loop.asyncio_loop)

    def require(self, files: Sequence[Path]) -> None:
        shared_disk.list_sources(files, self._scratch)

    def check(self, idle_seconds: float) -> None:
        now = time.monotonic()
        if min(idle_seconds, now - self._last_work) < STALL_SECONDS:
            return
        if now - self._last_answer > STALL_SECONDS / 2:
            cause = "the scheduler does not answer. Start it again."
        elif paused := self._states.count("paused"):
            cause = f"{paused} of {len(self._states)} workers paused for memory. {_MEMORY_ADVICE}"
        elif self._states:
            cause = "the workers take no tasks. See their logs, and start them again."
        else:
            cause = f"no worker is left. See their logs. {_MEMORY_ADVICE}"
        raise ExplorerError(f"The cluster has stalled for {STALL_SECONDS} s: {cause}")

    def close(self) -> None:
        self._closed.set()
        with suppress(TimeoutError):
            self._client.close(timeout=_WATCH_SECONDS)

    def _watch(self) -> None:
        """Note when a worker was last heard to be at work. Asking may block, hence a thread."""
        heard: dict[str, float] = {}
        while not self._closed.wait(_WATCH_SECONDS):
            with suppress(Exception):  # `check` reports the silence
                workers = self._client.sync(self._client.scheduler.identity)["workers"]
                self._last_answer = time.monotonic()
                self._states = [worker["status"] for worker in workers.values()]
                for name, worker in workers.items():
                    is_busy = worker["metrics"].get("task_counts", {}).get("executing")
                    if is_busy and heard.get(name) != worker["last_seen"]:
                        self._last_work = self._last_answer
                    heard[name] = worker["last_seen"]


def _connect(distributed: Any, address: str) -> Any:
    try:
        with ThreadPoolExecutor(1) as apart:  # the caller may be running an event loop already
            apart.submit(asyncio.run, _greet(distributed, address)).result()
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ExplorerError(
            f"No Dask scheduler answers at {address}. "
            "Start one with 'dask scheduler', and give the address that it prints."
        ) from error


def _check_workers(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except TimeoutError as error:
        raise ExplorerError(
            f"The scheduler has no workers. Start some with 'dask worker {address}'."
        ) from error


async def _greet(distributed: Any, address: str) -> None:
    """A client's own timeout misses a port that accepts the connection and then stays silent."""
    async with asyncio.timeout(CONNECT_SECONDS), distributed.rpc(address) as scheduler:
        await scheduler.identity()
