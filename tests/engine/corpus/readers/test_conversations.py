import json
from pathlib import Path

import pytest

from mwe_explorer import engine
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.readers import Unreadable
from mwe_explorer.engine.formats import json_items
from tests.engine.corpus.readers.files import docx

CASES = Path(__file__).parents[3] / "cases"
NORA, THEO = "Nora Quill", "Theo Marsh"


@pytest.fixture
def turns(opened):
    """Each document's words, after its value of a field."""

    def read(name, content, field="speaker", **options):
        found, is_new = [], True
        for passage in opened(name, content, **options).passages:
            if is_new:
                found.append((dict(passage.fields).get(field), []))
            found[-1][1].extend(passage.text.split())
            is_new = passage.ends == Break.DOCUMENT
        return [(value, " ".join(words)) for value, words in found]

    return read


@pytest.mark.parametrize(
    ("stamp", "date"),
    [
        ("3/14/22, 9:12\u202fPM - ", "3/14/22"),
        ("14.03.22, 09:12\xa0-\xa0", "14.03.22"),
        ("14/3/22 9:12 p.\xa0m. - ", "14/3/22"),
        ("14.3.2022 klo 9.12 - ", "14.3.2022"),
        ("2022-03-14, 9 h 12 - ", "2022-03-14"),
        ("2022/3/14 上午9:12 - ", "2022/3/14"),
        ("[21:12, 14/03/2022] ", "14/03/2022"),
        ("[14/03/2022 à 09:12:01] ", "14/03/2022"),
        ("\u200e[3/14/22, 9:12:01 AM] ", "3/14/22"),
    ],
)
def test_a_whatsapp_message_is_a_document_however_its_date_is_spelt(turns, stamp, date):
    messages = [
        'Nora changed the subject to "Re: shed"',
        f"{NORA}: So much *red* tape:\nall of it <This message was edited>",
        *(f"{THEO}: {each}" for each in ("<Medien ausgeschlossen>", "Ce message a été supprimé")),
        f"{THEO}: IMG-20220314-WA0001.jpg (archivo adjunto)\nThe shed",
        "\u202a+44 7700 900123\u202c: I <3 shed.org (very much)",
    ]
    chat = "".join(f"{stamp}{message}\n" for message in messages)
    assert turns("chat.txt", chat) == [
        (NORA, "So much red tape: all of it"),
        (THEO, "The shed"),
        ("+44 7700 900123", "I <3 shed.org (very much)"),
    ]
    assert {value for value, _ in turns("chat.txt", chat, "date")} == {date}


def test_an_iphones_own_words_are_left_out_in_any_language(opened):
    messages = ["\u200eBild weggelassen", "Schau \u200eVideo weggelassen", "a.pdf • \u200e2 Seiten"]
    chat = "".join(f"[14.03.22, 09:12:01] {NORA}: {message}\r\n" for message in messages)
    reading = opened("_chat.txt", chat)
    assert [(each.text, each.line) for each in reading.passages] == [("Schau\n", 2)]
    assert reading.remarks == ["left out 2 lines that WhatsApp itself wrote"]


def test_a_messages_date_gives_its_year(tmp_path):
    workspace = engine.build(CASES / "documents/whatsapp-android.txt", tmp_path, lang="en")
    assert len(workspace.find("red tape", where=["year=2022"])) == 2


SAID = [(NORA, "So much red"), (NORA, "tape: all of it."), (THEO, "Yes."), (NORA, "No.")]
TURNS = [(NORA, "So much red tape: all of it."), (THEO, "Yes."), (NORA, "No.")]


