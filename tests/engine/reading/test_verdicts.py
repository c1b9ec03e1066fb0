import pytest

from mwe_explorer.engine.usage.contexts import Quote
from mwe_explorer.engine.usage.labelled_use import LabelledUse
from mwe_explorer.engine.usage.verdicts import Verdict

LITERAL = [
    "We had to break the ice on the pond before the ducks could swim.",
    "She looked up at the sky.",
    "The dog ran into the shed.",
    "She ate a piece of cake with her tea.",
    "Put the pasta in hot water.",
]
IDIOMATIC = [
    "A joke helped to break the ice at the meeting.",
    "He is in hot water with his boss.",
    "Don't beat around the bush.",
    "The firm ran into trouble.",
    "They gave up.",
]
SPANISH = "Estoy hasta las narices de este trabajo. Mi jefe me toma el pelo y siempre mete la pata."


@pytest.mark.parametrize("sentence", LITERAL)
def test_a_literal_use_is_in_no_glossary(toy_workspace, sentence):
    reading = toy_workspace.read(sentence)
    assert {row.label for row in reading} <= {"literal", None}
    assert not reading.glossary()


@pytest.mark.parametrize("sentence", IDIOMATIC)
def test_an_idiomatic_use_is_counted_first_and_has_no_complexity(toy_workspace, sentence):
    reading = toy_workspace.read(sentence)
    [row] = (row for row in reading if row.label)
    assert (row.label, row.opaque) == ("idiomatic", True)
    assert (row.complexity, row.native, row.non_native) == (None, None, None)
    assert next(iter(reading.counts().items())) == ("idiomatic", 1)


def test_in_a_list_of_examples_no_verdict_is_turned_by_its_neighbours(toy_workspace):
    mixed = [sentence for pair in zip(LITERAL, IDIOMATIC, strict=True) for sentence in pair]
    reading = toy_workspace.read(" ".join(mixed))
    labels = {
        reading.text[slice(*use.sentence)]: use.label for _, use in reading.in_order if use.label
    }
    assert "idiomatic" not in {labels.get(sentence) for sentence in LITERAL}
    assert {labels[sentence] for sentence in IDIOMATIC} == {"idiomatic"}


def test_each_use_of_a_phrasal_verb_has_a_confidence_of_its_own(toy_workspace):
    rows = toy_workspace.read("The plane took off.\n\nHe took off his coat.\n\nSales took off.")
    assert len({row.confidence for row in rows}) == 3


@pytest.mark.parametrize(
    ("probability", "label", "guess"),
    [
        (0.25, "literal", "literal"),
        (0.26, "unsure", "literal"),
        (0.74, "unsure", "idiomatic"),
        (0.75, "idiomatic", "idiomatic"),
    ],
)
def test_a_verdict_needs_odds_of_three_to_one(probability, label, guess):
    assert (Verdict(probability).label, Verdict(probability).best_guess) == (label, guess)


def test_phrases_that_only_the_model_proposes_are_rows_but_not_on_the_usual_list(demo_workspace):
    reading = demo_workspace.read("We had to bite the bullet and wash the kitchen floor.")
    assert {"have to", "kitchen floor"} <= {row.expression for row in reading}
    assert [each.expression for each in reading.only("known or hard").findings] == [
        "bite the bullet"
    ]


@pytest.mark.parametrize(
    ("language", "text", "idiom"),
    [
        ("es", SPANISH, "tomar el pelo"),
        ("fr", "Il a encore posé un lapin à sa sœur hier soir.", "poser un lapin"),
        ("it", "Ieri sera non vedevo l'ora di tornare a casa.", "non vedere l'ora"),
        ("pt", "O meu avô bateu as botas no inverno passado.", "bater as botas"),
    ],
)
def test_a_text_is_read_in_its_own_language_and_is_unsure_without_a_model(
    toy_workspace, language, text, idiom
):
    reading = toy_workspace.read(text)
    [row] = (row for row in reading if row.expression.startswith(idiom))
    assert (row.language, row.label, row.confidence, row.score) == (language, "unsure", None, None)
    assert row.meaning
    assert reading.language.name in reading.note
    assert {row.label for row in reading.glossary()} == {"unsure"}


def test_english_in_a_spanish_workspace_gets_the_verdicts_that_it_gets_at_home(
    built, toy_workspace
):
    text = " ".join(IDIOMATIC)
    abroad, at_home = (
        [(row.expression, row.confidence) for row in workspace.read(text) if row.label]
        for workspace in (built(SPANISH, lang="es"), toy_workspace)
    )
    assert abroad == at_home
    assert len(abroad) == len(IDIOMATIC)


def test_a_language_without_a_dictionary_is_named_and_only_lists_are_looked_for(toy_workspace):
    text = "Dat is helaas pindakaas, zei hij tegen de man die op straat stond. Red tape!"
    reading = toy_workspace.read(text, expressions=["helaas pindakaas"])
    assert "Dutch, which has no dictionary" in reading.note
    assert [row.match for row in reading] == ["helaas pindakaas"]


def test_a_text_too_short_to_tell_is_said_to_be_and_can_be_given_its_language(toy_workspace):
    assert "too short" in toy_workspace.read("de nuevo").note
    assert [row.expression for row in toy_workspace.read("de nuevo", lang="Spanish")] == [
        "de nuevo"
    ]


def test_labels_of_one_kind_give_no_verdict_where_there_are_no_weights(built):
    workspace = built(SPANISH, lang="es")
    quote = Quote("Mi jefe me ", "toma el pelo", " y siempre mete la pata.")
    workspace._contents.judge.labels.save(
        LabelledUse("tomar el pelo", quote, "", "literal", "user")
    )
    assert {(row.label, row.confidence) for row in workspace.read(SPANISH)} == {("unsure", None)}
