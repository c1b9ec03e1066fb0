"""Several labellers: blind deals, merged files, agreement, and the gold that follows."""

import json
import shutil

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

from mwe_explorer.engine import ExplorerError, Workspace
from mwe_explorer.engine.formats.gold import read_gold, read_votes
from mwe_explorer.engine.usage.contexts import Quote
from mwe_explorer.engine.usage.labelled_use import LabelledUse

VOTES = """expression,Anna,Ben,Cleo
red tape,1,1,0
hot potato,1,0,
soup bowl,0,0,0
apple pie,0,,
"""


@pytest.fixture
def voted(toy_workspace, tmp_path):
    (tmp_path / "votes.csv").write_text(VOTES)
    toy_workspace.import_labels(tmp_path / "votes.csv")
    return toy_workspace


@pytest.fixture
def agreement(run):
    return lambda *words: json.loads(run("agreement", *words, "--format", "json").stdout)


def gold_of(workspace):
    return {item.expression: item.idiomatic for item in Workspace(workspace.path).gold.judgements}


def test_farahmands_four_judges_agree_as_the_libraries_say(shared, agreement):
    [file] = (shared / "data/published/farahmand").glob("*.csv")
    votes = np.loadtxt(file, int, delimiter=",", usecols=(1, 2, 3, 4))
    found = agreement(file)
    assert found["items"] == len(votes) == 1042
    assert found["fleiss_kappa"] == pytest.approx(fleiss_kappa(aggregate_raters(votes)[0]))
    assert [pair["cohen_kappa"] for pair in found["pairs"]] == pytest.approx(
        [cohen_kappa_score(votes[:, a], votes[:, b]) for a in range(4) for b in range(a + 1, 4)]
    )
    assert len(found["disagreements"]) == np.count_nonzero(np.ptp(votes, axis=1))
    assert found["ties"] == np.count_nonzero(votes.sum(axis=1) == 2)
    low, high = found["fleiss_kappa_interval"]
    assert low < found["fleiss_kappa"] < high < low + 0.15


def test_skipped_items_count_for_those_who_labelled_them(voted):
    found = voted.agreement()
    assert (found.items, found.labelled_once, found.ties) == (3, 1, 1)
    observed, share = (1 / 3 + 0 + 1) / 3, (2 / 3 + 1 / 2 + 0) / 3
    chance = share**2 + (1 - share) ** 2
    assert found.observed == pytest.approx(observed)
    assert found.fleiss_kappa == pytest.approx((observed - chance) / (1 - chance))
    assert [(p.first, p.second, p.items) for p in found.pairs] == [
        ("Anna", "Ben", 3),
        ("Anna", "Cleo", 2),
        ("Ben", "Cleo", 2),
    ]
    assert found.pairs[0].cohen_kappa == pytest.approx(cohen_kappa_score([1, 1, 0], [1, 0, 0]))


def test_gold_is_the_settled_label_or_else_the_majority_and_ties_are_counted(voted):
    assert gold_of(voted) == {"red tape": True, "soup bowl": False, "apple pie": False}
    assert voted.gold.summary() == "3 picked by labellers, 1 tied and left out"
    before = voted.agreement()
    voted.gold.settle("hot potatoes", True)
    voted.gold.settle("red tape", False)
    assert (gold_of(voted)["hot potato"], gold_of(voted)["red tape"]) == (True, False)
    after = voted.agreement()
    assert (after.ties, after.pairs, after.fleiss_kappa) == (0, before.pairs, before.fleiss_kappa)
    voted.gold.undo()
    assert gold_of(voted)["red tape"] is True


def test_a_labeller_changes_and_withdraws_only_their_own_label(voted):
    Workspace(voted.path, labeller=" ben ").gold.label("hot potato", None)
    assert gold_of(voted)["hot potato"] is True
    assert Workspace(voted.path).gold.labellers == ["Anna", "Ben", "Cleo"]


@pytest.mark.parametrize("pool", ["candidates", "own list", "loaded labels"])
def test_everyone_is_dealt_the_same_items_in_one_workspace_or_in_copies(
    toy_workspace, tmp_path, pool
):
    listed = [row.expression for row in toy_workspace.rank(top=6)]
    toy_workspace._contents.store.add_to_list(listed)
    toy_workspace.gold.load(dict.fromkeys(listed, True), "mine")
    copy = Workspace(shutil.copytree(toy_workspace.path, tmp_path / "copy"), labeller="Cleo")
    anna = Workspace(toy_workspace.path, labeller="Anna")
    deck = anna.lists.pools.deal(pool)
    assert set(deck) & set(listed) == (set() if pool == "candidates" else set(listed))
    anna.gold.label(deck[0], False, dealt=True)
    anna.gold.skip(deck[1])
    assert anna.lists.pools.deal(pool) == [*deck[2:], deck[1]]
    assert (
        Workspace(toy_workspace.path, labeller="Ben").lists.pools.deal(pool)
        == copy.lists.pools.deal(pool)
        == deck
    )
    assert len(anna.gold.judgements) == len(listed) + (pool == "candidates")


