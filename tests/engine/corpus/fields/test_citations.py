import json
import sqlite3
from contextlib import closing

import pytest

from mwe_explorer import engine
from mwe_explorer.engine.formats.lexicon_files import ENTRY_FORMATS

TEXTS = ["We had to cut the red tape there.", "They hate all the red tape in town."]
PRIVATE = {"email": "kim@example.org", "user": "kim77", "birthdate": "1961-08-04"}


def records(**fields):
    return "\n".join(json.dumps({"text": text, **PRIVATE, **fields}) for text in TEXTS)


def exported(workspace):
    lexicon = workspace.export.entries(["red tape"])
    listed = workspace.score(["red tape"], examples=True)
    return "".join(line for each in ENTRY_FORMATS for line in lexicon.lines(each)) + repr([*listed])


@pytest.mark.parametrize(
    ("fields", "citation"),
    [
        ({}, ""),
        ({"date": "2020-05-03", "party": "Red"}, "2020"),
        ({"date": "2020-05-03", "title": "Emma", "author": "Austen, Jane"}, "2020, Austen, Jane"),
        ({"author": "Kim <kim@example.org>", "newspaper": "The Times"}, "The Times"),
        ({"date": "2020-05-03", "speaker": "Kim", "title": "Chat with Kim"}, "2020"),
        ({"date": "2020-05-03", "Absender": "Kim", "Titel": "Chat mit Kim"}, "2020"),
        ({"date": "2020-05-03", "thread_id": "7", "author": "kim77"}, "2020"),
        ({"date": "2020-05-03", "AuthorID": "7", "Author": "kim77"}, "2020"),
    ],
)
def test_a_citation_holds_only_the_time_and_a_field_that_names_the_source(built, fields, citation):
    workspace = built(records(**fields), "posts.jsonl", lang="en")
    assert {each.citation for each in workspace.entries["red tape"].examples} == {citation}
    assert "kim" not in exported(workspace).lower()


def test_the_user_chooses_what_is_cited_and_a_rebuild_keeps_the_choice(run, tmp_path):
    (posts := tmp_path / "posts.jsonl").write_text(records(date="2020-05-03", author="A", page=7))
    folder = tmp_path / "workspace"

    def cited_after(*command):
        assert run(*command, "-w", folder, "--workers", 1).exit_code == 0
        return engine.Workspace(folder).find("red tape")[0].citation

    assert cited_after("build", posts, "--cite", "User", "--cite", "page") == "2020, kim77, 7"
    assert cited_after("build", posts) == "2020, kim77, 7"
    assert cited_after("upgrade", "--cite", "date") == "2020-05-03"
    assert (
        "--cite: No field is called 'usr'" in run("upgrade", "-w", folder, "--cite", "usr").stderr
    )


def test_a_chat_that_is_called_after_someone_in_it_is_not_named_in_entries(built):
    rows = [f"{speaker},{text}" for speaker, text in zip(["Kim Lee", "Jo"], TEXTS, strict=True)]
    workspace = built("\n".join(["speaker,text", *rows]), "Chat with Kim Lee.csv", lang="en")
    sources = {each.source for each in workspace.entries["red tape"].examples}
    assert sources == {"conversation:2", "conversation:3"}
    assert "Kim" not in exported(workspace)


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("2020, kim@example.org", "2020"),
        ("kim77, kim@example.org", ""),
        ("2020, Austen, Jane", "2020, Austen, Jane"),
        ("Austen, Jane, kim77", "Austen, Jane"),
    ],
)
def test_an_example_that_version_0_2_stored_shows_only_what_may_be_cited(built, stored, shown):
    path = built(records(author="Austen, Jane"), "posts.jsonl", lang="en").path
    example = {"text": TEXTS[0], "source": "a:1", "citation": stored, "parts": [], "mark": "picked"}
    details = json.dumps({"expression": "red tape", "examples": [example]})
    with closing(sqlite3.connect(path / "labels.sqlite")) as database, database:
        database.execute(
            "INSERT INTO edits (kind, labeller, details) VALUES ('entry', '', ?)", [details]
        )
    workspace = engine.Workspace(path)
    assert [each.citation for each in workspace.entries["red tape"].examples] == [shown]
    assert "kim" not in exported(workspace)


def test_a_picked_example_keeps_its_citation_when_its_corpus_has_gone(built, tmp_path):
    workspace = built(records(author="Austen", year=1815), "posts.jsonl", lang="en")
    workspace.entries.edit("red tape", pick=workspace.entries.examples("red tape")[:1])
    (other := tmp_path / "other.txt").write_text("Other red tape.")
    [example] = engine.build(other, workspace.path, lang="en").entries["red tape"].examples
    assert example.citation == "1815, Austen"
