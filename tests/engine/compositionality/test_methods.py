import numpy as np
import pytest

from mwe_explorer.engine import build
from mwe_explorer.engine.compositionality.measures import measure
from mwe_explorer.engine.compositionality.methods import METHODS
from mwe_explorer.engine.ranking.detail import map_of
from tests import toy


@pytest.fixture(scope="module")
def larger(tmp_path_factory):
    folder = tmp_path_factory.mktemp("larger")
    return build(toy.write(folder / "corpus", 400), folder / "workspace")


@pytest.mark.parametrize("method", ["composed", "first-part", "last-part"])
def test_planted_idioms_score_below_every_plain_compound(toy_workspace, method):
    assert {row.expression for row in toy_workspace.rank(method=method, top=4)} == set(toy.IDIOMS)


@pytest.mark.parametrize("method", METHODS)
def test_a_score_does_not_depend_on_the_list_it_came_in(demo_workspace, method):
    listed = ["great people", "red tape", "give * up"]
    together = demo_workspace.score(listed, method=method)
    for expression, row in zip(listed, together, strict=True):
        [alone] = demo_workspace.score([expression], method=method)
        assert row.score is not None
        assert alone.score == row.score


@pytest.mark.parametrize("method", [name for name in METHODS if name != "learned"])
def test_a_score_lies_in_an_interval_that_narrows_with_more_uses(toy_workspace, larger, method):
    few, many = (each.show("apple pie", method=method) for each in (toy_workspace, larger))
    assert few.interval[0] < few.score < few.interval[1]
    assert np.ptp(many.interval) < np.ptp(few.interval)


def test_a_typed_expression_is_measured_as_a_candidate_was(demo_workspace):
    built, rows = demo_workspace._contents.build, np.arange(0, 3000, 97)
    patterns = [
        demo_workspace._contents.scorer.pattern(built.candidates.expressions[row]) for row in rows
    ]
    again = measure(patterns, built.corpus, built.space)
    assert again.composed == pytest.approx(built.candidates.composed[rows], abs=1e-5, nan_ok=True)


def test_substitution_tells_a_fixed_phrase_from_a_free_one(demo_workspace):
    fixed, free = demo_workspace.score(["red tape", "three years"], method="substitution")
    open_, *_ = demo_workspace.score(["large amount"], method="substitution")
    assert fixed.score < free.score
    assert fixed.score < open_.score


def test_free_pairs_look_freer_than_the_demos_idioms(demo_workspace):
    judged = demo_workspace.gold.judged("combined")
    low, _, _ = demo_workspace._contents.scorer.free_pair_scores("combined", (0.25, 0.5, 0.75))
    assert low > np.median(judged.scores[judged.idiomatic])


def test_too_little_evidence_gives_no_score_and_says_why(built):
    fixed = " ".join(f"The {word} saw hocus pocus." for word in toy.TOPICS["harbour"].split())
    workspace = built(
        "\n".join([*toy.documents(), fixed, "A rare bird. " * 3, "On which the. " * 5])
    )
    rows = workspace.score(
        ["rare bird", "hocus pocus", "which the", "nurse", "?!"], method="composed"
    )
    assert [row.score for row in rows] == [None] * 5
    assert [row.reason for row in rows] == [
        "3 uses, needs 5",
        "'hocus' never occurs apart from 'pocus'",
        "only stop words, so no parts to compose",
        "a single word; give two or more",
        "no uses: the corpus lacks '?!'",
    ]


@pytest.mark.parametrize("method", METHODS)
def test_a_tiny_corpus_has_counts_but_no_vectors(built, method):
    people = ("we", "you", "they", "clerks", "mayors", "judges")
    workspace = built(" ".join(f"Now {who} cut the red tape." for who in people))
    detail = workspace.show("red tape", method=method)
    assert (detail.frequency, detail.neighbours) == (6, [])
    assert [row.expression for row in workspace.rank(method=method)] == ["cut the red tape"]
    assert method in ("association", "learned") or "too small for vectors" in detail.reason


def test_the_map_puts_neighbours_beside_their_vector(toy_workspace):
    points = map_of("red tape", toy_workspace._contents.scorer)
    across = {role: [p.x for p in points if p.role == role] for role in {p.role for p in points}}
    assert max(across["whole"] + across["near whole"]) < min(
        across["part"] + across["near composed"]
    )
