import shutil

import pytest

from mwe_explorer.engine import Workspace
from mwe_explorer.engine.formats.gold import read_gold
from mwe_explorer.engine.storage.database import create_database
from mwe_explorer.engine.storage.manifest import LABELS
from tests import toy


@pytest.fixture(autouse=True)
def no_job_fails_unexpectedly(caplog):
    """The app turns any exception in a job into a message, which must not hide it from a test."""
    yield
    failures = [each for each in caplog.get_records("call") if each.name.endswith("tui.jobs")]
    if failures:
        raise failures[0].exc_info[1]


@pytest.fixture(autouse=True)
def intervals_come_at_once(monkeypatch):
    monkeypatch.setattr("mwe_explorer.tui.explore.detail._INTERVAL_SECONDS", 0)


@pytest.fixture(autouse=True)
def opens_on_the_cosine(request, monkeypatch):
    """The toy corpus plants meanings, which only the cosine sees. `as_shipped` opts out."""
    if "as_shipped" not in request.fixturenames:
        monkeypatch.setattr("mwe_explorer.tui.session.DEFAULT_METHOD", "composed")


@pytest.fixture
def as_shipped():
    """Lets a new workspace open on `learned`."""


@pytest.fixture(scope="session")
def toy_with_tables(toy_original, tmp_path_factory):
    """The toy workspace with the tables that every start of the app would have to make."""
    used = Workspace(shutil.copytree(toy_original, tmp_path_factory.mktemp("used") / "toy"))
    used.show("red tape")
    used.rank()
    return used.path


@pytest.fixture
def toy_workspace(toy_with_tables, tmp_path):
    return Workspace(shutil.copytree(toy_with_tables, tmp_path / "toy-workspace"))


@pytest.fixture
def toy_gold(tmp_path):
    """The planted idioms and compounds, with *soup bowl* labelled wrongly to make one miss."""
    labels = dict.fromkeys(toy.IDIOMS, 1) | dict.fromkeys(toy.COMPOUNDS, 0) | {"soup bowl": 1}
    path = tmp_path / "toy-gold.tsv"
    path.write_text("".join(f"{text}\t{label}\n" for text, label in labels.items()))
    return path


@pytest.fixture
def judged_workspace(toy_workspace, toy_gold):
    toy_workspace.gold.load(read_gold(toy_gold), toy_gold.name)
    return toy_workspace


@pytest.fixture
def demo_copy(demo_workspace, tmp_path):
    """The demo as it is at its first launch."""
    skipped = shutil.ignore_patterns(LABELS)
    copy = shutil.copytree(demo_workspace.path, tmp_path / "demo", ignore=skipped)
    create_database(copy)
    return Workspace(copy)
