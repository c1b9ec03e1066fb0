import random
import re
from collections import Counter
from itertools import pairwise
from math import log
from unittest.mock import patch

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
from mwe_explorer.engine.expressions.discovery.proposals import padded, propose
from mwe_explorer.engine.expressions.discovery.run_counts import RunCounts
from mwe_explorer.engine.expressions.discovery.runs import Runs
from mwe_explorer.engine.expressions.matching import find_uses
from mwe_explorer.engine.expressions.pattern import parse
from mwe_explorer.engine.ranking.filters import Filter
from tests import toy


@pytest.fixture(scope="module")
def demo_rows(demo_workspace):
    return {row.expression: row for row in demo_workspace.rank()}


def test_the_planted_expressions_are_found_and_come_first(toy_workspace):
    planted = {*toy.IDIOMS, *toy.COMPOUNDS}
    assert planted <= {row.expression for row in toy_workspace.rank()}
    assert len(planted & {r.expression for r in toy_workspace.rank(method="learned", top=12)}) >= 8


@pytest.mark.parametrize(
    ("headword", "kind"),
    [
        ("cold war", "compound"),
        ("carry out", "phrasal verb"),
        ("point out", "phrasal verb"),
        ("effusion of blood", "noun phrase"),
        ("on the other hand", "prepositional phrase"),
        ("in spite of", "prepositional phrase"),
        ("as well as", "fixed phrase"),
        ("sooner or later", "binomial"),
        ("pave the way (for)", "verb idiom"),
        ("do one's part", "verb idiom"),
        ("take place", "verb idiom"),
        ("United States", "name"),
    ],
)
def test_the_demo_has_each_kind_of_candidate_under_its_headword(headword, kind, demo_rows):
    assert {row.headword: row.kind for row in demo_rows.values()}.get(headword) == kind


def test_fragments_and_loose_runs_are_left_out(demo_rows):
    assert not {"of the United", "year the", "other hand", "in spite", "of the"} & set(demo_rows)


def test_the_forms_of_one_verb_share_a_row(demo_rows):
    assert len({"grown out", "growing out", "grow out", "grew out"} & set(demo_rows)) <= 1


def test_candidates_are_in_their_real_spelling(demo_rows):
    assert (demo_rows["good offices"].frequency, demo_rows["good offices"].documents) == (45, 32)


def test_no_one_kind_fills_the_top_of_the_learnt_ranking(demo_workspace):
    kinds = Counter(row.kind for row in demo_workspace.rank(method="learned", top=50))
    assert len(kinds) >= 4
    assert max(kinds.values()) <= 32


def test_a_word_filter_takes_whole_words_in_any_form(built):
    workspace = built("x")
    listed = workspace.lists.of(["shake hands", "Raymond Chandler", "hand over", "handle it"])
    rows = workspace.lists.ranked(where=Filter(word="Hand"), sort=None, listed=listed)
    assert [row.expression for row in rows] == ["shake hands", "hand over"]


def test_learned_scores_what_has_no_cosine_and_says_why(built):
    rare = " ".join(f"The {word} is hoist by petard, and {word} goes." for word in toy.TOPICS)
    workspace = built("\n".join(toy.documents()) + rare)
    detail = workspace.show("hoist by petard", method="learned")
    assert detail.cosine is None
    assert 0 < detail.score < 1
    findings = {signal.name: signal.finding for signal in detail.signals}
    assert findings["attraction"] == "it has 6 of the 6 uses of “hoist”"


def test_a_looser_pattern_with_many_more_uses_is_named(built):
    text = "They take seriously. " + "We take the new threat seriously. " * 6
    looser = built(text).show("take seriously").looser
    assert (looser.expression, looser.frequency) == ("take * seriously", 7)


def test_her_is_a_possessive_slot_only_where_other_owners_stand_too():
    text = "They shut her up. She turned her back. He turned his back. " * 20
    corpus = corpus_of(tokenise(text), language_of("en"))
    names = corpus.vocabulary.lemmas
    runs = propose(range(1, len(names)), corpus).phrases.lemmas
    found = {" ".join(names[at] for at in run if at) for run in runs}
    assert "turn one's back" in found
    assert "shut one's up" not in found


def test_a_word_is_shown_with_a_capital_only_if_its_forms_nearly_always_have_one():
    text = "Rub it, said Congress. She rubbed it, and he rubs it in Congress."
    corpus = corpus_of(tokenise(text), language_of("en"))
    lemmas = map(corpus.vocabulary.find_lemma, ["rub", "congress"])
    assert list(map(corpus.headword, lemmas)) == ["rub", "Congress"]


def test_a_footer_in_thousands_of_files_is_no_candidate(tmp_path):
    (folder := tmp_path / "corpus").mkdir()
    for number, text in enumerate("\n".join(toy.documents(300)).split("\n\n")):
        footer = f"Page {number}. All rights reserved. Printed with kind permission of Acme Books."
        (folder / f"{number}.txt").write_text(f"{text}\n{footer}")
    found = {row.expression for row in engine.build(folder, tmp_path / "w").rank()}
    assert found >= {*toy.IDIOMS, *toy.COMPOUNDS}
    assert not [each for each in found if re.search("rights|permission|Acme", each)]


