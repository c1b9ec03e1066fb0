"""Who runs a build's tasks: a thread, local processes or a Dask cluster.

Leaving one of these contexts does not wait for tasks, so that a build is cancelled at once. A task
that cannot be killed fails at its next write, since the build's folder is gone.
"""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar

from mwe_explorer.engine.errors import ExplorerError

Result = TypeVar("Result")

_OBJECTS_PER_COLLECTION = 100_000


class Workers:
    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        raise NotImplementedError

    def require(self, files: Sequence[Path]) -> None:
        """Say which files the tasks will read, outside the build's folder."""

    def check(self, idle_seconds: float) -> None:
        """Raise if the tasks will never end. None has for `idle_seconds`."""


@contextmanager
def open_local_workers(count: int) -> Iterator[Workers]:
    local = _Thread() if count == 1 else _Processes(count)
    try:
        yield local
    except BrokenProcessPool as error:
        raise ExplorerError(
            "A worker process died, perhaps for lack of memory. Try fewer --workers."
        ) from error
    finally:
        local.close()


class _Thread(Workers):
    """Unlike the thread of a `ThreadPoolExecutor`, it does not keep the program from ending."""

    _GRACE_SECONDS = 0.5

    def __init__(self) -> None:
        self._queue: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._is_closed = False
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        future: Future[Result] = Future()
        self._queue.put((task, future))
        return future

    def close(self) -> None:
        self._is_closed = True
        self._queue.put(None)
        self._thread.join(self._GRACE_SECONDS)

    def _work(self) -> None:
        while (queued := self._queue.get()) and not self._is_closed:
            task, future = queued
            try:
                future.set_result(task())
            except BaseException as error:
                future.set_exception(error)


class _Processes(Workers):
    """Before Python 3.14, a pool has no public way to its processes."""

    def __init__(self, count: int) -> None:
        # A fork spares each worker its imports, but is only safe from a process with one thread.
        is_alone = len(list(Path("/proc/self/task").glob("*"))) == 1
        start = multiprocessing.get_context("fork" if is_alone else "spawn")
        self._pool = ProcessPoolExecutor(count, start, initializer=_prepare_worker)

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        return self._pool.submit(task)

    def check(self, idle_seconds: float) -> None:
        """The pool itself waits for ever for a result whose sender died halfway through it."""
        if any(process.exitcode is not None for process in self._pool._processes.values()):
            raise BrokenProcessPool

    def close(self) -> None:
        for process in self._pool._processes.values():
            process.kill()
        self._pool._result_queue._writer.close()  # type: ignore[attr-defined]  # ends that wait
        self._pool.shutdown()


def _prepare_worker() -> None:
    # Tasks make many small objects and next to no cycles; searching the modules for those would
    # take time, and copy the pages that a fork shares.
    gc.freeze()
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    _follow_parent()


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent process, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
