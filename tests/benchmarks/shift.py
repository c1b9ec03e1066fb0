"""How often `shift` finds a change of meaning that was planted, and one that was not.

    python tests/benchmarks/shift.py WORKSPACE [--stable demo|novels] [--deals N]

*Stable phrases* are those of `stable_phrases.tsv`, which are model-labelled. The rest is measured
with the documents dealt to two sides at random, and with the earlier half of them against the
later. A change is *planted* by giving a phrase an unrelated phrase's uses on the second side. It
*grows commoner* where the second side has up to ten times the uses of the first. The baseline
reports a change if the cosine with the composed vector moves by more than chance. Where a field
names the authors, whole authors are dealt too.
"""

import argparse
import csv
from dataclasses import replace
from pathlib import Path

import numpy as np

from mwe_explorer.engine import Workspace
from mwe_explorer.engine.corpus.fields.subcorpus import Subcorpus
from mwe_explorer.engine.distribution.divisions import NAMED_SIDES, Order
from mwe_explorer.engine.distribution.drift import LEVEL, Subject
from mwe_explorer.engine.distribution.shift import subjects_of
from mwe_explorer.engine.distribution.side_figures import cosines_of
from mwe_explorer.engine.expressions.matching import Uses
from mwe_explorer.engine.ranking.shift_pool import listable
from mwe_explorer.engine.space.composition import compose
from mwe_explorer.engine.statistics import adjusted_for_false_discovery
from mwe_explorer.engine.workspace.corpus import shifts_in

PHRASES = 200
SIZES = (10, 30, 100)
PLANTED_IN_A_LIST = 10


def stable_phrases(workspace, corpus):
    with Path(__file__).with_name("stable_phrases.tsv").open(encoding="utf-8") as file:
        lists = [row for row in csv.DictReader(file, delimiter="\t") if row["corpus"] == corpus]
    for row in lists:
        shifts = [workspace.shift(phrase) for phrase in row["phrases"].split(", ")]
        changed = [each.expression for each in shifts if each.shifted]
        undecided = sum(each.outcome == "undecided" for each in shifts)
        moved = [_leaves_out_zero(each.interval) for each in shifts if each.interval]
        print(
            f"Stable phrases, {row['list']}: {len(changed)} of {len(shifts)} changed {changed},",
            f"{undecided} undecided. Baseline: {sum(moved)} of {len(moved)}.",
        )


