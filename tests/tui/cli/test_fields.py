import csv

import pytest


@pytest.fixture
def asked_workspace(dated_workspace):
    return dated_workspace


def test_build_takes_a_table_and_a_pattern_and_says_which_fields_it_kept(run, tmp_path):
    (tmp_path / "Austen_1815.txt").write_text("They cut red tape.")
    (tmp_path / "t.csv").write_text("file,genre\nAusten_1815,romance\n")
    flags = ["--metadata", tmp_path / "t.csv", "--name-pattern", "{author}_{year}", "--workers", 1]
    built = run("build", tmp_path / "Austen_1815.txt", "-w", tmp_path / "w", *flags)
    assert "Fields: author (1 value), year (1 value), genre (1 value), file" in built.stderr
    found = run("find", "red tape", "-w", tmp_path / "w", "--format", "csv")
    [row] = csv.DictReader(found.stdout.splitlines())
    assert (row["source"], row["citation"]) == ("Austen_1815.txt:1", "1815, Austen")
    assert row["fields.genre"] == "romance"


def test_every_command_that_counts_takes_a_subcorpus(ask):
    where = ("--where", "party=red", "--where", "year=1900..1919")
    assert len(ask("find", "anchor chain", *where)) == 10
    assert ask("usage", "show", "anchor chain", *where)["uses"] == 10
    assert ask("usage", "show", "anchor chain", "--where", "year=1950..")["uses"] == 0
    assert ask("show", "anchor chain", *where)["frequency"] == 10
    assert ask("rank", "--text", "anchor chain", "--length", 2, *where)[0]["frequency"] == 10
    assert [
        row["frequency"] for row in ask("spread", "anchor chain", "--by", "decade", *where)
    ] == [5, 5]
    [collocate] = ask("collocates", "anchor chain", "--left", 1, "--right", 0, *where)
    assert (collocate["word"], collocate["frequency"]) == ("and", 10)
    assert [row["documents"] for row in ask("fields", "party", *where)] == [10]


def test_evaluate_judges_the_items_that_a_subcorpus_has(ask, tmp_path):
    (gold := tmp_path / "gold.tsv").write_text("red tape\t1\napple pie\t0\nbutter dish\t0\n")
    assert ask("evaluate", gold)["scored"] == 3
    assert ask("evaluate", gold, "--where", "year=..1907")["scored"] == 2


def test_compare_shift_and_trend_find_the_planted_phrases(ask):
    assert "anchor chain" in ask("compare", "--where", "year=..1929", "--top", 1)[0]["expression"]
    assert ask("shift", "soup kettle")["shifted"]
    assert [row["expression"] for row in ask("shift")] == ["soup kettle"]
    assert ask("rank", "--sort", "trend", "--reverse", "--top", 1)[0]["trend"] < -0.5


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["find", "red tape", "--where", "party"], 2, "party=SPD"),
        (["rank", "--where", "party=Rot"], 1, "nearest values: "),
        (["spread", "red tape", "--by", "party", "--bin", "year"], 1, "field of dates"),
        (["compare"], 2, "Name a subcorpus"),
    ],
)
def test_a_wrong_call_or_value_gets_one_line(run, dated_workspace, words, status, message):
    result = run(*words, "-w", dated_workspace.path)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr
