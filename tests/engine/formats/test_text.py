import pytest

from mwe_explorer.engine.formats.text import Decoder, Unreadable

GERMAN = "Das ist für die Katz.\n".encode() * 3
FILLER = b"plain words\n" * 10


def decoded(*blocks, **options):
    return "".join(Decoder("a.txt", **options).decode(blocks))


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1250", "Rzucać grochem o ścianę to żadna sztuka."),
        ("cp1250", "Házet flintu do žita se přece nemá."),
        ("cp1251", "Он бил баклуши весь день."),
        ("koi8-r", "Он бил баклуши весь день, а вечером пошёл домой."),
        ("iso8859-2", "Rzucać grochem o ścianę to żadna sztuka, a książka leży."),
        ("cp1253", "Αυτό είναι η σταγόνα που ξεχείλισε το ποτήρι."),
        ("cp1254", "Ağzından baklayı çıkardı ve işini bitirdi."),
        ("cp1252", "a naïve man"),
        ("cp1252", "red tape\nà la carte\nhot potato\n"),
        ("cp1252", "Er sagte „Spaß“ für die Bürger."),
        ("cp1252", "at the café"),
        ("cp1252", "„Ich weiß“, sagte er. „Es ist zu heiß“, sagte sie müde."),
        ("cp1251", "Він відповів: «Ні, Віктор і Діана їдуть до Відня»."),
    ],
)
def test_a_code_page_is_told_from_the_text(encoding, text):
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize("declares", [False, True])
@pytest.mark.parametrize(
    ("blocks", "line"),
    [
        ([GERMAN + b"it\x92s\n" + GERMAN], 4),
        ([b"caf\xe9\n" + GERMAN[:23]], 1),
        ([FILLER, b"caf\xe9\n", FILLER, FILLER, GERMAN], 11),
        ([GERMAN, FILLER, FILLER, b"caf\xe9\n"], 24),
        ([GERMAN + b"f\xc3"], 4),
        ([GERMAN + "„für“ die\n".encode("cp1252") * 3], 4),
    ],
)
def test_a_stray_byte_in_utf8_is_refused_with_its_line(blocks, line, declares):
    with pytest.raises(Unreadable, match=f"line {line}: "):
        decoded(*blocks, declares_encoding=declares)


@pytest.mark.parametrize("text", ["plain für", "plain “words” 🙂 für", "plain 🙂 x"])
def test_utf8_is_read_right_wherever_blocks_end(text):
    data = text.encode()
    for first in range(1, len(data)):
        for second in range(min(first + 3, len(data)), len(data) + 1):
            assert decoded(data[:first], data[first:second], data[second:]) == text
