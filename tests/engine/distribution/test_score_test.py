"""The test behind `compare` and the sort by trend, by simulation. The benchmark has real texts."""

import numpy as np
import pytest
from scipy import sparse, stats

from mwe_explorer.engine.distribution.score_test import score_test
from mwe_explorer.engine.expressions.by_document import DocumentCounts

EXPRESSIONS = 4000


def counts_of(dense):
    matrix = sparse.csr_array(dense)
    return DocumentCounts(matrix.indptr, matrix.indices, matrix.data)


def bursty(random, sizes, factors=1):
    """Draw counts whose rates differ from one document to the next, as authors' habits do."""
    uses = np.exp(random.uniform(np.log(10), np.log(1000), (EXPRESSIONS, 1)))
    shape = random.choice([0.1, 0.5, 3], (EXPRESSIONS, 1))
    habits = random.gamma(shape, 1 / shape, (EXPRESSIONS, len(sizes)))
    return random.poisson(uses * sizes / sizes.sum() * habits * factors)


def design(name, random):
    """Return the documents' sizes and values."""
    sizes = random.lognormal(8, 0.8, 80).astype(int)
    values = {
        "halves": np.arange(80) < 40,
        "a few against the rest": np.arange(80) < 4,
        "short against long": sizes < np.median(sizes),
        "time": np.linspace(-1, 1, 80),
    }
    return sizes, 1.0 * values[name]


@pytest.mark.parametrize("name", ["halves", "a few against the rest", "short against long", "time"])
def test_where_nothing_differs_the_p_values_keep_their_level(name):
    random = np.random.default_rng(0)
    sizes, values = design(name, random)
    dense = bursty(random, sizes)
    found = score_test(counts_of(dense), sizes, values)
    assert 0.01 < np.mean(found.p_values <= 0.05) < 0.06
    assert np.mean(found.p_values <= 0.002) < 0.003
    assert not found.beyond_chance.any()
    # The counts are bursty enough to fool a test that takes each use for independent.
    centred = values - np.average(values, weights=sizes)
    variances = dense.sum(axis=1).clip(min=1) * np.average(centred**2, weights=sizes)
    assert np.mean(stats.chi2.sf((dense @ centred) ** 2 / variances, 1) <= 0.05) > 0.15


@pytest.mark.parametrize("name", ["halves", "time"])
def test_planted_differences_are_found_and_few_discoveries_are_false(name):
    random = np.random.default_rng(0)
    sizes, values = design(name, random)
    planted = np.arange(EXPRESSIONS) < EXPRESSIONS // 10
    dense = bursty(random, sizes, np.where(planted[:, None], 5**values, 1))
    found = score_test(counts_of(dense), sizes, values).beyond_chance
    assert found[planted].mean() > 0.35
    assert np.mean(~planted[found]) <= 0.05


def test_the_tail_is_that_of_drawing_each_documents_value_anew():
    random = np.random.default_rng(0)
    sizes, values = np.full(40, 1000), 1.0 * (np.arange(40) < 15)
    dense = random.negative_binomial(1, np.where(values, 0.07, 0.17), (30, 40))
    surpluses = dense - dense.mean(axis=1, keepdims=True)
    drawn = surpluses @ random.choice(values, (40, 50_000))
    slow = 2 * np.mean(drawn >= (surpluses @ values)[:, None], axis=1)
    fast = score_test(counts_of(dense), sizes, values).p_values
    is_measured = (slow > 0.002) & (slow < 0.5)
    assert is_measured.sum() > 15
    assert fast[is_measured] == pytest.approx(slow[is_measured], rel=0.3)


def test_one_documents_habit_is_no_evidence_however_many_its_uses():
    sizes, values = np.full(40, 1000), 1.0 * (np.arange(40) < 20)
    dense = np.array([500 * (np.arange(40) == 0), values, 0 * values], int)
    burst, steady, unused = score_test(counts_of(dense), sizes, values).p_values
    assert burst > 0.2 and steady < 1e-4 and np.isnan(unused)


def test_merging_documents_adds_their_columns_without_overflow():
    random = np.random.default_rng(0)
    dense = random.choice([0, 0, 1, 200], (50, 30)).astype(np.uint8)
    dense[[0, 7, -1]] = 0
    units = random.integers(6, size=30)
    merged = counts_of(dense).merged(units)
    matrix = sparse.csr_array((merged.counts, merged.documents, merged.starts), shape=(50, 6))
    assert np.array_equal(matrix.toarray(), dense @ np.eye(6)[units])
    assert not counts_of(0 * dense).merged(units).frequencies.any()
