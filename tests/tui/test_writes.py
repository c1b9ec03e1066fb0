import os
import signal
import threading

import pytest
from textual.app import App

from mwe_explorer.engine import ExplorerError, Workspace
from mwe_explorer.engine.workspace.source import WorkspaceSource
from mwe_explorer.tui import writes
from mwe_explorer.tui.app import Explorer
from mwe_explorer.tui.jobs import Jobs
from tests.tui.driving import settle
from tests.tui.terminal import Terminal


@pytest.fixture(autouse=True)
def no_writes_of_other_tests():
    writes.finish(print)


def full_disk():
    raise ExplorerError("The disk is full.")


def test_quitting_waits_for_an_export_and_a_label_does_not(toy_workspace, tmp_path):
    os.mkfifo(pipe := tmp_path / "list.csv")  # the export cannot end until this is read
    with Terminal("explore", toy_workspace.path) as terminal:
        terminal.until("score▲")
        terminal.send(f"e\r\x15{pipe}\ri")
        terminal.until("saved as")
        terminal.send("q")
        terminal.until("Finishing")
        assert len(pipe.read_text().splitlines()) == 1 + len(toy_workspace.rank())
        terminal.until("Finished")
        assert terminal.process.wait(30) == 0


def test_sigterm_restores_the_terminal_and_keeps_the_work(toy_workspace):
    with Terminal("explore", toy_workspace.path) as terminal:
        terminal.until("score▲")
        terminal.send("t0.44\r")
        terminal.until("your own")
        terminal.process.terminate()
        output = terminal.until("\x1b[?1049l") + terminal.until_quiet(5)
        assert terminal.process.wait(30) == 128 + signal.SIGTERM
    assert b"\x1b[?1000l" in output  # mouse reporting is off
    assert Workspace(toy_workspace.path).gold.threshold("learned").value == 0.44


async def test_a_failed_write_is_told_once_on_the_screen_or_else_after_it():
    told, release = [], threading.Event()
    async with App().run_test() as pilot:
        jobs = Jobs(pilot.app)
        jobs.save(full_disk, failed=told.append)
        await settle(pilot)
        jobs.save(lambda: release.wait() and full_disk(), failed=told.append)
    release.set()
    assert told == [str(error) for error in writes.finish(print)] == ["The disk is full."]


def test_a_write_that_fails_after_the_screen_has_gone_fails_the_program(monkeypatch):
    monkeypatch.setattr(Explorer, "run", lambda self: writes.begin(full_disk))
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    notes = []
    assert Explorer(WorkspaceSource()).run_to_the_end(notes.append) == 1
    assert notes == ["Not saved: The disk is full."]


def test_sigterm_during_a_commands_export_leaves_no_half_written_file(
    run, toy_workspace, tmp_path, monkeypatch
):
    (folder := tmp_path / "exports").mkdir()
    monkeypatch.setattr("pathlib.Path.replace", lambda *_: signal.raise_signal(signal.SIGTERM))
    result = run("rank", "-w", toy_workspace.path, "--output", folder / "list.csv")
    assert (result.exit_code, list(folder.iterdir())) == (128 + signal.SIGTERM, [])
