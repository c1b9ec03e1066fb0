import numpy as np
import pytest
from scipy.stats import mannwhitneyu

from mwe_explorer.engine.distribution.spread import count_interval, spread_of
from mwe_explorer.engine.expressions.by_document import DocumentCounts
from mwe_explorer.engine.ranking.filters import Filter


def test_every_value_has_a_row_and_the_rows_add_up_to_the_corpus(dated_workspace):
    rows = dated_workspace.spread("anchor chain", "decade")
    assert [(r.value, r.frequency) for r in rows] == [
        (d, 10 * (d < 1930)) for d in range(1900, 2000, 10)
    ]
    assert sum(row.words for row in rows) == dated_workspace.corpus.words
    assert rows[0].per_million == pytest.approx(1e7 / rows[0].words)
    assert all(row.low <= row.per_million < row.high for row in rows)
    assert rows == dated_workspace.spread("anchor chain", "date", bin="decade")
    by_party = dated_workspace.spread("anchor chain", "party", where="year=1900..1907")
    assert [(row.value, row.frequency) for row in by_party] == [("Blue", 2), ("Red", 4), (None, 2)]


def test_intervals_hold_the_true_rate_when_uses_come_in_bursts(dated_workspace):
    random, whole = np.random.default_rng(0), dated_workspace.corpus.subcorpora[()]
    party, starts = dated_workspace._contents.build.fields["party"], whole.corpus.document_starts
    held, held_by_poisson = [], []
    for _ in range(100):
        counts = 5 * random.poisson(whole.sizes / 1000)
        for row in spread_of("", starts.repeat(counts), party, None, whole):
            low, high = count_interval(row.frequency, 1)
            held.append(row.low <= 5000 <= row.high)
            held_by_poisson.append(low <= 5 * row.words / 1000 <= high)
    assert 0.9 < np.mean(held) < 0.99
    assert np.mean(held_by_poisson) < 0.75


def test_sparse_counts_agree_with_the_dense_formulas(dated_workspace):
    random, whole = np.random.default_rng(0), dated_workspace.corpus.subcorpora[()]
    dense = random.poisson(np.linspace(0, 2, 100), (4, 100)) * np.array([[1], [0], [300], [1]])
    pieces = [
        [whole.corpus.document_starts.repeat(row) for row in half]
        for half in (dense[:2], dense[2:])
    ]
    counts = DocumentCounts.joined(DocumentCounts.of(each, whole.corpus) for each in pieces)
    chosen = random.random(100) < 0.5
    counts, dense = counts.take(np.array([3, 2, 1])).within(chosen), dense[[3, 2, 1]] * chosen
    sizes, time = whole.sizes * chosen, dated_workspace._contents.build.fields.time
    assert counts.frequencies.tolist() == dense.sum(axis=1).tolist()
    for row, dp, trend in zip(
        dense[:2], counts.dispersion(sizes), counts.trend(time, sizes), strict=False
    ):
        assert dp == pytest.approx(abs(row / row.sum() - sizes / sizes.sum()).sum() / 2, abs=1e-5)
        later = mannwhitneyu(np.arange(100).repeat(row), np.arange(100).repeat(sizes)).statistic
        documents = row.sum() ** 2 / (row**2).sum()
        correlation = 2 * later / row.sum() / sizes.sum() - 1
        assert trend == pytest.approx(correlation * documents / (documents + 5), abs=1e-5)
    assert np.isnan([counts.dispersion(sizes)[2], counts.trend(time, sizes)[2]]).all()


def test_sorting_by_trend_puts_what_rises_first_and_what_dies_out_last(dated_workspace):
    listed = dated_workspace.lists.of(["anchor chain", "soup kettle", "no such", "butter dish"])
    listing = dated_workspace.lists.ranked("composed", Filter(), "trend", listed=listed)
    assert [r.expression for r in listing] == [
        "butter dish",
        "soup kettle",
        "anchor chain",
        "no such",
    ]
    assert [bool(rate) for rate in listing.time_line(2)] == [True] * 4 + [False] * 8
