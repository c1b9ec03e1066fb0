import gzip
import os
from pathlib import Path

import openpyxl
import pytest

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats import table
from mwe_explorer.engine.formats.cells import parse_number
from mwe_explorer.engine.formats.gold import read_gold
from mwe_explorer.engine.formats.lists import read_expressions, read_scores, read_stop_words
from mwe_explorer.engine.formats.table import read_table

ROWS = [("hot potato", 0.05), ("café owner", 0.6)]


def read(tmp_path, content, name="list.csv", **options):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_table(path, **options)


def scored(sheet):
    column = sheet.require("expression", position=0)
    numbers = sheet.numbers(sheet.require("score", position=1))
    return [(row.cell(column), number) for row, number in zip(sheet.rows, numbers, strict=True)]


@pytest.mark.parametrize(
    "content",
    [
        "expression,score\nhot potato,0.05\ncafé owner,0.6",
        "hot potato\t0.05\rcafé owner\t0.6\r",
        "hot potato;0,05\r\n\r\ncafé owner;0,6\r\n",
        'Score, EXPRESSION\n"0,05", "hot potato"\n60%, café owner\n',
        "Pilot, second round\n\nexpression;score;\nhot potato;0,05;\n;;\ncafé owner;0,6;\n",
        "Exported,today\nexpression,score\nhot potato,.05\ncafé owner,6e-1\n",
        "My scores\nhot potato,0.05\ncafé owner,0.6\n",
        "sep=;\nexpression;score\nhot potato;0,05\ncafé owner;0,6\n",
        "# made by a script, today\nhot potato\t0.05\n# more\ncafé owner\t0.6\n",
        "expression,score\nhot potato,0.05\n\ufeffexpression,score\ncafé owner,0.6\n",
        "# Scores\n\nexpression | score\n--|--:\nhot potato | 0.05\ncafé owner | 0.6\n",
        '{"hot potato": 0.05, "café owner": 0.6}',
        '{"expression": "hot potato", "score": 0.05}\n{"score": 0.6, "expression": "café owner"}',
        "hot potato\t0.05\ncafé owner\t0.6\n".encode("utf-16"),
        "hot potato\t0.05\ncafé owner\t0.6\n".encode("utf-16-le"),
        "hot potato,0.05\ncafé owner,0.6\n".encode("cp1252"),
        "hot potato,0.05\ncafé owner,0.6\n".encode("utf-8-sig"),
        gzip.compress("hot potato,0.05\ncafé owner,0.6\n".encode(), mtime=0),
    ],
    ids=lambda content: ascii(content[:24]),
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, content):
    assert scored(read(tmp_path, content, "list.txt")) == ROWS


def test_a_workbook_is_read_from_the_sheet_that_has_the_table(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Data")
    for row in [("Pilot",), (), ("Expression", "Score"), *ROWS]:
        sheet.append((None, *row))
    book.save(tmp_path / "list.xlsx")
    found = read_table(tmp_path / "list.xlsx")
    assert scored(found) == ROWS
    assert [row.line for row in found.rows] == [4, 5]
    assert "'Data'" in found.notes[0]


def test_stray_quotation_marks_in_an_unquoted_file_lose_no_row(tmp_path):
    sheet = read(tmp_path, '1\t"Go, he said\tnull\n2\tand went"\tx\n3\tend\ty\n')
    assert [row.cells[1] for row in sheet.rows] == ['"Go, he said', 'and went"', "end"]


def test_a_spreadsheets_quoting_is_undone_and_lines_are_still_counted(tmp_path):
    sheet = read(tmp_path, 'expression\tnote\n"a ""b"""\t"two\nlines"\nc d\t"x\ty"\n')
    assert sheet.rows == ((2, ('a "b"', "two\nlines")), (4, ("c d", "x\ty")))


def test_a_header_of_unknown_names_is_known_by_the_numbers_below_it(tmp_path):
    sheet = read(tmp_path, "item,value\nhot potato,0.05\n")
    assert (sheet.header, len(sheet.rows)) == (("item", "value"), 1)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "list.csv: the file is empty"),
        (bytes(range(256)), "binary"),
        (b"PK\x03\x04 broken", "not a spreadsheet"),
        ('expression,score\n"hot potato,1\ncold feet,2\n', "line 2: a quotation mark"),
        ("expression,score\nhot potato,0,05\n", "line 2: 3 cells in a table of 2 columns"),
        ("expression,score\nhot potato,high\n", "line 2: 'high' is not a number"),
        ("expression;score\na b;1,234\nc d;0.5\n", "line 2: '1,234' could be"),
        ("expression,rank\na b,1\n", "no column 'score' among expression, rank"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_bad_table_is_refused_with_its_cause(tmp_path, content, message):
    with pytest.raises(ExplorerError, match=message):
        scored(read(tmp_path, content))


def test_utf8_with_rare_signs_is_not_taken_for_windows_1252(tmp_path):
    assert read(tmp_path, "de is −0.2.").rows[0].cells == ("de is −0.2.",)


def test_another_encoding_can_be_named(tmp_path):
    sheet = read(tmp_path, "белая ворона;1".encode("cp1251"), encoding="cp1251")
    assert scored(sheet) == [("белая ворона", 1)]
    with pytest.raises(ExplorerError, match="'klingon' is not an encoding"):
        read(tmp_path, "a b", encoding="klingon")


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(ExplorerError, match=r"nope\.csv: no such file"):
        read_table(tmp_path / "nope.csv")
    with pytest.raises(ExplorerError, match="this is a folder"):
        read_table(tmp_path)


def test_a_list_past_the_row_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(table, "MAX_LIST_ROWS", 10)
    assert len(read(tmp_path, "expression\n" + "a b\n" * 10).rows) == 10
    with pytest.raises(ExplorerError, match="may have 10 rows"):
        read(tmp_path, "a b\n" * 11)


@pytest.mark.parametrize(
    ("cell", "number"),
    {
        "0,5": 0.5,
        "1.234,5": 1234.5,
        "1,234.5": 1234.5,
        "1 234": 1234,
        "1,234,567": 1234567,
        **dict.fromkeys(("nan", "inf", "1e999", "1_000", "1.2.3", ""), None),
        "−3": -3,
        "5 %": 0.05,
        "1,5E-2": 0.015,
    }.items(),
)
def test_numbers_are_read_as_people_write_them(cell, number):
    assert parse_number(cell) == number


def test_every_published_table_keeps_every_row(shared):
    paths = sorted((shared / "data/published").glob("*/*.t[sx][vt]"))
    assert len(paths) > 20
    for path in paths:
        sheet = read_table(path)
        lines = path.read_text(encoding="utf-8").rstrip("\n").split("\n")[bool(sheet.header) :]
        assert ["\t".join(row.cells) for row in sheet.rows] == lines, path.name


@pytest.mark.skipif(not Path("/dev/fd").is_dir(), reason="needs pipes that have paths")
@pytest.mark.parametrize("read", [read_expressions, read_gold, read_scores, read_stop_words])
def test_a_list_from_a_pipe_is_read_like_one_from_a_file(tmp_path, read):
    (path := tmp_path / "list").write_text("red tape\t1\nhot potato\t0\n")
    source, sink = os.pipe()
    os.write(sink, path.read_bytes())
    os.close(sink)
    try:
        assert read(Path(f"/dev/fd/{source}")) == read(path)
    finally:
        os.close(source)
