"""One process, several, or a Dask cluster on loopback: the ranking is the same."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from mwe_explorer.engine import ExplorerError, build
from mwe_explorer.engine.build import shards
from mwe_explorer.engine.workspace import cluster as dask_cluster
from tests import toy


@pytest.fixture(scope="module")
def one_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("workers") / "corpus.txt"
    path.write_text("\n".join(toy.documents(600)))
    return path


@pytest.fixture(scope="module")
def expected(one_file):
    return build(one_file, one_file.parent / "local").rank()


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr(shards, "SHARD_SIZE", 1)


@pytest.fixture
def cluster(tmp_path):
    """A scheduler's address, and its two worker processes."""
    from distributed import Client

    def start(*words):
        command = [sys.executable, "-m", "dask", *words, "--host", "127.0.0.1", "--no-dashboard"]
        command += ["--dashboard-address", "127.0.0.1:0"]
        process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        contact = tmp_path / "scheduler.json"
        scheduler = start("scheduler", "--port", "0", "--scheduler-file", contact)
        while not contact.exists() or not contact.read_text().endswith("}"):
            assert scheduler.poll() is None
            time.sleep(0.1)
        address = json.loads(contact.read_text())["address"]
        workers = [start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with Client(address) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, workers


def test_two_workers_and_many_shards_give_the_same_ranking(
    one_file, expected, small_shards, tmp_path
):
    assert build(one_file, tmp_path, workers=2).rank() == expected


def test_a_cluster_that_loses_a_worker_gives_the_same_ranking(
    one_file, expected, small_shards, cluster, tmp_path
):
    address, workers = cluster
    reports = []

    def kill_one(progress):
        reports.append(progress.stage)
        if reports.count("lemmatising") == 3:  # the first report after its tasks were handed out
            workers[0].kill()

    assert build(one_file, tmp_path / "w", scheduler=address, progress=kill_one).rank() == expected
    assert workers[0].poll() is not None


@pytest.mark.parametrize("listens", [False, True])
def test_a_scheduler_that_does_not_answer_is_a_clear_error(
    one_file, tmp_path, monkeypatch, listens
):
    monkeypatch.setattr(dask_cluster, "CONNECT_SECONDS", 1)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listens:
            silent.listen()
        with pytest.raises(ExplorerError, match="No Dask scheduler answers"):
            build(one_file, tmp_path, scheduler=f"tcp://127.0.0.1:{silent.getsockname()[1]}")


def test_progress_only_moves_forward_and_tells_the_time_left(toy_corpus, tmp_path):
    reports = []
    build(toy_corpus, tmp_path, progress=reports.append)
    assert [report.done for report in reports] == sorted(report.done for report in reports)
    assert str(reports[-1]).startswith("saving · ")
    assert "words/s" in str(reports[-1])
