"""One process or several: the ranking is the same, and a build stops at once when it must."""

import multiprocessing
import os
import threading

import numpy as np
import pytest

from mwe_explorer.engine import ExplorerError, build
from mwe_explorer.engine.build import shards
from mwe_explorer.engine.storage import stored_arrays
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


def test_two_workers_and_many_shards_give_the_same_ranking(
    one_file, expected, small_shards, tmp_path
):
    assert build(one_file, tmp_path, workers=2).rank() == expected


@pytest.mark.parametrize("workers", [1, 2])
def test_cancelling_does_not_wait_for_a_file_that_never_ends(tmp_path, workers):
    os.mkfifo(endless := tmp_path / "corpus.txt")
    writer, reports = os.open(endless, os.O_RDWR), []

    def cancel(progress):
        reports.append(progress)
        if len(reports) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build(endless, tmp_path / "w", workers=workers, progress=cancel)
    os.close(writer)
    assert not multiprocessing.active_children()
    assert not list((tmp_path / "w").glob("build-*"))


def test_a_worker_that_dies_between_two_passes_is_a_clear_error(one_file, tmp_path):
    def kill_one(progress):
        if progress.stage == "lemmatising":
            for worker in multiprocessing.active_children()[:1]:
                worker.kill()
                worker.join()

    with pytest.raises(ExplorerError, match="A worker process died"):
        build(one_file, tmp_path, workers=2, progress=kill_one)


def test_a_write_into_a_shared_array_waits_for_its_lock(tmp_path):
    fcntl = pytest.importorskip("fcntl")
    stored_arrays.allocate(path := tmp_path / "shared", (2,), "i4")
    writing = threading.Thread(target=stored_arrays.write_at, args=(path, 1, np.array([7])))
    with path.with_suffix(".npy").open("r+b") as neighbour:
        fcntl.flock(neighbour, fcntl.LOCK_EX)
        writing.start()
        writing.join(0.2)
        assert stored_arrays.load_array(path).tolist() == [0, 0]
    writing.join()
    assert stored_arrays.load_array(path).tolist() == [0, 7]


def test_a_task_that_runs_again_leaves_its_readers_their_file(tmp_path):
    stored_arrays.save(tmp_path / "pairs", np.arange(3))
    mapped = stored_arrays.load_array(tmp_path / "pairs")
    stored_arrays.save(tmp_path / "pairs", np.zeros(3, int))
    assert mapped.tolist() == [0, 1, 2]


def test_progress_only_moves_forward_and_tells_the_time_left(toy_corpus, tmp_path):
    reports = []
    build(toy_corpus, tmp_path, progress=reports.append)
    assert [report.done for report in reports] == sorted(report.done for report in reports)
    assert str(reports[-1]).startswith("saving · ")
    assert "words/s" in str(reports[-1])
