import csv
import json
from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats import export
from mwe_explorer.engine.formats.export import Table, render_lines, write_table
from mwe_explorer.engine.formats.table import read_table

awkward = st.text(" \t\r\n\"',;|\\=+-@#&<>*_[]{}`:a1é\x1b\u2028\xa0", max_size=8)
anything = st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff"), max_size=8)
texts = awkward | anything
numbers = st.none() | st.floats(allow_nan=False, allow_infinity=False)


def render(table, format):
    return "".join(render_lines(table, format))


@dataclass(frozen=True)
class Neighbour:
    word: str
    similarity: float


@pytest.mark.parametrize("format", [each for each in export.FORMATS if each != "latex"])
@given(rows=st.lists(st.tuples(texts.filter(str.strip), texts, numbers), max_size=5))
@example(rows=[("a\tb\tc\nd", "e", 1.0)])
@example(rows=[("=1+1", "'=1+1", -0.5), ("# x", "a\\", None), ("--|--", "&#10;", 1.234)])
def test_what_we_export_we_read_back_unchanged(tmp_path_factory, format, rows):
    path = tmp_path_factory.mktemp("export") / f"list.{format}"
    write_table(Table(("expression", "note", "score"), rows), path)
    sheet = read_table(path)
    assert [row.cells[:2] for row in sheet.rows] == [row[:2] for row in rows]
    assert sheet.numbers(2) == [row[2] for row in rows]


@pytest.mark.parametrize("format", [each for each in export.FORMATS if each != "latex"])
@given(cells=st.lists(texts.filter(str.strip), min_size=1, max_size=5))
@example(cells=["a b, 1", "=c d; 2", "-|-"])
def test_a_single_column_reads_back_unchanged_too(tmp_path_factory, format, cells):
    path = tmp_path_factory.mktemp("export") / f"list.{format}"
    write_table(Table(("expression",), [(cell,) for cell in cells]), path)
    assert [row.cells for row in read_table(path).rows] == [(cell,) for cell in cells]


def test_csv_opens_in_excel_with_its_accents_and_runs_no_formula(tmp_path):
    rows = [("=1+1", -0.5), ("@café", -2), ("-ish", None), (" +1", True)]
    write_table(Table(("text", "score"), rows), tmp_path / "a.csv")
    mark, text = (content := (tmp_path / "a.csv").read_text("utf-8"))[0], content[1:]
    assert mark == "\ufeff"
    assert list(csv.reader(text.splitlines()))[1:] == [
        ["'=1+1", "-0.5"],
        ["'@café", "-2"],
        ["'-ish", ""],
        ["' +1", "true"],
    ]


def test_json_has_null_for_nan_and_takes_numpy_numbers():
    table = Table(("a", "b", "c"), [(np.float32("nan"), np.int64(3), np.float64(0.5))])
    assert json.loads(render(table, "json")) == [{"a": None, "b": 3, "c": 0.5}]
    assert json.loads(render(Table(("a",), []), "json")) == []


def test_dataclasses_become_columns():
    assert render(Table.of([Neighbour("a", 0.5)], Neighbour), "tsv") == "word\tsimilarity\na\t0.5\n"


def test_a_record_nests_in_json_and_is_flat_elsewhere():
    record = {"score": float("nan"), "near": (Neighbour("rule", 0.5),)}
    assert json.loads(export.render_record(record, "json")) == {
        "score": None,
        "near": [{"word": "rule", "similarity": 0.5}],
    }
    assert export.render_record(record, "csv").splitlines() == [
        "field,value",
        "score,",
        "near.1.word,rule",
        "near.1.similarity,0.5",
    ]


def test_a_file_is_replaced_only_on_request_and_only_by_a_whole_one(tmp_path):
    def failing():
        yield ("new",)
        raise OSError(28, "No space left on device")

    path = tmp_path / "a.tsv"
    path.write_text("old")
    with pytest.raises(ExplorerError, match=r"exists.*--force"):
        write_table(Table(("a",), []), path)
    with pytest.raises(ExplorerError, match="no space left"):
        write_table(Table(("a",), failing()), path, overwrite=True)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])
    write_table(Table(("a",), []), path, overwrite=True)
    assert path.read_text() == "a\n"


@pytest.mark.parametrize(("name", "message"), [("a.xlsx", "use .csv"), ("no/a.csv", "no folder")])
def test_a_target_that_cannot_be_written_is_explained(tmp_path, name, message):
    with pytest.raises(ExplorerError, match=message):
        write_table(Table(("a",), []), tmp_path / name)


def test_vectors_load_in_gensim_though_expressions_hold_spaces(tmp_path):
    from gensim.models import KeyedVectors

    vectors = np.random.default_rng(0).normal(size=(3, 4)).astype(np.float32)
    export.write_word2vec(["café", "red tape", "red_tape"], vectors, tmp_path / "v.txt")
    loaded = KeyedVectors.load_word2vec_format(tmp_path / "v.txt")
    assert loaded.index_to_key == ["café", "red_tape", "red_tape#2"]
    assert np.array_equal(loaded.vectors, vectors)
