import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from mwe_explorer.tui.printable import printable


def test_brackets_accents_and_emoji_stay_as_typed():
    text = "[sic] [/] [bold]café\xa0漢字 👩\u200d💻"
    assert printable(text) == text


def test_escapes_become_visible_and_line_breaks_spaces():
    assert printable("\x1b[31m\x07a\r\n\tb") == "␛[31m␇a   b"


@given(st.text(st.characters() | st.sampled_from("\x1b\x9b\x7f\u202e\u2066\u2028\udc80")))
def test_nothing_that_steers_a_terminal_gets_through_and_offsets_hold(text):
    shown = printable(text)
    assert len(shown) == len(text)
    assert not {unicodedata.category(c) for c in shown} & {"Cc", "Cs", "Zl", "Zp"}
    assert not {unicodedata.bidirectional(c) for c in shown} & {"RLO", "LRO", "RLI", "LRI", "RLE"}
