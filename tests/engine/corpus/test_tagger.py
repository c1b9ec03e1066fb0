import numpy as np
import pytest

from mwe_explorer import engine
from mwe_explorer.engine.corpus.corpus import PADDING, corpus_of
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.corpus.tags import Tag
from mwe_explorer.engine.corpus.tokens import tokenise
from mwe_explorer.engine.expressions.pattern import parse
from mwe_explorer.engine.workspace.upgrading import upgrade
from tests import toy


def tagged(text, code):
    language = language_of(code)
    tokens = tokenise(text, language.elisions)
    return names(corpus_of(tokens, language).tags[PADDING:-PADDING])


def names(tags):
    return " ".join(Tag(tag).name for tag in tags)


def first_tags(workspace, count):
    return names(workspace._contents.build.corpus.tags[PADDING : PADDING + count])


@pytest.mark.parametrize(
    ("code", "text", "tags"),
    [
        ("en", "They book a room and read a book.", "PRON VERB DET NOUN CCONJ VERB DET NOUN"),
        ("de", "Wir wollen das Essen essen.", "PRON AUX DET NOUN INFINITIVE"),
        ("fr", "Il porte la porte.", "PRON VERB DET NOUN"),
        ("es", "Ella cuenta una historia sobre la cuenta.", "PRON VERB DET NOUN ADP DET NOUN"),
        ("it", "Maria ha aperto la porta.", "PROPN AUX PARTICIPLE DET NOUN"),
        ("pt", "Ele conta uma história sobre a conta.", "PRON VERB DET NOUN ADP DET NOUN"),
        ("nl", "Zij opent de deur.", "NONE NONE NONE NONE"),
    ],
)
def test_a_word_is_tagged_by_its_sentence(code, text, tags):
    assert tagged(text, code) == tags


def test_no_tag_depends_on_another_sentence():
    sentences = ["Time flies.", "Light the fire.", "Left alone, we saw the saw.", "Book it."]
    assert tagged(" ".join(sentences), "en") == " ".join(tagged(each, "en") for each in sentences)


@pytest.mark.parametrize(
    ("code", "text", "expression", "key"),
    [
        ("de", "Und last but not least danke ich Ihnen.", "but not least", "but not least"),
        ("en", "According to him, no rights are accorded to us.", "according to", "according to"),
        ("en", "He hurt his left hand. Her left hand shook.", "left hand", "left hand"),
        ("en", "She left home early. They left home too.", "left home", "leave home"),
        ("en", "He wore a felt hat. The felt hat fell.", "felt hat", "felt hat"),
        ("en", "She bit her lip.", "bit her lip", "bite one's lip"),
        ("en", "Nothing of the kind.", "felt sorry", "feel sorry"),
        ("fr", "Il frappe à la porte cochère.", "porte cochère", "porte cochère"),
        ("fr", "Elle porte plainte. Il porte plainte.", "porte plainte", "porter plainte"),
    ],
)
def test_the_tags_choose_among_a_words_readings(code, text, expression, key):
    language = language_of(code)
    assert parse(expression, corpus_of(tokenise(text, language.elisions), language)).key == key


CONLLU = """\
1\tRed\tred\tINTJ\t_\t_\t_\t_\t_\t_
2\ttapé\ttape\tVERB\t_\tVerbForm=Part\t_\t_\t_\t_
3\tthe\tthe\t_\t_\t_\t_\t_\t_\t_
4\toffice\toffice\tNUM\t_\t_\t_\t_\t_\t_

"""
VERTICAL = "<s>\nRed\tUH\tred\ntapé\tVBN\ttape\nthe\tWDT\tthe\noffice\tCD\toffice\n</s>\n"


@pytest.mark.parametrize(("name", "text"), [("a.conllu", CONLLU), ("a.vrt", VERTICAL)])
def test_given_tags_win_and_outlive_their_file(name, text, tmp_path):
    (tmp_path / name).write_text(text, encoding="utf-8")
    (tmp_path / "b.txt").write_text("\n".join(toy.documents(30)), encoding="utf-8")
    first = engine.build([tmp_path / name, tmp_path / "b.txt"], tmp_path / "workspace", lang="en")
    assert first_tags(first, 4) == "INTJ PARTICIPLE DET NUM"
    tags = np.array(first._contents.build.corpus.tags)
    assert tags[PADDING:-PADDING].all()
    (tmp_path / name).unlink()
    assert upgrade(first.path, force=True)
    again = engine.Workspace(first.path)
    assert np.array_equal(again._contents.build.corpus.tags, tags)


@pytest.mark.parametrize(
    "cells",
    [
        "PRON VERB ADJ NOUN",
        "PRP VBD JJ NNS",
        "PP VVD JJ NNS",
        "PNP VVD AJ0 NN2",
        "PPER VVFIN ADJA NN",
        "PP3MS00 VMIS3S0 AQ0CP00 NCMP000",
    ],
)
def test_a_vertical_file_may_be_in_any_common_tagset(cells, built):
    rows = zip(["hij", "zag", "grote", "huizen"], cells.split(), strict=True)
    text = "<s>\n" + "".join(f"{word}\t{tag}\n" for word, tag in rows) + "</s>\n"
    assert first_tags(built(text * 50, "a.vrt", lang="nl"), 4) == "PRON VERB ADJ NOUN"
