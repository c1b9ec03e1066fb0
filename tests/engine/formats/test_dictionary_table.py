import json
from pathlib import Path

import pytest

from mwe_explorer.engine import ExplorerError
from mwe_explorer.engine.formats.dictionary_table import read_dictionary

CASES = Path(__file__).parents[2] / "cases" / "tables"
MEANINGS = {"red tape": "needless rules", "bite the dust": "to die"}
CELLS = {
    "E": list(MEANINGS),
    "M": list(MEANINGS.values()),
    "X": ["There is too much red tape.", "Another one bit the dust."],
    "S": ["OED p. 1", "Brewer, p. 20"],
    "U": ["https://example.org/1", "https://example.org/2"],
}


def table(header, layout):
    rows = ("\t".join(CELLS[column][row] for column in layout) for row in range(2))
    return "\n".join([header.replace(",", "\t"), *rows])


@pytest.fixture
def read(tmp_path):
    def meanings(text, name="mine.tsv", **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return {
            e.expression: e.meaning for e in read_dictionary(tmp_path / name, **options).entries
        }

    return meanings


@pytest.mark.parametrize(
    ("name", "meaning", "size", "columns"),
    [
        ("dictionary-translation.csv", "Bürokratie", 3, ("'English'", "'German'")),
        ("dictionary-source.csv", "needless rules", 3, ("'Term'", "'Description'")),
        ("dictionary-mapping.json", "needless rules", 2, ("1", "2")),
    ],
)
def test_the_cases_give_their_meanings_and_name_their_columns(name, meaning, size, columns):
    found = read_dictionary(CASES / name, language="en")
    assert (found.entries[0].expression, found.entries[0].meaning) == ("red tape", meaning)
    assert len(found.entries) == size
    assert "from column {} and the meanings from column {}.".format(*columns) in found.notes[-1]


@pytest.mark.parametrize(
    ("header", "layout"),
    [
        ("", "EXM"),
        ("", "XEMU"),
        ("Front,Back", "EM"),
        ("English idiom,Example sentences,Meaning in English", "EXM"),
        ("Beispiel,Redewendung,Quelle,Sinn", "XESM"),
        ("Idiom,Foo,Bar", "EXM"),
        ("Deutsch,English", "ME"),
        ("EN,Notes,Magyar", "ESM"),
    ],
)
def test_no_header_is_an_entry_and_no_example_or_source_a_meaning(read, header, layout):
    assert read(table(header, layout), language="en") == MEANINGS


@pytest.mark.parametrize(
    ("header", "layout", "problem", "column"),
    [
        ("", "ESM", "may be in column 2 or 3", 3),
        ("English,French,German", "ESM", "may be in column 'French' or 'German'", "german"),
        ("Kifejezés,Jelentés", "EM", "may be a header or an entry", "Jelentés"),
        ("Idiom,Notes", "EM", "no column of meanings", "Notes"),
    ],
)
def test_what_is_ambiguous_is_refused_with_the_flag_that_settles_it(
    read, header, layout, problem, column
):
    with pytest.raises(ExplorerError, match=f"{problem}.*--meaning-column"):
        read(table(header, layout))
    assert read(table(header, layout), meaning_column=column) == MEANINGS


def test_a_table_that_was_typed_or_pasted_from_a_chat_gives_the_same(read):
    typed = table("English,German,Example", "EMX").replace("\t", ", ")
    assert read(typed) == read(f"```csv\n{typed}\n```\n") == MEANINGS


def test_a_first_entry_that_looks_like_a_header_is_kept_when_columns_go_by_number(read):
    assert read(table("hogwash,nonsense", "EM"), meaning_column=2)["hogwash"] == "nonsense"
    assert read(table("hogwash,utter nonsense", "EM"))["hogwash"] == "utter nonsense"


def test_the_command_takes_both_columns(run, toy_workspace, tmp_path):
    (path := tmp_path / "mine.tsv").write_text(table("", "SME"))
    add = ("dictionary", "add", path, "-w", toy_workspace.path)
    assert "no column '4'" in run(*add, "--meaning-column", 4).stderr
    assert run(*add, "--expression-column", 3, "--meaning-column", 2).exit_code == 0
    assert "needless rules" in run("entry", "red tape", "-w", toy_workspace.path).stdout


@pytest.mark.parametrize(
    "content",
    [
        MEANINGS,
        {"version": 2, "idioms": MEANINGS},
        {key: [value] for key, value in MEANINGS.items()},
        {key: {"example": "Some text.", "meaning": value} for key, value in MEANINGS.items()},
    ],
)
def test_a_json_object_maps_expressions_to_meanings(read, content):
    assert read(json.dumps(content, indent=1), "mine.json") == MEANINGS


def test_a_json_object_that_names_its_columns_is_one_entry(read):
    record = {"expression": "red tape", "meaning": "rules"}
    assert read(json.dumps(record), "mine.json") == {"red tape": "rules"}
