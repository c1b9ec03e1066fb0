import gzip
import textwrap
from pathlib import Path

import numpy as np
import pytest

from mwe_explorer import engine
from mwe_explorer.engine.build import shards
from mwe_explorer.engine.corpus.corpus import corpus_of
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.corpus.tokens import tokenise
from tests import toy

CASES = Path(__file__).parents[2] / "cases"


def test_a_corpus_built_in_shards_equals_the_one_made_in_memory(built, monkeypatch):
    monkeypatch.setattr(shards, "SHARD_SIZE", 1)
    text = "\n".join(toy.documents(250)).replace("pie", "pié 😀")
    workspace = built(text)
    stored, plain = workspace._contents.build.corpus, corpus_of(tokenise(text), language_of("en"))
    for name in (
        "spellings",
        "lemmas",
        "tags",
        "breaks",
        "index",
        "index_starts",
        "context_starts",
    ):
        assert np.array_equal(getattr(stored, name), getattr(plain, name)), name
    last = workspace.find("red tape")[-1]
    assert last.match == "red tape"
    assert last.source == f"corpus.txt:{1 + text.count(chr(10), 0, text.rindex('red tape'))}"


def test_one_long_line_gives_the_same_results_as_wrapped_lines(built):
    line = " ".join(" ".join(toy.documents(250)).split())
    assert built(line).rank() == built(textwrap.fill(line)).rank()


def test_a_million_distinct_words_leave_the_frequent_ones_exact(built):
    rare = (f"{n}x" if n % 100 else f"{n}x red tape" for n in range(1_000_000))
    workspace = built(" ".join(rare))
    assert workspace.score(["red tape"])[0].frequency == 10_000
    assert len(workspace._contents.build.corpus.vocabulary.spellings) == 1_000_000 + 3


def test_a_use_keeps_its_wording_and_place_after_the_sources_are_gone(tmp_path):
    text = "Títle\r\n\r\n(“Oh,” she said —\r\n“the  Red-Tape!”)\r\n\r\nNext."
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(text.encode()))
    workspace = engine.build(tmp_path / "a.txt.gz", tmp_path / "w")
    (tmp_path / "a.txt.gz").unlink()
    [line] = workspace.find("red tape")
    assert (line.left, line.match, line.right) == ("(“Oh,” she said — “the ", "Red-Tape", "!”)")
    assert line.source == "a.txt.gz:4"


def test_formats_mix_in_one_folder_and_strays_are_reported(tmp_path):
    (folder := tmp_path / "corpus").mkdir()
    (folder / "a.txt").write_text("It ends in red")
    (folder / "b.txt").write_text("tape is next. Cut the red tape.")
    (folder / "c.csv").write_text('id,text\n1,"More red tape, and red"\n2,tape\n')
    (folder / "d.jsonl").write_text('{"text": "one"}\n{"text": "two\\nred tapes"}\n')
    (folder / "e.png").write_bytes(b"\x89PNG" + bytes(range(32)) * 9)
    workspace = engine.build(folder, tmp_path / "w")
    sources = [line.source for line in workspace.find("red tape")]
    assert sources == ["b.txt:1", "c.csv:2", "d.jsonl:2"]
    assert workspace.corpus.documents == 6
    assert any(note.startswith("Skipped e.png") for note in workspace.corpus.notes)


def test_a_contraction_is_one_word(tmp_path):
    workspace = engine.build(CASES / "contraction.conllu", tmp_path / "w", lang="de")
    assert len(workspace.find("zur Sprache bringen")) == 1


def test_lemmas_that_a_file_gives_are_used(built):
    rows = [("Zorbed", "zorble"), ("quuxen", "quux")]
    lines = [f"{n}\t{form}\t{lemma}" + "\t_" * 7 for n, (form, lemma) in enumerate(rows, 1)]
    workspace = built("\n".join(lines) + "\n\n", "a.conllu")
    assert [line.match for line in workspace.find("zorble quux")] == ["Zorbed quuxen"]
    assert len(workspace.find("zorbed quuxen")) == 1


def test_with_lines_as_the_unit_no_use_crosses_one(built):
    assert built("red\ntape", unit="line").find("red tape") == []


def test_an_absurdly_long_word_is_refused_with_its_file(built):
    with pytest.raises(engine.ExplorerError, match=r"corpus\.txt.*longer than 10,000"):
        built("a " + "x" * 10_001)


def test_a_users_stop_list_replaces_the_languages(built):
    workspace = built("\n".join(toy.documents()), stop_words=["Red", "the", "is"])
    assert [part.word for part in workspace.show("red tape").parts] == ["tape"]


def test_a_language_without_rules_draws_its_stop_list_from_the_corpus(built):
    text = " ".join(f"le mot{n} de la pomme{n % 900}." for n in range(2000))
    vocabulary = built(text, lang="ca")._contents.build.corpus.vocabulary
    assert not vocabulary.is_content(vocabulary.find_lemma("de"))
    assert vocabulary.is_content(vocabulary.find_lemma("pomme7"))
