import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency

from mwe_explorer import engine
from mwe_explorer.engine.corpus.corpus import corpus_of
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.corpus.tokens import tokenise
from mwe_explorer.engine.expressions import association
from mwe_explorer.engine.expressions.runs import Runs
from tests import toy


@pytest.fixture(scope="module")
def demo_rows(demo_workspace):
    return {row.expression: row for row in demo_workspace.rank()}


def test_exactly_the_planted_expressions_are_found(toy_workspace):
    assert {row.expression for row in toy_workspace.rank()} == {*toy.IDIOMS, *toy.COMPOUNDS}


@pytest.mark.parametrize(
    "expression",
    ["cold war", "carry out", "point of view", "on the other hand", "at stake", "in spite of"],
)
def test_the_demo_has_each_kind_of_candidate(expression, demo_workspace):
    assert demo_workspace.listing().index_of(expression) is not None


def test_fragments_and_loose_runs_are_left_out(demo_rows):
    assert not {"of the United", "year the", "other hand", "in spite", "of the"} & set(demo_rows)


def test_candidates_are_in_their_real_spelling_and_names_are_marked(demo_rows):
    assert demo_rows["United States"].name
    assert not demo_rows["good offices"].name
    assert (demo_rows["good offices"].frequency, demo_rows["good offices"].documents) == (45, 32)


def test_every_candidate_is_found_again_by_its_spelling(demo_workspace):
    for row in demo_workspace.rank()[::7]:
        assert len(demo_workspace.concordance(row.expression)) == row.frequency, row.expression


def test_a_footer_in_thousands_of_files_is_no_candidate(tmp_path):
    (folder := tmp_path / "corpus").mkdir()
    for number, text in enumerate("\n".join(toy.documents(300)).split("\n\n")):
        footer = f"Page {number}. All rights reserved. Printed with kind permission of Acme Books."
        (folder / f"{number}.txt").write_text(f"{text}\n{footer}")
    found = {row.expression for row in engine.build(folder, tmp_path / "w").rank()}
    assert found == {*toy.IDIOMS, *toy.COMPOUNDS}


@pytest.mark.parametrize("case", [str, str.lower])
def test_german_phrases_are_cited_with_their_verb_last(built, case):
    dice = random.Random(0)
    nouns = [f"Ding{letter}{other}" for letter in "abcdefgh" for other in "abcdefgh"]
    frames = ["{} bleibt heute auf der Bühne", "{} ist auf der Bühne geblieben"]
    frames += ["{} sieht das {} nicht", "{} mag {} sehr gern", "{} und {} sind da"] * 5
    text = ". ".join(dice.choice(frames).format(*dice.sample(nouns, 2)) for _ in range(900))
    rows = {row.expression: row for row in built(case(text), lang="de").rank()}
    assert rows[case("auf der Bühne bleiben")].frequency == text.count("Bühne")


@given(st.lists(st.sampled_from(["cat", "dog", "owl", "cat,"]), min_size=1, max_size=120))
def test_runs_are_counted_as_a_counter_would(words):
    corpus = corpus_of(tokenise(" ".join(words)), language_of("en"))
    anything = np.ones(len(corpus.vocabulary.lemmas), bool)
    seeds = Runs.of_words(range(1, corpus.vocabulary.content_end), corpus)
    runs = seeds.grown(+1, anything, 2, corpus).grown(-1, anything, 2, corpus)
    names = [" ".join(corpus.vocabulary.lemmas[at] for at in run) for run in runs.lemmas]
    triples = (" ".join(words[at : at + 3]).rstrip(",") for at in range(len(words) - 2))
    expected = {run: n for run, n in Counter(triples).items() if n >= 2 and "," not in run}
    assert dict(zip(names, runs.counts.tolist(), strict=True)) == expected


@given(st.tuples(*[st.integers(1, 10**6)] * 4))
def test_association_agrees_with_scipy_and_stays_in_range(cells):
    both, first_only, second_only, _ = cells
    counts = *np.array([[both], [both + first_only], [both + second_only]]), sum(cells)
    table = np.reshape(cells, (2, 2))
    expected = chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic
    assert abs(association.log_likelihood(*counts)[0]) == pytest.approx(expected, abs=1e-5)
    assert -1 <= association.npmi(*counts)[0] <= 1
    assert association.log_dice(*counts)[0] <= 14


def test_a_pair_seen_twice_does_not_top_a_ranking_by_association(built):
    workspace = built("\n".join(toy.documents()) + " A zyx wvu here. The zyx wvu there.")
    assert "zyx wvu" not in [row.expression for row in workspace.rank(method="association")]
    assert workspace.score(["zyx wvu"], method="association")[0].reason == "2 uses, needs 5"
