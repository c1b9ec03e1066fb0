import json
from pathlib import Path

import pytest

from mwe_explorer.engine.formats.gold import read_gold, read_votes

CASES = Path(__file__).parents[2] / "cases" / "tables"
EXPRESSIONS = ["red tape", "apple pie", "hot potato", "tax form", "soup bowl"]
ANNA, BEN = "1 0 1 0 0", "1 0 0 0 0"


@pytest.fixture
def read(tmp_path):
    """Gives each labeller's labels and the gold, for some columns beside Anna's and Ben's."""

    def labels_and_gold(**more):
        columns = {"Anna": ANNA, "Ben": BEN} | more
        rows = zip(EXPRESSIONS, *(cells.split() for cells in columns.values()), strict=True)
        path = tmp_path / "votes.csv"
        path.write_text("\n".join(map(",".join, [("expression", *columns), *rows])))
        by_labeller = {}
        for vote in read_votes(path)[0]:
            by_labeller.setdefault(vote.labeller, []).append(int(vote.idiomatic))
        return by_labeller, [int(item.idiomatic) for item in read_gold(path).items]

    return labels_and_gold


@pytest.mark.parametrize(
    ("name", "gold"),
    [
        ("votes-agree.csv", {"red tape": True, "apple pie": False}),
        ("votes-final.csv", {"red tape": False, "apple pie": False, "hot potato": True}),
    ],
)
def test_the_cases_have_two_labellers_and_their_gold(run, toy_workspace, name, gold):
    assert {item.expression: item.idiomatic for item in read_gold(CASES / name).items} == gold
    assert run("import", "labels", CASES / name, "-w", toy_workspace.path).exit_code == 0
    exported = run("export", "labels", "-w", toy_workspace.path, "--format", "json").stdout
    assert {r["expression"]: r["label"] != "compositional" for r in json.loads(exported)} == gold
    agreement = json.loads(run("agreement", CASES / name, "--format", "json").stdout)
    assert agreement["labellers"] == ["Anna", "Ben"]


@pytest.mark.parametrize(
    "column",
    [
        {"Agreement?": "1 1 0 1 1"},
        {"conflict": "- - yes - -"},
        {"agreed": "1 1 0 1 1"},
        {"resolved": "yes yes yes yes no"},
        {"A=B": "WAHR WAHR FALSCH WAHR WAHR"},
        {"check": "1 1 0 1 1"},
        {"check": "no no yes no no", "Total": "2 0 1 0 0"},
    ],
)
def test_a_column_that_says_whether_the_judges_agree_is_nobodys_vote(read, column):
    by_labeller, gold = read(**column)
    assert by_labeller == {"Anna": [1, 0, 1, 0, 0], "Ben": [1, 0, 0, 0, 0]}
    assert gold == [1, 0, 0, 0]  # without the tie


@pytest.mark.parametrize("name", ["Final label", "gold", "adjudicated", "agreed", "label"])
@pytest.mark.parametrize("cells", ["1 0 1 0 0", "- - idiomatic - -"])
def test_a_column_that_settles_the_votes_gives_the_gold(read, name, cells):
    by_labeller, gold = read(**{name: cells, "same": "1 1 0 1 1"})
    assert set(by_labeller) == {"Anna", "Ben", "settled"}
    assert gold == [1, 0, 1, 0, 0]


def test_a_majority_settles_only_what_the_votes_do_not(read):
    by_labeller, gold = read(majority="1 0 1 0 0")
    assert (by_labeller["settled"], gold) == ([1], [1, 0, 1, 0, 0])


def test_a_third_judge_stays_one(read):
    by_labeller, gold = read(Cleo="1 1 0 0 0")
    assert (list(by_labeller), gold) == (["Anna", "Ben", "Cleo"], [1, 0, 0, 0, 0])


def test_a_final_column_settles_a_table_with_a_row_for_each_vote(tmp_path):
    path = tmp_path / "votes.csv"
    path.write_text("expression,annotator,label,final\nred tape,Anna,1,0\nred tape,Ben,1,0\n")
    assert [item.idiomatic for item in read_gold(path).items] == [False]
    assert {vote.labeller for vote in read_votes(path)[0]} == {"Anna", "Ben", "settled"}


@pytest.mark.parametrize(
    ("flag", "final"), [("IAA", "curated"), ("accord", "arbitrage"), ("acuerdo", "ground_truth")]
)
def test_derived_columns_are_known_by_their_other_names(read, flag, final):
    by_labeller, gold = read(**{flag: "1 1 0 1 1", final: "1 0 1 0 0"})
    assert set(by_labeller) == {"Anna", "Ben", "settled"}
    assert gold == [1, 0, 1, 0, 0]
