import csv
import itertools
import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from threadpoolctl import threadpool_limits

from mwe_explorer.engine.complexity.files import read_labelled
from mwe_explorer.tui.cli import main
from tests.training.complexity import write_models

LISTED = ["sectarian insurgency", "last year", "Ada Lovelace", "last year"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MWE_EXPLORER_DATA", str(tmp_path / "data"))
    Path("list.txt").write_text("\n".join(LISTED))
    # The opposite of what readers say, to tell a model trained here from the shipped one.
    easy = itertools.product(["big", "new", "old", "good"], ["house", "day", "road"])
    hard = itertools.product(["arcane", "turgid", "laconic", "fetid"], ["exegesis", "ennui", "ire"])
    rows = [f"{a} {b},{score}" for pairs, score in ((easy, 0.8), (hard, 0.1)) for a, b in pairs]
    Path("mine.csv").write_text("\n".join(["expression,score", *rows]))
    with threadpool_limits(1):
        yield


def run(*arguments):
    return CliRunner().invoke(main, ["complexity", *arguments], catch_exceptions=False)


def results(*arguments):
    result = run(*arguments, "--format", "json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_predict_gives_every_row_in_order_with_the_promised_fields(preset):
    rows = results("predict", "list.txt", "--preset", preset)
    assert [row["expression"] for row in rows] == LISTED
    scores = ["complexity", "native", "non_native"]
    ends = [f"{name}_{end}" for name in scores for end in ("low", "high")]
    assert list(rows[0]) == ["expression", "type", *scores, "idiomatic", *ends]
    assert rows[0]["complexity"] > rows[1]["complexity"]


def test_a_table_gives_an_idiom_no_number_unless_the_model_is_the_users_own(toy_workspace):
    Path("two.txt").write_text("beat around the bush\nkitchen floor\n")
    _, idiom, plain = run("predict", "two.txt").stdout.splitlines()
    row = results("predict", "two.txt")[1]
    assert idiom.split()[-3:] == ["idiomatic"] * 3
    assert f"{row['native']:.2f} ({row['native_low']:.2f}-{row['native_high']:.2f})" in plain
    assert re.search(r"\d \(idiomatic\)", run("predict", "two.txt", "--train", "mine.csv").stdout)
    assert re.search("non_native +idiomatic", run("explain", "beat around the bush").stdout)
    words = ["rank", "--sort", "complexity", "--top", "1", "-w", str(toy_workspace.path)]
    assert CliRunner().invoke(main, words).stdout.endswith(" idiomatic\n")


def test_a_workspaces_types_are_printed_and_drawn_with_what_counts(dated_workspace):
    result = run("types", "-w", str(dated_workspace.path), "--figure", "types.svg")
    assert result.stdout.split()[:4] == ["type", "n", "idiomatic", "hard"]
    assert "5+ uses" in result.stderr
    assert "idiomatic" in Path("types.svg").read_text("utf-8")


def test_a_given_type_is_used_unless_types_are_to_be_predicted():
    Path("typed.csv").write_text("expression,type\nAda Lovelace,support verb\n")
    assert results("predict", "typed.csv")[0]["type"] == "support verb"
    assert results("predict", "typed.csv", "--predict-types")[0]["type"] == "MW named entities"


def test_a_saved_model_predicts_as_training_on_the_spot_does():
    assert run("train", "mine.csv", "--output", "mine.npz").exit_code == 0
    rows = results("predict", "list.txt", "--model", "mine.npz")
    assert rows == results("predict", "list.txt", "--train", "mine.csv")
    assert rows[0]["complexity"] < rows[1]["complexity"]
    assert rows[0]["native"] is None
    assert "exists" in run("train", "mine.csv", "--output", "mine.npz").stderr
    assert run("predict", "list.txt", "--model", "mine.npz", "--preset", "paper").exit_code == 2


def test_the_figures_that_ship_with_a_model_are_those_that_evaluate_prints():
    write_models(read_labelled([Path("mine.csv")]).rows, Path())
    assert results("predict", "list.txt", "--model", "complexity-paper.npz", "--preset", "paper")
    stored = json.loads(Path("complexity.json").read_text())
    printed = results("evaluate", "mine.csv", "--table", "folds", "--rows", "rows.tsv")
    assert stored["folds"] == [pytest.approx(row, abs=1e-4) for row in printed]
    rows = list(csv.DictReader(Path("rows.tsv").read_text().splitlines(), delimiter="\t"))
    assert len(rows) == 24
    assert {"fold", "predicted_complexity", "mean_pair_frequency"} < set(rows[0])


def test_types_are_listed_hardest_first_with_a_warning_where_they_are_few():
    rows = results("types", "--readers", "non-native")
    assert len(rows) == 13
    assert [row["mean"] for row in rows] == sorted((row["mean"] for row in rows), reverse=True)
    assert "support verb" in run("types").stderr
    assert all(row["advice"] and row["examples"] for row in results("types", "--describe"))


def test_a_labelled_file_has_figures_by_type_and_its_worst_errors():
    assert sum(row["n"] for row in results("types", "mine.csv")) == 24
    assert [row["complexity"] for row in results("errors", "mine.csv", "--top", "2")] == [0.8, 0.8]


def test_explain_shows_the_words_and_the_factors():
    text = run("explain", "sectarian violence", "--genre", "news").stdout
    assert "hardest is 'sectarian'" in text
    assert "News" in text


def test_the_shipped_figures_need_no_data():
    tables = results("evaluate", "--shipped")
    assert list(tables) == [
        "test",
        "folds",
        "ablation",
        "types",
        "bands",
        "classifier",
        "intervals",
    ]
    assert all(tables.values())


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("evaluate", 1, "data get mwe-cwi cwi2018"),
        ("train --output m.npz", 1, "data get mwe-cwi cwi2018"),
        ("predict absent.txt", 1, "no such file"),
        ("predict list.txt --model list.txt", 1, "not a complexity model"),
        ("predict list.txt --train list.txt", 1, "no column 'complexity'"),
        ("explain x --type proverb", 1, "'proverb' is not one of"),
        ("predict list.txt --train mine.csv --model m.npz", 2, "not both"),
        ("train mine.csv", 2, "Missing option '--output'"),
    ],
)
def test_a_mistake_gets_its_exit_code_and_a_remedy(arguments, code, message):
    result = run(*arguments.split())
    assert (result.exit_code, result.stdout) == (code, "")
    assert message in result.stderr
