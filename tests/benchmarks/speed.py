"""Prints the figures of docs/speed.md. Run it on an idle Linux machine with two cores.

    speed.py peer [--older CHECKOUT]     10M English words beside gensim, in 5 minutes
    speed.py german [--older CHECKOUT]   20M German words, in 5 minutes for each program
    speed.py memory [--older CHECKOUT]   50M English words, in 2 minutes for each program
    speed.py large [--keep FOLDER]       500M words, on 30 GB of disk

Every figure is of a whole process, and memory is the peak of the sum over its children too.
"""

import argparse
import json
import lzma
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from bisect import bisect
from contextlib import suppress
from dataclasses import astuple, dataclass
from itertools import accumulate
from pathlib import Path

import psutil
from scipy.stats import spearmanr

from mwe_explorer.engine import Workspace
from mwe_explorer.engine.datasets.demo import demo_files

COMMAND = Path(sys.executable).with_name("mwe-explorer")
PEER = Path(__file__).with_name("gensim_peer.py")
SMALL_WORDS = 477_000
WORDS_PER_FILE = 5_000_000
TYPED = ["of the", "in the first", "United States of America", "one of the most", "take * place",
    "new year", "use time", "lose one's life", "state of the art", "first time"]  # fmt: skip


@dataclass(frozen=True)
class Memory:
    """In MB."""

    pss: float = 0
    """A page that several processes map counts once."""
    allocated: float = 0
    """Without the pages of mapped files, which the system drops when memory is short."""
    parent: float = 0
    """What the first process has allocated."""


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    jobs = {"peer": beside_peer, "german": german, "memory": peak_memory, "large": large}
    parser.add_argument("job", choices=list(jobs))
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--words", type=int, help="another size, for a trial")
    parser.add_argument("--older", type=Path, help="a checkout in which 'uv sync' has been run")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--cap", type=float, default=4000, help="MB; beyond it, 'large' fails")
    parser.add_argument("--keep", type=Path, help="work here, and leave the workspace")
    given = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program is compiled
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as scratch:
        (folder := given.keep or Path(scratch)).mkdir(parents=True, exist_ok=True)
        jobs[given.job](given, folder)


def beside_peer(given, folder):
    files = unpacked(given, "enwiki", 2, folder)
    builds = warmed_up(given, files, folder) | {"1 worker": (COMMAND, folder / "one", 1)}
    seconds, memory = in_turns(builds, files, given.repeats)
    peer = [sys.executable, PEER, folder / "scores.json", *files]
    taken, memory["gensim"] = watched(peer, every=1)
    seconds["gensim"] = [taken]
    workspace = Workspace(folder / "workspace")
    compare(workspace, seconds, memory)
    quality(workspace, json.loads((folder / "scores.json").read_text()), given.data)
    describe(workspace, given.repeats)
    small = Workspace(folder / "small")
    print(f"{small.corpus.words:,} words take {size_of(small.path) / 1e6:.1f} MB.")
    speeches = [demo_files() / "speeches"]
    demo = [timed(build(speeches, folder / "demo")) for _ in range(given.repeats)]
    print(f"The demo's text builds in {statistics.median(demo):.1f} s (median of {len(demo)}).")


def german(given, folder):
    files = unpacked(given, "bundestag", 4, folder)
    figures = in_turns(warmed_up(given, files, folder), files, given.repeats)
    compare(Workspace(folder / "workspace"), *figures)


def peak_memory(given, folder):
    files = unpacked(given, "enwiki", 10, folder)
    print("| Work | Time (n = 1) | Peak PSS | Peak allocated | By the parent |")
    for title, (program, *rest) in warmed_up(given, files, folder).items():
        seconds, memory = watched(build(files, *rest, program))
        sizes = " | ".join(f"{size:,.0f} MB" for size in astuple(memory))
        print(f"| {title} | {seconds:.0f} s | {sizes} |")
    print(f"{Workspace(folder / 'workspace').corpus.words:,} words")


