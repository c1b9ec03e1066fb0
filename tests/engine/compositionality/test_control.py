from dataclasses import replace

import numpy as np
import pytest

from mwe_explorer.engine.compositionality.control import ControlCurve
from mwe_explorer.engine.compositionality.measures import measure
from mwe_explorer.engine.expressions.discovery.free_pairs import free_pairs_among, sample_by_uses
from mwe_explorer.engine.expressions.discovery.proposals import propose
from mwe_explorer.engine.expressions.pattern import pattern_of


@pytest.fixture(scope="module")
def all_pairs(demo_workspace):
    corpus = demo_workspace._contents.build.corpus
    runs = propose(range(len(corpus.vocabulary.lemmas)), corpus)
    return free_pairs_among(runs.every_run, runs.every_count, corpus)


@pytest.mark.parametrize(("fewest", "most"), [(5, 5), (20, 39), (250, 700)])
def test_four_in_five_free_pairs_lie_within_their_control(demo_workspace, all_pairs, fewest, most):
    build, curve = demo_workspace._contents.build, demo_workspace._contents.scorer.setting.controls
    pairs = all_pairs[(all_pairs[:, 0] >= fewest) & (all_pairs[:, 0] <= most), 1:]
    is_of_content = pairs[:, 0] < build.corpus.vocabulary.content_end
    pairs = pairs[is_of_content] if is_of_content.sum() > 50 else pairs
    drawn = np.random.default_rng(0).permutation(pairs)[:200].tolist()
    found = measure([pattern_of(pair, build.corpus) for pair in drawn], build.corpus, build.space)
    found = found.take(np.flatnonzero(np.isfinite(found.composed) & ~found.names))
    below = (found.composed[:, None] < curve.along(found.frequencies)).mean(axis=0)
    assert len(found) > 20
    assert below == pytest.approx([0.1, 0.5, 0.9], abs=0.13)


def test_the_curve_follows_a_known_trend_to_both_ends_and_no_further(demo_workspace):
    dice = np.random.default_rng(0)
    uses = np.geomspace(5, 600, 2000).astype(int)
    pairs = replace(
        demo_workspace._contents.build.free_pairs,
        unrepeated=uses,
        composed=0.1 * np.log(uses) + dice.normal(0, 0.05, len(uses)),
        names=np.zeros(len(uses), bool),
    )
    curve = ControlCurve.of(pairs)
    for count in (5, 500):
        expected = 0.1 * np.log(count) + 0.05 * np.array([-1.28, 0, 1.28])
        assert list(vars(curve.at(count)).values()) == pytest.approx(expected, abs=0.02)
    assert (curve.at(4), curve.at(5000)) == (None, None)


def test_the_sample_does_not_depend_on_how_the_work_was_divided(demo_workspace, all_pairs):
    corpus = demo_workspace._contents.build.corpus
    pieces = [sample_by_uses(piece, corpus) for piece in np.array_split(all_pairs, 7)]
    assert (sample_by_uses(np.vstack(pieces), corpus) == sample_by_uses(all_pairs, corpus)).all()


def test_an_idiom_lies_below_its_control_and_a_free_phrase_within(demo_workspace):
    idiom, free = demo_workspace.show("red tape"), demo_workspace.show("new law")
    assert idiom.cosine < idiom.control.low
    assert free.control.low < free.cosine < free.control.high


def test_a_corpus_with_few_free_pairs_has_no_control(built):
    assert built("The red tape was cut. " * 9).show("red tape").control is None
