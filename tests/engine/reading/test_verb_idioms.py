import csv
from pathlib import Path

import pytest

from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.expressions.dictionaries import installed_dictionaries
from mwe_explorer.engine.reading.identification.occurrences import entry_occurrences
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
