import pytest

from mwe_explorer.engine import ExplorerError
from mwe_explorer.engine.corpus.fields.metadata import of_metadata, of_name_pattern, read_metadata


def joined(tmp_path, table, names, notes=None):
    (tmp_path / "table.csv").write_text(table, encoding="utf-8")
    records = of_metadata(
        read_metadata(tmp_path / "table.csv"), names, [] if notes is None else notes
    )
    return [dict(record) for record in records]


@pytest.mark.parametrize(
    "cell", ["emma", "Emma.txt", "EMMA.txt.xz", "C:\\books\\old\\Emma.txt", "Emma.pdf"]
)
def test_a_row_finds_its_file_with_or_without_folders_and_suffixes(tmp_path, cell):
    table = f"My novels\n\nYear;Which\n1815;{cell}\n1847;Jane\n"
    assert joined(tmp_path, table, ["old/Emma.txt.xz", "Jane.txt"]) == [
        {"Year": "1815"},
        {"Year": "1847"},
    ]


def test_a_table_needs_no_known_column_names(tmp_path):
    assert joined(tmp_path, "werk,gattung\nfaust,Drama\n", ["faust.txt"]) == [{"gattung": "Drama"}]


def test_a_file_never_takes_the_row_of_its_namesake_in_another_folder(tmp_path):
    notes = []
    table = "file,year\na/1.txt,1900\nc/1.txt,1950\na/2.txt,1901\n"
    assert joined(tmp_path, table, ["a/1.txt", "b/1.txt"], notes) == [{"year": "1900"}, {}]
    assert notes == [
        "table.csv has no row for 1 file, such as b/1.txt.",
        "table.csv has 2 rows for no file, such as 'c/1.txt'.",
    ]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("file,year\nb,1900\n", "no column names a file"),
        ("file,year\na,1900\nA,1901\n", "two rows for A differ"),
        ("file,year\na,1900\na.txt,1901\n", "two rows for a.txt differ"),
        ("file\na\n", "only one column"),
    ],
)
def test_a_table_that_cannot_be_joined_says_why(tmp_path, table, message):
    with pytest.raises(ExplorerError, match=message):
        joined(tmp_path, table, ["a.txt"])


@pytest.mark.parametrize(
    ("pattern", "name", "values"),
    [
        ("{author}_{title}_{year}", "Anon_Clara_1864.txt.xz", "Anon|Clara|1864"),
        ("{author}_{title}_{year}", "x/Eliot_Adam_Bede_1859.txt", "Eliot|Adam_Bede|1859"),
        ("{author}_{year}.txt", "H.G.Wells_1895.txt.gz", "H.G.Wells|1895"),
        ("{date}-{speaker}-*", "2020-01-02-Smith-3.txt", "2020-01-02|Smith"),
        ("{genre}/{year}", "all/news/1990.txt", "news|1990"),
    ],
)
def test_a_pattern_reads_fields_from_a_name(pattern, name, values):
    [record] = of_name_pattern(pattern, [name], [])
    assert "|".join(value for _, value in record) == values


@pytest.mark.parametrize(("pattern", "message"), [("{a}_{b}", "No file's name"), ("{a", "braces")])
def test_a_pattern_that_fits_nothing_says_so(pattern, message):
    with pytest.raises(ExplorerError, match=message):
        of_name_pattern(pattern, ["one.txt"], [])
