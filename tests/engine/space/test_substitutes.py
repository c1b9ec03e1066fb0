"""Substitutes, similar expressions and steady neighbours, where the right answers are planted."""

import random
from collections import Counter
from itertools import islice, product

import numpy as np
import pytest

from mwe_explorer import engine
from mwe_explorer.engine.corpus.corpus import corpus_of
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.corpus.spans import Spans
from mwe_explorer.engine.corpus.tokens import tokenise
from mwe_explorer.engine.expressions.matching import find_uses
from mwe_explorer.engine.expressions.pattern import parse
from mwe_explorer.engine.ranking.meaning import NOTHING_FITS, ONE_DOCUMENT, TOO_FEW
from mwe_explorer.engine.space.halves import SAMPLES, Halves, replicates
from mwe_explorer.engine.space.neighbours import is_form_of
from mwe_explorer.engine.space.positional import Columns, Places
from tests import toy


def indexed(text, language="en"):
    return corpus_of(tokenise(text), language_of(language))


def words(found):
    return [each.word for each in found]


def context_of(expression, text, language="en"):
    """The words on each side of the one use, the nearest first."""
    corpus = indexed(text, language)
    pattern = parse(expression, corpus)
    places = Places.of([(pattern, find_uses(pattern, corpus))])
    sides = []
    for step in (-1, 1):
        near = places.beside(places.heads, step)
        both = np.r_[near, places.beside(near, step)]
        sides.append([corpus.vocabulary.spelling(each) for each in corpus.spellings[both]])
    return sides


def test_a_context_is_what_would_stand_around_one_word_in_the_expressions_place():
    text = "They stopped it. He stops. So we put it off again today"
    assert context_of("put * off", text) == [["we", "So"], ["it", "again"]]
    assert context_of("red tape", "we cut red tape each day") == [["cut", "we"], ["each", "day"]]
    german = "Leider bleibt er auf der Strecke und weint"
    assert context_of("auf der Strecke bleiben", f"Ach so {german}", "de") == [
        ["Leider", "so"],
        ["er", "und"],
    ]


def test_sparse_cosines_equal_the_dense_ones():
    corpus = indexed(" ".join(toy.documents(2)))
    columns, dice = Columns.of(corpus), np.random.default_rng(0)
    positions = corpus.index[:600]
    places = Places.of_words(Spans.of([positions]))
    profiles = columns.profiles(columns.around(places, corpus), dice.integers(9, size=600), 9)
    dense = np.zeros((9, len(columns.shares)))
    dense[profiles.rows, np.arange(dense.shape[1]).repeat(np.diff(profiles.starts))] = (
        profiles.weights
    )
    chosen = dice.random(dense.shape[1]) < 0.5
    assert np.linalg.norm(dense, axis=1) == pytest.approx(1, abs=1e-3)
    assert profiles.cosines(profiles, chosen) == pytest.approx(dense * chosen @ dense.T, abs=1e-5)


def test_halves_share_no_document_so_one_document_cannot_replicate(toy_workspace):
    corpus = toy_workspace._contents.build.corpus
    positions = find_uses(parse("red tape", corpus), corpus).first
    halves, documents = Halves.of(positions, corpus), corpus.documents_of(positions)
    members = halves.samples[:, halves.bundle_of]
    [(commonest, _)] = Counter(documents.tolist()).most_common(1)
    counts = members @ np.column_stack([documents == commonest, np.ones(len(positions))])
    assert counts.shape == (SAMPLES, 2)
    assert not replicates(counts > 0)[0]
    assert replicates(counts > len(positions) / 4)[1]


@pytest.mark.parametrize(
    ("word", "expression", "is_form"),
    [
        ("lastly", "at last", True),
        ("breakdown", "break down", True),
        ("fell", "fall out", True),
        ("finally", "at last", False),
        ("settle", "set out", False),
    ],
)
def test_an_expressions_own_words_are_known_in_any_form(word, expression, is_form):
    corpus = indexed(f"{word} {expression} felled")
    lemma = corpus.vocabulary.find_lemma(word)
    assert lemma
    assert is_form_of(lemma, parse(expression, corpus), corpus) == is_form


