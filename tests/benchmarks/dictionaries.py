"""The starter's size, errors and coverage: `python tests/benchmarks/dictionaries.py`."""

import argparse
import csv
import lzma
import os
import random
from collections import Counter
from pathlib import Path

from scipy.stats import binomtest

from mwe_explorer.engine.corpus.tagger import LANGUAGES
from mwe_explorer.engine.datasets.downloads import FOLDER_VARIABLE
from mwe_explorer.engine.expressions.dictionaries import (
    Dictionaries,
    installed_dictionaries,
    starter_entries,
    wiktionary_entries,
)
from mwe_explorer.engine.formats.gold import read_gold

CHECK = Path(__file__).with_name("dictionary_check.tsv")
"""Random entries as they were before they were mended, with a model's verdicts."""
LATER_CHECK = CHECK.with_name("dictionary_check_later.tsv")
"""The same for the entries that were written after that sample was drawn."""


def idioms_of(folder):
    """The second column of each file of uses, with how many uses each has."""
    uses = Counter()
    for path in sorted(folder.glob("*.t[sx]*")):
        with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as file:
            uses.update(line.split("\t")[1] for line in file if "\t" in line)
    return uses


def lists(data):
    published = data / "published"
    for language, name in (("en", "magpie"), ("en", "semeval2013"), ("de", "konvens2021")):
        yield language, name, idioms_of(published / name)
    for language in ("en", "de"):
        cited = {entry.expression for entry in wiktionary_entries(language)}
        yield language, f"wiktionary-{language}", cited
    for path in sorted((data / "gold").glob("??-*.tsv")):
        idiomatic = {item.expression for item in read_gold(path).items if item.idiomatic}
        yield path.name[:2], f"{path.stem}, non-compositional", idiomatic


def coverage(data):
    print("\n| List | Expressions | In the starter | Share of its uses |\n|---|---|---|---|")
    for language, name, listed in lists(data):
        starter = Dictionaries(starter_entries(language), installed_dictionaries(language).corpus)
        found = [each for each in listed if starter.entry(each)]
        is_counted = isinstance(listed, Counter)
        uses = f"{sum(map(listed.get, found)) / listed.total():.0%}" if is_counted else ""
        print(f"| {name} | {len(listed):,} | {len(found) / len(listed):.0%} | {uses} |")


def transparency(data):
    """How often people call the transparent entries idiomatic, and how often the others."""
    print("\n| List | Transparent entries | Idiomatic | Other entries | Idiomatic |")
    for path in sorted((data / "gold").glob("??-*.tsv")):
        language, labels = path.name[:2], {True: [], False: []}
        starter = Dictionaries(starter_entries(language), installed_dictionaries(language).corpus)
        for item in read_gold(path).items:
            if entry := starter.entry(item.expression):
                labels[entry.is_transparent].append(item.idiomatic)
        cells = (f"{len(each)} | {sum(each)}" for each in labels.values())
        print(f"| {path.stem} | {' | '.join(cells)} |")


def errors(language, check):
    with check.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        verdicts = Counter(row["verdict"] for row in rows if row["language"] == language)
    if not verdicts:
        return
    wrong = sum(count for verdict, count in verdicts.items() if verdict.startswith("wrong"))
    low, high = binomtest(wrong, verdicts.total()).proportion_ci(method="wilson")
    print(f"  {check.stem}: {wrong} of {verdicts.total()} wrong (95%: {low:.1%} to {high:.1%})")
    print(" ", dict(verdicts))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--sample", choices=LANGUAGES, help="print 200 entries to check")
    arguments = parser.parse_args()
    if arguments.sample:
        for entry in random.Random(0).sample(starter_entries(arguments.sample), 200):
            print(entry.expression, entry.kind, entry.meaning, sep="\t")
        return
    os.environ[FOLDER_VARIABLE] = str(arguments.data / "published")
    for language in LANGUAGES:
        kinds = Counter(entry.kind for entry in starter_entries(language))
        print(language, kinds.total(), dict(kinds.most_common()))
        print("  transparent:", sum(each.is_transparent for each in starter_entries(language)))
        errors(language, CHECK)
        errors(language, LATER_CHECK)
    coverage(arguments.data)
    transparency(arguments.data)


if __name__ == "__main__":
    main()
