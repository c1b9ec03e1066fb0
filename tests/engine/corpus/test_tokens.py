import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tokens import normal_form, tokenise


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Don't, it's 3.14 or 1,000.", ["Don't", "it's", "3.14", "or", "1,000"]),
        ("the U.S. left.Then red_tape", ["the", "U.S", "left", "Then", "red", "tape"]),
        ("'quoted' „so“ a,b", ["quoted", "so", "a", "b"]),
        ("आँख का तारा।", ["आँख", "का", "तारा"]),
        ("gru\u0308nes Li\xadcht ❤️", ["gru\u0308nes", "Li\xadcht"]),
        ("RT @tape_desk: see https://a.org/red-tape?x=1, www.a.org.", ["RT", "see"]),
        ("mail jo.doe@mail.example.org or @jo.Then", ["mail", "or", "Then"]),
        ("2 @ 5, awww.so amig@s", ["2", "5", "awww.so", "amig", "s"]),
        ("", []),
    ],
)
def test_words_are_runs_of_letters_marks_and_digits(text, words):
    assert tokenise(text).words == words


@pytest.mark.parametrize(
    ("between", "expected"),
    [
        *((each, Break.NONE) for each in (" ", "\n", "\xa0", ' "', "\t")),
        *((each, Break.HYPHEN) for each in ("-", "- ")),
        *((each, Break.CLAUSE) for each in (", ", " - ", "--", "—", " (", "; ", "/")),
        *((each, Break.SENTENCE) for each in (". ", "?! ", '." ', "। ")),
        *((each, Break.CONTEXT) for each in ("\n\n", ".\n \t\n", "\n* * *\n")),
    ],
)
def test_the_strongest_mark_between_two_words_is_their_break(between, expected):
    assert tokenise(f"red{between}tape").breaks[0] == expected


def test_a_cut_parts_a_word_and_nothing_else():
    assert tokenise("d'œil, si", cuts=np.array([2, 5, 7])).words == ["d'", "œil", "si"]


def test_every_line_can_end_its_context():
    assert tokenise("red\ntape", lines_end_contexts=True).breaks[0] == Break.CONTEXT


@given(st.text("abcé1 '.,-\n", max_size=60))
def test_the_arrays_agree_with_a_regular_expression(text):
    assert tokenise(text).words == re.findall(r"\w+(?:(?:['.]|(?<=\d),(?=\d))\w+)*", text)


@given(st.text(st.characters(exclude_characters="@"), max_size=200))
def test_any_text_keeps_every_letter_and_no_word_holds_a_space(text):
    tokens = tokenise(text)
    letters = [c for c in text if c.isalpha() and c != "ʼ"]
    assert [c for c in "".join(tokens.words) if c.isalpha() and c != "ʼ"] == letters
    assert all(len(word.split()) == 1 for word in tokens.words)


@given(st.text("abB€😀é ", max_size=200))
def test_two_words_have_one_hash_exactly_when_they_are_equal(text):
    tokens, again = tokenise(text), tokenise(" " * 300 + text)
    hashes = tokens.hashes().tolist()
    assert hashes == again.hashes().tolist()
    assert len(set(zip(hashes, tokens.words, strict=True))) == len(set(hashes))
    assert len(set(hashes)) == len(set(tokens.words))


def test_accents_ligatures_and_apostrophes_have_one_normal_form():
    assert normal_form("Gru\u0308n’s\xadﬁ") == "Grün'sfi"


def test_a_title_before_a_name_ends_no_sentence():
    tokens = tokenise("Mrs. Smith met Prof. Lang in Paris. Then Sra. Gil came.")
    ends = [word for word, after in zip(tokens.words, tokens.breaks, strict=True) if after]
    assert ends == ["Paris", "came"]
