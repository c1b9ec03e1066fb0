"""Quality and speed of the complexity model: `python tests/benchmarks/complexity.py [DATA]`."""

import argparse
import json
import random
import statistics
import subprocess
import sys
from dataclasses import astuple
from pathlib import Path

from threadpoolctl import threadpool_limits

from mwe_explorer.engine.complexity.files import read_labelled
from mwe_explorer.engine.complexity.training.experiments import Experiments
from mwe_explorer.engine.models.frequencies import book_counts

TEST_TARGETS = {"News": 0.064, "Wikipedia": 0.066, "WikiNews": 0.036}
PHRASES = 10_000
RUNS = 5

# A fresh process, so that the time includes importing, the model and the frequency tables.
TIMED = """
import json, os, sys, time
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
rows = json.load(sys.stdin)
start = time.perf_counter()
from mwe_explorer.engine.complexity.phrases import Phrase
from mwe_explorer.engine.complexity.prediction import predict
predict([Phrase(*row) for row in rows])
print(time.perf_counter() - start)
"""


def line(*cells):
    shown = (f"{cell:.4f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print("|", " | ".join(shown), "|", flush=True)


def heading(*names):
    print()
    line(*names)
    line(*["---"] * len(names))


def verdict(target, met):
    return f"{target} {'met' if met else 'MISSED'}"


def of_all_readers(table):
    return {(row.rows, row.given): row for row in table if row.readers == "all"}


def mwe_cwi(published):
    rows = read_labelled([published / "mwe-cwi", published / "cwi2018"]).rows
    ours, paper = Experiments(rows), Experiments(rows, "paper")
    theirs = of_all_readers(paper.folds + paper.test)
    targets = {"grouped folds": 0.057, **TEST_TARGETS}
    heading(
        *("MWE-CWI", "Given", "n", "Baseline MAE", "Paper preset MAE", "MAE"),
        *("Gain over baseline, 95%", "Spearman", "Target"),
    )
    for key, row in of_all_readers(ours.folds + ours.test).items():
        target = targets.get(row.rows) if row.given == "everything" else None
        line(
            *(*key, row.n, row.baseline_mae, theirs[key].mae, row.mae),
            *(f"{row.gain_low:.4f} to {row.gain_high:.4f}", f"{row.spearman:.2f}"),
            verdict(target, row.mae <= target) if target else "",
        )
    heading("Readers' complexity", "n", "Readers' mean", "Mean prediction", "Its sd")
    for band in ours.bands:
        line(band.complexity, band.n, band.mean, band.prediction, band.prediction_sd)
    heading(
        "90% intervals", "Readers", "n", "Coverage", "Width", "Constant width: coverage", "Width"
    )
    for row in ours.intervals:
        line(*astuple(row))
    return ours.classifier[0]


def other_measures(published, types):
    heading("Data", "Measure", "n", "Baseline", "Ours", "Target")
    for name, baseline, ours, target in (
        ("accuracy", types.baseline_accuracy, types.accuracy, 0.68),
        ("macro-F", types.baseline_macro_f, types.macro_f, 0.42),
    ):
        line("MWE-CWI types", name, types.n, baseline, ours, verdict(target, ours >= target))
    rows = read_labelled([published / "complex"]).rows
    ours, paper = (
        of_all_readers(Experiments(rows, preset).test)["whole test split", "everything"]
        for preset in ("default", "paper")
    )
    rival = f"{paper.pearson:.4f} (paper preset)"
    line(
        "CompLex test", "Pearson", ours.n, rival, ours.pearson, verdict(0.82, ours.pearson >= 0.82)
    )


def speed(published):
    """Distinct pairs from the frequency table have more different words than a corpus's best."""
    counts = book_counts()
    rows = random.Random(0).sample(range(len(counts.firsts)), PHRASES)
    pairs = [
        f"{counts.words[counts.firsts[row]]} {counts.words[counts.seconds[row]]}" for row in rows
    ]
    sentences = [row.phrase.context for row in read_labelled([published / "complex"]).rows]
    in_context = [
        [pair, f"{pair} {sentences[i % len(sentences)]}", "News"] for i, pair in enumerate(pairs)
    ]
    heading(f"{PHRASES:,} phrases, cold start", f"Median of {RUNS} runs", "Target")
    for name, rows in (("alone", [[pair] for pair in pairs]), ("with sentences", in_context)):
        command = [sys.executable, "-P", "-c", TIMED]
        seconds = statistics.median(
            float(subprocess.check_output(command, input=json.dumps(rows), text=True))
            for _ in range(RUNS)
        )
        line(name, f"{seconds:.2f} s", verdict("2 s", seconds < 2))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--speed-only", action="store_true")
    arguments = parser.parse_args()
    # The folder that `data get` fills has no `published` level.
    published = arguments.data / "published"
    published = published if published.is_dir() else arguments.data
    if not (published / "complex").is_dir():
        parser.error(f"{arguments.data} does not hold mwe-cwi, cwi2018 and complex")
    if not arguments.speed_only:
        with threadpool_limits(1):
            other_measures(published, mwe_cwi(published))
    speed(published)


if __name__ == "__main__":
    main()
