import pytest

from mwe_explorer.engine import ExplorerError
from tests import toy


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
    assert not shift.shifted


def test_a_side_with_too_few_uses_is_named(dated_workspace):
    with pytest.raises(ExplorerError, match="0 uses in the rest"):
        dated_workspace.shift("anchor chain", "year=..1949")