class Simulation:
    def __init__(self, workspace):
        self.shifts, self.build = shifts_in(workspace._contents), workspace._contents.build
        self.listable = listable(workspace.lists.candidates, workspace._contents.scorer)
        self.random = np.random.default_rng(0)

    def order(self, *, by_time, by_author=False):
        corpus, fields = self.build.corpus, self.build.fields
        keys = fields.time.codes if by_time else self.random.random(len(corpus.document_starts))
        if by_author:
            keys = self.random.random(len(fields.author.values))[fields.author.codes]
        first = keys <= np.median(keys)
        sides = Subcorpus(corpus, first, ("a",)), Subcorpus(corpus, ~first, ("b",))
        return Order.of_sides(sides, fields)

    def drawn(self, order, one, other, sizes):
        """Give a subject with some of `one`'s uses on the first side, and `other`'s on the next."""
        spans = []
        for subject, side, size in zip((one, other), NAMED_SIDES.sides, sizes, strict=True):
            uses = order.within(side, order.counted(subject.match[1]))
            uses = uses[self.random.permutation(len(uses))[:size]]
            spans.append(np.column_stack([uses.first, uses.last]))
        spans = np.vstack(spans)
        return Subject((one.match[0], Uses(spans[np.argsort(spans[:, 0])], 2)), NAMED_SIDES)

    def phrases(self, order, subjects, size):
        """Shuffle those that have a composed vector, no free verb and so many uses a side."""
        chosen = [
            each
            for each in subjects
            if each.match[0].parts
            and not each.match[0].has_free_verb
            and min(len(order.within(side, each.match[1])) for side in NAMED_SIDES.sides) >= size
        ]
        return [chosen[at] for at in self.random.permutation(len(chosen))]

    def p_values(self, subjects, order):
        return np.array([t.p_value if t else np.nan for t in self.shifts.tests(subjects, order)])

    def baseline(self, subject, order):
        pattern, uses = subject.match
        samples = [order.within(side, uses) for side in NAMED_SIDES.sides]
        composed = compose([subject.match], self.build.space)[0].composed
        return _leaves_out_zero(
            cosines_of(pattern, samples, composed, self.build.space)[2].interval
        )

    def single_phrases(self, *, by_time):
        order = self.order(by_time=by_time)
        _, subjects = subjects_of(self.listable, order)
        print("uses a side  phrases  planted  (baseline)  unchanged  (baseline)  grows commoner")
        for size in SIZES:
            phrases = self.phrases(order, subjects, size)[:PHRASES]
            others = phrases[1:] + phrases[:1]
            planted, unchanged, grown = (
                [self.drawn(order, *pair, sizes) for pair in zip(phrases, seconds, strict=True)]
                for seconds, sizes in (
                    (others, (size, size)),
                    (phrases, (size, size)),
                    (phrases, (size, 10 * size)),
                )
            )
            found = [self.apart(each, order) for each in (planted, unchanged, grown)]
            base = [np.mean([self.baseline(s, order) for s in of]) for of in (planted, unchanged)]
            print(
                f"{size:11}  {len(phrases):7}  {found[0]:7.3f}  {base[0]:10.3f}  {found[1]:9.3f}",
                f" {base[1]:10.3f}  {found[2]:14.3f}",
            )

    def apart(self, subjects, order):
        """Give the share that is found changed when each is asked about in an unchanged corpus."""
        pool = self.shifts._controls
        self.shifts._controls = replace(pool, keys=[f"control {key}" for key in pool.keys])
        p_values = self.p_values(subjects, order)
        self.shifts._controls = pool
        return np.mean(p_values <= LEVEL)

    def authors(self, deals):
        """The test takes documents for its units, so an author's habits could pass for a change."""
        alone, any_listed = [], []
        for _ in range(deals):
            order = self.order(by_time=False, by_author=True)
            p_values = self.p_values(subjects_of(self.listable, order)[1], order)
            alone += (p_values[~np.isnan(p_values)] <= LEVEL).tolist()
            any_listed.append((adjusted_for_false_discovery(p_values) <= LEVEL).any())
        print(f"{np.mean(alone):.3f} of {len(alone)} tests find a change,")
        print(f"and {sum(any_listed)} of {deals} lists have a row.")

    def lists(self, deals, *, by_time):
        alone, any_listed, false_shares, found, unplanted = [], [], [], [], set()
        for _ in range(deals):
            order = self.order(by_time=by_time)
            names, subjects = subjects_of(self.listable, order)
            if not by_time:
                p_values = self.p_values(subjects, order)
                alone += (p_values[~np.isnan(p_values)] <= LEVEL).tolist()
                any_listed.append((adjusted_for_false_discovery(p_values) <= LEVEL).any())
            phrases = self.phrases(order, subjects, SIZES[1])[: 2 * PLANTED_IN_A_LIST]
            hosts, donors = phrases[::2], phrases[1::2]
            pairs = zip(hosts, donors, strict=False)
            planted = [self.drawn(order, *pair, (None, None)) for pair in pairs]
            kept = [at for at, each in enumerate(subjects) if not any(each is h for h in hosts)]
            rest = [subjects[at] for at in kept]
            listed = adjusted_for_false_discovery(self.p_values(planted + rest, order)) <= LEVEL
            found += listed[: len(planted)].tolist()
            unplanted |= {names[kept[at]] for at in np.flatnonzero(listed[len(planted) :])}
            false_shares.append(listed[len(planted) :].sum() / max(listed.sum(), 1))
        if not by_time:
            print(f"Nothing planted: {np.mean(alone):.3f} of {len(alone)} tests find a change,")
            print(f"and {sum(any_listed)} of {deals} lists have a row.")
        print(f"{sum(found)} of {len(found)} planted changes are listed, in {deals} lists.")
        print(f"The mean share of the rows that were not planted is {np.mean(false_shares):.3f}:")
        print(sorted(unplanted))


def _leaves_out_zero(interval):
    return interval is not None and not interval[0] <= 0 <= interval[1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace")
    parser.add_argument("--stable", choices=("demo", "novels"))
    parser.add_argument("--deals", type=int, default=20)
    arguments = parser.parse_args()
    workspace = Workspace(arguments.workspace)
    if arguments.stable:
        stable_phrases(workspace, arguments.stable)
    simulation = Simulation(workspace)
    if workspace.corpus.subcorpora.fields.author:
        print("\nWhole authors dealt at random")
        simulation.authors(arguments.deals)
    for by_time in (False, True):
        print("\nEarlier against later" if by_time else "\nDealt at random")
        simulation.single_phrases(by_time=by_time)
        simulation.lists(min(arguments.deals, 3) if by_time else arguments.deals, by_time=by_time)


if __name__ == "__main__":
    main()
