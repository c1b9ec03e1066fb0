"""Dask clusters on loopback. A build on one gives the local result, or stops with the cause."""

import io
import logging
import os
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest
from distributed import Client, LocalCluster
from distributed.comm import CommClosedError

from mwe_explorer.engine import ExplorerError, build
from mwe_explorer.engine.build import cluster as dask_cluster
from mwe_explorer.engine.build import shards
from mwe_explorer.engine.build.cluster import open_cluster
from tests import toy

TEXT = "\n".join(toy.documents(600))
OWN_MOUNTS = ["unshare", "--map-root-user", "--mount"]


@pytest.fixture(scope="module")
def disk(tmp_path_factory):
    """The folder `private` is this machine's own, and `shared` is every machine's."""
    root = tmp_path_factory.mktemp("disk")
    for name in ("shared", "private"):
        (root / name).mkdir()
        for file in ("corpus.txt", "edited.txt"):
            (root / name / file).write_text(TEXT)
    return root


@pytest.fixture(scope="module")
def expected(disk):
    return build(disk / "shared/corpus.txt", disk / "local").rank()


def scheduler(n_workers=0, allowed_failures=3, **options):
    own = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    return LocalCluster(
        n_workers=n_workers,
        processes=False,
        host="127.0.0.1",
        protocol="tcp",
        silence_logs=logging.CRITICAL,
        scheduler_kwargs=own | {"allowed_failures": allowed_failures},
        **options,
    )


def start_worker(stack, address, before=()):
    command = [sys.executable, "-m", "dask", "worker", address, "--host", "127.0.0.1"]
    command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--nthreads", "1"]
    process = subprocess.Popen([*before, *command, "--no-nanny"], stderr=subprocess.DEVNULL)
    stack.enter_context(process)
    stack.callback(process.kill)
    return process


def wait_for(count, address):
    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(count, timeout=120)


@pytest.fixture(scope="module")
def remote(disk):
    """The address of a cluster whose worker has a folder `private` of its own."""
    probe = " ".join([*OWN_MOUNTS, "mount -t tmpfs none", str(disk / "private")])
    if subprocess.run(probe, shell=True, capture_output=True).returncode:
        pytest.skip("needs a mount namespace")
    script = 'mount -t tmpfs none "$0" && echo other text > "$0/edited.txt" && exec "$@"'
    with scheduler() as local, ExitStack() as stack:
        address = local.scheduler_address
        start_worker(stack, address, [*OWN_MOUNTS, "sh", "-c", script, disk / "private"])
        wait_for(1, address)
        yield address


@pytest.mark.parametrize(
    ("corpus", "workspace", "cause"),
    [
        ("private", "shared/w", "cannot see or read .*corpus.txt"),
        ("private/edited.txt", "shared/w", "has another file in place of .*edited.txt"),
        ("shared/corpus.txt", "private/w", "cannot see the workspace"),
    ],
)
def test_a_worker_with_another_view_of_the_disk_stops_the_build(
    disk, remote, corpus, workspace, cause
):
    with pytest.raises(ExplorerError, match=cause):
        build([disk / "shared/edited.txt", disk / corpus], disk / workspace, scheduler=remote)


def test_standard_input_reaches_a_worker_that_shares_only_the_workspace(
    disk, remote, expected, monkeypatch
):
    monkeypatch.setattr("tempfile.tempdir", str(disk / "private"))
    built = build([io.BytesIO(TEXT.encode())], disk / "shared/piped", scheduler=remote)
    assert built.rank() == expected


def test_a_cluster_that_loses_a_worker_gives_the_same_ranking(disk, remote, expected, monkeypatch):
    monkeypatch.setattr(shards, "SHARD_SIZE", 1)
    stages = []

    def kill_one(progress):
        stages.append(progress.stage)
        if stages.count("lemmatising") == 3:  # the first report after its tasks were handed out
            worker.kill()

    with ExitStack() as stack:
        worker = start_worker(stack, remote)
        wait_for(2, remote)
        shared = disk / "shared"
        built = build(shared / "corpus.txt", shared / "lost", scheduler=remote, progress=kill_one)
        assert built.rank() == expected
        assert worker.poll() is not None


def test_a_task_that_kills_its_workers_is_a_clear_error(tmp_path):
    with scheduler(allowed_failures=0) as local, ExitStack() as stack:
        start_worker(stack, address := local.scheduler_address)
        wait_for(1, address)
        with (
            pytest.raises(ExplorerError, match="lack of memory"),
            open_cluster(address, tmp_path / "scratch") as workers,
        ):
            workers.submit(lambda: os._exit(1)).result()


def test_a_result_cut_off_on_its_way_is_a_clear_error_and_logs_nothing(
    tmp_path, monkeypatch, caplog
):
    async def cut_off(*_, **__):
        raise CommClosedError

    monkeypatch.setattr(Client, "_gather", cut_off)
    with (
        scheduler(n_workers=1) as local,
        pytest.raises(ExplorerError, match="has gone away"),
        open_cluster(local.scheduler_address, tmp_path) as workers,
    ):
        workers.submit(int).result(timeout=20)
    assert not [record for record in caplog.records if record.exc_info]


@pytest.mark.parametrize(
    ("options", "mishap", "cause"),
    [
        ({"memory_limit": "10MB"}, lambda _: None, "stalled.* 1 of 1 workers paused for memory"),
        ({}, lambda local: local.scale(0), "stalled.* no worker is left"),
        ({}, lambda local: local.close(), "scheduler (does not answer|at .* has gone away)"),
    ],
)
def test_a_cluster_that_stops_working_is_reported(
    disk, tmp_path, monkeypatch, options, mishap, cause
):
    monkeypatch.setattr(dask_cluster, "STALL_SECONDS", 1.5)

    def report(progress):
        if progress.stage == "tokenising":
            mishap(local)

    with scheduler(n_workers=1, **options) as local, pytest.raises(ExplorerError, match=cause):
        build(disk / "shared", tmp_path, scheduler=local.scheduler_address, progress=report)


@pytest.mark.parametrize("listens", [False, True])
def test_a_scheduler_that_does_not_answer_is_a_clear_error(disk, tmp_path, monkeypatch, listens):
    monkeypatch.setattr(dask_cluster, "CONNECT_SECONDS", 1)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listens:
            silent.listen()
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(ExplorerError, match="No Dask scheduler answers"):
            build(disk / "shared", tmp_path, scheduler=address)
