import asyncio
import threading

import pytest

from mwe_explorer.engine import ExplorerError, Workspace
from mwe_explorer.engine.labels.gold import Gold
from mwe_explorer.tui.jobs import Jobs
from tests.tui.driving import running


@pytest.fixture
def answers_wait(monkeypatch):
    """Clear it, and nothing that a tab asks for arrives until it is set."""
    gate, ask = threading.Event(), Jobs.ask
    gate.set()

    def held(self, name, work, *others, **options):
        ask(self, name, lambda: gate.wait(30) and work(), *others, **options)

    monkeypatch.setattr(Jobs, "ask", held)
    return gate


@pytest.mark.parametrize("keys", ["jj3l", "Sl", "2l", "dl"])
async def test_a_label_key_that_is_ahead_of_its_item_says_so(toy_workspace, answers_wait, keys):
    async with running(toy_workspace) as user:
        answers_wait.clear()
        for key in keys:
            user.send(key)
        async with asyncio.timeout(20):
            while "label key was ignored" not in user.words:
                await user.pilot.pause(0.01)
        answers_wait.set()
        await user.settle()
    stored = Workspace(toy_workspace.path)
    assert (stored.gold.judgements, stored._contents.judge.labels.labelled()) == ([], [])


async def test_an_export_that_is_ahead_of_the_detail_is_of_the_selected_row(
    toy_workspace, answers_wait
):
    async with running(toy_workspace) as user:
        await user.press("j")
        second = user.app.session.expression
        await user.press("k")
        answers_wait.clear()
        user.send("j")
        user.send("e")
        async with asyncio.timeout(20):
            while "The uses of" not in user.words:
                await user.pilot.pause(0.01)
        answers_wait.set()
        assert f"The uses of {toy_workspace.score(second)[0].headword}" in user.words


async def test_a_dealt_label_that_was_not_saved_is_not_counted(toy_workspace, monkeypatch):
    def full_disk(*_, **__):
        raise ExplorerError("The disk is full.")

    async with running(toy_workspace) as user:
        await user.press("d", "i")
        question = user.lines[2]
        assert "1 labelled" in question
        monkeypatch.setattr(Gold, "label", full_disk)
        await user.press("i", "l")
        assert "The disk is full" in user.words
        assert user.lines[2] == question
