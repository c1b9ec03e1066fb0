"""Prints the compositionality tables of docs/results.md.

    uv run python -m tests.benchmarks.compositionality [DATA] [--english PATH] [--german PATH]

DATA holds the published lists, as `mwe-explorer data get` leaves them or under `published/`.
The shipped `learned` has seen these corpora and half of the English ratings, so its "held out" is
not that: discovery.py measures a model that has not.
The corpora default to `DATA/corpora/enwiki` and `DATA/corpora/bundestag`.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np

from mwe_explorer.engine import Workspace, build
from mwe_explorer.engine.formats.cells import parse_truth
from mwe_explorer.engine.formats.export import Table, render_lines
from mwe_explorer.engine.formats.expression_column import plain_key
from mwe_explorer.engine.formats.gold import read_gold
from mwe_explorer.engine.formats.table import read_table
from mwe_explorer.engine.workspace.data_folder import default_workers
from tests.training.rated_lists import held_out_half, rated

PRESETS = ("paper", "default")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--english", type=Path)
    parser.add_argument("--german", type=Path)
    parser.add_argument("--keep", type=Path, help="a folder in which workspaces are reused")
    given = parser.parse_args()
    lists = given.data / "published" if (given.data / "published").is_dir() else given.data
    with tempfile.TemporaryDirectory() as scratch:
        folder = given.keep or Path(scratch)
        if (corpus := given.english or given.data / "corpora/enwiki").exists():
            english = workspaces(corpus, "en", folder)
            report("Graded English compounds", rated("graded", lists), english, 5)
            report("Binary English compounds", rated("binary", lists), english, 5)
        if (corpus := given.german or given.data / "corpora/bundestag").exists():
            german, krenn = workspaces(corpus, "de", folder), lists / "krenn/KrennPPV.tsv"
            report("German preposition, noun and verb", rated("german", lists), german, 31)
            by_kind(krenn, german)


def workspaces(corpus, lang, folder):
    paths = {"default": folder / lang, "paper": folder / f"{lang}-paper"}
    return {
        preset: Workspace(path)
        if path.exists()
        else build(corpus, path, lang=lang, preset=preset, workers=default_workers())
        for preset, path in paths.items()
    }


def report(title, items, spaces, min_frequency):
    is_graded = items[0].rating is not None
    rows = []
    for preset in PRESETS:
        compare = spaces[preset].gold.compare
        whole, half = compare(items, min_frequency), compare(held_out_half(items), min_frequency)
        for every, some in zip(whole, half, strict=True):
            is_baseline = " " in every.method
            if preset == "paper" and (is_baseline or every.method == "association"):
                continue  # these do not depend on the space
            figures = (
                (every.spearman, some.spearman, every.auc, some.auc)
                if is_graded
                else (every.auc, some.auc, every.best_f1, every.cross_validated_f1)
            )
            rows.append(
                ("" if is_baseline else preset, every.method, *figures, every.frequency_correlation)
            )
    measures = (
        ("Spearman", "held out", "AUC", "held out")
        if is_graded
        else ("AUC", "held out", "best F", "cross-validated F")
    )
    print(f"### {title}\n\nn = {every.scored} of {len(items)}; held out, {some.scored}.\n")
    show(("preset", "method", *measures, "with frequency"), rows)
    for preset in PRESETS:
        workspace = spaces[preset]
        judged = workspace.gold.judge(items, "composed", min_frequency)
        result = judged.evaluate()
        low, high = result.spearman_interval if is_graded else result.auc_interval
        print(
            f"- `composed`, {preset}: 95% interval {low:.2f} to {high:.2f}; cosines from "
            f"{judged.scores[0]:.2f} to {judged.scores[-1]:.2f}; best threshold "
            f"{result.best_threshold:.2f}; median of the list {np.median(judged.scores):.2f}, "
            f"of free pairs {workspace._contents.scorer.free_pair_scores('composed')[1]:.2f}."
        )
    print()


def by_kind(krenn, spaces):
    """Each kind of collocation against the items that are neither."""
    sheet, items = read_table(krenn), read_gold(krenn).items
    rows = []
    for kind, name in (("figurative", "is.figur"), ("support verb", "is.SVC")):
        column = sheet.column(name)
        marked = {
            plain_key(f"{row.cell(0)} {row.cell(1)}".replace("+", "").replace(":", " "))
            for row in sheet.rows
            if parse_truth(row.cell(column))
        }
        chosen = [
            item for item in items if not item.idiomatic or plain_key(item.expression) in marked
        ]
        for preset in PRESETS:
            judge = spaces[preset].gold.judge
            judged = [
                judge(chosen, method, 31) for method in ("composed", "association", "combined")
            ]
            rows.append(
                (
                    kind,
                    preset,
                    int(judged[0].idiomatic.sum()),
                    len(judged[0]),
                    *(j.auc for j in judged),
                )
            )
    print("### German, by kind (AUC)\n")
    show(("kind", "preset", "of the kind", "n", "composed", "association", "combined"), rows)


def show(columns, rows):
    cells = [[f"{c:.3f}" if isinstance(c, float) else c for c in row] for row in rows]
    print("".join(render_lines(Table(columns, cells), "md")))


if __name__ == "__main__":
    main()
