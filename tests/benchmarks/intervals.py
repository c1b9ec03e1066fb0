"""Measures how often the intervals of `learned` cover the difference between two like corpora.

python -m tests.benchmarks.intervals WORKSPACE WORKSPACE

Each should be built from a random half of one corpus's documents. 95% is the aim.
"""

import argparse

import numpy as np
from scipy.special import logit

from mwe_explorer.engine import Workspace

SAMPLE = 200


def is_covered(details):
    """Each interval's reach towards the other score counts, in log odds."""
    lower, higher = sorted(details, key=lambda each: each.score)
    upwards = logit(lower.interval[1]) - logit(lower.score)
    downwards = logit(higher.score) - logit(higher.interval[0])
    return logit(higher.score) - logit(lower.score) < np.hypot(upwards, downwards)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspaces", nargs=2, type=Workspace)
    halves = parser.parse_args().workspaces
    first, second = ({row.expression for row in each.rank(names="hide")} for each in halves)
    drawn = np.random.default_rng(0).permutation(sorted(first & second))[:SAMPLE].tolist()
    pairs = ([each.show(expression) for each in halves] for expression in drawn)
    covered = [is_covered(pair) for pair in pairs if all(each.interval for each in pair)]
    print(f"{np.mean(covered):.3f} of {len(covered)} differences are covered")


if __name__ == "__main__":
    main()
