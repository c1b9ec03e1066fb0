import json

import numpy as np
import pytest
from scipy.stats import gamma, mannwhitneyu

from mwe_explorer import engine
from mwe_explorer.engine.arrays import Strings
from mwe_explorer.engine.corpus.fields.field import TEXT, Field
from mwe_explorer.engine.distribution.rate_intervals import Units, count_interval
from mwe_explorer.engine.expressions.by_document import DocumentCounts
from mwe_explorer.engine.ranking.filters import Filter
from tests import toy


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


def ends_of(counts, field, author, whole):
    """Each value's interval in uses a word, if the documents have so many uses."""
    units = Units.of(whole.corpus.document_starts.repeat(counts), field, author, whole)
    words = np.bincount(field.codes, whole.sizes)
    low, high = units.intervals(np.bincount(field.codes, counts, len(field.values)))
    return low[: len(words)] / words, high[: len(words)] / words


def field_of(codes):
    return Field("f", TEXT, Strings.of([*map(str, range(codes.max() + 1)), ""]), np.empty(0), codes)


@pytest.mark.parametrize("by", ["party", "decade", "year"])
@pytest.mark.parametrize("shape", [0.5, 2, 1000])
def test_intervals_hold_the_true_rate_however_the_documents_vary(dated_workspace, by, shape):
    random, whole = np.random.default_rng(0), dated_workspace.corpus.subcorpora[()]
    field, held = dated_workspace.corpus.subcorpora.fields[by], []
    for _ in range(300):
        counts = random.poisson(0.01 * whole.sizes * random.gamma(shape, 1 / shape, 100))
        low, high = ends_of(counts, field, None, whole)
        held += ((low <= 0.01) & (high >= 0.01)).tolist()
    assert 0.94 < np.mean(held) < 0.998


def test_an_authors_habit_is_no_difference_between_two_sides(dated_workspace):
    random, whole = np.random.default_rng(0), dated_workspace.corpus.subcorpora[()]
    authors, apart = np.arange(100) // 5, []
    for _ in range(300):
        counts = random.poisson(5 * random.gamma(0.5, 2, 20)[authors])
        sides = field_of((random.permutation(20) % 2)[authors])
        ends = [ends_of(counts, sides, known, whole) for known in (field_of(authors), None)]
        apart.append([low.max() > high.min() for low, high in ends])
    by_author, by_document = np.mean(apart, axis=0)
    assert by_author < 0.03
    assert by_document > 0.1


def test_independent_uses_get_the_exact_poisson_interval():
    counts = np.array([0, 3, 10, 1000])
    low, high = count_interval(counts, np.ones(4), 1.96)
    assert low == pytest.approx([0, *gamma.ppf(0.025, counts[1:])], rel=0.03)
    assert high == pytest.approx(gamma.ppf(0.975, counts + 1), rel=0.01)


def test_the_author_or_document_with_most_of_the_uses_is_named(built):
    habits = {0: "to wit", 1: "to wit", 2: "to wit", 7: "in sooth"}
    records = [
        {
            "text": f"{text} It is, to wit, so. " + f"And, {habits.get(at, 'well')}, no. " * 10,
            "author": "ABCDEF"[at // 3],
            "year": 1890 + at,
            "language": "English",
        }
        for at, text in enumerate(toy.documents(18))
    ]
    workspace = built("\n".join(map(json.dumps, records)), "books.jsonl")
    rows = workspace.spread("to wit", "decade")
    assert [(r.mostly_from, r.mostly_from_uses) for r in rows] == [("author=A", 33), (None, None)]
    assert workspace.corpus.spread("to wit").cautions == ["33 of the 48 uses come from author=A."]
    detail = workspace.show("to wit", substitutes=False)
    assert (detail.mostly_from, detail.mostly_from_uses) == ("author=A", 33)
    assert not any(row.mostly_from for row in workspace.spread("to wit", "author"))
    assert workspace.spread("in sooth", "decade")[0].mostly_from == "the document at books.jsonl:8"


def test_two_books_are_too_few_to_compare_and_the_rates_say_so(tmp_path):
    workspace = engine.build(toy.write(tmp_path / "books", 2), tmp_path / "workspace")
    assert "for these texts only" in workspace.corpus.spread("the").cautions[-1]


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
