import json

import pytest
from lxml import etree

from mwe_explorer.engine import ExplorerError, Workspace, build
from mwe_explorer.engine.formats.dictionary_table import read_dictionary

AWKWARD = 'rules & <b>"forms"</b> | 5% *of* it; über'


def test_edits_are_found_by_any_form_and_survive_a_rebuild(toy_workspace, toy_corpus):
    entries = toy_workspace.entries
    first, second = entries.examples("spill the beans")[:2]
    entries.edit("spill the beans", headword="spill one's beans", note="informal")
    entries.edit("spilled the beans", meaning="tell", pick=[second], reject=[first])
    rebuilt = build(sorted(toy_corpus.iterdir())[:3], toy_workspace.path)
    [entry] = rebuilt.entries
    assert (entry.headword, entry.meaning, entry.note) == ("spill one's beans", "tell", "informal")
    assert [each.text for each in entry.examples] == [second.text]
    assert rebuilt.score("spills the beans")[0].headword == "spill one's beans"


def test_undo_takes_back_one_step_even_in_another_program(toy_workspace):
    default = toy_workspace.entries["red tape"]
    assert "model-written" in default.meaning_source
    for expression, meaning in [("red tape", "a"), ("red tape", "b"), ("hot potato", "c")]:
        toy_workspace.entries.edit(expression, meaning=meaning)
    assert Workspace(toy_workspace.path).entries.undo("red tape") == "red tape"
    assert [each.meaning for each in toy_workspace.entries] == ["c", "a"]
    toy_workspace.entries.edit("red tape", meaning=" ")
    assert toy_workspace.entries["red tape"] == default
    assert len(toy_workspace.entries) == 1


def test_a_rejected_example_gives_way_in_the_entry_and_in_the_list(toy_workspace):
    best = toy_workspace.entries["red tape"].examples[0]
    assert toy_workspace.score("red tape", examples=True)[0].example == best.text
    toy_workspace.entries.edit("red tape", reject=[best])
    examples = [each.text for each in toy_workspace.entries["red tape"].examples]
    assert len(examples) == 3 and best.text not in examples
    assert toy_workspace.score("red tape", examples=True)[0].example == examples[0]


def test_all_that_is_marked_is_exported_whatever_its_frequency(toy_workspace):
    for expression, idiomatic in {"red tape": True, "blue moon": True, "soup bowl": False}.items():
        toy_workspace.gold.label(expression, idiomatic)
    assert [each.headword for each in toy_workspace.export.entries()] == ["blue moon", "red tape"]
    rows = toy_workspace.rank(gold="non-compositional", min_frequency=10_000)
    assert [row.expression for row in rows] == ["red tape", "blue moon"]


@pytest.mark.parametrize("suffix", ["csv", "tsv", "json", "md", "xml", "txt"])
def test_exported_entries_load_as_a_dictionary(toy_workspace, tmp_path, suffix):
    toy_workspace.entries.edit("red tape", meaning=AWKWARD, note="two\nlines \x1b")
    toy_workspace.entries.edit("apple pie", note="no meaning")
    path = tmp_path / f"entries.{suffix}"
    toy_workspace.export.entries().write(path)
    loaded = [(each.expression, each.meaning) for each in read_dictionary(path).entries]
    assert loaded == [("apple pie", None), ("red tape", AWKWARD)]


def test_a_deck_leaves_the_notes_that_anki_has_as_they_are(toy_workspace):
    [settings, _] = toy_workspace.export.entries(["red tape"]).lines("anki")
    assert "#if matches:keep current" in settings.splitlines()


def test_a_tei_export_without_entries_has_the_paragraph_that_a_body_needs(toy_workspace):
    tei = etree.fromstring("".join(toy_workspace.export.entries().lines("tei")).encode())
    assert [etree.QName(child).localname for child in tei.find(".//{*}body")] == ["p"]


def test_the_commands_edit_and_export_an_entry(toy_workspace, run):
    def call(*words):
        return run(*words, "-w", toy_workspace.path)

    offered = json.loads(call("entry", "red tape", "--examples", "--format", "json").stdout)
    assert call("entry", "red tape", "--pick", 2, "--note", AWKWARD).exit_code == 0
    [entry] = json.loads(call("export", "entries", "--format", "json").stdout)
    assert {"headword", "kind", "meaning", "frequency", "variants"} < entry.keys()
    assert [(e["text"], e["source"]) for e in entry["examples"]] == [
        (offered[1]["text"], offered[1]["source"])
    ]
    tei = etree.fromstring(call("export", "entries", "--format", "tei").stdout_bytes)
    assert tei.findtext(".//{*}entry/{*}note") == AWKWARD
    assert tei.findtext(".//{*}sense/{*}cit/{*}quote") == offered[1]["text"]
    assert "no example 99" in call("entry", "red tape", "--pick", 99).stderr
    assert "has no use of it" in call("entry", "bite the bullet", "--pick", 1).stderr
    assert "has no use of 'blue moon'" in call("entry", "blue moon", "--examples").stderr
    call("entry", "red tape", "--undo")
    assert call("export", "entries", "--format", "json").stdout == "[]\n"


def test_what_is_no_expression_gets_no_entry(toy_workspace):
    with pytest.raises(ExplorerError):
        toy_workspace.entries.edit("  ", note="lost")


@pytest.mark.parametrize(
    "search",
    [{"text": "bureaucrats'"}, {"text": "red ta"}, {"word": "ribbon"}, {"word": "red ribbons"}],
)
def test_a_search_finds_an_edited_headword_and_still_the_corpuss_words(toy_workspace, search):
    toy_workspace.entries.edit("red tape", headword="Bureaucrats’ ribbons")
    for expressions in (None, ["Red Tapes", "apple pie"]):
        found = toy_workspace.rank(expressions=expressions, **search)
        assert "Bureaucrats’ ribbons" in [row.headword for row in found]
        assert "apple pie" not in [row.headword for row in found]
