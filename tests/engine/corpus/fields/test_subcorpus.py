import pytest

from mwe_explorer.engine import ExplorerError
from tests.dated import YEARS


@pytest.mark.parametrize(
    ("where", "holds"),
    [
        ("PARTY = red", lambda year: year % 2 == 0),
        ("party=", lambda year: year % 4 == 3),
        ({"party": [None, "Blue"]}, lambda year: year % 2 == 1),
        (["party!=Red", "party!=(none)"], lambda year: year % 4 == 1),
        (["party=Blue", "year=1950..1961"], lambda year: year in (1953, 1957, 1961)),
        (["year=..1901", "year=1998.."], lambda year: not 1901 < year < 1998),
        ({"year": range(1910, 1912)}, lambda year: year in (1910, 1911)),
        ("year=1950-1959", lambda year: year // 10 == 195),
        ("decade=1950s", lambda year: year // 10 == 195),
        ("date=1950..1951", lambda year: year in (1950, 1951)),
        ("date=April 1950..1952-03", lambda year: year in (1951, 1952)),
        ("file=dated", lambda year: True),
    ],
)
def test_conditions_choose_their_documents(dated_workspace, where, holds):
    assert dated_workspace.corpus.subcorpora[where].chosen.tolist() == [
        holds(year) for year in YEARS
    ]


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("prty=Red", "Did you mean party"),
        ("party=Bleu", "nearest values: Blue"),
        ("year=2005", "nearest values: 1999"),
        ("year=1990..1950", "runs backwards"),
        (["party=Blue", "year=1900"], "No document has party=Blue and year=1900"),
        ("year>1950", "FIELD=FIRST..LAST"),
    ],
)
def test_a_condition_that_chooses_nothing_says_what_would(dated_workspace, where, message):
    with pytest.raises(ExplorerError, match=message):
        dated_workspace.corpus.subcorpora[where]


def test_a_subcorpus_narrows_the_list_the_counts_and_the_uses_and_keeps_the_scores(dated_workspace):
    where = ["party=Red", "year=1920..1959"]
    scores = {row.expression: row.score for row in dated_workspace.rank()}
    rows = dated_workspace.rank(where=where)
    assert 0 < len(rows) < len(scores)
    for row in rows[:: 1 + len(rows) // 10]:
        lines = dated_workspace.find(row.expression)
        inside = [x for x in lines if x.fields["party"] == "Red" and "1920" <= x.citation < "1960"]
        assert dated_workspace.find(row.expression, where=where) == inside
        assert (row.frequency, row.documents) == (len(inside), len({x.source for x in inside}))
        assert row.score == scores[row.expression]
    detail = dated_workspace.show("anchor chain", where=where)
    assert detail.frequency == sum(variant.count for variant in detail.variants) == 5
