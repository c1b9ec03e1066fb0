import csv
import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest
from gensim.models import KeyedVectors

from tests import toy

CASES = Path(__file__).parents[2] / "cases"
COMMAND = Path(sys.executable).with_name("mwe-explorer")


@pytest.fixture
def gold(tmp_path):
    rows = [f"{text}\t{text in toy.IDIOMS}\n" for text in [*toy.IDIOMS, *toy.COMPOUNDS, "no such"]]
    (tmp_path / "gold.tsv").write_text("".join(["expression\tidiomatic\n", *rows]))
    return tmp_path / "gold.tsv"


def test_the_commands_and_python_score_by_learned_unless_told_otherwise(ask, gold, toy_workspace):
    for words in (["rank"], ["show", "red tape"], ["evaluate", gold]):
        assert ask(*words) == ask(*words, "--method", "learned")
    assert toy_workspace.rank() == toy_workspace.rank(method="learned")
    [found] = toy_workspace.read("red tape").findings
    assert found.score == toy_workspace.show("red tape", method="learned").score


def test_rank_lists_the_lowest_score_first(ask):
    rows = ask("rank", "--method", "composed")
    assert [row["score"] for row in rows] == sorted(row["score"] for row in rows)
    assert (rows[0]["expression"], rows[0]["reason"]) == ("red tape", None)


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--top 1", ["red tape"]),
        ("--text POT", ["hot potato"]),
        ("--kind Verb-Idioms --text the --sort expression", ["kick the bucket", "spill the beans"]),
        ("--word Potatoes", ["hot potato"]),
        ("--word pot", []),
        ("--length 3 --min-frequency 20 --sort expression", ["kick the bucket", "spill the beans"]),
        ("--min-frequency 108", ["kick the bucket"]),
        ("--flagged --threshold -0.2", ["red tape"]),
        ("--names only", []),
        ("--gold labelled", []),
        ("--min-documents 41", []),
    ],
)
def test_rank_filters(ask, flags, expected):
    assert [
        row["expression"] for row in ask("rank", "--method", "composed", *flags.split())
    ] == expected


def test_a_listed_expression_gets_its_row_spelt_as_given(ask, tmp_path):
    (tmp_path / "list.txt").write_text("Apple Pies\nblue moon\nred_tape\nApple Pies\n")
    rows = ask("rank", "--expressions", tmp_path / "list.txt", "--examples")
    assert [row["expression"] for row in rows] == [
        "Apple Pies",
        "blue moon",
        "red_tape",
        "Apple Pies",
    ]
    assert (rows[1]["frequency"], rows[1]["score"]) == (0, None)
    assert "moon" in rows[1]["reason"]
    assert "red tape" in rows[2]["example"]


def test_show_and_find_agree(ask):
    shown, uses = ask("show", "kicked the bucket", "--map"), ask("find", "kick the bucket")
    assert shown["frequency"] == len(uses) == sum(each["count"] for each in shown["variants"])
    assert (
        set(shown["neighbours"][0])
        == set(shown["composed_neighbours"][0])
        == {"word", "similarity"}
    )
    assert shown["map"][0]["role"] == "whole"
    assert {"left", "match", "right", "source"} <= set(uses[0])


def test_an_evaluation_has_its_figures_and_can_be_repeated(ask, gold, toy_workspace):
    result = ask("evaluate", gold, "--method", "composed")
    assert (result["scored"], result["missing"], result["f1"], result["auc"]) == (10, 1, 1, 1)
    assert result["baseline_f1"] == pytest.approx(8 / 14)
    assert result["corpus"]["fingerprint"] == toy_workspace._contents.manifest.fingerprint
    assert (result["settings"]["window"], result["method"]) == (30, "composed")


def test_methods_are_compared_on_the_same_items(ask, gold):
    table = {row["method"]: row for row in ask("evaluate", gold, "--compare")}
    assert {row["scored"] for row in table.values()} == {10}
    assert (table["composed"]["auc"], table["flag everything"]["auc"]) == (1, 0.5)


@pytest.mark.parametrize("gold", ["gold.tsv", "gold-utf16.txt"])
@pytest.mark.parametrize("scores", ["scores.tsv", "scores-semicolon.csv"])
@pytest.mark.parametrize(
    ("threshold", "expected"),
    [(0.2, [2 / 3, 2 / 3, 2 / 3]), (0.18, [1 / 2, 1 / 3, 0.4]), (0, [None, 0, 0])],
)
def test_another_tools_scores_have_the_known_figures(run, gold, scores, threshold, expected):
    flags = ["--scores", CASES / scores, "--threshold", threshold, "--format", "json"]
    result = json.loads(run("evaluate", CASES / gold, *flags).stdout)
    figures = [result[name] for name in ("precision", "recall", "f1", "auc")]
    assert figures == pytest.approx([*expected, 2 / 3])


