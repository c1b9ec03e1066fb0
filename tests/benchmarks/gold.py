"""What a label and a command cost as the gold grows: `python -m tests.benchmarks.gold WORKSPACE`.

The lists are the workspace's candidates with random labels, filled up with random word pairs.
"""

import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from mwe_explorer.engine import Workspace
from mwe_explorer.engine.storage.database import create_database
from mwe_explorer.engine.storage.manifest import MANIFEST

SIZES = (100, 5_000, 100_000)
REPEATS = 9


def unlabelled(workspace, folder):
    for name in (MANIFEST, workspace._contents.manifest.folder):
        (folder / name).symlink_to((workspace.path / name).resolve())
    create_database(folder)
    return Workspace(folder)


def made_up_gold(workspace, size):
    dice, lemmas = random.Random(0), workspace._contents.build.corpus.vocabulary.lemmas
    words = [lemmas[at] for at in range(1, min(3000, len(lemmas)))]
    by_key, candidates = {}, list(workspace._contents.build.candidates.expressions)
    while len(by_key) < size:
        text = candidates.pop() if candidates else " ".join(dice.sample(words, 2))
        by_key[workspace._contents.scorer.key(text)] = text
    return {text: dice.random() < 0.3 for text in by_key.values()}


def milliseconds(work, repeats=REPEATS):
    taken = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        taken.append(1000 * (time.process_time() - start))
    return statistics.median(taken)


def measure(workspace, size):
    gold, example = workspace.gold, workspace._contents.build.candidates.expressions[0]
    gold.load(made_up_gold(workspace, size), "made up")
    return (
        milliseconds(lambda: Workspace(workspace.path).show(example), 1),
        milliseconds(lambda: Workspace(workspace.path).show(example)),
        milliseconds(lambda: Workspace(workspace.path).rank(top=50)),
        milliseconds(lambda: gold.label(example, True)),
        milliseconds(lambda: (gold.label(example, True), gold.threshold("composed"))),
    )


if __name__ == "__main__":
    print(f"Milliseconds of CPU time; but for the first show, the median of {REPEATS}")
    print("gold", "first show", "show", "rank", "label", "label and best F", sep="\t")
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            copy = unlabelled(Workspace(sys.argv[1]), Path(folder))
            print(size, *(f"{each:.1f}" for each in measure(copy, size)), sep="\t")