def unpacked(given, corpus, count, folder):
    """The first files of a corpus as plain text, cut short if a size was given."""
    files = []
    for packed in sorted((given.data / "corpora" / corpus).glob("*.xz"))[:count]:
        text = lzma.decompress(packed.read_bytes()).decode()
        files.append(folder / packed.stem)
        files[-1].write_text(opening(text, given.words // count) if given.words else text, "utf-8")
    return files


def warmed_up(given, files, folder):
    """The builds to compare, by title. A small one by each program fills the user's cache."""
    builds = {"2 workers": (COMMAND, folder / "workspace", 2)}
    if given.older:
        builds["older, 2 workers"] = (given.older / ".venv/bin/mwe-explorer", folder / "older", 2)
    (folder / "small.txt").write_text(opening(files[-1].read_text("utf-8"), SMALL_WORDS), "utf-8")
    for program, *_ in reversed(builds.values()):  # ours last, so that its workspace stays
        timed(build([folder / "small.txt"], folder / "small", program=program))
    return builds


def in_turns(builds, files, repeats):
    """The times and the memory of each. One worker is timed only once.

    Watching takes time, so memory has a run of its own. Turns even out the machine's drift.
    """
    memory, seconds = {}, {title: [] for title in builds}
    for title, (program, *rest) in builds.items():
        _, memory[title] = watched(build(files, *rest, program))
    for turn in range(repeats):
        for title, (program, workspace, workers) in builds.items():
            if workers > 1 or not turn:
                seconds[title].append(timed(build(files, workspace, workers, program)))
    return seconds, memory


def compare(workspace, seconds, memory):
    print(f"{workspace.corpus.words:,} words\n\n| Work | Median | Range | n | Peak PSS |")
    for title, times in seconds.items():
        print(
            f"| {title} | {statistics.median(times):.1f} s | {min(times):.1f} to "
            f"{max(times):.1f} s | {len(times)} | {memory[title].pss:,.0f} MB |"
        )
    ours, pss = statistics.median(seconds["2 workers"]), memory["2 workers"].pss
    for title, times in list(seconds.items())[1:]:
        print(
            f"Against {title}: {statistics.median(times) / ours:.2f} times the speed, at "
            f"{pss / memory[title].pss:.2f} of the PSS."
        )


def quality(workspace, peer, data):
    """Both tools' cosines against the graded compounds, each of which needs five uses."""
    lines = (data / "gold/en-compounds-graded.tsv").read_text("utf-8").splitlines()[1:]
    gold = {name: float(rating) for name, rating in (line.split("\t") for line in lines)}
    scored = {name: workspace.score([name], method="composed")[0].score for name in gold}
    tools = {
        "mwe-explorer": {name: score for name, score in scored.items() if score is not None},
        "gensim": {name: peer[key] for name in gold if (key := name.replace(" ", "_")) in peer},
    }
    both = [name for name in gold if all(name in scores for scores in tools.values())]
    for tool, scores in tools.items():
        own, shared = (
            spearmanr([gold[name] for name in names], [scores[name] for name in names]).statistic
            for names in (scores, both)
        )
        print(
            f"{tool} scores {len(scores)} of {len(gold)} graded compounds, with Spearman "
            f"{own:.2f}; on the {len(both)} that both score, {shared:.2f}."
        )


def large(given, folder):
    files = repeated_corpora(given.data, given.words or 500_000_000, folder / "text")
    seconds, memory = watched(build(files, folder / "workspace"), every=0.5, cap=given.cap)
    workspace = Workspace(folder / "workspace")
    print(
        f"{workspace.corpus.words:,} words on 2 workers: {seconds:.0f} s. Allocated at most "
        f"{memory.allocated:,.0f} MB of the {given.cap:,.0f} allowed, and the parent "
        f"{memory.parent:,.0f} MB; PSS, with mapped files, {memory.pss:,.0f} MB."
    )
    describe(workspace, given.repeats)


def repeated_corpora(data, words, folder):
    """Wikipedia's articles and the novels, over and over, each time in another order."""
    documents = [
        article
        for file in sorted((data / "corpora/enwiki").glob("*.xz"))[: 1 + words // WORDS_PER_FILE]
        for article in lzma.decompress(file.read_bytes()).split(b"\n\n")
    ]
    novels = sorted((data / "corpora/novels").glob("*.xz"))[: 1 + words // 1_000_000]
    documents += [lzma.decompress(file.read_bytes()) for file in novels]
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    written, shuffler = 0, random.Random(0)
    while written < words:
        for document in shuffler.sample(documents, len(documents)):
            if written < words:
                with (folder / f"{written // WORDS_PER_FILE:03}.txt").open("ab") as file:
                    file.write(document + b"\n\n")
                written += len(document.split())
    return sorted(folder.iterdir())


def opening(text, words):
    """Whole paragraphs, up to about so many words."""
    lines = text.split("\n")
    return "\n".join(lines[: bisect(list(accumulate(len(line.split()) for line in lines)), words)])


def build(files, workspace, workers=2, program=COMMAND):
    """The command, for which it clears the place."""
    shutil.rmtree(workspace, ignore_errors=True)
    return [program, "build", *files, "-w", workspace, "--workers", str(workers)]


def watched(command, every=0.1, cap=float("inf")):
    """The seconds that a command takes, and its peak memory. It is killed if it passes the cap."""
    start, peak = time.perf_counter(), Memory()
    with tempfile.TemporaryFile("w+") as log, psutil.Popen(command, stderr=log) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess, OSError, KeyError):  # one has just ended
                tree = [memory_of(each) for each in (process, *process.children(True))]
                now = (*map(sum, zip(*tree, strict=True)), tree[0][1])
                peak = Memory(*map(max, astuple(peak), now))
            if peak.allocated > cap:
                process.kill()
                sys.exit(f"Over the cap after {time.perf_counter() - start:.0f} s: {peak}")
            with suppress(psutil.TimeoutExpired):
                process.wait(every)
        log.seek(0)
        assert process.wait() == 0, log.read()
    return time.perf_counter() - start, peak


def memory_of(process):
    """Its PSS, and the share of that which no file backs, in MB."""
    lines = Path(f"/proc/{process.pid}/smaps_rollup").read_text().splitlines()[1:]
    sizes = {name: int(size) * 1024 / 1e6 for name, size, _ in map(str.split, lines)}
    return sizes["Pss:"], sizes["Pss_Anon:"]


def describe(workspace, repeats):
    def median(*words):
        return statistics.median(timed([COMMAND, *words]) for _ in range(repeats))

    def shown(expression):
        start = time.perf_counter()
        workspace.show(expression)
        return 1000 * (time.perf_counter() - start)

    shown("red tape")
    typed = {expression: shown(expression) for expression in TYPED}
    slowest, manifest = max(typed, key=typed.get), workspace._contents.manifest
    print(
        "; ".join(f"{stage} {seconds:.1f} s" for stage, seconds in manifest.seconds.items()),
        f"{len(workspace._contents.build.candidates):,} candidates; "
        f"{size_of(workspace.path) / manifest.words:.0f} bytes a word on disk.",
        f"--help: {median('--help'):.2f} s. "
        f"show: {median('show', 'red tape', '-w', workspace.path):.2f} s (medians of {repeats}).",
        f"A typed expression (n = {len(typed)}): median {statistics.median(typed.values()):.0f} "
        f"ms, slowest {typed[slowest]:.0f} ms ({slowest}).",
        sep="\n",
    )


def size_of(folder):
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def timed(command):
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


if __name__ == "__main__":
    main()
