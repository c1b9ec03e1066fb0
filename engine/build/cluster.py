"""A Dask cluster as an executor for a build's passes."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from mwe_explorer.engine.errors import ExplorerError

CONNECT_SECONDS = 5


@contextmanager
def cluster_executor(address: str) -> Iterator[Executor]:
    try:
        distributed = import_module("distributed")
    except ImportError as error:
        raise ExplorerError(
            "--scheduler needs Dask. Install mwe-explorer with its 'cluster' extra."
        ) from error
    try:
        with ThreadPoolExecutor(1) as apart:  # the caller may be running an event loop already
            apart.submit(asyncio.run, _greet(distributed, address)).result()
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ExplorerError(
            f"No Dask scheduler answers at {address}. "
            "Start one with 'dask scheduler', and give the address that it prints."
        ) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError as error:
            raise ExplorerError(
                f"The scheduler has no workers. Start some with 'dask worker {address}'."
            ) from error
        yield client.get_executor(pure=False)


async def _greet(distributed: Any, address: str) -> None:
    """A client's own timeout misses a port that accepts the connection and then stays silent."""
    async with asyncio.timeout(CONNECT_SECONDS), distributed.rpc(address) as scheduler:
        await scheduler.identity()
