"""The level and the power of the tests behind `compare` and the sort by trend.

    uv run python -m tests.benchmarks.keyness WORKSPACE [--rounds 100]

Whole documents are dealt at random to two sides, or given dates at random, so that nothing differs.
Then a tenth of the expressions with at least 30 uses lose some: three in four on the second side,
or from none in the first document to nine in ten in the last. The baselines are the test that takes
uses for independent (G² for two sides), and Student's t on the documents' rates.

If a field names the authors, whole authors are dealt too, and their documents are dated within ten
years of each other. The baseline "documents" is our test where it is not told the authors.
"""

import argparse
from dataclasses import replace
from functools import partial

import numpy as np
from scipy import sparse, stats

from mwe_explorer.engine import Workspace
from mwe_explorer.engine.corpus.fields.columns import make_fields, raw_columns
from mwe_explorer.engine.corpus.fields.field import Fields
from mwe_explorer.engine.corpus.fields.subcorpus import Subcorpus
from mwe_explorer.engine.distribution.keyness import Keyness
from mwe_explorer.engine.distribution.trend import trend_test
from mwe_explorer.engine.expressions.by_document import lateness
from mwe_explorer.engine.statistics import adjusted_for_false_discovery

EXPRESSIONS = 2000
FEWEST_USES, FEWEST_TO_PLANT = 5, 30


def student(counts, sizes, values):
    rates = sparse.csr_array(
        (counts.counts / sizes[counts.documents], counts.documents, counts.starts),
        shape=(len(counts), len(sizes)),
    )[:, np.flatnonzero(sizes)]
    centred, size = values[sizes > 0] - values[sizes > 0].mean(), rates.shape[1]
    squares = (rates**2).sum(axis=1) - rates.sum(axis=1) ** 2 / size
    r = rates @ centred / np.sqrt(squares * (centred @ centred))
    return 2 * stats.t.sf(np.abs(r) * np.sqrt((size - 2) / (1 - r**2).clip(1e-12)), size - 2)


def two_sides(corpus, author, owners, random, here, there):
    """Return the documents' sizes, the share of uses that planting keeps, and the tests.

    Documents with one number in `owners` go to the same side.
    """
    places = random.permutation(owners.max() + 1)[owners]
    chosen = places < here, (places >= here) & (places < here + there)
    sides = tuple(Subcorpus(corpus, each, ("side",)) for each in chosen)
    sizes = sides[0].sizes + sides[1].sizes

    def tests(counts):
        found = Keyness(sides, [], np.arange(len(counts)), counts, np.zeros(len(counts)), author)
        return {
            "ours": found.significance.p_values,
            "documents": replace(found, author=None).significance.p_values,
            "uses": stats.chi2.sf(np.abs(found.log_likelihood), 1),
            "t": student(counts, sizes, 1.0 * chosen[0]),
        }

    return sizes, np.where(chosen[1], 0.25, 1), tests


def random_dates(corpus, author, owners, random):
    sizes = np.diff(corpus.document_bounds)
    years = random.integers(1800, 2000, owners.max() + 1)[owners]
    years += random.integers(10, size=len(sizes))
    records = [(("year", str(year)),) for year in years]
    time = Fields(make_fields([(raw_columns(records), np.arange(len(sizes)))], [])).time
    late = lateness(time, sizes)

    def tests(counts):
        scores = np.add.reduceat(counts.counts * late[counts.documents], counts.starts[:-1])
        variances = counts.frequencies * np.average(late**2, weights=sizes)
        return {
            "ours": trend_test(counts, time, sizes, author).p_values,
            "documents": trend_test(counts, time, sizes, None).p_values,
            "uses": stats.chi2.sf(scores**2 / variances, 1),
            "t": student(counts, sizes, late),
        }

    return sizes, 0.55 - 0.45 * late, tests


def measure(title, counts, deal, rounds, random):
    figures = {}
    for _ in range(rounds):
        sizes, kept, tests = deal()
        used = counts.within(sizes > 0)
        used = used.take(np.flatnonzero(used.frequencies >= FEWEST_USES))
        planted = (used.frequencies >= FEWEST_TO_PLANT) & (random.random(len(used)) < 0.1)
        chances = np.where(planted.repeat(used.spans), kept[used.documents], 1)
        changed = tests(replace(used, counts=random.binomial(used.counts, chances)))
        for name, p_values in tests(used).items():
            found = adjusted_for_false_discovery(changed[name]) <= 0.05
            figures.setdefault(name, []).append(
                [
                    np.mean(p_values <= 0.05),
                    np.mean(p_values <= 0.001),
                    np.any(adjusted_for_false_discovery(p_values) <= 0.05),
                    found[planted].mean() if planted.any() else np.nan,
                    found[~planted].sum() / max(found.sum(), 1),
                ]
            )
    for name, rows in figures.items():
        means = "".join(f"{each:12.4f}" for each in np.nanmean(rows, axis=0))
        print(f"{title:26}{name:10}{means}", flush=True)


def main(path, rounds):
    workspace, random = Workspace(path), np.random.default_rng(1)
    corpus, counts = workspace.corpus.subcorpora.corpus, workspace.lists.candidates.by_document
    counts = counts.take(np.sort(random.permutation(len(counts))[:EXPRESSIONS]))
    size = len(corpus.document_starts)
    print(f"{size:,} documents, {len(counts):,} candidates, {rounds} rounds")
    titles = ("p <= .05", "p <= .001", "any q <= .05", "found", "false")
    print(" " * 36 + "".join(f"{title:>12}" for title in titles))
    author, dealt = workspace.corpus.subcorpora.fields.author, {"documents": np.arange(size)}
    if author:
        dealt["authors"] = np.unique(author.codes, return_inverse=True)[1]
    for name, owners in dealt.items():
        number, given = owners.max() + 1, (corpus, author, owners, random)
        against_the_rest = [(here, number - here) for here in (number // 2, number // 10, 3)]
        for here, there in dict.fromkeys([*against_the_rest, (10, 10), (4, 4)]):
            deal = partial(two_sides, *given, here, there)
            measure(f"{here} against {there} {name}", counts, deal, rounds, random)
        measure(f"trend, {name}", counts, partial(random_dates, *given), rounds, random)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path")
    parser.add_argument("--rounds", type=int, default=100)
    main(**vars(parser.parse_args()))
