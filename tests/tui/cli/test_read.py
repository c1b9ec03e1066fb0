import csv
import gzip
import json

import pytest


@pytest.fixture
def read(run, toy_workspace):
    return lambda *words, **options: run("read", "-w", toy_workspace.path, *words, **options)


def test_json_has_one_object_for_each_use_with_its_place_in_the_file(read, tmp_path):
    text = "Cafe\u0301\r\nred tape,\r\nand apple pies."
    (tmp_path / "a.txt").write_bytes(text.encode("utf-8-sig"))
    rows = json.loads(read(tmp_path / "a.txt", "--format", "json").stdout)
    assert [text[row["start"] : row["end"]] for row in rows] == ["red tape", "apple pies"]
    assert [row["expression"] for row in rows] == ["red tape", "apple pie"]
    assert all(row["type"] for row in rows)
    assert rows[0]["complexity"] is None
    assert 0 <= rows[1]["complexity"] <= 1
    assert [row["label"] for row in rows] == ["idiomatic", None]
    assert rows[0]["score"] < rows[1]["score"]


def test_standard_input_and_a_compressed_file_give_the_same_rows(read, tmp_path):
    data = "Cut “the” red\r\ntape.".encode("cp1252")
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(data))
    piped = read("-", "--format", "json", input=data).stdout
    assert piped == read(tmp_path / "a.txt.gz", "--format", "json").stdout
    assert json.loads(piped)[0]["match"] == "red\r\ntape"


def test_a_list_an_encoding_and_a_method_are_used(read, toy_workspace, tmp_path):
    (tmp_path / "list.txt").write_text("give * up\n")
    options = "--expressions", tmp_path / "list.txt", "--encoding", "cp1251", "--format", "csv"
    text = "Да, he gave it up for red tape.".encode("cp1251")
    result = read("-", *options, "--method", "first-part", input=text)
    listed, candidate = csv.DictReader(result.stdout.splitlines())
    assert (listed["start"], listed["match"]) == ("7", "gave it up")
    assert float(candidate["score"]) == toy_workspace.show("red tape", method="first-part").score


def test_an_empty_text_gives_an_empty_array_and_says_so(read):
    result = read("-", "--format", "json", input=b"")
    assert (result.exit_code, json.loads(result.stdout)) == (0, [])
    assert "--expressions" in result.stderr


def test_a_missing_or_binary_file_is_one_line_and_exit_code_1(read, tmp_path):
    (tmp_path / "a.bin").write_bytes(bytes(range(256)) * 9)
    for name, cause in (("none.txt", "no such file"), ("a.bin", "binary")):
        result = read(tmp_path / name)
        assert result.exit_code == 1
        assert cause in result.stderr


def test_another_language_has_null_complexities_and_is_told_why(run, built, tmp_path):
    (tmp_path / "list.txt").write_text("ins Wasser fallen\n")
    options = "-w", built("Ein Satz.", lang="de").path, "--expressions", tmp_path / "list.txt"
    result = run("read", "-", *options, "--format", "json", input=b"Es fiel ganz ins Wasser.")
    [row] = json.loads(result.stdout)
    assert (row["match"], row["type"], row["complexity"]) == ("fiel ganz ins Wasser", None, None)
    assert "English only" in result.stderr


def test_a_row_has_its_own_words_and_its_meaning_and_a_glossary_has_each_idiom_once(read):
    text = b"Switch the engine off. Then switch it off again."
    first, _ = json.loads(read("-", "--format", "json", input=text).stdout)
    assert (first["parts"], first["opaque"]) == ([[0, 6], [18, 21]], True)
    [entry] = csv.DictReader(
        read("-", "--glossary", "--format", "csv", input=text).stdout.splitlines()
    )
    assert (entry["meaning"], entry["uses"]) == (first["meaning"], "2")
    assert "model-written" in entry["meaning_source"]
