import csv
from pathlib import Path

import pytest

from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.expressions.dictionaries import Dictionaries, installed_dictionaries
from mwe_explorer.engine.formats.dictionary_table import DictionaryEntry
from mwe_explorer.engine.reading.identification.occurrences import Evidence, entry_occurrences
from mwe_explorer.engine.reading.identification.selection import select
from mwe_explorer.engine.reading.identification.text import IndexedText

with Path(__file__).with_name("verb_idioms.tsv").open(encoding="utf-8", newline="") as file:
    CASES = list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]
"""The sentences are model-written."""


def found_in(sentence, language):
    text = IndexedText.of(sentence, language_of(language))
    entries = entry_occurrences(installed_dictionaries(language), text)
    return {
        each.expression: [text.tokens.words[at] for at in each.words]
        for each in select(entries, None, text)
    }


@pytest.mark.parametrize(("language", "sentence", "expression", "is_use"), CASES)
def test_an_idiom_is_found_where_its_grammar_allows(language, sentence, expression, is_use):
    assert expression in {entry.expression for entry in installed_dictionaries(language)}
    assert (expression in found_in(sentence, language)) == (is_use == "yes")


@pytest.mark.parametrize(
    ("language", "sentence", "expression", "words"),
    [
        ("it", "Alla fine ce l'ha fatta.", "farcela", "ce l' fatta"),
        ("fr", "Il n'y a pas eu de blessés.", "il y a", "Il y a"),
        ("es", "Acabó dándose cuenta.", "darse cuenta", "dándose cuenta"),
        ("de", "Sie gaben oft den Ton an.", "den Ton angeben", "gaben den Ton an"),
        ("de", "Das bringt Ärger mit sich.", "mit sich bringen", "bringt mit sich"),
    ],
)
def test_a_use_has_its_pronouns_and_nothing_that_stands_between(
    language, sentence, expression, words
):
    assert found_in(sentence, language)[expression] == words.split()


@pytest.mark.parametrize(("language", "plain"), [("it", "fare"), ("es", "tomar con")])
def test_a_plain_verb_does_not_get_the_meaning_that_it_has_with_pronouns(language, plain):
    assert installed_dictionaries(language).entry(plain) is None


@pytest.mark.parametrize(
    ("sentence", "expression"),
    [
        ("She got out and about.", "out and about"),
        ("They point an accusing finger at him.", "point the/a finger"),
    ],
)
def test_an_english_idiom_that_hardly_arises_by_chance_is_sure(sentence, expression):
    text = IndexedText.of(sentence, language_of("en"))
    found = entry_occurrences(installed_dictionaries("en"), text)
    assert {each.expression: each.evidence for each in found}[expression] is Evidence.SURE_ENTRY


def test_a_listed_idiom_is_not_shown_again_with_its_pronoun(built):
    workspace = built("Una frase.", lang="es")
    reading = workspace.read("No se dieron cuenta.", expressions=["darse cuenta"])
    assert [finding.listed for finding, _ in reading.in_order] == [True]


@pytest.mark.parametrize(
    ("language", "cited"),
    [("de", "es"), ("de", "der ein sein"), ("fr", "faire la/"), ("it", "non")],
)
def test_an_entry_that_is_no_verb_idiom_but_claims_to_be_does_no_harm(language, cited):
    entry = DictionaryEntry(cited, "verb idiom", "a meaning", "test")
    dictionaries = Dictionaries([entry], installed_dictionaries(language).corpus)
    found = entry_occurrences(dictionaries, IndexedText.of(cited, language_of(language)))
    assert {each.entry for each in found} <= {entry}
