import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mwe_explorer.engine import Workspace
from mwe_explorer.engine.usage.contexts import REACH, Quote, contexts_in_corpus, contexts_of_quotes
from mwe_explorer.engine.usage.target import WordRole, roles_in

GERMAN = "Das Fest fiel gestern leider ins kalte Wasser. Er ist ins Wasser gefallen, sagt sie."


@pytest.fixture(scope="module")
def trainer(toy_original):
    return Workspace(toy_original)._contents.judge.trainer


def both_ways(workspace, expression):
    found, trainer = workspace.corpus.concordance(expression), workspace._contents.judge.trainer
    lines = [found.line(row, REACH) for row in range(len(found))]
    quotes = [Quote(line.left, line.match, line.right) for line in lines]
    contexts = contexts_in_corpus(found.uses, found.corpus)
    return [trainer.batch([expression] * len(lines), uses) for uses in (contexts, quotes)]


def test_a_use_is_described_alike_from_the_corpus_and_from_its_quote(toy_workspace, built):
    for workspace, expression in [
        (toy_workspace, "spill the beans"),
        (built(GERMAN, lang="de"), "ins Wasser fallen"),
    ]:
        direct, quoted = both_ways(workspace, expression)
        assert len(direct) > 1
        assert direct.features.dense == pytest.approx(quoted.features.dense, abs=1e-4)
        assert abs(direct.features.hashed - quoted.features.hashed).max() < 1e-5
        assert direct.vectors == pytest.approx(quoted.vectors, abs=1e-4)


def test_a_context_vector_sums_the_other_words_in_the_window(trainer):
    quote = Quote("ship " + "is " * 15 + "clerk ", "red tape", " fee tape\n\nsoup")
    space, find = trainer.space, trainer.corpus.vocabulary.find_lemma
    expected = space.vectors[find("clerk")] + space.vectors[find("fee")]
    [found] = trainer.batch(["red tape"], [quote]).vectors
    assert found == pytest.approx(expected / np.linalg.norm(expected), abs=1e-5)


def test_the_words_between_a_verb_and_its_noun_are_context(built):
    workspace = built(GERMAN, lang="de")
    quote = Quote("Das Fest ", "fiel gestern leider ins kalte Wasser", ".")
    contexts = contexts_of_quotes([quote], workspace._contents.build.corpus)
    [roles] = roles_in(contexts, workspace._contents.scorer.pattern("ins Wasser fallen"))
    assert roles[REACH : REACH + 7].tolist() == [
        WordRole.FREE_VERB,
        0,
        0,
        WordRole.LINK,
        0,
        WordRole.PART,
        0,
    ]


def test_an_unknown_compound_borrows_the_vectors_of_its_pieces(trainer):
    def topic(word):
        batch = trainer.batch(["red tape"], [Quote(word, " red tape", "")])
        return batch.features.dense[0, 1:-3]

    assert topic("xyzanchor") == pytest.approx(topic("anchor"), abs=1e-5)
    assert topic("anchor").any()
    assert not topic("xyzzyx").any()


@given(st.lists(st.text("red tap.,\n-ß😀", max_size=120), min_size=3, max_size=3))
def test_any_text_has_finite_features(trainer, pieces):
    batch = trainer.batch(["red tape"], [Quote(*pieces)])
    for values in (batch.features.dense, batch.features.hashed.data, batch.vectors):
        assert np.isfinite(values).all()
