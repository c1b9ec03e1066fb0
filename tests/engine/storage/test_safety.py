"""Whatever happens to a build or a workspace, no label is lost."""

import errno
import json
import os
import signal
import subprocess
import sys

import psutil
import pytest

from mwe_explorer.engine import ExplorerError, Workspace, build
from mwe_explorer.engine.build.progress import STAGES
from mwe_explorer.engine.storage import stored_arrays

STOPS_AT_A_STAGE = """
import os, sys, time
from mwe_explorer.engine import build
def stall(corpus, workspace, stage, workers=1):
    def wait(progress):
        if progress.stage == stage and (progress.done > 0 or stage == "reading"):
            print(os.getpid(), flush=True)
            time.sleep(60)
    build(corpus, workspace, preset="paper", workers=int(workers), progress=wait)
"""
# A new interpreter takes ten times as long as the build, so a warm one is forked for each stage.
FORKS_ON_REQUEST = f"""{STOPS_AT_A_STAGE}
corpus, scratch = sys.argv[1:]
build(corpus, scratch)
for request in sys.stdin:
    if not os.fork():
        try:
            stall(corpus, *request.rstrip().split("\\t"))
        finally:
            os._exit(1)
    print("ended by", os.wait()[1], flush=True)
"""


@pytest.fixture(scope="module")
def kill_a_build(toy_corpus, tmp_path_factory):
    command = [sys.executable, "-c", FORKS_ON_REQUEST, toy_corpus, tmp_path_factory.mktemp("warm")]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as parent:

        def kill(path, stage):
            print(path, stage, sep="\t", file=parent.stdin, flush=True)
            os.kill(int(parent.stdout.readline()), signal.SIGKILL)
            assert parent.stdout.readline() == f"ended by {signal.SIGKILL:d}\n"

        yield kill


@pytest.fixture
def labelled(toy_workspace):
    toy_workspace.gold.label("Red Tapes", True)
    return toy_workspace


def stalled_build(corpus, path, stage, workers=1):
    script = f"{STOPS_AT_A_STAGE}stall(*sys.argv[1:])"
    command = [sys.executable, "-c", script, corpus, path, stage, str(workers)]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    assert int(process.stdout.readline()) == process.pid
    return process


def is_as_it_was(path):
    workspace = Workspace(path)
    detail = workspace.show("red tape", method="composed")
    return workspace._contents.manifest.preset == "default" and detail.flagged and detail.label


def builds_in(path):
    return len(list(path.glob("build-*")))


@pytest.mark.parametrize("stage", STAGES)
def test_a_killed_build_leaves_the_workspace_and_the_next_cleans_up(
    labelled, toy_corpus, kill_a_build, stage
):
    kill_a_build(labelled.path, stage)
    assert is_as_it_was(labelled.path)
    assert builds_in(labelled.path) == 2
    assert is_as_it_was(build(toy_corpus, labelled.path).path)
    assert builds_in(labelled.path) == 1


def test_a_killed_first_build_can_be_run_again_and_leaves_no_workers(toy_corpus, tmp_path):
    with stalled_build(toy_corpus, tmp_path, "indexing", workers=2) as process:
        workers = psutil.Process(process.pid).children()
        process.kill()
    _, left = psutil.wait_procs(workers, timeout=20)
    assert workers
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in left)
    with pytest.raises(ExplorerError, match="has not finished"):
        Workspace(tmp_path)
    assert build(toy_corpus, tmp_path).rank()


def test_a_second_build_is_refused_while_one_runs(labelled, toy_corpus):
    with stalled_build(toy_corpus, labelled.path, "indexing") as process:
        with pytest.raises(ExplorerError, match="being built already"):
            build(toy_corpus, labelled.path)
        assert builds_in(labelled.path) == 2
        process.kill()


def test_a_cancelled_build_leaves_nothing_behind(labelled, toy_corpus):
    def cancel(progress):
        if progress.stage == "finding candidates":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build(toy_corpus, labelled.path, preset="paper", progress=cancel)
    assert is_as_it_was(labelled.path)
    assert builds_in(labelled.path) == 1


def test_a_full_disk_is_reported_and_harms_nothing(labelled, toy_corpus, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(stored_arrays, "write_at", full)
    with pytest.raises(ExplorerError, match="No space left on device"):
        build(toy_corpus, labelled.path, preset="paper")
    assert is_as_it_was(labelled.path)
    assert builds_in(labelled.path) == 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.unlink(),
        lambda file: file.write_bytes(file.read_bytes()[:-9]),
        lambda file: file.write_bytes(file.read_bytes()[:200] + b"\xff" + file.read_bytes()[201:]),
    ],
)
@pytest.mark.parametrize("name", ["build-*/corpus/lemmas.npy", "workspace.json"])
def test_damage_is_reported_and_a_rebuild_keeps_the_labels(labelled, toy_corpus, damage, name):
    damage(next(labelled.path.glob(name)))
    with pytest.raises(ExplorerError, match="mwe-explorer build FILES"):
        Workspace(labelled.path)
    assert is_as_it_was(build(toy_corpus, labelled.path).path)


def test_a_newer_format_is_neither_opened_nor_overwritten(labelled, toy_corpus):
    (labelled.path / "workspace.json").write_text(json.dumps({"format": 99}))
    for attempt in (lambda: Workspace(labelled.path), lambda: build(toy_corpus, labelled.path)):
        with pytest.raises(ExplorerError, match="newer mwe-explorer"):
            attempt()
    assert builds_in(labelled.path) == 1


@pytest.mark.parametrize("name", ["thesis.txt", "workspace.json"])
def test_a_folder_that_is_no_workspace_is_left_alone(toy_corpus, tmp_path, name):
    (tmp_path / name).write_text('{"build": "mine"}')
    with pytest.raises(ExplorerError, match="holds other files"):
        build(toy_corpus, tmp_path)
    assert [file.name for file in tmp_path.iterdir()] == [name]


def test_an_open_workspace_outlives_a_rebuild(labelled, toy_corpus):
    before = Workspace(labelled.path)
    build(toy_corpus / "00.txt", labelled.path)
    before.gold.label("apple pie", False)
    assert len(before.find("red tape")) == before.show("red tape").frequency > 100
    assert len(Workspace(labelled.path).gold.judgements) == 2


def test_two_apps_keep_their_labels_and_undo_only_their_own(toy_workspace):
    one, other = toy_workspace.gold, Workspace(toy_workspace.path).gold
    one.label("red tape", True)
    one.label("soup bowl", True)
    other.label("apple pie", False)
    assert one.undo() == "soup bowl"
    kept = Workspace(toy_workspace.path).gold.judgements
    assert [(item.expression, item.idiomatic) for item in kept] == [
        ("red tape", True),
        ("apple pie", False),
    ]


def test_a_read_only_workspace_is_explored_but_not_labelled(labelled, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # permissions do not bind root
    workspace = Workspace(labelled.path)
    workspace.gold.set_threshold("composed", 0.5)
    assert workspace.gold.threshold("composed").value == 0.5
    assert is_as_it_was(labelled.path)
    with pytest.raises(ExplorerError, match="read-only, so labels cannot be saved"):
        workspace.gold.label("apple pie", False)
