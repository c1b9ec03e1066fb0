import numpy as np
import pytest

from mwe_explorer.engine.corpus.fields.columns import MAX_FIELDS, make_fields, raw_columns
from mwe_explorer.engine.corpus.fields.field import DATE, NUMBER, TEXT, Fields


def fields_of(records, notes=None):
    columns = raw_columns(tuple(record.items()) for record in records)
    return Fields(make_fields([(columns, np.arange(len(records)))], [] if notes is None else notes))


def read(name, values, notes=None):
    [field] = fields_of([{name: value} for value in values], notes).kept
    return field.kind, [field.value(code) for code in field.codes]


@pytest.mark.parametrize(
    "spelling",
    [
        *("2024-05-16", "2024/5/16", "16.05.2024", "16. 5. 2024", "16/05/2024", "5/16/2024"),
        *("16 May 2024", "May 16th, 2024", "16. Mai 2024", "16-May-24", "16.05.24", "20240516"),
        *("2024-05-16T23:10:00.5+02:00", "Thu, 16 May 2024 10:00:00 GMT", "5/16/2024 3:04 PM"),
        *("Thu May 16 20:19:24 +0000 2024", "45428", "1715860800", "1715860800000"),
    ],
)
def test_a_date_is_read_however_it_is_spelt(spelling):
    assert read("Date", [spelling]) == (DATE, ["2024-05-16"])


@pytest.mark.parametrize("spelling", ["1850", "1850.0", "1,850", "c. 1850", "[1850?]", "1850/51"])
def test_a_year_is_read_however_it_is_spelt(spelling):
    assert read("year", [spelling]) == (DATE, [1850])


def test_the_column_shows_whether_the_day_comes_first_and_a_note_says_if_it_does_not():
    assert read("date", ["03/04/2024", "12/25/2024"])[1] == ["2024-03-04", "2024-12-25"]
    assert read("date", ["03/04/2024", "25/12/2024"])[1] == ["2024-04-03", "2024-12-25"]
    notes = []
    read("date", ["03/04/2024", "01/02/2023"], notes)
    assert "day first" in notes[0]


def test_dates_are_known_under_any_name_and_other_numbers_are_not_dates():
    assert read("sitting", ["1 May 1990", "2 June 1991"])[0] == DATE
    assert read("words", ["1090", "1408", "2146"])[0] == NUMBER
    assert read("candidate", ["12", "7"])[0] == NUMBER
    assert read("url", ["https://example.org/2020/may/03/red-tape"])[0] == TEXT
    assert read("title", ["1824-Monroe", "Nineteen 1984"])[0] == TEXT


def test_dates_and_numbers_are_in_their_own_order_with_the_missing_value_last():
    dates = ["2 Jan 1900", "n.d.", "NA", "1899-12-31"]
    fields = fields_of(
        [{"date": d, "page": p} for d, p in zip(dates, ["10", "9", "", "100"], strict=True)]
    )
    assert list(fields["date"].values) == ["1899-12-31", "1900-01-02", "n.d.", ""]
    assert list(fields["page"].values) == ["9", "10", "100", ""]
    assert [fields["decade"].value(code) for code in fields["decade"].codes] == [
        1900,
        None,
        None,
        1890,
    ]


def test_spellings_of_one_name_or_value_are_merged_under_the_commonest():
    records = [{"Party": "Die Linke"}, {"party ": "DIE\n  LINKE"}, {"PARTY": "DIE\xa0LINKE"}, {}]
    [field] = fields_of(records).kept
    assert field.name == "party"
    assert [field.value(code) for code in field.codes] == ["DIE LINKE"] * 3 + [None]


def test_a_mark_is_for_thousands_unless_the_column_has_it_as_a_decimal_mark():
    assert fields_of([{"n": "1,200"}, {"n": "3.5"}])["n"].numbers.tolist() == [3.5, 1200]
    assert fields_of([{"n": "1,200"}, {"n": "3,5"}])["n"].numbers.tolist() == [1.2, 3.5]


def test_long_identifiers_stay_apart():
    ids = ["1050118621198921728", "1050118621198921729"]
    assert read("id", ids) == (TEXT, ids)


def test_records_with_ever_new_keys_keep_the_first_fields_and_say_so():
    notes = []
    fields = fields_of([{f"key {n}": "x"} for n in range(MAX_FIELDS + 3)], notes)
    assert len(fields.kept) == MAX_FIELDS
    assert notes == [f"Left out 3 fields after the first {MAX_FIELDS}."]
