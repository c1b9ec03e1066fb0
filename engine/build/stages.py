"""Running a build's passes: here, in local processes or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from mwe_explorer.engine.build.progress import STAGES, Progress
from mwe_explorer.engine.errors import ExplorerError

_Result = TypeVar("_Result")
_POLL_SECONDS = 0.2


@dataclass
class StageRunner:
    """Maps functions over tasks, stage by stage, and reports how far it has come."""

    executor: Executor
    report: Callable[[Progress], None]
    words: int = 0
    seconds: dict[str, float] = field(default_factory=dict)
    _done: float = 0
    _started: float = field(default_factory=time.monotonic)

    def map(
        self, stage: str, function: Callable[..., _Result], tasks: Sequence[tuple[Any, ...]]
    ) -> list[_Result]:
        """`function(*task)` for each task, in order."""
        with self.stage(stage):
            futures = [self.start(function, *task) for task in tasks]
            try:
                self._await(stage, futures)
                return [future.result() for future in futures]
            except BrokenProcessPool as error:
                raise ExplorerError(
                    "A worker process died, perhaps for lack of memory. Try fewer --workers."
                ) from error
            finally:
                for future in futures:
                    future.cancel()

    def start(self, function: Callable[..., _Result], *arguments: object) -> Future[_Result]:
        """One task in the background, to keep the workers busy beside a step that is serial."""
        return self.executor.submit(_on_one_core, function, *arguments)

    @contextmanager
    def stage(self, stage: str) -> Iterator[None]:
        self._tell(stage, 0)
        start = time.monotonic()
        yield
        self.seconds[stage] = self.seconds.get(stage, 0) + time.monotonic() - start

    def _await(self, stage: str, futures: list[Future[_Result]]) -> None:
        pending = set(futures)
        while pending:
            done, pending = wait(pending, _POLL_SECONDS, "FIRST_EXCEPTION")
            for future in done:
                future.result()
            self._tell(stage, 1 - len(pending) / len(futures))

    def _tell(self, stage: str, share: float) -> None:
        before = sum(list(STAGES.values())[: list(STAGES).index(stage)])
        done = (before + share * STAGES[stage]) / sum(STAGES.values())
        self._done = max(self._done, done)  # a stage may have several passes
        self.report(Progress(stage, self._done, time.monotonic() - self._started, self.words))


@contextmanager
def open_executor(workers: int, scheduler: str | None) -> Iterator[Executor]:
    if scheduler is not None:
        from mwe_explorer.engine.build.cluster import cluster_executor

        with cluster_executor(scheduler) as executor:
            yield executor
    elif workers == 1:
        with ThreadPoolExecutor(1) as executor:
            yield executor
    else:
        # A fork spares each worker its imports, but is only safe from a process with one thread.
        is_alone = len(list(Path("/proc/self/task").glob("*"))) == 1
        start = multiprocessing.get_context("fork" if is_alone else "spawn")
        with ProcessPoolExecutor(workers, start, initializer=_follow_parent) as executor:
            yield executor


def _on_one_core(function: Callable[..., _Result], *arguments: object) -> _Result:
    """Sums come out the same to the last bit only if BLAS always uses one thread."""
    with threadpool_limits(1):
        return function(*arguments)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent process, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
