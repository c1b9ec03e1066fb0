"""Measures how often each method's intervals cover the difference between two like corpora.

python -m tests.benchmarks.intervals WORKSPACE WORKSPACE

Each should be built from a random half of one corpus's documents. 95% is the aim.
"""

import argparse

import numpy as np
from scipy.special import logit

from mwe_explorer.engine import Workspace
from mwe_explorer.engine.compositionality.methods import METHODS

SAMPLE = 200


def is_covered(details, method):
    """Each interval's reach towards the other score counts: for `learned`, in log odds."""
    scale = logit if method == "learned" else float
    lower, higher = sorted(details, key=lambda each: each.score)
    upwards = scale(lower.interval[1]) - scale(lower.score)
    downwards = scale(higher.score) - scale(higher.interval[0])
    return scale(higher.score) - scale(lower.score) < np.hypot(upwards, downwards)


def covered(halves, expressions, method):
    """Whether each expression that has an interval in both halves is covered."""
    pairs = (
        [each.show(expression, method=method, substitutes=False) for each in halves]
        for expression in expressions
    )
    return [is_covered(pair, method) for pair in pairs if all(each.interval for each in pair)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspaces", nargs=2, type=Workspace)
    halves = parser.parse_args().workspaces
    first, second = ({row.expression for row in each.rank(names="hide")} for each in halves)
    drawn = np.random.default_rng(0).permutation(sorted(first & second))[:SAMPLE].tolist()
    for method in METHODS:
        found = covered(halves, drawn, method)
        print(f"{method}: {np.mean(found):.3f} of {len(found)} differences are covered")


if __name__ == "__main__":
    main()
