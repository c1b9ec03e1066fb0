"""The default setting on the public corpora. The floors sit just under docs/results.md."""

import pytest

from mwe_explorer import engine


@pytest.fixture(scope="module")
def german(shared, tmp_path_factory):
    corpus = shared / "data/corpora/bundestag"
    return engine.build(corpus, tmp_path_factory.mktemp("de"), lang="de", workers=2)


def test_english_compounds_are_ranked_as_people_rate_them(shared, tmp_path):
    english = engine.build(shared / "data/corpora/enwiki", tmp_path, workers=2)
    graded = english.evaluate(shared / "data/gold/en-compounds-graded.tsv")
    assert graded.scored >= 130
    assert graded.spearman >= 0.72
    binary = shared / "data/gold/en-compounds-binary.tsv"
    assert english.evaluate(binary).scored >= 740
    assert english.evaluate(binary).auc >= 0.72
    assert english.evaluate(binary, method="combined").auc >= 0.81


def test_german_collocations_are_told_from_free_combinations(german, shared):
    gold = shared / "data/gold/de-pp-verb.tsv"
    composed, combined = (
        german.evaluate(gold, method=m, min_frequency=31) for m in ("composed", "combined")
    )
    assert composed.scored >= 750
    assert composed.auc >= 0.78
    assert combined.auc >= 0.87
    assert combined.best_f1 >= 0.72


def test_german_idioms_are_discovered_in_their_dictionary_form(german):
    found = {row.expression for row in german.rank(min_frequency=100)}
    assert {"auf der Strecke bleiben", "zur Verfügung stellen", "auf den Weg bringen"} <= found
