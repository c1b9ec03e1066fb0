"""Prints the tables of docs/speed.md. Run it on an idle Linux machine.

    uv run python tests/benchmarks/speed.py [CORPUS] [--keep FOLDER] [--quick]

CORPUS is a folder of at least ten .txt.xz files of about 5M words each. Every figure is of a
whole process, and memory is the peak of the sum over its children too.
"""

import argparse
import lzma
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path

import psutil

from mwe_explorer.engine import Workspace

COMMAND = str(Path(sys.executable).with_name("mwe-explorer"))
PEER = str(Path(__file__).with_name("gensim_peer.py"))
TYPED = ["of the", "in the first", "United States of America", "one of the most", "take * place",
    "new year", "use time", "lose one's life", "state of the art", "first time"]  # fmt: skip


@dataclass(frozen=True)
class Cost:
    seconds: float
    shared_once: float
    """MB, counting a page that several processes map once (PSS)."""
    resident: float
    """MB, counting it in each of them (RSS)."""

    def __str__(self):
        return f"{self.seconds:.1f} s | {self.shared_once:,.0f} MB | {self.resident:,.0f} MB"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "corpus", nargs="?", type=Path, default=Path("../shared/data/corpora/enwiki")
    )
    parser.add_argument("--keep", type=Path, help="work here, and leave the largest workspace")
    parser.add_argument("--quick", action="store_true", help="only 10M words, without the peer")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = given.keep or Path(scratch)
        packed = sorted(given.corpus.glob("*.xz"))[: 2 if given.quick else None]
        files = [unpacked(file, folder) for file in packed]
        print("| Work | Time | Peak PSS | Peak RSS | Runs |\n| --- | --- | --- | --- | --- |")
        one = build("10M words, 1 worker", files[:2], folder, 1, repeats=5)
        two = build("10M words, 2 workers", files[:2], folder, 2, repeats=5)
        stages = {"10M": Workspace(folder / "workspace").manifest.seconds}
        lines = [f"Two workers against one: {one.seconds / two.seconds:.2f} times."]
        if not given.quick:
            peer = run([sys.executable, PEER, *files[:2]], every=1)
            print(f"| gensim, 10M words | {peer} | n = 1 |", flush=True)
            small = build("5M words", files[:1], folder, 2, repeats=3)
            large = build("50M words", files[:10], folder, 2)
            build(f"{5 * len(files)}M words", files, folder, 2)
            stages["all"] = Workspace(folder / "workspace").manifest.seconds
            lines += [
                f"Against gensim: {peer.seconds / two.seconds:.1f} times the speed, at "
                f"{two.shared_once / peer.shared_once:.2f} of its PSS and "
                f"{two.resident / peer.resident:.2f} of its RSS.",
                f"Time per word, 50M against 5M: {large.seconds / small.seconds / 10:.2f} times.",
            ]
        print("", *lines, *queries(folder / "workspace"), sep="\n")
        print(f"\n| Stage | {' | '.join(stages)} |\n|{' --- |' * (1 + len(stages))}")
        for stage in stages["10M"]:
            print(f"| {stage} | {' | '.join(f'{s[stage]:.1f} s' for s in stages.values())} |")


def unpacked(file, folder):
    folder.mkdir(parents=True, exist_ok=True)
    with lzma.open(file) as source, (folder / file.stem).open("wb") as target:
        shutil.copyfileobj(source, target)
    return folder / file.stem


def build(title, files, folder, workers, repeats=1):
    """The median time of `repeats` runs, and the memory of one more: watching it takes time."""
    command = [COMMAND, "build", *files, "-w", folder / "workspace", "--workers", str(workers)]
    watched, seconds = run(command), []
    for _ in range(repeats):
        shutil.rmtree(folder / "workspace")
        seconds.append(timed(subprocess.run, command, check=True, capture_output=True))
    cost = replace(watched, seconds=statistics.median(seconds))
    print(
        f"| {title} | {cost} | {min(seconds):.1f} to {max(seconds):.1f} s, n = {repeats} |",
        flush=True,
    )
    return cost


def run(command, every=0.1):
    start, shared_once, resident = time.perf_counter(), 0, 0
    with psutil.Popen(list(map(str, command)), stderr=subprocess.DEVNULL) as process:
        while True:
            try:
                assert process.wait(every) == 0, f"{command} failed"
                return Cost(time.perf_counter() - start, shared_once / 1e6, resident / 1e6)
            except psutil.TimeoutExpired:
                pass
            try:
                tree = [each.memory_full_info() for each in (process, *process.children(True))]
            except psutil.NoSuchProcess:
                continue
            shared_once = max(shared_once, sum(each.pss for each in tree))
            resident = max(resident, sum(each.rss for each in tree))


def queries(path):
    def median(*words):
        call = [COMMAND, *words]
        return statistics.median(
            timed(subprocess.run, call, check=True, capture_output=True) for _ in range(7)
        )

    workspace = Workspace(path)
    workspace.show("red tape")
    typed = {expression: timed(workspace.show, expression) for expression in TYPED}
    slowest = max(typed, key=typed.get)
    size = sum(file.stat().st_size for file in path.rglob("*")) / workspace.manifest.words
    return [
        f"--help: {median('--help'):.2f} s. show: {median('show', 'red tape', '-w', path):.2f} s.",
        f"A typed expression (n = {len(typed)}): "
        f"median {statistics.median(typed.values()) * 1000:.0f} ms, "
        f"slowest {typed[slowest] * 1000:.0f} ms ({slowest}).",
        f"{len(workspace.stored.candidates):,} candidates; {size:.0f} bytes a word on disk.",
    ]


def timed(function, *arguments, **options):
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


if __name__ == "__main__":
    main()
