import pytest
from hypothesis import given
from hypothesis import strategies as st

from mwe_explorer.engine.corpus.hyphenation import rejoined

KNOWN = {"playing", "play", "ing", "self", "made", "well", "known", "wellknown", "well-known"}


@pytest.mark.parametrize(
    ("text", "elsewhere", "expected"),
    [
        ("a zor-\nbly, b", "zorbly zor bly", "a zorbly,\nb"),
        ("a zor\xad\n  bly b", "Zorbly", "a zorbly\nb"),
        ("a zor\xad\nbly b", "zor and bly", "a zor-\nbly b"),
        ("a zor-\nbly b", "zor-bly zor-bly zorbly", "a zor-\nbly b"),
        ("a zor- \nbly b", "", "a zorbly\nb"),
        ("a Verfu\u0308-\ngung b", "", "a Verfu\u0308gung\nb"),
        ("a play-\ning\nb", "", "a \nplaying\nb"),
        ("a self-\nmade b", "", "a self-\nmade b"),
        ("a well-\nknown b", "", "a well-\nknown b"),
        ("Anglo-\nSaxon, 1990-\n1995, so -\nno, end-\n\nnew", "", None),
    ],
)
def test_the_corpus_and_then_the_dictionary_decide_what_a_hyphen_is(text, elsewhere, expected):
    assert rejoined([text, elsewhere], KNOWN.__contains__) == [expected or text, elsewhere]


@given(st.lists(st.sampled_from(["a", "b", "B", " ", "-\n", "-\n", "\n", "."])).map("".join))
def test_no_letter_is_lost_and_no_context_is_ended(text):
    (result,) = rejoined([text], KNOWN.__contains__)
    assert list(filter(str.isalpha, result)) == list(filter(str.isalpha, text))
    assert result.count("\n\n") <= text.count("\n\n")
