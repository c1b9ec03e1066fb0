from datetime import date, datetime, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mwe_explorer.engine.corpus.fields.columns import MAX_FIELDS, make_fields, raw_columns
from mwe_explorer.engine.corpus.fields.field import DATE, NUMBER, TEXT, Fields

DAYS = ["%Y-%m-%d", "%d.%m.%Y", "%d/%m/%Y", "%d %b %Y", "%A, %B %d, %Y"]
CLOCKS = st.sampled_from(["", " %H:%M:%S.%f+00", ", %I:%M %p PST", " %H:%M Uhr", " at %H:%M -0330"])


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
        "2024-W20-4",
        *("2024-05-16 10:00:00+00", "2024-05-16 09:00 CET", "5/16/2024 9:00 p.m.", "5/16/24, 9 PM"),
        *("16.05.2024 10:15 Uhr", "Do., 16. Mai 2024, 10.15 Uhr", "16. Mai 2024 um 9 Uhr"),
        *("May 16, 2024 at 9:00\u202fp.m. EST", "9:00 PM - 16 May 2024", "10:15, 16.05.2024"),
        *("Thu May 16 2024 10:15:00 GMT+0200 (Central European Summer Time)", "20240516101500"),
        *("jeu. 16 mai 2024 à 10h15", "16 de maio de 2024", "2024年5月16日", "2024. 05. 16."),
        *("2024:05:16 10:15:00", "16/May/2024:10:15:00 -0700", "20240516T101500Z", "45428.4375"),
        *("45428,4375", "45,428", "1715860800.25", "1.7158608E+09", "1715860800000000000"),
        *("2024-05-16T10:15:00+02:00[Europe/Paris]", "2024 May 16", "16MAY2024", "16 mei 2024"),
    ],
)
def test_a_date_is_read_however_it_is_spelt(spelling):
    assert read("Date", [spelling]) == (DATE, ["2024-05-16"])


@pytest.mark.parametrize("spelling", ["1850", "1850.0", "1,850", "c. 1850", "[1850?]", "1850/51"])
def test_a_year_is_read_however_it_is_spelt(spelling):
    assert read("year", [spelling]) == (DATE, [1850])


@pytest.mark.parametrize("spelling", ["May 2024", "05/2024", "5.2024", "2024-05-00", "00.05.2024"])
def test_a_month_is_given_no_day(spelling):
    assert read("date", [spelling]) == (DATE, ["2024-05"])


@given(st.dates(date(1500, 1, 1), date(2099, 12, 31)), st.times(), st.sampled_from(DAYS), CLOCKS)
def test_no_clock_or_zone_changes_the_day(day, time, layout, clock):
    written = datetime.combine(day, time).strftime(layout + clock)
    assert read("date", [written]) == read("sitting", [written]) == (DATE, [day.isoformat()])


def test_a_year_of_two_digits_is_never_in_the_future():
    today = date.today()
    tomorrow = today + timedelta(days=1)
    written = ["1/2/55", "1-Feb-00", f"{today:%d/%m/%y}", f"{tomorrow:%d.%m.%y}", "13/2/2155"]
    expected = ["1955-02-01", "2000-02-01", str(today), f"{tomorrow.year - 100}-{tomorrow:%m-%d}"]
    assert read("date", written)[1] == [*expected, "2155-02-13"]


def test_a_date_of_zeros_is_missing():
    values = ["0000-00-00", "0000-00-00 00:00:00", "00.00.0000", "2024-05-16"]
    assert read("date", values) == read("sitting", values) == (DATE, [None] * 3 + ["2024-05-16"])


def test_what_could_not_be_read_is_reported_and_not_guessed():
    notes = []
    values = ["3 grudnia 2024", "2024-02-30", "soon", "16 May", "2023", "2024-05-16"]
    assert read("date", values, notes)[1] == [2024, 2024, "soon", "16 May", 2023, "2024-05-16"]
    read("year", ["Heisei 3", "Reiwa 2"], notes)
    assert notes == [
        "In date, 2 values gave no date: 'soon'.",
        "In date, 2 values gave only a year: '3 grudnia 2024'.",
        "In year, most values gave no date: 'Heisei 3'. Write 2024-12-31.",
    ]


def test_a_field_called_time_holds_unix_times_or_durations():
    assert read("ts", ["1715860800.000200"]) == (DATE, ["2024-05-16"])
    assert read("time", ["12", "1850.5"]) == (NUMBER, [12, 1850.5])


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (["1,500", "12.0", "12", "NA"], [1500, 12, 12, None]),
        (["1,500", "1,234.5", "-3"], [1500, 1234.5, -3]),
        (["1.500", "1.234,5", "0,25"], [1500, 1234.5, 0.25]),
        (["1.234", "2.0"], [1.234, 2]),
        (["1.1", "1.10", "1.2"], ["1.1", "1.10", "1.2"]),
        (["01067", "04109"], ["01067", "04109"]),
    ],
)
def test_numbers_are_numbers_unless_their_spelling_matters_and_stay_so_when_read_again(
    written, expected
):
    assert read("n", written) == (NUMBER, expected)
    [field] = fields_of([{"n": value} for value in written]).kept
    assert field.missing == len(set(expected) - {None})
    assert read("n", [field.values[code] for code in field.codes]) == (NUMBER, expected)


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
