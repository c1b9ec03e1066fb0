"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from tests import toy

ROOT = Path(__file__).parents[1]
GROUPS = "usage|complexity|import|export|data|dictionary"
READMES = [ROOT / folder / "README.md" for folder in ("", "sample_data", "tests/benchmarks")]
PAGES = [*READMES, *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.M)


@pytest.fixture
def desk(tmp_path, toy_corpus, monkeypatch):
    """A folder with the files that the examples name."""
    shutil.copytree(toy_corpus, tmp_path / "corpus")
    (tmp_path / "idioms.txt").write_text("\n".join(toy.IDIOMS))
    rows = (f"{text}\t{text in toy.IDIOMS}\n" for text in [*toy.IDIOMS, *toy.COMPOUNDS])
    (tmp_path / "gold.tsv").write_text("".join(["expression\tidiomatic\n", *rows]))
    shutil.copy(tmp_path / "gold.tsv", tmp_path / "labels.tsv")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_examples_run_and_print(page, desk, capsys):
    for example in blocks(page, "python"):
        exec(example, {})
        assert capsys.readouterr().out


@pytest.mark.parametrize("name", ["README.md", "docs/commands.md"])
def test_command_examples_succeed(name, desk, run):
    lines = "".join(blocks(ROOT / name, "sh")).replace("uv run ", "").splitlines()
    calls = [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("mwe-")]
    # Opening the app takes a terminal; tests/tui does that.
    commands = [words for words in calls if words[0] not in ("explore", "-w")]
    assert commands
    for words in commands:
        assert run(*words).exit_code == 0, words


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_and_flag_in_an_example_exists(page, run):
    for line in "".join(blocks(page, "sh")).splitlines():
        if call := re.match(rf"(?:uv run )?mwe-explorer ((?:{GROUPS}) \w+|\w+)", line):
            described = run(*call[1].split(), "--help")
            assert described.exit_code == 0, line
            assert set(re.findall(r"--[a-z-]+", line)) <= set(
                re.findall(r"--[a-z-]+", described.stdout)
            ), line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