@pytest.mark.parametrize(
    ("header", "layout"),
    [
        ("", "{0}: {1}\n"),
        ("", "{0}  0:03\n{1}\n\n"),
        ("", "[{0}] 09:12:03\n{1}\n\n"),
        ("", "[00:01:02] {0}: {1}\n"),
        ("", "{0}  10:03 AM\n{1}\n\n"),
        ("", "00:00:03 {0}\n{1}\n\n"),
        ("", "[{0}]: {1}\n"),
        ("", "[00:00:03]\n{0}: {1}\n\n"),
        ("", "0:0:1.0 --> 0:0:2.5\n{0}\n{1}\n"),
        ("", "[00:01.000 --> 00:02.000]  {0}: {1}\n"),
        ("", "0:00:01.000,0:00:02.000\n{0}: {1}\n\n"),
        ("", "09:12:03 From {0} to Everyone:\n\t{1}\n"),
        ("WEBVTT\n\n", "a1/2-0\n00:01.000 --> 00:02.000\n<v {0}>{1}</v>\n\n"),
        ("", "7\n00:00:01,000 --> 00:00:02,000\n{0}: {1}\n\n"),
        ("[Script Info]\n", "Dialogue: 0,0:00:01.00,0:00:02.00,A,{0},0,0,0,,{{\\i1}}{1}\n"),
    ],
)
def test_a_speakers_turn_is_a_document_and_the_label_its_field(turns, header, layout):
    assert turns("meeting.txt", header + "".join(layout.format(*each) for each in SAID)) == TURNS


@pytest.mark.parametrize(
    ("layout", "names"), [("{}: ", [NORA, THEO]), ("[00:01:02] {}: ", ["nora.q", "theo_m"])]
)
def test_a_transcript_may_have_a_preamble_and_turns_of_many_lines(turns, layout, names):
    said = "".join(layout.format(name) + "so\n" * 7 + "\n" for name in names * 2)
    found = turns("a.txt", "Weekly meeting\n\n" + said)
    assert [speaker for speaker, _ in found] == [None, *names * 2]


def test_a_meeting_of_many_may_have_an_empty_line_here_and_there(turns):
    said = "".join(f"Speaker {number}: Yes.\n" for number in range(5))
    assert len(turns("a.txt", said + "\n" + said)) == 10


@pytest.mark.parametrize(
    "text",
    [
        "12/03/2021, 09:15 - Woke early: red tape.\n13/03/2021, 10:00 - So I thought: no.\n",
        "".join(f"01.03.21 09:15 - {each}\n" for each in ("Fazit: ja", "So", "Merke: nie", "Aha")),
        "".join(f"2021-03-12 09:15:01 - {each}\n" for each in ("INFO: up", "INFO: on", "closed")),
        "Idiom: red tape\nMeaning: rules\nExample: So much red tape.\n\n" * 3,
        "Entry: red tape\nOrigin: Spain\nRegister: plain\n\n" * 3,
        "Entry: red tape\nOrigin: the ribbon\n that bound\n the files\n\n" * 3,
        "Red Tape: rules\nRed Tape: forms\nHot Potato: an issue\nHot Potato: food\n",
        "Hot Potato  3:45\nRed Tape  4:10\nHot Potato  2:59\n",
    ],
)
def test_a_diary_a_log_or_a_glossary_is_no_conversation(texts, text):
    assert texts("a.txt", text) == [text]


@pytest.mark.parametrize("head", ["{0}   0:03", "0:0:1.0 --> 0:0:2.5</w:t><w:br/><w:t>{0}"])
def test_a_transcript_may_be_a_word_document(turns, head):
    layout = "<w:p><w:r><w:br/><w:t>" + head + "</w:t><w:br/><w:t>{1}</w:t></w:r></w:p>"
    assert turns("a.docx", docx(document="".join(layout.format(*each) for each in SAID))) == TURNS


def test_a_film_keeps_its_colons_and_loses_its_labels(turns):
    said = ["One thing: no forms.", "Remember: none.", "CLERK: Why?", "Because.", "It was\n1984"]
    cues = "".join(f"1\n00:00:01,000 --> 00:00:02,000\n{each}\n\n" for each in said)
    assert turns("a.srt", cues) == [
        (None, "One thing: no forms. Remember: none. Why? Because. It was 1984")
    ]


def test_each_of_wikiextractors_articles_is_a_document_with_its_title(turns):
    assert turns("wiki_00", (CASES / "documents/wiki_00").read_bytes(), "title") == [
        (
            "Permit",
            "A permit often means red tape for R&D firms with < 10 staff. "
            "The clerk came by and broke the ice",
        ),
        ("Red tape", "Bureaucracy Firms complain of red tape."),
    ]


def chat(name, *texts):
    return {"name": name, "messages": [{"type": "message", "text": text} for text in texts]}