@pytest.mark.parametrize("case", [str, str.lower])
def test_german_phrases_are_cited_with_their_verb_last(built, case):
    dice = random.Random(0)
    nouns = [f"Ding{letter}{other}" for letter in "abcdefgh" for other in "abcdefgh"]
    frames = ["{} bleibt heute auf der Bühne", "{} ist auf der Bühne geblieben"]
    frames += ["{} sieht das {} nicht", "{} mag {} sehr gern", "{} und {} sind da"] * 5
    text = ". ".join(dice.choice(frames).format(*dice.sample(nouns, 2)) for _ in range(900))
    rows = {row.expression: row for row in built(case(text), lang="de").rank()}
    assert rows[case("auf der Bühne bleiben")].frequency == text.count("Bühne")


@pytest.mark.parametrize("per_lot", [10, 1000])
@given(st.lists(st.sampled_from(["cat", "dog", "owl", "cat,"]), min_size=1, max_size=120))
def test_runs_are_counted_as_a_counter_would(per_lot, words):
    corpus = corpus_of(tokenise(" ".join(words)), language_of("en"))
    symbols = np.arange(len(corpus.vocabulary.lemmas))
    seeds = Runs.of_words(range(1, corpus.vocabulary.content_end), corpus)
    with patch(f"{Runs.__module__}._OCCURRENCES_PER_LOT", per_lot):
        found = [
            (" ".join(corpus.vocabulary.lemmas[at] for at in run), count, stem_count)
            for pairs in seeds.grown(symbols, 2, corpus)
            for runs in pairs.grown(symbols, 2, corpus)
            for run, count, stem_count in zip(
                runs.lemmas, runs.counts, runs.stem_counts, strict=True
            )
        ]
    stems = Counter(" ".join(pair).rstrip(",") for pair in pairwise(words))
    triples = (" ".join(words[at : at + 3]).rstrip(",") for at in range(len(words) - 2))
    expected = {run: n for run, n in Counter(triples).items() if n >= 2 and "," not in run}
    assert sorted(found) == sorted((run, n, stems[run[:7]]) for run, n in expected.items())


@given(st.tuples(*[st.integers(1, 10**6)] * 4))
def test_association_agrees_with_scipy_and_the_definitions(cells):
    both, first_only, second_only, _ = cells
    counts = *np.array([[both], [both + first_only], [both + second_only]]), sum(cells)
    table = np.reshape(cells, (2, 2))
    expected = chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic
    assert abs(association.log_likelihood(*counts)[0]) == pytest.approx(expected, abs=1e-5)
    joint, first, second = both / sum(cells), counts[1][0] / sum(cells), counts[2][0] / sum(cells)
    assert association.npmi(*counts)[0] == pytest.approx(log(first * second, joint) - 1, abs=1e-6)
    assert association.log_dice(*counts)[0] == pytest.approx(
        14 + log(2 * joint / (first + second), 2)
    )


def test_a_pair_seen_twice_would_top_a_ranking_by_association_but_for_the_minimum(built):
    workspace = built("\n".join(toy.documents()) + " A zyx wvu here. The zyx wvu there.")
    [best] = workspace.rank(method="association", min_frequency=1, top=1)
    [rare] = workspace.score(["zyx wvu"], method="association", min_frequency=1)
    assert rare.score < best.score
    assert workspace.score(["zyx wvu"], method="association")[0].reason == "2 uses, needs 5"


def test_a_german_citation_ends_in_a_verb_that_also_spells_an_adjective():
    text = "Die Antwort lautet nein. Laut der lauten Musik lautete die Antwort ja. Sie lauten so."
    corpus = corpus_of(tokenise(text), language_of("de"))
    assert len(find_uses(parse("Antwort lauten", corpus), corpus)) == 2


def proposed_in(text, lang):
    corpus = corpus_of(tokenise(text), language_of(lang))
    names = list(corpus.vocabulary.lemmas)
    runs = propose(range(len(names)), corpus).phrases.lemmas.tolist()
    return {" ".join(names[lemma] for lemma in run if lemma) for run in runs}


def test_no_run_with_a_number_is_proposed():
    assert proposed_in("Over 20 billion dollars. " * 9, "en") == {"billion dollar"}


def test_a_german_subject_with_its_auxiliary_is_not_proposed():
    assert proposed_in("Wir haben. Los sein. Gut. Schön. " * 30, "de") == {"los sein"}


def test_runs_are_looked_up_as_in_a_dictionary_of_their_largest_counts():
    draw = np.random.default_rng(0)
    runs, counts = draw.integers(1, 6, (150, 3)), draw.integers(5, 99, 150)
    largest = dict(sorted(zip(map(tuple, runs.tolist()), counts.tolist(), strict=True)))
    pieces = [RunCounts.of(runs[rows], counts[rows]) for rows in np.split(np.arange(150), [0, 70])]
    wanted = draw.integers(1, 7, (100, 3))
    expected = [largest.get(tuple(run), np.nan) for run in wanted.tolist()]
    np.testing.assert_array_equal(RunCounts.joined(pieces)[padded(wanted)], expected)


def test_proposals_have_the_same_signals_in_lots_of_any_size():
    words = random.Random(0).choices(["red", "tape", "in", "cut", "the", "vain."], k=3000)
    corpus = corpus_of(tokenise(" ".join(words)), language_of("en"))
    proposals = propose(range(len(corpus.vocabulary.lemmas)), corpus)
    [whole] = proposals.signal_tables()
    with patch("mwe_explorer.engine.expressions.discovery.proposals._PROPOSALS_PER_LOT", 7):
        lots = list(proposals.signal_tables())
    assert len(lots) > 2
    np.testing.assert_array_equal(np.vstack(lots), whole)
