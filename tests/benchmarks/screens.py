"""How fast the app answers, from a key's bytes going in to the last byte of the repaint.

    uv run python -m tests.benchmarks.screens WORKSPACE [--size 80x24]

It runs the real program on a pseudo-terminal, in true colour, with every candidate in the list.
The workspace's arrays are linked into a temporary folder, so its labels and settings stay as they
are.
"""

import argparse
import shutil
import sqlite3
import statistics
import time
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from mwe_explorer.engine import Workspace
from mwe_explorer.engine.ranking.filters import Filter
from mwe_explorer.engine.storage.manifest import LABELS, MANIFEST
from tests.tui.terminal import DOWN, LEFT, RIGHT, Terminal

PRESSES = 60
KEY_REPEAT = 1 / 30


def stand_in(workspace, folder):
    (folder / workspace._contents.manifest.folder).symlink_to(
        (workspace.path / workspace._contents.manifest.folder).resolve()
    )
    for name in (MANIFEST, LABELS):
        if (workspace.path / name).exists():
            shutil.copy(workspace.path / name, folder)
    with closing(sqlite3.connect(folder / LABELS)) as database, database:
        database.execute("DELETE FROM preferences WHERE name NOT LIKE 'gold%'")
    return Workspace(folder)


def launch(folder, size):
    with Terminal("-w", folder, size=size) as terminal:
        terminal.until("score▲")
        seconds = terminal.last_write - terminal.started
        terminal.until_quiet(1)  # lets it store what the next launch starts from
        return seconds


def press(terminal, keys, until=""):
    """The seconds and the bytes from a key to the end of the repaint that shows `until`."""
    sent = terminal.send(keys)
    output = terminal.until(until or "\x1b")
    if not until:
        output += terminal.until_quiet(0.06)
    seconds = terminal.last_write - sent
    terminal.until_quiet(0.06)
    return seconds, len(output)


def threshold_presses(terminal):
    keys = ([RIGHT] * 10 + [LEFT] * 10) * (PRESSES // 20)
    seconds, sizes = zip(*(press(terminal, key) for key in keys), strict=True)
    sent = 0.0
    for key in keys:
        time.sleep(max(sent + KEY_REPEAT - time.perf_counter(), 0))
        sent = terminal.send(key)
        terminal.until_quiet(KEY_REPEAT / 3)
    terminal.until_quiet(0.3)
    return seconds, sizes, terminal.last_write - sent


def selections(terminal, listing):
    """Timed to the last repaint, once the line above the concordance has counted the row's uses."""
    seconds = []
    for before, row in pairwise(listing.head(PRESSES + 1)):
        sent = terminal.send(DOWN)
        if row.frequency != before.frequency:  # or else that line may not change
            terminal.until(f"{row.frequency:,} uses")
        terminal.until_quiet(0.15)
        seconds.append(terminal.last_write - sent)
    return seconds


def report(name, seconds, statistic, target):
    value = np.median(seconds) if statistic == "median" else np.percentile(seconds, 95)
    print(f"{name:44}{1000 * value:7.0f} ms  {statistic}, n={len(seconds)}, target {target} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("workspace", type=Path)
    parser.add_argument("--size", default="80x24")
    arguments = parser.parse_args()
    size = tuple(map(int, arguments.size.split("x")))
    with TemporaryDirectory() as folder:
        workspace = stand_in(Workspace(arguments.workspace), Path(folder))
        listing = workspace.lists.ranked()
        print(
            f"{workspace.corpus.words:,} words, {len(listing):,} candidates, "
            f"{len(workspace.gold.by_key):,} gold items, {arguments.size}"
        )
        print(f"{'the very first launch':44}{1000 * launch(folder, size):7.0f} ms")
        report("launch to a usable list", [launch(folder, size) for _ in range(5)], "median", 1000)
        with Terminal("-w", folder, size=size) as terminal:
            terminal.until("score▲")
            terminal.send("fx\r")  # no filter
            terminal.until_quiet(1)
            sorts = [press(terminal, "S", f"score{'▼▲'[n % 2]}")[0] for n in range(PRESSES // 2)]
            terminal.until_quiet(0.5)
            report("select a row", selections(terminal, listing), "95th percentile", 50)
            report("sort", sorts, "95th percentile", 100)
            press(terminal, "/")
            searches = []
            for letter in "aeiounrstl":
                by_word, by_text = Filter(word=letter), Filter(text=letter)
                count = len(
                    workspace.lists.ranked(where=by_word) or workspace.lists.ranked(where=by_text)
                )
                searches.append(press(terminal, letter, f"{count:,} of")[0])
                searches.append(press(terminal, "\x7f", f"all {len(listing):,}")[0])
            report("filter by text", searches, "95th percentile", 100)
            for tab, keys in (("Explore", DOWN), ("Threshold", "2")):
                terminal.send(keys)
                terminal.until_quiet(1.5)
                seconds, sizes, backlog = threshold_presses(terminal)
                report(f"threshold key, {tab} tab", seconds, "median", 16)
                print(
                    f"  bytes written: median {statistics.median(sizes):,.0f}, most {max(sizes):,}"
                )
                print(f"  held at 30 keys a second: done {1000 * backlog:.0f} ms after the last")
            print(f"bytes written in 3 idle seconds: {len(terminal.until_quiet(3))}")


if __name__ == "__main__":
    main()