def test_an_export_by_labeller_restores_the_labels_and_reads_as_the_same_gold(
    voted, toy_original, tmp_path, run
):
    voted.gold.settle("red tape", False)
    file, other = tmp_path / "all.csv", shutil.copytree(toy_original, tmp_path / "other")
    run("export", "labels", "--by-labeller", "-w", voted.path, "--output", file)
    assert {item.expression: item.idiomatic for item in read_gold(file).items} == gold_of(voted)
    assert "Anna: 4 labels, of which 4 new" in run("import", "labels", file, "-w", other).stderr
    assert "Anna: 4 labels, of which 0 new" in run("import", "labels", file, "-w", other).stderr
    assert Workspace(other).agreement() == voted.agreement()


def test_a_colleagues_unnamed_labels_never_replace_ours_unasked(toy_workspace, tmp_path):
    toy_workspace.gold.label("red tape", True)
    (tmp_path / "ben.csv").write_text("expression,label,labeller\nred tapes,literal,default\n")
    with pytest.raises(ExplorerError, match="would change 1 of yours"):
        toy_workspace.import_labels(tmp_path / "ben.csv")
    toy_workspace.import_labels(tmp_path / "ben.csv", labeller="Ben")
    [differing] = toy_workspace.agreement().disagreements
    assert (differing.idiomatic, differing.literal, differing.label) == (["default"], ["Ben"], None)


def test_each_file_is_a_labeller_and_forms_of_an_expression_meet(tmp_path, agreement):
    (tmp_path / "anna.tsv").write_text("red tape\t1\nsoup bowl\t0\nhot dog\t1\n")
    (tmp_path / "ben.csv").write_text("expression;label\nSoup bowls;literal\nred-tape;idiomatic\n")
    found = agreement(tmp_path / "anna.tsv", tmp_path / "ben.csv")
    assert (found["labellers"], found["items"], found["fleiss_kappa"]) == (["anna", "ben"], 2, 1)


def test_judges_may_go_by_letters_and_one_class_leaves_kappa_undefined(tmp_path, agreement):
    (tmp_path / "votes.csv").write_text("expression,A,B,C\nred tape,1,1,1\nhot dog,1,1,1\n")
    found = agreement(tmp_path / "votes.csv")
    assert (found["labellers"], found["observed"], found["fleiss_kappa"]) == (list("ABC"), 1, None)


def test_one_labeller_is_told_how_to_get_another(toy_workspace, run):
    toy_workspace.gold.label("red tape", True)
    assert "only 'default' has labelled" in run("agreement", "-w", toy_workspace.path).stderr


def test_uses_are_labelled_blind_merged_by_labeller_and_decided_by_majority(
    toy_workspace, tmp_path, run
):
    path, lines = toy_workspace.path, toy_workspace.find("red tape")[:2]
    copy = shutil.copytree(path, tmp_path / "copy")
    for folder, name, answers in [
        (path, "Anna", ["idiomatic", "literal"]),
        (copy, "Ben", ["idiomatic", "idiomatic"]),
    ]:
        for line, answer in zip(lines, answers, strict=True):
            use = LabelledUse(
                "red tape", Quote(line.left, line.match, line.right), line.source, answer, "user"
            )
            Workspace(folder, labeller=name)._contents.judge.labels.save(use)
    run("usage", "export", "-w", copy, "--output", tmp_path / "ben.csv")
    assert "Imported 2" in run("usage", "import", tmp_path / "ben.csv", "-w", path).stderr

    def seen_by(name):
        return [
            use.label for use in Workspace(path, labeller=name)._contents.judge.labels.labelled()
        ]

    assert [seen_by(name) for name in ("Anna", "Cleo")] == [["idiomatic", "literal"], []]
    assert seen_by(None) == ["idiomatic"]
    found = Workspace(path).agreement(uses=True)
    assert (found.labellers, found.observed, found.ties) == (["Anna", "Ben"], 0.5, 1)


@pytest.mark.parametrize(
    ("table", "labellers"),
    [
        ("expression,Anna,Ben\nred tape,idiomatic,1\nhot dog,skip,0", {"Anna", "Ben"}),
        (
            "expression,Anna,Ben,gold,score\nred tape,1,0,1,0.2\nhot dog,0,0,0,0.4",
            {"Anna", "Ben", "settled"},
        ),
        ("expression,idiom (A),idiom (B)\nred tape,1,0\nhot dog,0,0", {"idiom (A)", "idiom (B)"}),
        ("expression,flagged,label\nred tape,true,idiomatic\nhot dog,false,literal", {""}),
        ("expression,is_idiomatic,is_literal\nred tape,1,0\nhot dog,0,1", {""}),
    ],
)
def test_judges_columns_are_told_from_other_columns(tmp_path, table, labellers):
    (tmp_path / "votes.csv").write_text(table)
    assert {vote.labeller for vote in read_votes(tmp_path / "votes.csv")[0]} == labellers
