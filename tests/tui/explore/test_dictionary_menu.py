import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from mwe_explorer.engine.datasets import downloads, wiktionary
from tests.tui.driving import running

SENSES = b"- lemma: soup bowl\n  senses:\n  - content: A deep dish.\n"


@pytest.fixture
def served_wiktionary(tmp_path, monkeypatch):
    (tmp_path / "list.yml").write_bytes(SENSES)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/list.yml"
        source = downloads.Source("list.yml", url, hashlib.sha256(SENSES).hexdigest())
        served = downloads.DataSet("wiktionary-en", "", "its editors", "CC BY-SA", (source,))
        monkeypatch.setattr(wiktionary, "catalogue", lambda: (served,))
        monkeypatch.setenv(downloads.FOLDER_VARIABLE, str(tmp_path / "data"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield
        server.shutdown()


def listed(user):
    return {line[1:25].strip() for line in user.lines}


async def select(user, expression):
    await user.press("slash")
    await user.type(expression)
    await user.press("enter")


async def test_the_menu_credits_wiktionary_and_downloads_it(toy_workspace, served_wiktionary):
    async with running(toy_workspace, (140, 40)) as user:
        await select(user, "soup bowl")
        await user.press("D")
        assert "editors" in user.words
        assert "CC BY-SA" in user.line_with("Download wiktionary-en")
        await user.press("down", "down", "enter")
        assert "Wiktionary (CC BY-SA)" in user.line_with("= A deep dish")


async def test_the_list_can_be_the_entries_or_what_they_lack(toy_workspace, served_wiktionary):
    async with running(toy_workspace, (140, 40)) as user:
        await user.press("D", "enter")
        assert " entries · " in user.words
        assert listed(user) >= {"hot potato", "red tape"}
        assert "soup bowl" not in listed(user)
        await user.press("D", "down", "enter")
        assert "in no dictionary" in user.words
        assert listed(user) & {"hot potato", "red tape", "soup bowl"} == {"soup bowl"}


async def test_an_idiom_that_is_not_there_offers_one_that_is(built):
    async with running(built("She passed away in peace.", lang="en")) as user:
        await select(user, "kick the bucket")
        assert "model-written" in user.line_with("= die")
        await user.press("tab", "enter")
        assert user.app.session.expression == "pass away"