@pytest.mark.parametrize("column", [None, "text", "messages.text"])
def test_records_are_found_under_any_key_with_the_title_above_them(turns, column):
    spans = ["re", {"type": "bold", "text": "d"}, " tape"]
    chats = [chat("Shed", "", spans), chat("Fence", "No.")]
    export = {"about": "An export", "contacts": [{"name": NORA}], "chats": {"list": chats}}
    found = turns("result.json", json.dumps(export), "title", text_column=column)
    assert found == [("Shed", "red tape"), ("Fence", "No.")]


def test_an_exports_own_comment_does_not_hide_its_records(texts):
    export = {"comment": "Mine", "posts": [{"body": "So much red tape"}, {"body": "[deleted]"}]}
    assert texts("a.json", json.dumps(export)) == ["So much red tape"]


@pytest.mark.parametrize(
    "export",
    [
        {"docs": {"a1": {"text": "red tape"}, "a2": {"text": "No."}}},
        {"data": {"children": [{"data": {"body": each}} for each in ("red tape", "No.")]}},
        [{"tweet": {"full_text": each}} for each in ("red tape", "No.")],
        {"text": "red tape", "replies": [{"text": "No."}]},
        [{"title": "A", "selftext": "red tape"}, {"body": "No."}],
    ],
)
def test_records_may_be_keyed_wrapped_threaded_or_of_two_kinds(texts, export):
    assert texts("a.json", json.dumps(export)) == ["red tape", "No."]


@pytest.mark.parametrize("data", [{"post": "fÃ¼r"}, {"comment": {"comment": "fÃ¼r"}}])
def test_metas_posts_have_their_time_and_no_title_that_names_their_writer(opened, data):
    export = [{"timestamp": 1614852000, "title": f"{NORA} wrote.", "data": [data]}]
    post, _ = opened("a.json", json.dumps(export * 2)).passages
    assert (post.text, post.fields) == ("für", (("timestamp", "1614852000"),))


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("[b]red[/b] [url=http://a.example]tape[/url]", "red tape"),
        ('<div class="post">red<sup>1</sup> <code>tape</code></div>', "red tape"),
        ("[red](http://a.example) tape [laughs](softly)", "red tape [laughs](softly)"),
    ],
)
def test_a_post_loses_its_markup_and_keeps_its_asides(texts, written, read):
    assert texts("a.jsonl", json.dumps({"text": written})) == [read]


def test_metas_escaped_bytes_are_mended_and_its_notices_left_out(turns):
    said = ["dÃ©jÃ\xa0 vu", "Zoé sent an attachment.".encode().decode("latin-1")]
    export = {"messages": [{"sender_name": "ZoÃ©", "content": each} for each in said]}
    assert turns("a.json", json.dumps(export), "sender_name") == [("Zoé", "déjà vu")]


@pytest.mark.parametrize("indent", [None, 1])
def test_an_export_may_be_larger_than_a_record_but_not_cut_short(texts, monkeypatch, indent):
    monkeypatch.setattr(json_items, "MAX_RECORD_CHARACTERS", 300_000)
    said = [f"message {number} " + "x" * 200 for number in range(6000)]
    chats = [chat("A", *said[:5]), chat("B", *said[5:-5]), chat("C", *said[-5:])]
    export = json.dumps({"about": "An export", "chats": {"list": chats}}, indent=indent)
    assert texts("a.json", export) == said
    with pytest.raises(Unreadable, match="not valid JSON"):
        texts("a.json", export[:-1])


@pytest.mark.parametrize("size", [300_001, 2_000_000])
@pytest.mark.parametrize("before", [{}, {"tags": [{"a": 1}]}])
def test_a_record_past_the_limit_is_refused_with_its_line(texts, monkeypatch, size, before):
    monkeypatch.setattr(json_items, "MAX_RECORD_CHARACTERS", 300_000)
    with pytest.raises(Unreadable, match="line 2: a record has over 300,000 characters"):
        texts("a.jsonl", '{"text": "a"}\n' + json.dumps(before | {"text": "a" * size}))


def test_a_long_record_is_one_document_in_passages_of_the_usual_size(opened):
    text = "red tape " * 200_000 + "ends"
    *pieces, last = opened("a.jsonl", json.dumps({"text": text})).passages
    assert "".join(each.text for each in (*pieces, last)) == text
    assert all(len(each.text) < 300_000 and each.ends == Break.NONE for each in pieces)
    assert pieces and last.ends == Break.DOCUMENT
