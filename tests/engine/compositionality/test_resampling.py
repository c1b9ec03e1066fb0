import numpy as np
import pytest

from mwe_explorer import engine
from mwe_explorer.engine.datasets.demo import demo_files
from mwe_explorer.engine.ranking.filters import Filter
from tests import toy
from tests.benchmarks.intervals import covered


@pytest.fixture(scope="module")
def like_corpora(tmp_path_factory):
    folder = tmp_path_factory.mktemp("like")
    texts = (toy.write(folder / f"texts-{seed}", seed=seed) for seed in range(6))
    return [engine.build(each, each.with_suffix(".workspace"), lang="en") for each in texts]


@pytest.mark.parametrize("method", ["composed", "association"])
def test_intervals_cover_the_difference_between_two_corpora_of_one_kind(like_corpora, method):
    pairs = zip(like_corpora[::2], like_corpora[1::2], strict=True)
    found = [each for pair in pairs for each in covered(pair, toy.IDIOMS | toy.COMPOUNDS, method)]
    assert len(found) == 30
    assert np.mean(found) >= 0.9


@pytest.mark.full_size
def test_the_intervals_of_learned_cover_the_difference_between_two_sets_of_speeches(tmp_path):
    speeches = sorted((demo_files() / "speeches").iterdir())
    sets = [engine.build(speeches[at::6], tmp_path / str(at), lang="en") for at in (0, 1)]
    first, second = (
        set(each.lists.ranked(where=Filter(names="hide")).expressions) for each in sets
    )
    shared = sorted(first & second)
    found = covered(sets, shared[:: len(shared) // 40], "learned")
    assert len(found) > 30
    assert np.mean(found) > 0.85


def test_intervals_still_tell_an_idiom_from_a_compound(like_corpora):
    idiom, compound = (
        like_corpora[0].show(each, method="composed") for each in ("hot potato", "apple pie")
    )
    assert idiom.interval[1] < compound.interval[0]
    assert idiom.interval_reason is None


def test_one_book_gives_a_list_and_scores_but_no_interval(built):
    workspace = built("\n".join(toy.documents()))
    assert len(workspace.lists.ranked(where=workspace.lists.opening_filter("learned"))) > 0
    detail = workspace.show("red tape")
    assert detail.score is not None
    assert detail.interval is None
    assert detail.interval_reason == "1 document cannot show how sure it is"
