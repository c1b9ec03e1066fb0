import pytest

from mwe_explorer.engine.complexity.explanation import explain
from mwe_explorer.engine.complexity.model.storage import shipped_model
from mwe_explorer.engine.complexity.mwe_types import type_named
from mwe_explorer.engine.complexity.phrases import Phrase
from mwe_explorer.engine.complexity.prediction import predict
from mwe_explorer.engine.expressions.dictionaries import (
    Dictionaries,
    installed_dictionaries,
    starter_entries,
)
from mwe_explorer.engine.formats.dictionary_table import DictionaryEntry


def dictionary_of(*entries):
    return Dictionaries(entries, installed_dictionaries("en").corpus)


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_no_entry_of_the_starter_dictionary_is_a_free_combination(preset):
    cited = [entry.expression for entry in starter_entries("en")[::20]]
    rows = predict([*cited, "bit the bullet", "pulled my leg"], shipped_model(preset))
    assert [row.expression for row in rows if row.type.startswith("not MWE")] == []


@pytest.mark.parametrize("kind", [None, "my own word", "not mwe", "verb idiom"])
def test_an_entry_of_any_kind_changes_the_type_and_leaves_the_scores(kind):
    [free] = predict(["painted the wall"], dictionary=dictionary_of())
    mine = dictionary_of(DictionaryEntry("paint the wall", kind, None, "mine"))
    [listed] = predict(["painted the wall"], dictionary=mine)
    assert (free.type, listed.type.startswith("not MWE")) == ("not MWE", False)
    assert listed.complexity == free.complexity


def test_a_given_type_wins_over_the_dictionary():
    assert predict([Phrase("red tape", type="not MWE")])[0].type == "not MWE"


@pytest.mark.parametrize("idiom", ["bite the bullet", "cost an arm and a leg", "sink or swim"])
def test_an_idiom_is_explained_by_its_meaning_and_replaced_whole(idiom):
    said = explain(idiom)
    assert said.signal == "its words do not give its meaning"
    assert "model-written" in said.meaning_source
    assert said.meaning in said.advice
    assert "one at a time" not in said.advice
    assert said.likely_types[0].type == said.type
    assert "not MWE" not in repr(said)


def test_an_entry_whose_words_give_its_meaning_is_no_idiom_anywhere(demo_workspace):
    said = explain("fiscal year")
    assert (said.idiomatic, said.signal) == (False, None)
    assert said.meaning and said.interval("all")
    [row] = demo_workspace.rank(text="human rights", length=2, complexity=True)
    assert (row.known, row.idiomatic) == (True, False)
    assert not demo_workspace.complexity.predict(["human rights"])[0].idiomatic
    [use] = demo_workspace.read("They met in the fiscal year.", expressions=["fiscal year"])
    assert (use.label, use.opaque) == (None, False)
    assert use.meaning and use.complexity


def test_a_free_combination_has_no_signal():
    said = explain("painted the wall")
    assert (said.signal, said.meaning, said.advice) == (None, None, type_named("not MWE").advice)


def test_an_idiom_is_marked_and_has_no_interval_but_programs_keep_its_score():
    rows = predict(["beat around the bush", "red tape", "give up", "kitchen floor"])
    assert [row.idiomatic for row in rows] == [True, True, False, False]
    assert [row.interval("non_native") is None for row in rows] == [True, True, False, False]
    assert all(row.complexity > 0 for row in rows)


def test_a_given_type_unmarks_an_idiom_only_if_it_is_that_of_a_free_combination():
    rows = predict([Phrase("red tape", type=name) for name in ("compound", "not MWE")])
    assert [row.idiomatic for row in rows] == [True, False]
