import json

import pytest
from click.testing import CliRunner

from mwe_explorer.engine.datasets import downloads
from mwe_explorer.tui.cli import main
from tests.engine.datasets.test_downloads import BODY, data_folder, served, server  # noqa: F401


def test_the_list_credits_every_data_set():
    rows = json.loads(CliRunner().invoke(main, ["data", "list", "--format", "json"]).stdout)
    assert len(rows) == 11
    assert all(row["credit"] and row["licence"] and not row["downloaded"] for row in rows)


@pytest.fixture
def run(server, monkeypatch):  # noqa: F811
    monkeypatch.setattr(downloads, "catalogue", lambda: (served(server.server_port, "good"),))
    return lambda *arguments: CliRunner().invoke(main, ["data", *arguments])


def test_get_shows_the_licence_and_the_credit_and_where_the_file_is(run, tmp_path):
    result = run("get", "tiny", "--format", "json")
    assert "labelled by nobody. Licence: CC0" in result.stderr
    assert json.loads(result.stdout) == [{"name": "tiny", "path": str(tmp_path / "tiny/good.tsv")}]
    assert (tmp_path / "tiny/good.tsv").read_bytes() == BODY
    assert json.loads(run("list", "--format", "json").stdout)[0]["downloaded"]


def test_an_unknown_name_stops_get_before_anything_is_downloaded(run, tmp_path):
    result = run("get", "tiny", "huge")
    assert result.exit_code == 1
    assert "no data set 'huge'; choose from tiny" in result.stderr
    assert not list(tmp_path.iterdir())
