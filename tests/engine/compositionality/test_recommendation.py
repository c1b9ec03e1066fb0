import re

import numpy as np

from mwe_explorer.engine.compositionality.comparison import compare
from mwe_explorer.engine.compositionality.recommendation import recommendation
from mwe_explorer.engine.formats.gold import Judgement


def sentence(size, in_use="learned", seed=0, **separations):
    random = np.random.default_rng(seed)
    idiomatic = np.arange(size) % 2 == 0
    items = [Judgement(str(at), bool(each)) for at, each in enumerate(idiomatic)]
    scores = {name: random.normal(size=size) - d * idiomatic for name, d in separations.items()}
    counts = random.integers(5, 99, size)
    return recommendation(compare(items, scores, counts, np.zeros(size, bool)), in_use)


def test_a_clear_winner_is_named():
    assert sentence(200, learned=0.5, composed=3, combined=0).startswith("Use composed: ")


def test_a_winner_over_the_method_in_use_is_named_though_a_third_is_as_good():
    said = sentence(200, learned=0, composed=3, combined=3)
    assert re.fullmatch(r"Use com\w+: on these labels it beats learned, which is in use\.", said)


def test_the_labels_that_it_asks_for_are_enough_to_tell():
    said = sentence(40, seed=4, learned=1, composed=1.8)
    more = re.fullmatch(
        r"These labels cannot tell composed from learned; about (\d+) more .*", said
    )
    assert sentence(40 + int(more[1]), seed=1, learned=1, composed=1.8).startswith("Use composed")


def test_no_method_is_recommended_where_all_are_guessing():
    assert "guessing" in sentence(60, learned=0, composed=0)


def test_gold_of_one_kind_compares_nothing():
    assert "both kinds" in sentence(1, learned=1)


def test_ten_items_decide_nothing_however_well_a_method_does_on_them():
    assert "too few" in sentence(10, learned=0, composed=9)
