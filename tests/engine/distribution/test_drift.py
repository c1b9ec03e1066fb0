"""The test for a change of meaning, on simulated phrases whose true change is known."""

import itertools
from types import SimpleNamespace

import numpy as np
import pytest

from mwe_explorer.engine.distribution.company import Company
from mwe_explorer.engine.distribution.divisions import NAMED_SIDES, Division
from mwe_explorer.engine.distribution.drift import LEVEL, Drift, DriftTest
from mwe_explorer.engine.distribution.side_figures import idiomatic_share
from mwe_explorer.engine.expressions.matching import Uses
from mwe_explorer.engine.statistics import adjusted_for_false_discovery

DIMENSIONS = 30


def company(random, share, documents=(15, 15)):
    """A phrase whose sides' means have a cosine of 1 - share. Each document has a habit of its
    own, and some have many uses."""
    means = np.zeros((2, DIMENSIONS))
    means[0, 0], means[1, :2] = 1, (1 - share, np.sqrt(1 - (1 - share) ** 2))
    ranks = np.repeat([0, 1], documents)
    weights = np.sqrt(random.geometric(0.4, len(ranks)))
    habits, noise = random.normal(size=(2, len(ranks), DIMENSIONS))
    described = (means[ranks] + 0.15 * habits) * weights[:, None] + 0.3 * noise
    likeness = described @ described.T
    np.fill_diagonal(likeness, 0)
    return Company(ranks, weights, likeness)


def p_values(companies):
    rough = [each.changes(np.array([NAMED_SIDES])) for each in companies[-150:]]
    drift = Drift.of(*np.array([[each.shares[0], each.errors[0]] for each in rough]).T)
    return np.array([DriftTest(c.change(NAMED_SIDES), drift, None).p_value for c in companies])


def drifting(random, count, documents=(15, 15)):
    shares = random.normal(0.25, 0.12, count).clip(0, 1)
    return [company(random, share, documents) for share in shares]


def test_running_sums_give_what_the_pairs_of_documents_do():
    random = np.random.default_rng(0)
    made = company(random, 0.5)
    made = Company(np.arange(30) // 5, made.weights, made.likeness)
    division = Division(1, 3, 5)

    def likeness(one, other):
        ones, others = (np.flatnonzero(np.isin(made.ranks, side)) for side in (one, other))
        pairs = [(a, b) for a, b in itertools.product(ones, others) if a != b]
        weights = sum(made.weights[a] * made.weights[b] for a, b in pairs)
        return sum(made.likeness[pair] for pair in pairs) / weights

    first, second = division.sides
    share = 1 - 2 * likeness(first, second) / (likeness(first, first) + likeness(second, second))
    assert made.changes(np.array([division])).shares[0] == pytest.approx(share)
    assert made.change(division).share == pytest.approx(share, abs=0.01)


@pytest.mark.parametrize("documents", [(15, 15), (5, 40)])
def test_the_level_holds_with_drift_and_without(documents):
    random = np.random.default_rng(0)
    still = [company(random, 0, documents) for _ in range(300)]
    assert np.mean(p_values(still) <= LEVEL) <= 0.05
    assert 0.01 < np.mean(p_values(drifting(random, 300, documents)) <= LEVEL) <= 0.08


def test_a_list_has_most_new_meanings_and_few_false_rows():
    random, found, false_shares = np.random.default_rng(0), [], []
    for _ in range(6):
        companies = [company(random, 1) for _ in range(15)] + drifting(random, 150)
        listed = adjusted_for_false_discovery(p_values(companies)) <= LEVEL
        found.append(listed[:15].mean())
        false_shares.append(listed[15:].sum() / max(listed.sum(), 1))
    assert np.mean(found) > 0.7
    assert np.mean(false_shares) <= LEVEL


def test_the_idiomatic_shares_interval_covers_though_documents_have_habits():
    random, covered = np.random.default_rng(0), []
    for _ in range(300):
        documents = np.arange(12).repeat(random.geometric(0.15, 12))
        are_idiomatic = random.random(len(documents)) < random.beta(0.6, 0.9, 12)[documents]
        corpus = SimpleNamespace(documents_of=documents.take)
        uses = Uses(np.arange(len(documents))[:, None], 1)
        low, high = idiomatic_share(are_idiomatic, uses, corpus).interval
        covered.append(low <= 0.4 <= high)
    assert 0.93 <= np.mean(covered) < 1
