"""Measures how often an expression's substitutes, as they are shown, hold one of its synonyms.

python -m tests.benchmarks.substitutes DATA WORK [--encoder] [--idioms]

DATA has corpora/novels and gold/synonyms-{demo,novels}.tsv. The novels are built in WORK, and used
again if they are there. The weights were chosen on the demo's list, so tune with that one.
--idioms prints the substitutes of the opaque idioms in opaque_idioms.tsv, to be read.
"""

import argparse
import csv
from pathlib import Path

import numpy as np

from mwe_explorer import engine
from mwe_explorer.engine.models.encoder import DEFAULT_ENCODER
from tests.training.command import workspace_of

IDIOMS = Path(__file__).with_name("opaque_idioms.tsv")


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def synonyms_in(path):
    return {row["expression"]: set(row["synonyms"].split()) for row in rows_of(path)}


def substitutes_of(workspace, expressions, encoder=None):
    return [workspace.corpus.substitutes(each, 10, encoder).substitutes for each in expressions]


def hits(lists, synonyms):
    """Whether each list has one of its expression's synonyms. An empty list is a miss."""
    pairs = zip(lists, synonyms.values(), strict=True)
    return np.array([any(each.word.lower() in right for each in found) for found, right in pairs])


def report(name, workspace, synonyms, tuned_on, encoder):
    details = [workspace.show(each, interval=False, encoder=encoder) for each in synonyms]
    found = hits([detail.substitutes for detail in details], synonyms)
    is_empty = np.array([not detail.substitutes for detail in details])
    is_rare = np.array([detail.frequency < 20 for detail in details])
    is_new = np.array([expression not in tuned_on for expression in synonyms])
    print(f"{name}: {found.mean():.3f} of {len(found)}; {is_empty.mean():.3f} have no list")
    subsets = {"under 20 uses": is_rare, "20 or more": ~is_rare, "not on the demo's list": is_new}
    for subset, chosen in subsets.items():
        if chosen.any():
            print(f"  {subset}: {found[chosen].mean():.3f} of {chosen.sum()}")
    print(f"  neighbours: {hits([detail.neighbours for detail in details], synonyms).mean():.3f}")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--encoder", action="store_const", const=DEFAULT_ENCODER)
    parser.add_argument("--idioms", action="store_true")
    arguments = parser.parse_args()
    novels = workspace_of(arguments.data / "corpora/novels", "en", arguments.work / "novels")
    if arguments.idioms:
        idioms = [row["expression"] for row in rows_of(IDIOMS)]
        for idiom, found in zip(
            idioms, substitutes_of(novels, idioms, arguments.encoder), strict=True
        ):
            print(f"{idiom}: {', '.join(each.word for each in found[:5])}")
        return
    tuned_on = synonyms_in(arguments.data / "gold/synonyms-demo.tsv")
    held_out = synonyms_in(arguments.data / "gold/synonyms-novels.tsv")
    report("demo", engine.demo(), tuned_on, tuned_on, arguments.encoder)
    report("novels", novels, held_out, tuned_on, arguments.encoder)


if __name__ == "__main__":
    main()
