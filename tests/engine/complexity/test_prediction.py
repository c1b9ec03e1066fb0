import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mwe_explorer.engine.complexity import prediction
from mwe_explorer.engine.complexity.error_analysis import analyse_errors
from mwe_explorer.engine.complexity.explanation import explain
from mwe_explorer.engine.complexity.features.word_features import stem_of
from mwe_explorer.engine.complexity.model.storage import shipped_model
from mwe_explorer.engine.complexity.mwe_types import TYPES, type_named
from mwe_explorer.engine.complexity.phrases import Labelled, Phrase
from mwe_explorer.engine.complexity.prediction import cautions, language_caution, predict
from mwe_explorer.engine.errors import ExplorerError


def test_each_of_the_13_types_is_found_by_either_name():
    assert len(TYPES) == 13
    for kind in TYPES:
        assert type_named(kind.name.upper()) is type_named(kind.short_name) is kind
        assert len(kind.short_name) <= 14


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_hard_phrases_score_well_above_easy_ones(preset):
    model = shipped_model(preset)
    easy = predict(["last year", "young man", "high school", "good day"], model).column()
    hard = predict(["fiscal austerity", "punitive tariffs", "sectarian insurgency"], model).column()
    assert hard.mean() > easy.mean() + 0.05


def test_plain_cases_get_their_type():
    names = [row.type for row in predict(["Ada Lovelace", "peter out", "interest rate"])]
    assert names == [type_named(name).name for name in ("name", "phrasal verb", "compound")]


def test_a_given_type_is_kept_and_changes_the_prediction():
    rows = predict([Phrase("fiscal cliff", type=name) for name in ("compound", "name")])
    assert [row.type for row in rows] == ["MW compounds", "MW named entities"]
    assert rows[0].complexity > rows[1].complexity


def test_the_paper_preset_rounds_to_one_reader():
    scores = predict(["fiscal austerity", "last year", "peter out"], shipped_model("paper")).scores
    readers = scores * [20, 10, 10]
    assert readers == pytest.approx(readers.round())


def test_a_prediction_does_not_depend_on_the_list_that_it_came_in(monkeypatch):
    phrases = [Phrase("red tape", "Cut red tape.", "News"), "give up", "word", "in the wake of"]
    alone = np.vstack([predict([phrase]).scores for phrase in phrases])
    assert predict(phrases).scores == pytest.approx(alone, abs=1e-4)
    monkeypatch.setattr(prediction, "_CHUNK", 3)
    assert predict(phrases).scores == pytest.approx(alone, abs=1e-4)


def test_spellings_of_one_expression_score_alike():
    scores = predict(["lose one's temper", "LOSE ONE’S TEMPER", "lose_one's * temper"]).column()
    assert scores == pytest.approx([scores[0]] * 3, abs=1e-5)


def test_an_expression_is_found_in_its_sentence_however_either_is_spaced():
    plain = Phrase("fiscal cliff", "A fiscal cliff looms.")
    odd = Phrase("fiscal_cliff", "A fiscal\N{NO-BREAK SPACE} cliff looms.")
    assert predict([odd]).scores == pytest.approx(predict([plain]).scores)


def test_no_phrases_give_no_rows_and_no_words_give_no_score():
    assert list(predict([])) == []
    assert predict(["???"])[0].complexity is None


@given(st.text(max_size=30), st.none() | st.text(max_size=60), st.none() | st.text(max_size=5))
def test_any_text_gets_scores_between_0_and_1(expression, context, genre):
    scores = predict([Phrase(f"{expression} a", context, genre)]).scores
    assert ((scores >= 0) & (scores <= 1)).all()


@pytest.mark.parametrize(
    ("word", "stem"),
    [("studies", "study"), ("stopped", "stop"), ("making", "make"), ("thing", "thing")],
)
def test_regular_inflections_are_taken_off(word, stem):
    assert stem_of(word) == stem


def test_predicting_loads_neither_scikit_learn_nor_scipy():
    code = (
        "import sys; from mwe_explorer.engine.complexity.explanation import explain;"
        "import mwe_explorer.engine.complexity.result_tables;"
        "assert 'wordfreq' not in sys.modules; explain('red tape'); "
        "assert not {'sklearn', 'scipy'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_an_explanation_agrees_with_the_prediction_and_blames_the_hard_word(preset):
    model = shipped_model(preset)
    explanation = explain("sectarian insurgency", model)
    assert explanation.complexity == predict(["sectarian insurgency"], model)[0].complexity
    strongest = explanation.factors[0]
    assert (strongest.feature, strongest.effect > 0) == ("word complexity", True)
    assert "'insurgency'" in strongest.value
    assert explanation.likely_types[0].type == explanation.type
    assert 0.8 < sum(likely.probability for likely in explanation.likely_types) <= 1.0001


def test_what_was_not_given_has_no_effect():
    factors = {factor.feature: factor for factor in explain("red tape").factors}
    assert [(factors[name].value, factors[name].effect) for name in ("genre", "context")] == [
        ("not given", 0)
    ] * 2


def test_there_is_nothing_to_explain_without_a_word():
    with pytest.raises(ExplorerError, match="has no word"):
        explain("*")


def test_an_error_analysis_lists_the_worst_error_first_and_sums_up_each_type():
    rows = [
        Labelled(Phrase("last year", type="compound"), 0.05),
        Labelled(Phrase("good day", type="compound"), 0.9, native=0.8),
        Labelled(Phrase("give up", type="phrasal verb"), 0.3),
    ]
    result = analyse_errors(rows)
    assert [residual.expression for residual in result.worst()] == [
        "good day",
        "give up",
        "last year",
    ]
    assert [residual.complexity for residual in result.worst("native")] == [0.8]
    compounds = result.types[0]
    errors = [abs(residual.error) for residual in result.worst(type="MW compounds")]
    assert (compounds.n, compounds.few) == (2, True)
    assert (compounds.mean, compounds.baseline_mae) == pytest.approx((0.475, 0.425))
    assert compounds.mae == pytest.approx(np.mean(errors))


def test_an_unknown_genre_is_ignored_and_said_to_be():
    poem = Phrase("red tape", genre="Poetry")
    assert predict([poem])[0] == predict(["red tape"])[0]
    assert "Ignored the genre Poetry" in cautions([poem], shipped_model())[0]
    assert cautions([Phrase("red tape", genre="news")], shipped_model()) == []


def test_other_languages_are_told_that_the_model_is_english_only():
    assert "English only" in language_caution("de")
    assert language_caution("en") is None
