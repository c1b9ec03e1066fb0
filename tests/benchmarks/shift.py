"""How often `shift` finds a change of meaning that was planted, and one that was not.

    python tests/benchmarks/shift.py WORKSPACE

The documents are dealt at random to two sides. A phrase *turns idiomatic* where its uses on the
second side are replaced by those of an unrelated phrase; it *grows commoner* where the second
side has up to ten times the uses of the first; it *stays* where both have as many.
"""

import sys

import numpy as np

from mwe_explorer.engine import Workspace
from mwe_explorer.engine.corpus.fields.subcorpus import Subcorpus
from mwe_explorer.engine.distribution.shift import shift_of
from mwe_explorer.engine.expressions.matching import Uses
from mwe_explorer.engine.ranking.filters import Filter
from mwe_explorer.engine.space.composition import compose

PHRASES = 200
SIZES = (10, 30, 100)


def main(path):
    workspace, random = Workspace(path), np.random.default_rng(0)
    corpus, space = workspace._contents.build.corpus, workspace._contents.build.space
    chosen = random.random(len(corpus.document_starts)) < 0.5
    sides = Subcorpus(corpus, chosen, ("a",)), Subcorpus(corpus, ~chosen, ("b",))
    only = Filter(min_frequency=3 * max(SIZES), min_documents=100, length=2, names="hide")
    rows = [row for row in workspace.lists.ranked("composed", only) if row.score is not None]
    # The more compositional half: an idiom cannot turn idiomatic.
    phrases = [row.expression for row in rows[len(rows) // 2 :]]
    phrases = random.permutation(phrases)[:PHRASES].tolist()
    print(f"{len(phrases)} phrases. The share that is reported as shifted:")
    print("uses a side  turns idiomatic  grows commoner  stays  cosine gain with unequal uses")

    def drawn(phrase, side, size):
        uses = workspace.corpus.concordance(phrase).uses
        rows = np.flatnonzero(side.holds(uses.first))
        rows = np.sort(random.permutation(rows)[:size])
        return np.column_stack([uses.first[rows], uses.last[rows]])

    for size in SIZES:
        found, gains = [], []
        for phrase, other in zip(phrases, np.roll(phrases, 1), strict=True):
            pattern, first = (
                workspace._contents.scorer.pattern(phrase),
                drawn(phrase, sides[0], size),
            )
            seconds = [(other, size), (phrase, 10 * size), (phrase, size)]
            seconds = [drawn(each, sides[1], count) for each, count in seconds]
            shifts = [
                shift_of(phrase, pattern, _uses(first, second), sides, space, lambda _: None)
                for second in seconds
            ]
            turned, *others = shifts
            found.append([turned.shifted and turned.difference < 0, *(s.shifted for s in others)])
            few, many = compose([(pattern, _uses(each)) for each in (first, seconds[1])], space)
            gains.append(many.similarity - few.similarity)
        turns, grows, stays = np.mean(found, axis=0)
        print(f"{size:11}  {turns:15.3f}  {grows:14.3f}  {stays:5.3f}  {np.nanmean(gains):+29.3f}")


def _uses(*spans):
    positions = np.vstack(spans)
    return Uses(positions[np.argsort(positions[:, 0])], 2)


if __name__ == "__main__":
    main(sys.argv[1])
