import json
import logging
from math import log2

import pytest
from scipy.stats import power_divergence

from mwe_explorer.engine import ExplorerError

EARLY, LATE = "year=..1949", "year=1950.."
PLANTED = ["butter dish", "soup kettle", "anchor chain"]


def test_the_most_typical_of_the_first_side_comes_first_with_its_figures(dated_workspace):
    dying, _, rising = dated_workspace.compare(EARLY, LATE, expressions=PLANTED)
    early, late = (dated_workspace.corpus.subcorpora[side].words for side in (EARLY, LATE))
    assert (rising.expression, rising.frequency, rising.against_frequency) == (
        "butter dish",
        25,
        300,
    )
    expected = [325 * words / (early + late) for words in (early, late)]
    g2 = power_divergence([25, 300], expected, lambda_="log-likelihood").statistic
    assert rising.log_likelihood == pytest.approx(-g2)
    assert rising.log_ratio == pytest.approx(log2(25 / early / (300 / late)))
    assert dying.log_ratio == pytest.approx(log2(30 / early / (0.5 / late)))


def test_a_side_that_is_not_named_is_the_rest(dated_workspace):
    both = dated_workspace.compare(LATE, EARLY)
    assert "butter dish" in both[0].expression
    assert dated_workspace.compare(LATE) == both == dated_workspace.compare(against=EARLY)
    with pytest.raises(ExplorerError, match="No document lies outside"):
        dated_workspace.compare("year=1900..")


def speeches(built):
    """Build 24 speeches. One Red has a pet phrase, and every Red uses another once or twice."""
    records = []
    for at in range(24):
        is_red = at % 2 == 0
        uses = ["hobby horse"] * 60 * (at == 0) + ["party line"] * is_red * (1 + at % 4 // 2)
        text = " ".join(f"Item {at * 100 + n} was {use}." for n, use in enumerate(uses))
        text += "".join(f" Point {at * 100 + n} is made." for n in range(80 - len(uses)))
        party = "Red" if is_red else "Blue"
        records.append(json.dumps({"text": text, "party": party, "year": 1900 + at}))
    return built("\n".join(records), "speeches.jsonl", lang="en")


def test_a_partys_habit_comes_before_one_speakers_and_too_few_documents_decide_nothing(
    built, caplog
):
    workspace, given = speeches(built), ["hobby horse", "party line", "never said"]
    shared, pet, unused = workspace.compare("party=Red", expressions=given)
    assert (shared.expression, pet.expression) == ("party line", "hobby horse")
    assert pet.log_likelihood > shared.log_likelihood
    assert pet.q_value > 0.2 and unused.p_value is None
    assert shared.q_value == pytest.approx(2 * shared.p_value, rel=0.001) and shared.q_value < 0.01

    with caplog.at_level(logging.INFO):
        few = workspace.compare("year=..1901", expressions=given)
        trends = workspace.rank(expressions=given, where="year=..1906", sort="trend")
    assert few[0].expression == "hobby horse"
    assert {row.p_value for row in few} == {row.trend_p_value for row in trends} == {None}
    assert "Cannot tell differences from chance: 2 documents against 22" in caplog.text
    assert "Cannot tell trends from chance: 7 dated documents" in caplog.text


def novels(built, *, field="author", is_contemporary=False):
    """Build ten novels by each of 16 authors, who follow each other or all write at once.

    The last has a pet phrase, and everyone who writes from 1980 on has a new one.
    """
    records = []
    for at in range(160):
        author, year = at % 16 if is_contemporary else at // 10, 1900 + at
        uses = ["hobby horse"] * 3 * (author == 15) + ["brand new"] * 2 * (year >= 1980)
        text = " ".join(f"Item {at * 100 + n} was {use}." for n, use in enumerate(uses))
        text += "".join(f" Point {at * 100 + n} is made." for n in range(20 - len(uses)))
        records.append(json.dumps({"text": text, field: f"Writer {author}", "year": year}))
    return built("\n".join(records), "novels.jsonl", lang="en")


def p_values(workspace, expression):
    """Return those of the later half against the earlier, and of the trend."""
    [compared] = workspace.compare("year=1980..", expressions=[expression])
    [ranked] = workspace.rank(expressions=[expression], sort="trend")
    return compared.p_value, ranked.trend_p_value


def test_a_habit_of_one_author_counts_once_however_many_documents_show_it(built, caplog):
    workspace = novels(built)
    with caplog.at_level(logging.INFO):
        assert min(p_values(workspace, "hobby horse")) > 0.05
    assert max(p_values(workspace, "brand new")) < 0.01
    assert caplog.text.count("by author") >= 2


def test_documents_are_the_units_where_no_field_names_the_authors(built):
    assert max(p_values(novels(built, field="shelf"), "hobby horse")) < 0.01


def test_a_change_shows_among_authors_who_are_all_on_both_sides(built):
    workspace = novels(built, is_contemporary=True)
    assert max(p_values(workspace, "brand new")) < 0.001
    assert min(p_values(workspace, "hobby horse")) > 0.5


def test_one_author_against_the_rest_is_tested_by_documents_and_a_note_says_so(built, caplog):
    with caplog.at_level(logging.INFO):
        [pet] = novels(built).compare("author=Writer 15", expressions=["hobby horse"])
    assert pet.p_value < 0.001
    assert "for these authors only" in caplog.text


def test_sides_that_overlap_are_tested_and_equal_ones_do_not_differ(dated_workspace):
    [within] = dated_workspace.compare(LATE, "year=1900..", expressions=["butter dish"])
    [same] = dated_workspace.compare(LATE, LATE, expressions=["butter dish"])
    assert within.p_value < 1e-6 and same.p_value == 1


@pytest.mark.parametrize("method", ["learned", "composed"])
def test_comparisons_and_trends_leave_out_free_phrases_and_names(demo_workspace, method):
    def lists(**options):
        compared = demo_workspace.compare("year=1950..", method=method, **options)
        by_trend = demo_workspace.rank(sort="trend", method=method, **options)
        return [{row.expression for row in rows} for rows in (compared, by_trend)]

    unwanted = {"fellow Americans", "young people", "Persian Gulf"}
    for rows in lists():
        assert {"make sure", "health care"} <= rows
        assert rows.isdisjoint({*unwanted, "if you", "in 1979", "we also"})
    assert all(unwanted <= rows for rows in lists(free_phrases="show", names="show"))
    assert all("young people" in rows for rows in lists(word="young"))
    flagged = {row.expression for row in demo_workspace.rank(flagged=True, method=method)}
    assert lists(flagged=True) == [rows & flagged for rows in lists()]


def test_trends_beyond_chance_stand_at_the_two_ends_each_by_its_size(demo_workspace):
    rows = demo_workspace.rank(sort="trend")
    ends = [(row.trend_q_value <= 0.05) * (1 if row.trend > 0 else -1) for row in rows]
    places = [(end, row.trend) for end, row in zip(ends, rows, strict=True)]
    assert set(ends) == {1, 0, -1} and places == sorted(places, reverse=True)
    assert demo_workspace.rank(sort="trend", top=3) == rows[:3]
