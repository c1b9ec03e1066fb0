"""People's judgements of expressions, and the one split of each list into two halves."""

import numpy as np

from mwe_explorer.engine.formats.gold import read_gold

FILES = {
    "graded": ("reddy-cordeiro/reddy_90.txt", "reddy-cordeiro/cordeiro_90.txt"),
    "binary": ("farahmand/*.csv",),
    "german": ("krenn/KrennPPV.tsv",),
}


def rated(name, published):
    files = [file for pattern in FILES[name] for file in sorted(published.glob(pattern))]
    if not files:
        raise FileNotFoundError(f"{published} lacks {FILES[name][0]}")
    return [item for file in files for item in read_gold(file).items]


def tuning_half(items):
    """Return the half of a list that settings are chosen on and models learn from."""
    return _shuffled(items)[: len(items) // 2]


def held_out_half(items):
    return _shuffled(items)[len(items) // 2 :]


def _shuffled(items):
    return [items[at] for at in np.random.default_rng(0).permutation(len(items))]
