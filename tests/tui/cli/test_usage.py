import json

import pytest

from tests import toy

LITERAL, IDIOMATIC = toy.TOPICS["craft"].split()[2:], toy.TOPICS["office"].split()
PAPER_OR_NOT = pytest.mark.parametrize("preset", ["default", "paper"])


def rows(count, start=0, labels=("literally", "figuratively"), match="<b>red</b> <b>tape</b>"):
    for number in range(start, start + count):
        words = (LITERAL, IDIOMATIC)[number % 2]
        one, two, three = (words[(number + step) % len(words)] for step in (0, 3, 4))
        text = f"The {one} and {two} has {match} for a {three} ."
        yield f"u{number}\tred tape\t{labels[number % 2]}\t{text}\n"


@pytest.fixture
def file(tmp_path):
    def write(name, lines):
        (tmp_path / name).write_text("".join(lines), encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def usage(run, toy_workspace):
    return lambda *words: run("usage", *words, "-w", toy_workspace.path)


@pytest.fixture
def answer(usage):
    return lambda *words: json.loads(usage(*words, "--format", "json").stdout)


@PAPER_OR_NOT
def test_predict_answers_every_row_in_order_whatever_its_label_says(answer, file, preset):
    given = ("--train", file("train.tsv", rows(12)), "--preset", preset)
    found = answer("predict", file("a.tsv", rows(4, 20)), *given)
    assert [row["id"] for row in found] == ["u20", "u21", "u22", "u23"]
    assert [row["label"] for row in found] == ["literal", "idiomatic"] * 2
    assert all(0.5 < row["confidence"] <= 1 for row in found)
    for labels in [("figuratively", "literally"), ("both", "?"), ("", "")]:
        assert answer("predict", file("b.tsv", rows(4, 20, labels)), *given) == found


def test_an_unmarked_use_is_found_and_a_missing_one_is_reported(usage, answer, file):
    train = ("--train", file("train.tsv", rows(12)))
    marked = answer("predict", file("a.tsv", rows(4)), *train)
    assert answer("predict", file("b.tsv", rows(4, match="red tape")), *train) == marked
    missing = file("c.tsv", rows(4, match="nothing"))
    assert "not found in 4 texts (first on line 1)" in usage("predict", missing, *train).stderr
    assert len(answer("predict", missing, *train)) == 4


def test_with_no_labels_predict_says_what_it_goes_by(usage, answer, file):
    asked, paper = file("a.tsv", rows(4)), ("--preset", "paper")
    assert "pretrained weights: 4 of 4" in usage("predict", asked).stderr
    assert "guesses" in usage("predict", asked, *paper).stderr
    guessed = answer("predict", asked, *paper)
    assert [row["label"] for row in guessed] == ["literal", "idiomatic"] * 2


@PAPER_OR_NOT
def test_evaluate_tests_against_training_files_beside_both_baselines(answer, file, preset):
    train = ("--train", file("train.tsv", rows(8)), "--train", file("dev.tsv", rows(5, 8)))
    found = answer("evaluate", file("test.tsv", rows(5, 21)), *train, "--preset", preset)
    assert (found["n"], found["trained_on"], found["folds"], found["accuracy"]) == (5, 13, None, 1)
    assert found["majority"]["accuracy"] == found["expression_majority"]["accuracy"] == 0.4
    assert found["corpus"]["fingerprint"]


@PAPER_OR_NOT
def test_evaluate_cross_validates_a_file_or_the_workspaces_labels(usage, answer, file, preset):
    labelled = file("a.tsv", rows(20))
    of_file = answer("evaluate", labelled, "--preset", preset)
    assert (of_file["n"], of_file["folds"], of_file["accuracy"]) == (20, 10, 1)
    usage("import", labelled)
    assert answer("evaluate", "--preset", preset) == of_file | {"files": None}


def test_too_few_labels_for_the_folds_say_what_is_needed(usage, file):
    result = usage("evaluate", file("a.tsv", rows(12, labels=["idiomatic"] * 2)))
    assert result.exit_code == 1
    assert "needs 2 more literal labels" in result.stderr
    assert "needs 10 more labels" in usage("evaluate").stderr


def test_labels_can_be_read_the_other_way_round(answer, file):
    asked, train = file("a.tsv", rows(2)), file("train.tsv", rows(12, labels="10"))
    found = answer("predict", asked, "--train", train, "--reverse")
    assert [row["label"] for row in found] == ["literal", "idiomatic"]


def test_rows_left_out_and_rows_that_disagree_are_reported(usage, file):
    lines = [*rows(2), *rows(1, labels=["idiomatic"]), *rows(1, 4, labels=["both"])]
    said = usage("import", file("a.tsv", lines)).stderr
    assert "Left out 1 row: labelled 'both'" in said
    assert "lines 1 and 3" in said


@pytest.mark.parametrize("suffix", ["csv", "tsv", "json", "md"])
def test_exported_labels_find_their_uses_in_another_workspace(run, built, tmp_path, suffix):
    text = '=1+1 is "red tape", they say.\n\nRed tape\n\n- Cut | the red\ntapes; naïve (red tape).'
    first, second, exported = built(text), built(text), tmp_path / f"labels.{suffix}"
    learner = first.usage.learner("red tape")
    labels = ["literal", "idiomatic", "idiomatic", "literal"]
    for row, label in enumerate(labels):
        learner.answer(row, label)
    run("usage", "export", "-w", first.path, "--output", exported)
    assert "Imported 4 labelled" in run("usage", "import", exported, "-w", second.path).stderr
    assert "Imported 0 labelled" in run("usage", "import", exported, "-w", second.path).stderr
    classified = second.usage.learner("red tape").classified
    assert [classified.answer(row) for row in range(4)] == labels


def test_a_concordance_that_was_labelled_elsewhere_can_be_imported(
    run, usage, answer, file, toy_workspace
):
    found = run("find", "red tape", "-w", toy_workspace.path, "--top", 3, "--format", "tsv")
    header, *lines = found.stdout.splitlines()
    usage("import", file("a.tsv", [f"{header}\tLabel\n", *(f"{x}\tIdiomatic\n" for x in lines)]))
    report = answer("show", "red tape")
    assert (report["idiomatic"], report["not_in_corpus"]) == (3, 0)
    uses = answer("show", "red tape", "--uses")
    assert (len(uses), sum(use["label"] == "idiomatic" for use in uses)) == (report["uses"], 3)


def test_a_corpus_without_vectors_still_learns_but_refuses_the_papers_method(run, built, file):
    given = ("-w", built("Red tape.").path, "--train", file("train.tsv", rows(24)))
    asked = file("a.tsv", rows(2, 30))
    found = json.loads(run("usage", "predict", asked, *given, "--format", "json").stdout)
    assert [row["label"] for row in found] == ["literal", "idiomatic"]
    assert "no vectors" in run("usage", "predict", asked, *given, "--preset", "paper").stderr


def test_the_published_files_load_as_they_are(answer, shared):
    folder = shared / "data/published/semeval2013"
    train, dev = (folder / f"subtask5b_en_lexsample_{name}.txt" for name in ("train", "dev"))
    found = answer("evaluate", dev, "--train", train)
    assert (found["n"], found["trained_on"]) == (357, 1421)
    assert found["accuracy"] > found["expression_majority"]["accuracy"] + 0.15
