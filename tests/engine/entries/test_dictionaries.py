import json
import os
from dataclasses import astuple

import pytest

from mwe_explorer import engine
from mwe_explorer.engine.errors import ExplorerError

TEXT = "He spilled the beans. She passed away. They passed away too. We painted the wall."


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "mine.csv").write_text("soup bowls,a deep dish\nred tape,paperwork\n")
    return path


def listed(workspace, **options):
    return {row.expression: row for row in workspace.rank(**options)}


def test_known_parts_the_candidates_as_their_rows_say(toy_workspace):
    every, only, hidden = (listed(toy_workspace, known=each) for each in ("show", "only", "hide"))
    assert only == {name: row for name, row in every.items() if row.known}
    assert hidden == {name: row for name, row in every.items() if not row.known}
    assert "model-written" in only["red tape"].meaning_source
    assert (hidden["soup bowl"].meaning, hidden["soup bowl"].meaning_source) == (None, None)


def test_entries_are_listed_from_a_single_use_up_without_a_score(built):
    workspace = built(TEXT, lang="en")
    rows = listed(workspace, dictionary=True)
    counts = {name: (row.frequency, row.score) for name, row in rows.items()}
    assert counts == {"pass away": (2, None), "spill the beans": (1, None)}
    assert rows["pass away"].meaning == "die"
    assert [*listed(workspace, dictionary=True, min_frequency=2)] == ["pass away"]


def test_the_search_for_entries_is_kept_for_the_next_command(toy_workspace, monkeypatch):
    first = toy_workspace.rank(dictionary=True)
    assert any(row.score is not None for row in first)
    monkeypatch.delattr("mwe_explorer.engine.entries.shelf.find_all")
    assert engine.Workspace(toy_workspace.path).rank(dictionary=True) == first


def test_a_users_table_wins_and_is_kept_without_its_file_until_removed(toy_workspace, table):
    before = listed(toy_workspace, known="only"), listed(toy_workspace, dictionary=True)
    toy_workspace.dictionaries.add(table)
    table.unlink()
    for workspace in (toy_workspace, engine.Workspace(toy_workspace.path)):
        known = listed(workspace, known="only")
        assert (known["red tape"].meaning, known["red tape"].meaning_source) == (
            "paperwork",
            "mine.csv",
        )
        assert known["soup bowl"].meaning == "a deep dish"
        assert "soup bowls" in listed(workspace, dictionary=True)
    toy_workspace.dictionaries.remove("mine.csv")
    assert (listed(toy_workspace, known="only"), listed(toy_workspace, dictionary=True)) == before


def test_a_table_replaces_one_of_its_name_but_not_when_it_is_bad(toy_workspace, table):
    dictionaries = toy_workspace.dictionaries
    dictionaries.add(table)
    table.write_text("soup bowl,a dish\n")
    assert dictionaries.add(table)[-1] == "Replaced mine.csv, with 1 expression."
    table.write_text("soup bowl\n")
    with pytest.raises(ExplorerError, match="no column of meanings"):
        dictionaries.add(table)
    assert astuple(dictionaries.list()[0])[:2] == ("mine.csv", 1)
    with pytest.raises(ExplorerError, match=r"Yours are mine\.csv"):
        dictionaries.remove("starter")


def test_an_idiom_that_the_corpus_lacks_has_its_meaning_and_the_like_that_it_has(built):
    detail = built(TEXT, lang="en").show("kicked the bucket")
    assert (detail.frequency, detail.meaning) == (0, "die")
    assert [(each.expression, each.frequency) for each in detail.synonyms] == [("pass away", 2)]


def test_the_commands_add_list_and_use_a_table(toy_workspace, table, run):
    def printed(*words):
        return json.loads(run(*words, "-w", toy_workspace.path, "--format", "json").stdout)

    assert (
        run("dictionary", "add", table, "--name", "Ours", "-w", toy_workspace.path).exit_code == 0
    )
    assert [row["name"] for row in printed("dictionary", "list")] == [
        *("Ours", "starter", "wiktionary-en")
    ]
    assert printed("show", "soup bowl")["meaning_source"] == "Ours"
    assert {row["known"] for row in printed("rank", "--known", "hide")} == {False}
    assert {row["known"] for row in printed("rank", "--dictionary")} == {True}
    assert "a deep dish" in run("rank", "--dictionary", "-w", toy_workspace.path).stdout
    assert run("rank", "--dictionary", "--expressions", table).exit_code == 2


def test_an_entry_scores_as_it_does_in_any_other_list(toy_workspace, tmp_path):
    (path := tmp_path / "mine.csv").write_text("ship * the,a\nthe permit,b\nglue is red,c\n")
    toy_workspace.dictionaries.add(path)
    rows = toy_workspace.rank(dictionary=True, method="learned")
    assert rows == toy_workspace.score([row.expression for row in rows], method="learned")
    assert "the permit" in [row.expression for row in rows if row.score is not None]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_dictionary_from_a_pipe_needs_a_name(toy_workspace, tmp_path):
    os.mkfifo(tmp_path / "63")
    with pytest.raises(ExplorerError, match="--name"):
        toy_workspace.dictionaries.add(tmp_path / "63")
