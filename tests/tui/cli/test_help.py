import subprocess
import sys

from mwe_explorer.tui.cli import main
from tests.tui.terminal import MAIN


def test_help_lists_each_command_once_under_a_job_with_its_whole_summary(run):
    jobs = run("--help").output.partition("--help")[2].split("\n\n")[1:]
    rows = [line.split() for job in jobs for line in job.splitlines()[1:]]
    assert len(jobs) > 1
    assert [row[0] for row in rows] == main.list_commands(None)
    assert all(row[-1].endswith(".") and not row[-1].endswith("...") for row in rows)


def test_a_table_has_the_apps_words_for_labels_and_a_file_its_own(run, toy_workspace):
    toy_workspace.gold.label("red tape", True)
    show = ("show", "red tape", "-w", toy_workspace.path)
    assert ["label", "idiomatic"] in [line.split() for line in run(*show).stdout.splitlines()]
    assert '"non-compositional"' in run(*show, "--format", "json").stdout


def test_show_imports_nothing_that_only_other_commands_need(toy_workspace):
    command = [sys.executable, "-X", "importtime", "-c", MAIN, "show", "red tape"]
    done = subprocess.run([*command, "-w", toy_workspace.path], capture_output=True, check=True)
    for slow in ("scipy", "textual", "build.pipeline", "corpus.readers", "engine.complexity"):
        assert slow.encode() not in done.stderr
