import pytest

from mwe_explorer.engine.formats.dictionary_table import read_dictionary


@pytest.mark.parametrize(
    "text",
    [
        "#separator:tab\n#html:false\nred tape\trules & forms\nhot potato\ta hard matter\n",
        "#if matches:keep both\n# my deck\n#Match scope: notetype + deck\n#tags:a b\n#deck:Mine\n"
        "#notetype:Basic\n#HTML: true\nred tape;rules & forms\nhot potato;<i>a hard matter</i>\n",
        "#separator:Semicolon\r\n#columns:Tags;Front;Back\r\n"
        "x;red tape;rules & forms\r\ny;hot potato;a hard matter\r\n",
        "#separator:tab\n#html:true\n#guid column:1\n#deck column:2\n#tags column:5\n"
        "f8#k\tMy idioms\t<b>red tape</b>\trules &amp; forms<br><i>Cut the red tape.</i>\tidiom\n"
        'z9a!\tMy idioms\thot&nbsp;potato[sound:a.mp3]\t"<div>a hard matter</div>"\t\n',
    ],
)
def test_the_fronts_and_backs_of_anki_notes_are_expressions_and_meanings(tmp_path, text):
    (path := tmp_path / "deck.txt").write_bytes(text.encode())
    read = [(entry.expression, entry.meaning) for entry in read_dictionary(path).entries]
    assert read == [("red tape", "rules & forms"), ("hot potato", "a hard matter")]
