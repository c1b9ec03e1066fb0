import gc
import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from filelock import FileLock
from hypothesis import settings

from mwe_explorer import engine
from mwe_explorer.engine.datasets.demo import DEMO_EXAMPLE
from mwe_explorer.engine.workspace import data_folder
from mwe_explorer.tui.cli import main
from tests import dated, toy

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


def pytest_collection_finish():
    """Sweeping every imported module for garbage, over and over, would take a part of the run."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def shared():
    """The folder of public corpora and judgements that sits beside the checkout."""
    if not SHARED.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs the data in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def common_folder(tmp_path_factory):
    """The processes of one run share this folder."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


@pytest.fixture(scope="session", autouse=True)
def data_home(tmp_path_factory, common_folder):
    """No test touches the data folder of whoever runs it."""
    folder = tmp_path_factory.mktemp("data-home")
    cache = common_folder / "cache"  # the tables of lemmas are slow to make
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(folder))
        patch.setenv("XDG_CACHE_HOME", str(cache))
        patch.setattr(data_folder, "user_data_path", lambda name, **_: folder / name)
        yield folder


@pytest.fixture(scope="session")
def demo_workspace(data_home, common_folder):
    """The demo, built once in a run. Tests that label should open a copy."""
    original, own = common_folder / "demo", data_folder.home() / "demo"
    with FileLock(common_folder / "demo.lock"):
        if not original.exists():
            demo = engine.demo(workers=2)
            demo.show(DEMO_EXAMPLE)  # these two spare each copy making its tables again
            demo.rank(known="only", top=1)
            shutil.copytree(own, original)
        elif not own.exists():
            shutil.copytree(original, own)
    return engine.demo()


@pytest.fixture(scope="session")
def toy_corpus(tmp_path_factory):
    return toy.write(tmp_path_factory.mktemp("toy") / "toy")


@pytest.fixture(scope="session")
def toy_original(toy_corpus):
    return engine.build(toy_corpus, toy_corpus.parent / "workspace").path


@pytest.fixture
def toy_workspace(toy_original, tmp_path):
    """A fresh copy of the toy corpus's workspace, with no labels."""
    return engine.Workspace(shutil.copytree(toy_original, tmp_path / "toy-workspace"))


@pytest.fixture(scope="session")
def dated_workspace(tmp_path_factory):
    """The toy corpus with dates and parties. Tests that label should open a copy."""
    folder = tmp_path_factory.mktemp("dated")
    return engine.build(dated.write(folder / "dated.jsonl"), folder / "workspace", lang="en")


@pytest.fixture
def built(tmp_path_factory):
    """Builds a workspace from a text."""

    def build(text, name="corpus.txt", **options):
        folder = tmp_path_factory.mktemp("built")
        (folder / name).write_bytes(text.encode())
        return engine.build(folder / name, folder / "workspace", **options)

    return build


@pytest.fixture
def run():
    """Runs a command, and lets any exception that would be a traceback through."""
    return lambda *words, **options: CliRunner().invoke(
        main, [str(word) for word in words], catch_exceptions=False, **options
    )
