"""One judgement for each expression, at a cost that does not grow with the gold."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest

from mwe_explorer.engine import ExplorerError, Workspace, build
from mwe_explorer.engine.compositionality import scorer as scoring
from mwe_explorer.engine.labels.threshold import Threshold
from mwe_explorer.engine.storage.store import Store
from tests import toy

GOLD = {"red tape": True, "hot potato": True, "soup bowl": False, "apple pie": False}
WHOLE_GOLD = {text: text in toy.IDIOMS for text in [*toy.IDIOMS, *toy.COMPOUNDS]}


def test_two_forms_that_disagree_are_refused_with_their_lines(toy_workspace, tmp_path, run):
    file = tmp_path / "gold.csv"
    file.write_text("expression,label\nred tape,1\nsoup bowl,0\nred tapes,0\n")
    message = "gold.csv, line 4: 'red tapes' is judged differently from 'red tape' on line 2"
    assert message in run("evaluate", file, "-w", toy_workspace.path).stderr
    for attempt in (toy_workspace.evaluate, lambda path: toy_workspace.gold.load(path, "gold.csv")):
        with pytest.raises(ExplorerError, match=message):
            attempt(file)
    assert toy_workspace.gold.judgements == []


def test_two_forms_that_agree_count_once_everywhere(toy_workspace):
    gold = GOLD | {"Red Tapes": True}
    loaded = toy_workspace.gold.load(gold, "mine")
    assert loaded.notes == ("Left out 1 row: another form of an earlier expression.",)
    assert toy_workspace.evaluate(gold).scored == len(toy_workspace.gold.judged("composed")) == 4


def test_a_stored_list_whose_forms_disagree_leaves_them_out_and_says_so(toy_workspace):
    toy_workspace.gold.load(GOLD, "mine")
    with closing(sqlite3.connect(toy_workspace.path / "labels.sqlite")) as database, database:
        database.execute("INSERT INTO gold VALUES ('red tapes', 0, NULL)")  # as format 1 allowed
    assert Workspace(toy_workspace.path).gold.summary() == "3 from mine, 1 tied and left out"


@pytest.mark.parametrize(
    "values",
    [
        (True, True, False, False),
        (1, 1.0, np.int64(0), np.False_),
        ("idiomatic", "Non-compositional", "literal", "no"),
        (0.5, 1, 4.5, 5),
    ],
)
def test_a_mapping_is_read_as_the_file_with_its_values(toy_workspace, tmp_path, values):
    mapping, file = dict(zip(GOLD, values, strict=True)), tmp_path / "gold.tsv"
    file.write_text("".join(f"{text}\t{value}\n" for text, value in mapping.items()))
    found = toy_workspace.evaluate(mapping | {"cargo ship": None, "blue moon": float("nan")})
    assert found == toy_workspace.evaluate(file)
    assert (found.scored, found.idiomatic) == (4, 2)


@pytest.mark.parametrize("mapping", [{}, {"red tape": "maybe"}, {1: True}])
def test_a_mapping_that_is_no_gold_is_refused(toy_workspace, mapping):
    with pytest.raises(ExplorerError, match="Give"):
        toy_workspace.evaluate(mapping)


def test_the_threshold_is_the_best_f_of_the_list_and_the_labels_together(toy_workspace):
    gold = toy_workspace.gold
    gold.load(WHOLE_GOLD, "mine")
    for expression, label in [("soup bowls", False), ("red tape", None), ("blue ribbon", False)]:
        gold.label(expression, label)
        labels = {item.expression: item.idiomatic for item in gold.judgements}
        anew = toy_workspace.evaluate(labels, method="composed")
        assert gold.threshold("composed") == Threshold(anew.best_threshold, "best F")
    assert gold.summary() == "8 from mine, 2 picked by you"
    assert [gold.item(text) is None for text in GOLD] == [True, False, False, False]


def test_gold_that_does_not_beat_the_baseline_leaves_the_threshold_and_says_why(toy_workspace):
    before = toy_workspace.gold.threshold("composed")
    toy_workspace.gold.load({text: not label for text, label in WHOLE_GOLD.items()})
    after = toy_workspace.gold.threshold("composed")
    assert (after.value, after.basis) == (before.value, "uncalibrated")
    assert "does not beat the baseline" in after.reason


def test_labels_move_the_threshold_only_once_five_of_each_class_have_a_score(toy_workspace):
    gold, rows = toy_workspace.gold, toy_workspace.rank(top=10, method="composed")
    uncalibrated = gold.threshold("composed")
    gold.label("blue moon", False)
    for at in (0, 5, 1, 6, 2, 7, 3, 8, 4, 9):
        assert gold.threshold("composed") == uncalibrated
        gold.label(rows[at].expression, at < 5)
    assert gold.threshold("composed").basis == "best F"


def test_neither_a_command_nor_a_label_goes_through_the_gold_again(toy_workspace, monkeypatch):
    toy_workspace.gold.load(GOLD | {f"red {n}": False for n in range(200)}, "long")
    for n in range(12):
        toy_workspace.gold.label(f"hot {n}", True)
    before = Workspace(toy_workspace.path).rank(method="composed")
    parsed, parse = [], scoring.parse
    monkeypatch.setattr(scoring, "parse", lambda text, c: parsed.append(text) or parse(text, c))
    monkeypatch.delattr(Store, "loaded_gold")
    workspace = Workspace(toy_workspace.path)
    assert workspace.rank(method="composed") == before
    workspace.gold.label("cargo ship", False)
    assert workspace.gold.threshold("composed").basis == "best F"
    assert parsed == ["cargo ship"]
    workspace.read("The soup bowl fell.", method="composed")
    assert "soup bowl" in parsed
    assert "apple pie" not in parsed


def test_a_label_is_saved_while_the_gold_is_being_scored(toy_workspace, monkeypatch):
    toy_workspace.gold.load(GOLD, "mine")
    scores, seen = scoring.Scorer.scores, []

    def interrupted(*arguments):
        with ThreadPoolExecutor(1) as other:
            other.submit(toy_workspace.gold.label, "cargo ship", False).result(timeout=20)
        seen.append(len(Store(toy_workspace.path).edits.after(0)))
        return scores(*arguments)

    monkeypatch.setattr(scoring.Scorer, "scores", interrupted)
    toy_workspace.gold.threshold("composed")
    assert seen[0] == 1


def test_kept_scores_do_not_outlive_their_list_or_their_build(toy_workspace, toy_corpus):
    toy_workspace.gold.load({text: not label for text, label in WHOLE_GOLD.items()}, "mine")
    first = toy_workspace.gold.threshold("composed").value
    toy_workspace.gold.load(WHOLE_GOLD, "mine")
    assert Workspace(toy_workspace.path).gold.threshold("composed").value != first
    rebuilt = build(toy_corpus, toy_workspace.path, preset="paper")
    anew = rebuilt.evaluate(WHOLE_GOLD, method="composed")
    assert rebuilt.gold.threshold("composed").value == anew.best_threshold


def test_an_own_list_has_one_row_for_each_expression(toy_workspace, tmp_path):
    toy_workspace._contents.store.add_to_list(["red tape"])
    (tmp_path / "more.txt").write_text("Red Tapes\nsoup bowl\n")
    own = toy_workspace.lists.own(tmp_path / "more.txt")
    assert list(own.expressions.expressions) == ["red tape", "soup bowl"]
