"""A quick floor under each figure of docs/results.md, on a part of the public corpora.

The floors sit just under what these parts give. The shipped ranking has seen them, so its floor
guards against a fall and is no measure of quality. tests/benchmarks has the full, held-out runs.
"""

import pytest

from mwe_explorer import engine
from tests.benchmarks import matching, substitutes


def first_files(shared, corpus, count):
    return sorted((shared / "data/corpora" / corpus).iterdir())[:count]


@pytest.fixture(scope="module")
def english(shared, tmp_path_factory):
    return engine.build(first_files(shared, "enwiki", 2), tmp_path_factory.mktemp("en"), workers=2)


@pytest.fixture(scope="module")
def german(shared, tmp_path_factory):
    files = first_files(shared, "bundestag", 1)
    return engine.build(files, tmp_path_factory.mktemp("de"), workers=2)


@pytest.mark.full_size
def test_english_compounds_are_ranked_as_people_rate_them(english, shared):
    graded = english.evaluate(shared / "data/gold/en-compounds-graded.tsv", method="composed")
    assert graded.scored >= 65
    assert graded.spearman >= 0.58
    binary = shared / "data/gold/en-compounds-binary.tsv"
    assert english.evaluate(binary, method="composed").scored >= 460
    assert english.evaluate(binary, method="composed").auc >= 0.68
    assert english.evaluate(binary, method="combined").auc >= 0.79


@pytest.mark.full_size
def test_the_default_score_grades_compounds_and_tells_idioms_among_them(english, shared):
    assert english.evaluate(shared / "data/gold/en-compounds-graded.tsv").spearman >= 0.5
    assert english.evaluate(shared / "data/gold/en-compounds-binary.tsv").auc >= 0.79


@pytest.mark.full_size
def test_german_collocations_are_told_from_free_combinations(german, shared):
    gold = shared / "data/gold/de-pp-verb.tsv"
    composed, combined = (
        german.evaluate(gold, method=m, min_frequency=15) for m in ("composed", "combined")
    )
    assert composed.scored >= 400
    assert composed.auc >= 0.73
    assert combined.auc >= 0.89


@pytest.mark.full_size
@pytest.mark.parametrize(("language", "floor"), [("english", 0.83), ("german", 0.52)])
def test_the_learnt_ranking_opens_on_what_a_dictionary_has(language, floor, request):
    rows = request.getfixturevalue(language).rank(method="learned", names="hide", top=200)
    assert sum(row.known for row in rows) / 200 >= floor


@pytest.mark.full_size
def test_common_idioms_are_candidates_under_their_headwords(english, german):
    assert set(english._contents.build.candidates.headwords) >= {
        *("set up", "point out", "take part in", "give up", "hand over"),
        *("in terms of", "as well as", "upper hand", "pave the way (for)", "Leonardo da Vinci"),
    }
    assert set(german._contents.build.candidates.headwords) >= {
        *("auf der Strecke bleiben", "auf der Hand liegen", "auf den Kopf stellen"),
        *("gesunder Menschenverstand", "Dreh- und Angelpunkt"),
    }


@pytest.mark.parametrize(("name", "language"), [("magpie", "en"), ("konvens2021", "de")])
def test_idioms_are_matched_as_people_write_them(name, language, shared):
    uses, misses = matching.missed(sorted((shared / "data/published" / name).iterdir()), language)
    assert len(misses) / len(uses) <= 0.05


def test_substitutes_hold_a_synonym(demo_workspace, shared):
    synonyms = substitutes.synonyms_in(shared / "data/gold/synonyms-demo.tsv")
    some = dict(list(synonyms.items())[::2])
    assert substitutes.hits(substitutes.substitutes_of(demo_workspace, some), some).mean() >= 0.32
