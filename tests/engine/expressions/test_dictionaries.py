from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import pytest

from mwe_explorer import sample_data
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.datasets import downloads
from mwe_explorer.engine.datasets.wiktionary import figurative_senses
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.dictionaries import (
    STARTER,
    Dictionaries,
    starter_entries,
    wiktionary_entries,
)
from mwe_explorer.engine.expressions.notation import forms_of
from mwe_explorer.engine.formats.dictionary_table import DictionaryEntry, read_dictionary

STARTERS = ("en", "de", "fr", "es", "it", "pt")
CITED = (
    *("kick the bucket", "make up one's mind", "hit the hay/sack", "(as) easy as pie"),
    *("take something into account", "take place", "fall out", "falling out", "all in all"),
    *("the last straw", "break the ice", "go/run dry/low"),
)


@pytest.mark.parametrize(
    ("asked", "found"),
    [
        ("Kicked the BUCKET", "kick the bucket"),
        ("made up her mind", "make up one's mind"),
        ("hitting the sack", "hit the hay/sack"),
        ("easy as pie", "(as) easy as pie"),
        ("taken into account", "take something into account"),
        ("falling out", "falling out"),
        ("all in all", "all in all"),
        ("last straw", "the last straw"),
        ("broke the ice", "break the ice"),
        ("go/run dry/low", "go/run dry/low"),
        ("ran low", "go/run dry/low"),
        ("take the place", None),
        ("", None),
    ],
)
def test_an_entry_is_found_however_it_is_inflected(toy_workspace, asked, found):
    entries = [DictionaryEntry(cited, None, "a meaning", "test") for cited in CITED]
    entry = Dictionaries(entries, toy_workspace._contents.build.corpus).entry(asked)
    assert (entry and entry.expression) == found


@pytest.mark.parametrize(
    "text",
    [
        "expression\tmeaning\nred tape\tneedless rules\nhot potato\tan awkward matter\n",
        "```csv\nterm,meaning\nred tape,needless rules\nhot potato,an awkward matter\n```\n",
        "red tape;needless rules\n\nhot potato;an awkward matter\n",
        "My idioms\nDefinition,Headword\nneedless rules,red tape\nan awkward matter,hot potato\n",
        "1\tred tape\tneedless rules\n2\thot potato\tan awkward matter\n",
    ],
)
def test_a_table_of_meanings_is_read_however_it_was_saved(tmp_path, text):
    (path := tmp_path / "mine.txt").write_text(text)
    assert read_dictionary(path).entries == (
        DictionaryEntry("red tape", None, "needless rules", "mine.txt"),
        DictionaryEntry("hot potato", None, "an awkward matter", "mine.txt"),
    )


def test_a_table_without_meanings_is_refused_with_a_remedy(tmp_path):
    (path := tmp_path / "mine.txt").write_text("red tape\nhot potato\n")
    with pytest.raises(ExplorerError, match="under 'meaning'"):
        read_dictionary(path)


def test_meanings_are_not_taken_for_expressions(tmp_path):
    (path := tmp_path / "mine.txt").write_text("meaning\nneedless rules\n")
    with pytest.raises(ExplorerError, match="no column of expressions"):
        read_dictionary(path)


def test_senses_lose_their_labels_their_quotations_and_the_literal_ones():
    senses = [
        "( literally ) To lift a lid.",
        "Used other than figuratively or idiomatically: see lid .",
        "( informal , UK ) To tell ; to reveal . 1901 , A. Writer, A Book : He lifted the lid.",
    ]
    assert figurative_senses(senses) == ["To tell; to reveal"]


def test_a_downloaded_list_becomes_a_dictionary_with_its_licence(shared, monkeypatch):
    assert wiktionary_entries("de") == ()
    monkeypatch.setenv(downloads.FOLDER_VARIABLE, str(shared / "data/published"))
    entries = wiktionary_entries("de")
    assert len(entries) > 3000
    assert {entry.source for entry in entries} == {"Wiktionary (CC BY-SA 4.0)"}


@pytest.mark.parametrize("language", STARTERS)
def test_a_starter_dictionary_is_what_the_reader_of_any_table_finds_in_it(language):
    table = read_dictionary(
        Path(sample_data.__file__).with_name(f"dictionary-{language}.tsv"),
        source=STARTER,
        encoding="utf-8",
    )
    plainly = tuple(replace(entry, is_transparent=False) for entry in starter_entries(language))
    assert plainly == table.entries


@pytest.mark.parametrize("language", STARTERS)
def test_each_transparent_expression_is_cited_as_its_entry_is(language):
    path = Path(sample_data.__file__).with_name(f"transparent-{language}.txt")
    marked = [entry.expression for entry in starter_entries(language) if entry.is_transparent]
    assert sorted(marked) == sorted(path.read_text("utf-8").splitlines())


@pytest.mark.parametrize("language", STARTERS)
def test_no_two_starter_entries_share_a_wording(language):
    rules, cited = language_of(language), defaultdict(set)
    for entry in starter_entries(language):
        for form in forms_of(entry.expression, rules):
            words = [word.text.lower() for word in form]
            is_led = language == "en" and len(words) > 2 and words[0] in ("a", "an", "the")
            cited[" ".join(words[is_led:])].add(entry.expression)
    assert [each for each in cited.values() if len(each) > 1] == []
