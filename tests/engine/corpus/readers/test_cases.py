import json
from pathlib import Path

import pytest

from mwe_explorer import engine
from mwe_explorer.engine.errors import ExplorerError

CASES = Path(__file__).parents[3] / "cases"
ANSWERS = [
    json.loads(line) | {"folder": folder}
    for folder in ("files", "documents")
    for line in (CASES / f"{folder}.jsonl").read_text("utf-8").splitlines()
]


@pytest.mark.parametrize("name", dict.fromkeys(answer["file"] for answer in ANSWERS))
def test_a_file_as_it_really_comes_gives_the_right_counts(tmp_path, name):
    answers = [answer for answer in ANSWERS if answer["file"] == name]
    path = CASES / answers[0]["folder"] / name
    workspace = engine.build(path, tmp_path, lang=answers[0]["lang"])
    found = {
        each["expression"]: len(workspace.corpus.concordance(each["expression"]))
        for each in answers
    }
    assert found == {each["expression"]: each["uses"] for each in answers}


def test_a_corpus_of_numbers_is_not_called_too_small(built):
    notes = " ".join(built(" ".join(map(str, range(3000))), lang="en").corpus.notes)
    assert "apart from numbers and stop words the corpus has 0 different words" in notes
    assert "too small" not in notes


def test_an_overlong_word_is_reported_with_its_own_line(built):
    with pytest.raises(ExplorerError, match=r"corpus\.txt, line 3: a word is longer"):
        built("one\ntwo\n" + "x" * 20_000 + "\nfour\n", lang="en")
