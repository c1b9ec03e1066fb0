import json
from dataclasses import replace
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from mwe_explorer.engine.complexity.features.blocks import Cues, FeatureBlock, FeatureSet
from mwe_explorer.engine.complexity.files import read_labelled
from mwe_explorer.engine.complexity.model.storage import load_model, save_model, shipped_model
from mwe_explorer.engine.complexity.phrases import Labelled, Phrase
from mwe_explorer.engine.complexity.prediction import cautions, predict
from mwe_explorer.engine.complexity.result_tables import shipped_figures
from mwe_explorer.engine.complexity.training import ridge
from mwe_explorer.engine.complexity.training.pipeline import TrainingSet, fit_first_stage, train
from mwe_explorer.engine.errors import ExplorerError

NEW = ["little dog", "abstruse soliloquy"]


def test_the_shared_solver_agrees_with_scikit_learn():
    random = np.random.default_rng(0)
    cues = Cues(random.integers(20, size=180).astype(np.uint32), np.arange(0, 181, 3))
    blocks = (
        FeatureBlock("kernel", tuple("abcd"), random.normal(size=(60, 4))),
        FeatureBlock("line", tuple("ef"), random.normal(size=(60, 2)), linear=True),
    )
    features = FeatureSet(blocks, cues)
    targets, importance = random.normal(size=(60, 3)), random.integers(3, size=(60, 3))
    settings = ridge.KernelSettings(30, reach=1, penalty=0.5, cue_emphasis=0.7, linear_emphasis=0.3)
    ours = ridge.fit(features, targets, importance, settings)(features)
    design = ridge.design(features, settings)
    columns = np.hstack([design.dense, design.cues.toarray()])
    for output, (target, weight) in enumerate(zip(targets.T, importance.T, strict=True)):
        mean = np.average(target, weights=weight)
        theirs = Ridge(0.5, fit_intercept=False).fit(columns, target - mean, weight)
        assert ours[:, output] == pytest.approx(theirs.predict(columns) + mean, abs=0.01)


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_a_model_learns_each_group_of_readers_and_survives_saving(invented, preset, tmp_path):
    model = train(invented, preset)
    easy, hard = predictions = predict(NEW, model)
    assert (easy.complexity, hard.complexity) == pytest.approx((0.1, 0.5), abs=0.11)
    assert hard.native < hard.non_native
    assert easy.complexity_low <= easy.complexity <= easy.complexity_high < hard.complexity_low
    save_model(model, tmp_path / "mine")
    loaded = load_model(tmp_path / "mine")
    assert (loaded.preset, loaded.genres) == (preset, ("Tales",))
    assert list(predict(NEW, loaded)) == list(predictions)


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_readers_who_gave_no_scores_get_no_predictions(invented, preset):
    rows = [Labelled(Phrase(row.phrase.expression), row.complexity) for row in invented[::8]]
    row = predict(NEW, train(rows, preset))[0]
    assert (row.complexity is None, row.native, row.non_native) == (False, None, None)
    assert row.interval("native") is None


def test_rows_that_all_score_the_same_predict_that_score(invented):
    model = train([Labelled(row.phrase, 0.3) for row in invented[:6]])
    assert predict(NEW, model).column() == pytest.approx([0.3, 0.3])


def test_too_few_rows_are_refused(invented):
    with pytest.raises(ExplorerError, match="at least 5 scored phrases, and has 2"):
        train(invented[:2])


def test_types_are_learnt_from_the_data_that_has_enough_of_them(invented):
    kinds = {"house": "fixed phrase", "day": "support verb"}
    rows = [
        replace(row, phrase=replace(row.phrase, type=kinds.get(last, "PP modifier")))
        for row in invented * 3
        for last in row.phrase.expression.split()[1:]
    ]
    predictions = predict(["large house", "large day"], train(rows))
    assert [row.type for row in predictions] == list(kinds.values())


def test_a_phrases_features_owe_nothing_to_the_word_labels_of_its_own_sentence(invented):
    def features(first_sentence_score):
        words = [
            Labelled(replace(row.phrase, expression=word), score)
            for row in invented
            for score in [first_sentence_score if row is invented[0] else row.complexity]
            for word in row.phrase.expression.split()
        ]
        return fit_first_stage(
            TrainingSet(invented, words, may_borrow=False), "paper"
        ).features.values

    changed = abs(features(0.0) - features(1.0)).max(axis=1)
    assert changed[0] < 0.1 < 1 < changed.max()


def test_the_shipped_word_model_is_not_borrowed_for_sentences_that_it_has_met(shared, invented):
    rows = read_labelled([shared / "data/published/mwe-cwi"]).rows[:50]
    assert TrainingSet.of(invented).may_borrow
    assert not TrainingSet.of(rows).may_borrow
    assert "sentences of 50 of these 50" in cautions([r.phrase for r in rows], shipped_model())[0]


@pytest.mark.parametrize("keep", [0, 10, 5000])
def test_a_damaged_model_is_refused(tmp_path, keep):
    path = tmp_path / "model.npz"
    save_model(shipped_model("paper"), path)
    path.write_bytes(path.read_bytes()[:keep])
    with pytest.raises(ExplorerError, match="not a complexity model, or is damaged"):
        load_model(path)


def test_a_model_of_another_format_is_refused(tmp_path):
    np.savez(tmp_path / "model.npz", format=99)
    with pytest.raises(ExplorerError, match="from another version"):
        load_model(tmp_path / "model.npz")


def test_the_shipped_figures_cover_every_type_and_group_of_readers():
    figures = shipped_figures()
    assert len({(row.readers, row.type) for row in figures.types}) == 3 * 13
    assert sum(row.n for row in figures.types) == 3 * 4732
    assert {"nothing", "type", "genre"} < {row.without for row in figures.ablation}


def test_the_shipped_figures_were_written_with_the_shipped_model():
    folder = files("mwe_explorer.sample_data")
    recorded = json.loads(folder.joinpath("complexity.json").read_bytes())["model_sha256"]
    assert sha256(folder.joinpath("complexity.npz").read_bytes()).hexdigest() == recorded


@pytest.mark.full_size
def test_training_on_the_public_data_gives_the_shipped_model(shared, published_rows):
    published = shared / "data/published"
    model = train(published_rows)
    phrases = [
        row.phrase for row in read_labelled([published / "complex/lcp_multi_train.tsv"]).rows
    ]
    # Another processor or thread count moves the scores by up to 4e-4, since the solvers stop at a
    # tolerance. Training without one row in a hundred moves them by 8e-3.
    again, shipped = predict(phrases, model), predict(phrases)
    assert abs(again.scores - shipped.scores).mean() < 1e-3
    assert abs(again.intervals - shipped.intervals).mean() < 0.02


@pytest.mark.parametrize("name", ["format-1", "format-2", "format-2-paper", "format-3", "format-4"])
def test_a_users_model_of_a_released_format_predicts_what_it_did(name):
    """That of format 1 borrowed the type classifier, and has no word classes of its own."""
    fixtures = Path(__file__).parents[2] / "fixtures"
    before = json.loads((fixtures / f"complexity-{name}.json").read_bytes())
    model = load_model(fixtures / f"complexity-{name}.npz")
    after = predict([row["expression"] for row in before], model)
    kept = [{field: getattr(row, field) for field in before[0]} for row in after]
    assert kept == [pytest.approx(row, abs=1e-4) for row in before]
    assert (after[0].interval("all") is not None) == (name == "format-4")
