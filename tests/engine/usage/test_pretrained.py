import json
import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from mwe_explorer.engine import Workspace
from mwe_explorer.engine.usage.labelled_use import idiomatic_among
from mwe_explorer.engine.usage.prediction import evaluate_against
from mwe_explorer.engine.usage.use_files import read_use_file

SEMEVAL = "data/published/semeval2013/subtask5b_en_lexsample_{}.txt"


@pytest.fixture(scope="module")
def workspace(toy_original):
    return Workspace(toy_original)


def verdict(workspace, expression, marked):
    """On the use whose words are in [brackets]."""
    found = enumerate(re.finditer(r"(?s)\[.*?\]", marked))
    spans = [(word.start() - 2 * nth, word.end() - 2 * nth - 2) for nth, word in found]
    return workspace._contents.judge.classify(expression, re.sub(r"[][]", "", marked), [spans])[0]


def test_a_workspace_without_vectors_or_labels_gives_the_same_verdicts(workspace, built):
    tiny = built("Nothing here.")
    for label, marked in {
        "literal": "Soak the beans [in hot water] for an hour.",
        "idiomatic": "The minister is [in hot water] over his expenses.",
    }.items():
        assert verdict(tiny, "in hot water", marked) == verdict(workspace, "in hot water", marked)
        assert verdict(tiny, "in hot water", marked).label == label


@pytest.mark.parametrize(
    ("expression", "ordinary", "tagged"),
    [
        ("tit for tat", "A [tit]-[for]-[tat] row.", "A [tit] - [for] - [tat] row ."),
        ("a far cry", "It isn't [a] [far] [cry], he'd say.", "It is n't a [far] [cry,] he 'd say."),
        ("give someone the slip", "I [gave] Jo [the] [slip].", "I [gave] [Jo] the [slip.]"),
    ],
)
def test_it_makes_no_difference_which_words_are_marked_or_how_they_are_spaced(
    workspace, expression, ordinary, tagged
):
    assert verdict(workspace, expression, ordinary) == verdict(workspace, expression, tagged)


def test_an_idiom_that_is_repeated_nearby_does_not_look_literal_for_that(workspace):
    alone = verdict(workspace, "red tape", "We cut the [red tape].")
    repeated = verdict(workspace, "red tape", "Red tape! We cut the [red tape]. Red tape!")
    assert repeated.probability == pytest.approx(alone.probability, abs=0.005)


@given(st.lists(st.text("red tap.,\n-'ß😀", max_size=60), min_size=3, max_size=3))
def test_any_text_gets_a_verdict(workspace, pieces):
    assert 0.5 <= verdict(workspace, "the red tape", "{}[{}]{}".format(*pieces)).confidence <= 1


def test_a_verdict_without_labels_loads_neither_scipy_nor_the_encoder(toy_original):
    script = (
        "import json, sys; from mwe_explorer.engine import Workspace;"
        "judge = Workspace(sys.argv[1])._contents.judge;"
        "assert judge.classify('red tape', 'red tape', [[(0, 8)]]);"
        "print(json.dumps(list(sys.modules)))"
    )
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", script, toy_original]))
    assert not {"scipy", "sklearn", "onnxruntime"} & set(loaded)


@pytest.mark.parametrize(
    ("lang", "path", "floor"),
    [("en", SEMEVAL.format("test"), 0.9), ("de", "data/published/konvens2021/test.tsv", 0.87)],
)
def test_without_labels_the_published_test_uses_are_ranked_well(built, shared, lang, path, floor):
    trainer = built("Nothing here.", lang=lang)._contents.judge.trainer
    uses = read_use_file(shared / path, trainer.corpus).uses
    assert roc_auc_score(idiomatic_among(uses), trainer.batch_of(uses).pretrained) > floor


def test_labels_raise_the_accuracy_on_the_published_test_uses(demo_workspace, shared):
    trainer = demo_workspace._contents.judge.trainer
    train, test = (
        read_use_file(shared / SEMEVAL.format(split), trainer.corpus).uses
        for split in ("train", "test")
    )
    assert evaluate_against(trainer, test, train, paper=False, encoder=None).accuracy > 0.87
