import lzma
import shutil

import pytest

from mwe_explorer import engine
from mwe_explorer.engine.corpus.corpus import corpus_of
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.corpus.tokens import tokenise
from mwe_explorer.engine.expressions.dictionaries import Dictionaries, starter_entries
from mwe_explorer.engine.expressions.matching import find_all
from mwe_explorer.engine.expressions.pattern import key_or_none, parse
from mwe_explorer.engine.expressions.whole_forms import forms_in

SAMPLE_CHARACTERS = 1_000_000
TEXTS = {
    "en": """They were left behind, and we left alone what we must leave alone, or leaves alone.
        The left wing met on the ground floor. Birds leave wings, and we leave wings. Bit by bit the
        building in town was wound up. The building up of it is what we build up. She saw a lot of
        a number of the number of cutting off.""",
    "de": """Das Geld stand zur Verfügung, weil es zur Verfügung stand, zur Verfügung steht und zur
        Verfügung stehen muss. Es ist seit Jahren bekannt, was er bekennt. Wir haben zu kämpfen, und
        werden zu kämpfen haben, in Kämpfen. Neue Regeln, neue Regeln: das ist neu regeln. Er regelt
        es. Die Große Koalition ist eine große Koalition.""",
    "fr": "La mise en scène. Une mise en scène. Mettre en scène, et il met en scène.",
    "es": "Está seguro de ello, seguro de todo.",
    "it": "Secondo il solito, secondo il solito.",
}


def keys(lang, *expressions):
    language = language_of(lang)
    corpus = corpus_of(tokenise(TEXTS[lang], language.elisions), language)
    found = [parse(expression, corpus).key for expression in expressions]
    assert found == [key_or_none(expression, corpus) for expression in expressions]
    return set(found)


@pytest.mark.parametrize(
    ("lang", "spellings"),
    [
        ("en", ["leave behind", "left behind", "Leaves Behind", "leave someone behind"]),
        ("en", ["leave alone", "left alone"]),
        ("en", ["cut off", "cutting off"]),
        ("en", ["build up", "building up"]),
        ("en", ["find out", "found out"]),
        ("en", ["wind up", "wound up"]),
        ("en", ["break the ice", "broke the ice"]),
        ("en", ["lose one's life", "lost their lives"]),
        ("en", ["put at risk", "put something at risk", "puts sb/sth at risk"]),
        ("en", ["last straw", "the last straw", "(the) last straw"]),
        ("en", ["shot in the arm", "a shot in the arm"]),
        ("en", ["lot of", "a lot of"]),
        ("en", ["hit the hay/sack", "hit the sack/hay"]),
        ("de", ["zur Verfügung stehen", "zur Verfügung stand", "ZU VERFÜGUNG STEHEN"]),
        ("de", ["große Koalition", "Große Koalition", "Großen Koalition"]),
    ],
    ids=str,
)
def test_these_are_one_expression(lang, spellings):
    assert len(keys(lang, *spellings)) == 1


@pytest.mark.parametrize(
    ("lang", "spellings"),
    [
        ("en", ["left wing", "leave wing"]),
        ("en", ["ground floor", "grind floor"]),
        ("en", ["bit by bit", "bite by bit"]),
        ("en", ["building in", "build in"]),
        ("en", ["founded on", "find on"]),
        ("en", ["lay down", "lie down"]),
        ("en", ["in the light of", "in light of"]),
        ("en", ["take place", "take one's place", "take the place"]),
        ("en", ["take a stand", "take the stand"]),
        ("en", ["a number of", "the number of", "number of"]),
        ("en", ["give up", "give * up", '"give up"']),
        ("de", ["seit Jahren bekannt", "seit Jahren bekennen"]),
        ("de", ["neu regeln", "neue Regeln"]),
        ("de", ["zu kämpfen haben", "zu Kämpfen haben"]),
        ("fr", ["mise en scène", "mettre en scène"]),
        ("es", ["seguro de", "segurar de"]),
        ("it", ["secondo il solito", "secondare il solito"]),
    ],
    ids=str,
)
def test_these_are_kept_apart(lang, spellings):
    assert len(keys(lang, *spellings)) == len(spellings)


def assert_every_candidate_is_found_again(workspace):
    scorer = workspace._contents.scorer
    candidates = scorer.candidates
    assert len(set(candidates.keys)) == len(candidates) > 300
    for written in (candidates.expressions, candidates.headwords):
        patterns = [scorer.pattern(each) for each in written]
        assert [pattern.key for pattern in patterns] == list(candidates.keys)
        uses = find_all(patterns, scorer.corpus)
        assert list(map(len, uses)) == candidates.frequencies.tolist()


def test_each_spelling_and_headword_of_the_demo_finds_its_candidate_and_uses(demo_workspace):
    assert_every_candidate_is_found_again(demo_workspace)


@pytest.mark.full_size
@pytest.mark.parametrize("lang", ["de", "fr", "es", "it"])
def test_so_does_each_of_a_german_or_romance_corpus(lang, shared, built):
    folder = shared / "data/corpora" / ("bundestag" if lang == "de" else f"novels-{lang}")
    text = ""
    for file in sorted(folder.iterdir()):
        with lzma.open(file, "rt", encoding="utf-8") as opened:
            text += opened.read(SAMPLE_CHARACTERS - len(text))
    assert_every_candidate_is_found_again(built(text, lang=lang))


def test_a_candidate_is_known_by_its_key_unless_it_lacks_an_entrys_frozen_form(demo_workspace):
    scorer = demo_workspace._contents.scorer
    dictionaries = Dictionaries(starter_entries("en"), scorer.corpus)
    entered = {key for entry in dictionaries for key in dictionaries.keys(entry.expression)}
    known = [each for each in scorer.candidates.expressions if dictionaries.look_up(each)]
    frozen = {scorer.key("as it were"), scorer.key("ins and outs")}
    with_entry = {key for key in scorer.candidates.keys if entered.intersection(forms_in(key))}
    assert {scorer.key(each) for each in known} == with_entry - frozen


def test_a_placeholder_widens_the_search_though_the_expression_is_the_same(demo_workspace):
    wide, narrow = demo_workspace.score(["keep something in mind", "keep in mind"])
    assert wide.frequency == len(demo_workspace.find("keep something in mind")) == 24
    assert narrow.frequency == 21 and wide.meaning == narrow.meaning


def test_a_label_on_any_spelling_shows_on_the_one_row(demo_workspace, tmp_path):
    workspace = engine.Workspace(shutil.copytree(demo_workspace.path, tmp_path / "demo"))
    headwords = {"left behind": "leave behind", "cutting off": "cut off"}
    headwords["putting sb at risk"] = "put something at risk"
    for spelling in headwords:
        workspace._contents.gold.label(spelling, True)
    rows = [row for row in workspace.rank() if row.headword in headwords.values()]
    assert [row.label for row in rows] == ["non-compositional"] * 3
