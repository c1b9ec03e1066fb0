import json
import random

import pytest

from mwe_explorer import engine
from mwe_explorer.engine import ExplorerError
from tests import toy

NOUNS = "anchor barrel candle dagger engine feather garden hammer island jacket ladder magnet"
KINDS = "copper velvet marble timber silver canvas leather granite amber wicker bronze ivory"
STABLE = [f"{kind} {noun}" for kind, noun in zip(KINDS.split(), NOUNS.split(), strict=True)]
STABLE += ["pepper mill", "rubber stamp", "saddle bag", "tunnel vision"]
EARLY, LATE = "year=..1929", "year=1930.."


@pytest.fixture(scope="module")
def drifting(tmp_path_factory):
    """Every topic renews half of its words in 1930. *Lantern jaw* moves to another topic then,
    and so does *walnut cabinet*, but along with its parts. Three documents hold *pewter mug*."""
    dice, folder = random.Random(0), tmp_path_factory.mktemp("drifting")
    topics = [[f"{a}{b}{c}o" for b in "aeiou" for c in "lmr"] for a in ("bl", "dr", "gl", "tr")]

    def sentence(phrase, topic, is_late):
        around = dice.sample(topics[topic % 4][5:] if is_late else topics[topic % 4][:-5], 8)
        return f"Then {' '.join(around[:4])} {phrase} {' '.join(around[4:])}."

    with (folder / "texts.jsonl").open("w") as file:
        for year in range(1900, 1960):
            is_late = year >= 1930
            homes = [*((phrase, at) for at, phrase in enumerate(STABLE))]
            homes += [(phrase.split()[1], at) for at, phrase in enumerate(STABLE)]
            homes += [("lantern", 0), ("jaw", 1)]
            homes += [(each, is_late) for each in ("lantern jaw", "walnut cabinet")]
            homes += [("walnut", is_late), ("cabinet", is_late)]
            homes += [("pewter mug", is_late)] * (5 if year in (1900, 1901, 1950) else 0)
            text = "\n\n".join(sentence(*home, is_late) for home in homes)
            file.write(json.dumps({"year": year, "text": text}) + "\n")
    return engine.build(folder / "texts.jsonl", folder / "workspace", lang="en")


def test_a_phrase_that_turns_idiomatic_half_way_is_found(dated_workspace):
    shift = dated_workspace.shift("soup kettle", top=3)
    assert (shift.first.subcorpus, shift.second.subcorpus) == ("year=1900..1949", "year=1950..1999")
    assert shift.shifted
    assert shift.first.idiomatic < shift.second.idiomatic
    assert shift.second.interval[1] < shift.first.interval[0]
    assert {near.word for near in shift.first.neighbours} < set(toy.TOPICS["kitchen"].split()) | {
        "dish"
    }
    assert {near.word for near in shift.second.neighbours} < set(toy.TOPICS["politics"].split())


def test_a_phrase_that_only_grows_commoner_is_not(dated_workspace):
    shift = dated_workspace.shift("butter dish", "year=..1949", "year=1950..")
    assert (shift.first.frequency, shift.second.frequency, shift.compared) == (25, 300, 25)
    assert shift.outcome == "stable"


def test_a_side_with_too_few_uses_is_named(dated_workspace):
    with pytest.raises(ExplorerError, match="0 uses in the rest"):
        dated_workspace.shift("anchor chain", "year=..1949")


def test_each_sides_substitutes_say_what_changed(demo_workspace):
    shift = demo_workspace.shift("both parties", "year=..1910")
    earlier, later = ({w.word.lower() for w in s.substitutes} for s in (shift.first, shift.second))
    assert shift.shifted
    assert {"negotiation", "arrangement"} & (earlier - later)
    assert {"legislator", "leader", "republican"} & (later - earlier)


def test_stable_phrases_of_the_demo_have_not_changed(demo_workspace):
    phrases = ("this year", "in order to", "our country", "at least")
    assert [demo_workspace.shift(phrase).outcome for phrase in phrases] == ["stable"] * 4


def test_a_phrase_that_drifts_like_all_others_has_not_changed(drifting):
    shifts = [drifting.shift(phrase) for phrase in STABLE[:4]]
    assert min(min(each.change, each.controls_change) for each in shifts) > 0.15
    # The third one's topic drifts much more than the others, and so do its parts.
    assert [each.outcome for each in shifts] == ["stable", "stable", "undecided", "stable"]


def test_a_phrase_that_only_follows_its_parts_has_not_changed(drifting):
    alone, along = drifting.shift("lantern jaw"), drifting.shift("walnut cabinet")
    assert min(alone.change, along.change, along.parts_change) > 0.8
    assert alone.shifted and not along.shifted


def test_many_uses_in_few_documents_decide_nothing(drifting):
    shift = drifting.shift("pewter mug", EARLY, LATE)
    assert (shift.outcome, shift.p_value, shift.interval) == ("undecided", None, None)
    assert "1 document" in shift.verdict


@pytest.mark.parametrize("sides", [(), (EARLY, LATE)])
def test_the_list_has_the_change_and_agrees_with_the_single_verdict(drifting, sides):
    done = []
    [row] = drifting.shift(None, *sides, progress=done.append)
    alone = drifting.shift(row.expression, *sides)
    assert row.expression == "lantern jaw" and alone.shifted
    assert (row.first, row.second) == (alone.first.subcorpus, alone.second.subcorpus)
    assert (row.change, row.p_value) == pytest.approx((alone.change, alone.p_value), rel=1e-3)
    assert done == sorted(done) and (done[0], done[-1]) == (0, 1) and len(done) > 10


def test_a_list_may_be_empty_and_says_what_was_tested(dated_workspace, drifting):
    assert dated_workspace.shift(where="party=Red", against="party=Blue") == []
    assert "None of the" in dated_workspace.corpus.shifts("party=Red", "party=Blue").summary
    assert "Nothing could be tested" in drifting.corpus.shifts("year=1900").summary


def test_a_document_on_both_sides_counts_for_the_smaller(drifting):
    shift = drifting.shift("lantern jaw", "year=1900..1959", LATE)
    assert (shift.first.documents, shift.second.documents, shift.shifted) == (30, 30, True)
