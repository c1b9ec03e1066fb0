"""Measures whether the 95% intervals of `spread` hold what they claim, on a corpus's real counts.

python -m tests.benchmarks.spread WORKSPACE

The expressions are candidates with 20 uses or more, drawn at random, names among them.

Dealt: whole documents, or whole authors, go to two sides at random, so no rate truly differs.
Thinned: one side then loses three uses in four, so every rate does.
Coverage: documents are drawn with replacement into some values, whose true rate is the corpus's.
"""

import argparse

import numpy as np

from mwe_explorer.engine import Workspace
from mwe_explorer.engine.arrays import Strings
from mwe_explorer.engine.corpus.fields.field import TEXT, Field
from mwe_explorer.engine.distribution.rate_intervals import Units

EXPRESSIONS = 1000
ROUNDS = 10
FEWEST_USES = 20


def rates(units):
    """Return the low and the high end of each value's interval, in uses a word."""
    uses, words = (np.bincount(units.strata, each) for each in (units.uses, units.words))
    ends = units.intervals(np.append(uses, 0))
    return ends[0][:-1] / words, ends[1][:-1] / words


def dealt(counts, sides, author, whole):
    field = Field("side", TEXT, Strings.of(["a", "b", ""]), np.empty(0), sides)
    return rates(Units.of(whole.corpus.document_starts.repeat(counts), field, author, whole))


def report_dealing(name, owners, rows, author, whole, dice):
    apart, found, widths = [], [], []
    for _ in range(ROUNDS):
        sides = (dice.permutation(owners.max() + 1) % 2)[owners]
        for counts in rows:
            low, high = dealt(counts, sides, author, whole)
            apart.append(low.max() > high.min())
            widths += (high / low.clip(1e-12)).tolist()
            low, high = dealt(dice.binomial(counts, np.where(sides, 1, 0.25)), sides, author, whole)
            found.append(low[1] > high[0])
    print(
        f"{name}: {np.mean(apart):.3f} of {len(apart):,} pairs do not overlap, and "
        f"{np.mean(found):.2f} once thinned; high is {np.median(widths):.1f} times low (median)"
    )


def coverage(rows, sizes, documents, values, dice):
    """A draw with under five uses is left out, since nobody would count it by a field."""
    held, strata = [], np.arange(documents) % values
    for counts in rows:
        for drawn in dice.integers(len(sizes), size=(ROUNDS, documents)):
            if counts[drawn].sum() >= 5:
                units = Units(
                    "documents", counts[drawn], sizes[drawn], strata, np.arange(values + 1)
                )
                low, high = rates(units)
                truth = counts.sum() / sizes.sum()
                held += ((low <= truth) & (truth <= high)).tolist()
    return np.mean(held), len(held)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("workspace", type=Workspace)
    workspace, dice = parser.parse_args().workspace, np.random.default_rng(0)
    whole, author = workspace.corpus.subcorpora[()], workspace.corpus.subcorpora.fields.author
    size = whole.documents
    listed = [row.expression for row in workspace.rank(min_frequency=FEWEST_USES)]
    found = map(workspace.corpus.concordance, dice.permutation(listed)[:EXPRESSIONS].tolist())
    rows = [
        np.bincount(each.corpus.documents_of(each.uses.first), minlength=size) for each in found
    ]
    report_dealing("documents dealt", np.arange(size), rows, None, whole, dice)
    if author:
        report_dealing("documents dealt, authors known", np.arange(size), rows, author, whole, dice)
        report_dealing("authors dealt", author.codes, rows, author, whole, dice)
        report_dealing("authors dealt, but not known", author.codes, rows, None, whole, dice)
    for documents, values in ((size, 2), (size, 10), (size, size // 2), (20, 2), (6, 2)):
        share, intervals = coverage(rows, whole.sizes, documents, values, dice)
        print(f"{documents} documents in {values} values: {share:.3f} of {intervals:,} cover")


if __name__ == "__main__":
    main()
