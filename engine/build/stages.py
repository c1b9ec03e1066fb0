"""A build's passes, stage by stage, and how far they have come."""

import ctypes
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from threadpoolctl import ThreadpoolController

from mwe_explorer.engine.build.progress import STAGES, Progress
from mwe_explorer.engine.build.workers import Result, Workers

_POLL_SECONDS = 0.2
_WORDS_WORTH_TRIMMING = 1_000_000


@dataclass
class StageRunner:
    """Maps functions over tasks, stage by stage, and reports how far it has come."""

    workers: Workers
    report: Callable[[Progress], None] | None
    words: int = 0
    seconds: dict[str, float] = field(default_factory=dict)
    _done: float = 0
    _started: float = field(default_factory=time.monotonic)

    def map(
        self, stage: str, function: Callable[..., Result], tasks: Sequence[tuple[Any, ...]]
    ) -> list[Result]:
        """`function(*task)` for each task, in order."""
        return list(self.results(stage, [self.start(function, *task) for task in tasks]))

    def results(self, stage: str, futures: Sequence[Future[Result]]) -> Iterator[Result]:
        """Those of tasks that were started, in order, each as soon as it is there."""
        with self.stage(stage):
            pending, last_result = set(futures), time.monotonic()
            for awaited in futures:
                while awaited in pending:
                    done, pending = wait(pending, _POLL_SECONDS, "FIRST_COMPLETED")
                    for future in done:
                        future.result()  # an error is not kept waiting
                        last_result = time.monotonic()
                    self.workers.check(time.monotonic() - last_result)
                    self._tell(stage, 1 - len(pending) / len(futures))
                yield awaited.result()

    def start(self, function: Callable[..., Result], *arguments: object) -> Future[Result]:
        """One task in the background, to keep the workers busy beside a step that is serial."""
        return self.workers.submit(partial(_on_one_core, function, *arguments))

    @contextmanager
    def stage(self, stage: str) -> Iterator[None]:
        self._tell(stage, 0)
        if self.words > _WORDS_WORTH_TRIMMING:
            _return_free_memory()
        start = time.monotonic()
        yield
        self.seconds[stage] = self.seconds.get(stage, 0) + time.monotonic() - start

    def finish(self) -> None:
        """Report the whole as done, which is the last chance to cancel it."""
        self._tell(list(STAGES)[-1], 1)

    def _tell(self, stage: str, share: float) -> None:
        before = sum(list(STAGES.values())[: list(STAGES).index(stage)])
        done = (before + share * STAGES[stage]) / sum(STAGES.values())
        self._done = max(self._done, done)  # a stage may have several passes
        if self.report:
            self.report(Progress(stage, self._done, time.monotonic() - self._started, self.words))


def _return_free_memory() -> None:
    """glibc keeps what a process has freed, which after a merge is half of what this one holds."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()  # it searches all loaded libraries


def _on_one_core(function: Callable[..., Result], *arguments: object) -> Result:
    """Sums come out the same to the last bit only if BLAS always uses one thread."""
    with _thread_pools().limit(limits=1):
        return function(*arguments)