@pytest.mark.parametrize("suffix", ["csv", "tsv", "json", "md"])
def test_exported_scores_and_labels_read_back(run, ask, toy_workspace, tmp_path, suffix):
    for text in ("red tape", "apple pie", "hot potato"):
        toy_workspace.gold.label(text, text != "hot potato")
    scores, labels = tmp_path / f"scores.{suffix}", tmp_path / f"labels.{suffix}"
    cosine = ("--method", "composed")
    run("rank", "-w", toy_workspace.path, "--examples", "--output", scores, *cosine)
    run("export", "labels", "-w", toy_workspace.path, "--output", labels)
    own = ask("evaluate", *cosine)
    for again in (ask("evaluate", labels, "--scores", scores), ask("evaluate", scores, *cosine)):
        assert [again[name] for name in ("scored", "auc", "threshold")] == [
            3,
            0.5,
            own["threshold"],
        ]


def test_exported_vectors_load_in_gensim(run, toy_workspace, tmp_path):
    run("export", "vectors", "-w", toy_workspace.path, "--output", tmp_path / "vectors.txt")
    vectors = KeyedVectors.load_word2vec_format(tmp_path / "vectors.txt")
    nearest = toy_workspace.show("red tape").neighbours[0]
    assert vectors.similarity("red_tape", nearest.word) == pytest.approx(
        nearest.similarity, abs=5e-4
    )


def test_markup_and_control_bytes_stay_text(run, tmp_path):
    run("build", CASES / "markup.txt", "-w", tmp_path / "w", "--workers", 1)
    shown = run("find", "red tape", "-w", tmp_path / "w", color=True).stdout
    assert "[/]" in shown
    assert "\x1b" not in shown
    run("find", "red tape", "-w", tmp_path / "w", "--output", tmp_path / "uses.csv")
    rows = list(csv.reader((tmp_path / "uses.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == 1 + 3
    assert not any(cell.startswith("=") for row in rows for cell in row)


def test_a_corpus_can_come_compressed_on_standard_input(run, tmp_path):
    built = run("build", "-", "-w", tmp_path, "--workers", 1, input=gzip.compress(b"a red tape"))
    assert "too small for vectors" in built.stderr
    assert "stdin:1" in run("find", "red tape", "-w", tmp_path).stdout


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("build missing.txt -w w", "missing.txt: no such file"),
        ("build empty.txt -w w", "is empty"),
        ("build binary.txt -w w", "binary"),
        ("build marks.txt -w w", "No words"),
        ("build marks.txt -w w --lang gibberish", "Unknown language"),
        ("build marks.txt -w marks.txt", "is a file"),
        ("rank -w nowhere", "not a workspace"),
        ("evaluate marks.txt", "marks.txt"),
        ("export vectors --output v.txt.gz", "uncompressed"),
        ("rank --output marks.txt", "exists"),
    ],
)
def test_bad_input_gets_one_line_with_its_cause(run, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    for name, content in {"empty": b"", "binary": bytes(range(256)), "marks": b"?! --"}.items():
        Path(f"{name}.txt").write_bytes(content)
    result = run(*words.split(), *["--workers", 1] * words.startswith("build"))
    assert (result.exit_code, result.stdout) == (1, "")
    [error] = [line for line in result.stderr.splitlines() if line.startswith("Error")]
    assert cause in error
    assert result.stderr.endswith(error + "\n")


@pytest.mark.parametrize(
    "words", ["rank --method magic", "rank --threshold nan", "show", "build x"]
)
def test_a_wrong_call_exits_with_two(run, words):
    assert run(*words.split()).exit_code == 2


def test_without_a_workspace_the_demo_answers_and_head_ends_it_quietly(demo_workspace):
    result = subprocess.run(
        f"'{COMMAND}' rank | head -1", shell=True, capture_output=True, text=True
    )
    assert result.stdout.startswith("expression")
    assert all("demo" in line for line in result.stderr.splitlines())


def test_help_loads_none_of_the_heavy_libraries():
    script = (
        "from mwe_explorer.tui.cli import main; import sys; main(['--help'], standalone_mode=False)"
    )
    script += "; print({'numpy', 'textual', 'rich', 'scipy'} & set(sys.modules))"
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.endswith("set()\n")


def test_a_build_counts_one_document_in_the_singular(run, tmp_path):
    (tmp_path / "a.txt").write_text("Cut the red tape.")
    result = run("build", tmp_path / "a.txt", "-w", tmp_path / "built", "--workers", "1")
    assert "4 words, 1 document and 0 candidates" in result.stderr
