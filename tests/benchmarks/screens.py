"""How fast the app and the quick commands answer, alone or in turns with an older version.

    uv run python -m tests.benchmarks.screens WORKSPACE [--older CHECKOUT ITS_WORKSPACE]

The real program runs on a pseudo-terminal, in true colour, with every candidate in the list. It is
timed from a key's bytes going in to the last byte of the repaint. The older checkout needs its own
environment (`uv sync`), and a workspace that it built from the same files. A workspace's arrays are
linked into a temporary folder, so its labels and settings stay as they are.
"""

import argparse
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from mwe_explorer.engine.datasets.demo import demo_files
from mwe_explorer.engine.storage.manifest import LABELS, MANIFEST
from tests.tui.terminal import DOWN, LEFT, MAIN, PAGE_DOWN, RIGHT, Terminal

PRESSES = 60
KEY_REPEAT = 1 / 30
READ_BYTES = 5000
SHOWN = ("take place", "red tape", "as well as", "give up", "in terms of", "upper hand", "set out")
"""Each run shows another, so that none finds its answer ready."""
LISTED = "score▲"
USES_TITLE = re.compile(rb"\d uses in \d")
INTERVAL = re.compile(r"±|\(-?\d\.\d\d to ".encode())
"""A score's interval, as the older version and as this one write it."""
SETTLED = 0.12
"""So long a silence ends a selection. Its interval is made to wait, and so is not timed."""


class Program:
    """One version of the program, with its stand-in for a workspace and what was measured."""

    def __init__(self, python, workspace, folder, size):
        self.python = python
        self.folder = folder
        self.size = size
        self.seconds = defaultdict(list)
        self.terminal = None
        folder.mkdir()
        for build in workspace.glob("build-*"):
            (folder / build.name).symlink_to(build.resolve())
        for name in (MANIFEST, LABELS):
            shutil.copy(workspace / name, folder)
        with closing(sqlite3.connect(folder / LABELS)) as database, database:
            database.execute("DELETE FROM preferences WHERE name NOT LIKE 'gold%'")

    def run(self, *words):
        command = [self.python, "-P", "-c", MAIN, *words, "-w", self.folder]
        return subprocess.run(list(map(str, command)), capture_output=True, check=True).stdout

    def time_command(self, name, *words):
        started = time.perf_counter()
        self.run(*words)
        self.seconds[name].append(time.perf_counter() - started)

    def start(self):
        return Terminal("-w", self.folder, size=self.size, python=self.python)

    def launch(self, name):
        with self.start() as terminal:
            terminal.until(LISTED)
            self.seconds[name].append(terminal.last_write - terminal.started)
            terminal.until_quiet(1)  # lets it store what the next launch starts from

    def press(self, name, keys, until=""):
        """Time a key to the end of the repaint that shows `until`, and return what it wrote."""
        terminal = self.terminal
        sent = terminal.send(keys)
        output = terminal.until(until or "\x1b")
        if not until:
            output += terminal.until_quiet(0.06)
        self.seconds[name].append(terminal.last_write - sent)
        terminal.until_quiet(0.06)
        return output

    def select(self, name, key):
        """Time a move to the title over the row's uses, and to the last pane that is drawn."""
        terminal = self.terminal
        sent = terminal.send(key)
        first_pane = last_pane = None
        output = b""
        while more := terminal.read(SETTLED if first_pane else 1):
            output += more
            if first_pane is None and USES_TITLE.search(output):
                first_pane = last_pane = terminal.last_write - sent
            elif not INTERVAL.search(more):
                last_pane = terminal.last_write - sent
        if first_pane:  # that title stays as it is if the counts do
            self.seconds[f"{name}: first pane"].append(first_pane)
            self.seconds[f"{name}: last pane"].append(last_pane)
        terminal.until_quiet(0.4)

    def hold(self, name, keys):
        """Time the end of the repaint after the last of some keys that come as from a held key."""
        sent = 0.0
        for key in keys:
            time.sleep(max(sent + KEY_REPEAT - time.perf_counter(), 0))
            sent = self.terminal.send(key)
            self.terminal.until_quiet(KEY_REPEAT / 3)
        self.terminal.until_quiet(0.3)
        self.seconds[name].append(self.terminal.last_write - sent)

    def settle(self, keys):
        self.terminal.send(keys)
        self.terminal.until_quiet(1.5)


def time_commands(programs, folder):
    text = folder / "text.txt"
    speech = max((demo_files() / "speeches").iterdir())
    text.write_text(speech.read_text("utf-8")[:READ_BYTES], "utf-8")
    for program in programs:
        program.launch("the very first launch")
        program.time_command("the very first show", "show", "in order to")
        program.time_command("the very first read", "read", text)
    for expression in SHOWN:
        for program in programs:
            program.launch("launch to a usable list")
            program.time_command("show", "show", expression)
            program.time_command("read, on 5 kB", "read", text)


def time_selections(programs):
    for _ in range(PRESSES // 2):
        for program in programs:
            program.select("the next row", DOWN)
    for _ in range(PRESSES // 2):
        for program in programs:
            program.select("a row a page on", PAGE_DOWN)


def time_the_list(programs):
    for press in range(PRESSES // 2):
        for program in programs:
            program.press("sort", "S", f"score{'▼▲'[press % 2]}")
    for program in programs:
        program.settle("/")
    for letter in "aeiounrstl":
        for program in programs:
            program.press("filter by text", letter, " of ")
            program.press("filter by text", "\x7f", "all ")


def time_threshold_keys(programs):
    """Return the most bytes that a key made the first program write."""
    keys = ([RIGHT] * 10 + [LEFT] * 10) * (PRESSES // 20)
    sizes = []
    for tab, way_there in (("Explore", DOWN), ("Threshold", "2")):
        for program in programs:
            program.settle(way_there)
            program.settle(RIGHT + LEFT)  # the first move takes the advice away
        for key in keys:
            written = [program.press(f"threshold key, {tab}", key) for program in programs]
            sizes.append(len(written[0]))
        for program in programs:
            program.hold(f"after a held threshold key, {tab}", keys)
    return max(sizes)


def report(programs):
    ours, *older = programs
    titles = ["median", "95%", *(["older", "95%", "ratio", "95%"] if older else [])]
    print(f"{'ms':40}{'n':>4}" + "".join(f"{title:>8}" for title in titles))
    for name, seconds in ours.seconds.items():
        figures = [1000 * np.percentile(each.seconds[name], [50, 95]) for each in programs]
        cells = [f"{value:8.0f}" for pair in figures for value in pair]
        if older:
            cells += [f"{ratio:8.2f}" for ratio in figures[0] / figures[1]]
        print(f"{name:40}{len(seconds):4}{''.join(cells)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("workspace", type=Path)
    parser.add_argument("--older", nargs=2, type=Path, metavar=("CHECKOUT", "ITS_WORKSPACE"))
    parser.add_argument("--size", default="80x24")
    arguments = parser.parse_args()
    size = tuple(map(int, arguments.size.split("x")))
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
    with TemporaryDirectory() as name, ExitStack() as stack:
        folder = Path(name)
        programs = [Program(sys.executable, arguments.workspace, folder / "ours", size)]
        if arguments.older:
            checkout, workspace = arguments.older
            python = checkout.absolute() / ".venv/bin/python"
            programs.append(Program(python, workspace, folder / "older", size))
        time_commands(programs, folder)
        for program in programs:
            program.terminal = stack.enter_context(program.start())
            program.terminal.until(LISTED)
            program.settle("fx\r")  # no filter
            program.settle("g")
        time_selections(programs)
        time_the_list(programs)
        most_bytes = time_threshold_keys(programs)
        report(programs)
        print(f"most bytes written for a threshold key: {most_bytes:,}")
        print(f"bytes written in 3 idle seconds: {len(programs[0].terminal.until_quiet(3))}")


if __name__ == "__main__":
    main()
