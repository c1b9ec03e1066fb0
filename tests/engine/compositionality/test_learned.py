import re
from dataclasses import replace

import numpy as np
import pytest

from mwe_explorer.engine.compositionality.learned import THRESHOLD, margins_of
from mwe_explorer.engine.compositionality.measures import measure
from mwe_explorer.engine.compositionality.methods import learned
from mwe_explorer.engine.compositionality.ranker import ranker
from mwe_explorer.engine.datasets.demo import DEMO_EXAMPLE


@pytest.fixture(scope="module")
def scorer(demo_workspace):
    return demo_workspace._contents.scorer


def margins(scorer, expression, **columns):
    """Return the expression's margin with each of some other values in its columns."""
    size = len(next(iter(columns.values())))
    copies = scorer.measure((expression,)).take(np.zeros(size, np.intp))
    changed = replace(copies, **{name: np.array(values) for name, values in columns.items()})
    return margins_of(changed, scorer.setting.controls, ranker())


def test_with_no_gold_the_demo_flags_its_noun_idioms_and_not_its_free_phrases(demo_workspace):
    idioms = ["red tape", "good offices", "cold war", "dead letter"]
    free = ["win the war", "vast majority", "new law", "if you"]
    rows = demo_workspace.score(idioms + free, threshold=THRESHOLD)
    assert [row.expression for row in rows if row.flagged] == idioms


def test_until_there_is_gold_learned_has_one_threshold_in_every_corpus(toy_workspace):
    threshold = toy_workspace.gold.threshold("learned")
    assert (threshold.value, threshold.basis) == (THRESHOLD, "uncalibrated")


@pytest.mark.parametrize("expression", ["red tape", "give up"])
def test_a_lower_cosine_always_speaks_for_an_idiom(scorer, expression):
    assert (np.diff(margins(scorer, expression, composed=np.linspace(-0.2, 0.9, 30))) < 0).all()


@pytest.mark.parametrize("expression", ["red tape", "give up"])
def test_a_low_cosine_counts_for_more_with_more_uses(scorer, expression):
    few, some, many = margins(scorer, expression, composed=[0.05] * 3, unrepeated=[5, 50, 500])
    assert few < some < many


def test_having_no_cosine_is_no_evidence(demo_workspace):
    detail = demo_workspace.show("if you")
    assert detail.cosine is None
    assert {signal.name: signal.effect for signal in detail.signals}["company"] == 0


def test_no_name_is_flagged_and_no_lift_crosses_the_threshold(scorer):
    candidates, setting = scorer.candidates, scorer.setting
    is_flagged = learned(candidates, setting) < THRESHOLD
    assert (is_flagged == (margins_of(candidates, setting.controls, ranker()) > 0)).all()
    assert candidates.names.any()
    assert not is_flagged[candidates.names].any()


def test_a_phrase_is_measured_to_the_last_bit_alike_alone_and_in_a_list(scorer):
    patterns = [scorer.pattern(scorer.candidates.expressions[row]) for row in range(0, 4000, 50)]
    together = measure(patterns, scorer.corpus, scorer.space)
    alone = [measure([pattern], scorer.corpus, scorer.space) for pattern in patterns]
    for name in ("composed", "log_odds"):
        np.testing.assert_array_equal(
            getattr(together, name), [getattr(each, name)[0] for each in alone]
        )


def test_the_demo_opens_on_a_varied_screen_with_its_example_near(demo_workspace):
    lists = demo_workspace.lists
    rows = list(lists.ranked(where=lists.opening_filter("learned")).head(40))
    assert len({row.kind for row in rows[:20]}) >= 4
    assert sum(row.frequency >= 15 for row in rows[:20]) >= 16
    assert DEMO_EXAMPLE in [row.expression for row in rows if row.flagged]


def test_the_reasons_have_the_numbers_of_the_concordance(demo_workspace):
    detail, uses = demo_workspace.show("vast majority"), demo_workspace.find("vast majority")
    findings = {signal.name: signal.finding for signal in detail.signals}
    with_of = sum(use.right.split()[0] == "of" for use in uses)
    assert findings["after"] == (
        f"it may be a piece: “of” comes after it in {with_of} of {len(uses)}"
    )
    of_majority = len(demo_workspace.find("majority"))
    assert findings["attraction"] == f"it has {len(uses)} of the {of_majority} uses of “majority”"
    assert f"{detail.control.low:.2f} to {detail.control.high:.2f}" in findings["company"]


@pytest.mark.parametrize("expression", ["take place", "on the other hand", "new law", "give up"])
def test_the_reasons_are_short_and_add_up_to_the_verdict_the_weightiest_first(
    demo_workspace, expression
):
    detail = demo_workspace.show(expression, threshold=THRESHOLD)
    findings = [signal for signal in detail.signals if signal.name != "prior"]
    assert len(findings) == len(detail.signals) - 1
    weights = [abs(signal.effect) for signal in detail.signals]
    assert weights == sorted(weights, reverse=True)
    assert all(re.search(r"\d", signal.finding) for signal in findings)
    assert max(len(signal.finding) for signal in detail.signals) <= 62
    assert (sum(signal.effect for signal in detail.signals) > 0) == detail.flagged


def test_no_reason_has_a_sign_that_its_wording_contradicts(demo_workspace):
    some = [row.expression for row in demo_workspace.rank(names="hide", top=300)[::20]]
    details = [demo_workspace.show(each, substitutes=False, neighbours=False) for each in some]
    signs = {
        (wording, each.effect > 0)
        for detail in details
        for each in detail.signals
        for wording in re.findall("freely|a piece|common:|rare:", each.finding)
    }
    assert signs == {
        ("freely", True),
        ("a piece", False),
        ("common:", True),
        ("rare:", False),
    }


def test_the_interval_stays_on_the_scale_and_needs_no_cosine(demo_workspace):
    for expression in ("take place", "dead letter", "if you"):
        detail = demo_workspace.show(expression)
        assert 0 < detail.interval[0] < detail.score < detail.interval[1] < 1