def made_up_words():
    letters = product("bdgkmprstv", "aiu", "bdgkmprstv", "aiu", "bdgkmprstv")
    return ("".join(each) + "e" for each in letters)


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """A made-up language. Each class of words has its own contexts, and so have three phrases.

    *zuna wexa* stands with the first class in the first 20 documents, and then with the second.
    *lonfa hirka* stands anywhere.
    """
    dice = random.Random(0)
    unused = made_up_words()
    classes = [list(islice(unused, 4)) for _ in range(40)]
    contexts = [list(islice(unused, 24)) for _ in classes]
    folder = tmp_path_factory.mktemp("planted")
    for number in range(40):
        phrases = {"nefa yolo": 0, "cifu jaxo": 0, "zuna wexa": number // 20}
        slots = [(word, kind) for kind, members in enumerate(classes) for word in members] * 2
        slots += [*phrases.items()] * 3 + [("lonfa hirka", 2 + number)] * (number < 16)
        lines = []
        for filler, kind in slots:
            around = [dice.choice(contexts[kind][place::4]) for place in range(4)]
            lines.append(" ".join([*around[:2], filler, *around[2:]]))
        (folder / f"{number:02}.txt").write_text(".\n\n".join(lines))
    files = sorted(folder.iterdir())
    return engine.build(files, folder / "workspace", lang="eo", workers=1), classes


def test_substitutes_are_the_words_with_the_same_contexts_in_any_language(planted):
    workspace, classes = planted
    detail = workspace.show("nefa yolo")
    assert set(words(detail.substitutes[:4])) == set(classes[0])
    assert detail.similar[0].expression == "cifu jaxo"
    assert detail.substitutes_reason is None


def test_uses_with_nothing_in_common_get_no_list_but_a_reason(planted):
    detail = planted[0].show("lonfa hirka")
    assert detail.frequency == 16
    assert (detail.substitutes, detail.similar, detail.neighbours) == ([], [], [])
    assert detail.substitutes_reason == detail.similar_reason == detail.neighbours_reason == TOO_FEW


def test_any_set_of_uses_has_its_own_substitutes(planted):
    workspace, classes = planted
    substitutes = workspace._contents.meanings.substitutes
    pattern = workspace._contents.scorer.parse("zuna wexa")
    uses = workspace.corpus.concordance("zuna wexa").uses
    for chosen, kind in ((uses[:60], 0), (uses[60:], 1)):
        found = substitutes.words(substitutes.evidence(pattern, chosen), 4)
        assert set(words(found)) == set(classes[kind])
    one = substitutes.evidence(pattern, uses[-1:])
    assert substitutes.words(one, 4) == []
    assert set(words(substitutes.words(one, 4, resampled=False))) == set(classes[1])


def test_the_answer_is_the_same_from_the_cache_and_for_a_shorter_list(planted):
    first = planted[0].corpus.substitutes("nefa yolo")
    again = engine.Workspace(planted[0].path).corpus
    assert again.substitutes("nefa yolo") == first
    assert again.substitutes("nefa yolo", 2).substitutes == first.substitutes[:2]


def test_a_corpus_without_common_words_or_candidates_says_why_it_has_none(built):
    filler = list(islice(made_up_words(), 600))
    sparse = built(
        " ".join(f"{a} {b} in on" for a, b in zip(filler[::2], filler[1::2], strict=True)),
        lang="en",
    )
    assert sparse.corpus.substitutes("in on").similar_reason == NOTHING_FITS
    tiny = built("red tape again. " * 20, lang="en").show("red tape")
    assert "too small" in tiny.substitutes_reason
    assert "too small" in tiny.neighbours_reason


def test_the_demo_explains_idioms_without_echoing_their_words(demo_workspace):
    red_tape = demo_workspace.show("red tape")
    assert {"paperwork", "bureaucracy"} <= set(words(red_tape.substitutes[:3]))
    assert "paperwork" in words(red_tape.neighbours)
    assert not {"ribbon", "blue", "white"} & set(words(red_tape.substitutes))
    take_place = demo_workspace.show("take place")
    assert take_place.substitutes[0].word == "occur"
    assert not any(
        {"take", "taken", "place"} & set(e.expression.split()) for e in take_place.similar
    )


def test_a_phrase_of_stop_words_has_substitutes_though_it_has_no_neighbours(demo_workspace):
    detail = demo_workspace.show("more than")
    assert "nearly" in words(detail.substitutes)
    assert (detail.neighbours, detail.neighbours_reason) == ([], "only stop words")


@pytest.mark.parametrize("expression", ["at last", "go hand in hand"])
def test_chance_neighbours_are_neither_listed_nor_mapped(demo_workspace, expression):
    detail = demo_workspace.show(expression, map=True)
    assert (detail.neighbours, detail.neighbours_reason) == ([], TOO_FEW)
    assert detail.composed_neighbours
    assert {point.role for point in detail.map} >= {"whole", "near composed"}
    assert "near whole" not in {point.role for point in detail.map}


def test_one_document_among_many_is_too_few_to_tell_but_a_lone_book_is_split(tmp_path, built):
    texts = toy.documents()
    texts[0] = "\n".join(toy.documents(20, seed=1)).replace("red tape", "pink string")
    (folder := tmp_path / "texts").mkdir()
    for number, text in enumerate(texts):
        (folder / f"{number}.txt").write_text(text)
    detail = engine.build(folder, tmp_path / "workspace").show("pink string")
    assert (detail.substitutes, detail.similar, detail.neighbours) == ([], [], [])
    assert detail.substitutes_reason == detail.neighbours_reason == ONE_DOCUMENT
    assert built(texts[0]).show("pink string").neighbours


def test_a_common_phrase_without_neighbours_is_not_said_to_be_rare(demo_workspace):
    detail = demo_workspace.show("of course", substitutes=False, interval=False)
    assert detail.frequency > 100
    assert detail.neighbours_reason == "its uses have no topic in common"
