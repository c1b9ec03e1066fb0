import json
import re
import shutil

import numpy as np
import pytest

from mwe_explorer.engine import ExplorerError
from mwe_explorer.engine.models import encoder
from mwe_explorer.engine.models.encoder import MASK, open_encoder
from tests.tui.driving import running

# Imported now, it settles on the real cache before the tests are given one of their own.
pytest.importorskip("huggingface_hub.constants")

USES = "".join(
    f"in hot water\t{start} <b>in hot water</b>.\n" for start in ("Soak the beans", "The mayor is")
)


@pytest.fixture(scope="module")
def model():
    try:
        return open_encoder()
    except ExplorerError as error:
        pytest.skip(str(error))


@pytest.fixture
def predict(run, toy_original, tmp_path):
    (file := tmp_path / "uses.tsv").write_text(USES)
    return lambda *more: run("usage", "predict", file, "-w", toy_original, "--format=json", *more)


def test_a_words_vector_depends_on_its_sentence_and_not_on_the_batch(model):
    river, money = ["The river", "bank", ""], ["She paid it into the", "bank", "on", MASK]
    [alone], [together, other] = model.vectors([river]), model.vectors([river, money])
    assert together == pytest.approx(alone, abs=1e-4)
    assert np.abs(alone[1] - other[1]).max() > 0.1
    assert not alone[2].any()


def test_predict_uses_the_encoder_only_when_asked_by_name_or_by_folder(model, predict, tmp_path):
    plain, encoded = (json.loads(predict(*more).stdout) for more in ([], ["--encoder"]))
    assert [row["label"] for row in encoded] == ["literal", "idiomatic"]
    assert encoded != plain
    for path in encoder.download_encoder():  # which is in the cache, so nothing is fetched
        shutil.copy(path, tmp_path)
    assert json.loads(predict("--encoder", tmp_path).stdout) == encoded


def test_the_shipped_weights_refuse_another_encoder(model, predict, monkeypatch):
    monkeypatch.setattr(model, "signature", model.signature[::-1])
    monkeypatch.setattr("mwe_explorer.engine.workspace.contents.open_encoder", lambda _: model)
    assert "not fitted for the encoder" in predict("--encoder").stderr


def test_the_default_encoder_is_fetched_at_one_commit_and_another_at_its_latest(monkeypatch):
    revisions = []

    def download(name, file, revision, **options):
        revisions.append(revision)
        return file

    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_, **__: None)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    encoder.download_encoder()
    encoder.download_encoder("another/model")
    assert re.fullmatch("[0-9a-f]{40}", revisions[0])
    assert revisions == [revisions[0], revisions[0], None, None]


def test_what_is_no_encoder_is_named_with_a_remedy(predict, tmp_path):
    assert "data get encoder --model no/such" in predict("--encoder", "no/such").stderr
    assert "It needs tokenizer.json" in predict("--encoder", tmp_path).stderr
    for name in ("tokenizer.json", "model.onnx"):
        (tmp_path / name).write_text("{")
    assert "is damaged" in predict("--encoder", tmp_path).stderr


def test_without_the_extra_its_name_is_given_and_the_rest_works(predict, run, monkeypatch):
    monkeypatch.setattr(encoder, "find_spec", lambda _: None)
    for result in (predict("--encoder", "any"), run("data", "get", "encoder")):
        assert (result.exit_code, "mwe-explorer[encoder]" in result.stderr) == (1, True)
    assert predict().exit_code == 0


async def test_the_palette_switches_it_on_and_the_workspace_remembers(model, toy_workspace):
    async with running(toy_workspace) as user:
        await user.press("5")
        next(each for each in user.app.tab.commands() if "encoder on" in each.title).callback()
        await user.settle()
        await user.press("enter")
        assert user.app.session.state.encoder == model.name
    assert toy_workspace.preferences.get("encoder") == model.name


def test_show_uses_the_encoder_only_when_asked(model, run, demo_workspace):
    def substitutes(*more):
        shown = run("show", "carry out", "-w", demo_workspace.path, "--format=json", *more)
        return [each["word"] for each in json.loads(shown.stdout)["substitutes"]]

    assert substitutes("--encoder") != substitutes()
    with_encoder = demo_workspace.corpus.substitutes("red tape", 3, encoder.DEFAULT_ENCODER)
    assert "bureaucracy" in [each.word for each in with_encoder.substitutes]
