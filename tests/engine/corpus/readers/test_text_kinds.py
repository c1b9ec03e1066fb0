import json

import pytest

from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.readers import Unreadable


def cues(*texts, separator="."):
    times = [f"00:00:{second:02}{separator}000" for second in range(len(texts) + 1)]
    return [f"{times[at]} --> {times[at + 1]}\n{text}\n\n" for at, text in enumerate(texts)]


@pytest.mark.parametrize(
    ("shown", "said"),
    [
        (["<v Ann>cut &amp; red", "tape\n\nNOTE not this\n\nintro-2"], "cut & red tape"),
        (["we cut", "we cut\nred tape", "red tape\nfor farms"], "we cut red tape for farms"),
        (
            [
                " \nwe<00:00:00.200><c> cut</c><00:00:00.400><c> it</c>",
                "we cut it\n ",
                " \n[Music]",
            ],
            "we cut it",
        ),
        (["Red tape!", "Red tape!"], "Red tape! Red tape!"),
        (["{\\an8}I spilled...", "...the beans..."], "I spilled the beans..."),
    ],
)
def test_captions_give_what_was_said_once(texts, shown, said):
    assert "".join(texts("stdin", "WEBVTT\n\n" + "".join(cues(*shown)))).split() == said.split()


@pytest.mark.parametrize(
    "text",
    [
        "I/PRP ca/MD n't/RB cut/VB and/or/CC tape/NN ./.",
        "I/ppss can't/md* cut/vb and/or/cc tape/nn-hl ./.",
        "I_PPIS1 ca_VM n't_XX cut_VVI and/or_CC tape_NN1 ._.",
        "I/PP/I ca/MD/can n't/RB/not cut/VV/cut and/or/CC/and tape/NN/tape ./SENT/.",
    ],
)
def test_tagged_text_loses_its_tags(texts, text):
    assert texts("a.txt", text) == ["I can't cut and/or tape ."]


@pytest.mark.parametrize(
    "text",
    [
        "Cut red tape and/or TCP/IP, his/her way.",
        "and/or his/her he/she",
        "red_tape\nwhite_elephant\ncold_feet\n",
        "New_York Los_Angeles San_Diego",
        "1/2 3/4 5/6",
        "1\tIntroduction\nRed tape is dull.\nIt is long.\n2\tMore of it\n",
    ],
)
def test_ordinary_text_with_slashes_or_numbers_stays_text(texts, text):
    assert texts("a.txt", text) == [text]


@pytest.mark.parametrize(("title", "end"), [("", "\n"), ("News\n\n", "\t\r\n")])
def test_numbered_sentences_are_contexts_of_their_own(opened, title, end):
    passages = opened("a.txt", f"{title}1\tIt is red{end}3\ttape it is{end}").passages
    assert [(each.text, each.ends) for each in passages][bool(title) :] == [
        ("It is red", Break.CONTEXT),
        ("tape it is", Break.CONTEXT),
    ]


def test_gutenberg_books_lose_their_headers_and_licences_and_keep_their_lines(opened, texts):
    book = (
        "Title: {0}\n*** START OF THIS PROJECT GUTENBERG EBOOK\n{0} ***\n{0} begins.\n"
        "End of Project Gutenberg's {0}\n*** END OF THIS PROJECT GUTENBERG EBOOK ***\nLicence\n"
    )
    content = book.format("One") + book.format("Two")
    assert [(p.text, p.line, p.fields) for p in opened("a.txt", content).passages] == [
        ("\nOne begins.\n", 3, (("title", "One"),)),
        ("\nTwo begins.\n", 10, (("title", "Two"),)),
    ]
    assert texts("a.txt", content, format="text") == [content]


@pytest.mark.parametrize(
    "data",
    [
        {"id": {"0": 7, "1": 8}, "text": {"0": "red tape", "1": "don't go"}},
        {"id": {"a": 7, "b": 8}, "text": {"a": "red tape", "b": "don't go"}},
        {"0": {"text": "red tape"}, "1": {"text": "don't go"}},
        {"columns": ["id", "text"], "index": [0, 1], "data": [[7, "red tape"], [8, "don't go"]]},
        {"schema": {}, "data": [{"text": "red tape"}, {"text": "don't go"}]},
        [["red", "tape"], ["do", "n't", "go"]],
        [{"tokens": ["red", "tape"]}, {"tokens": ["do", "n't", "go"]}],
    ],
)
def test_json_tables_and_token_arrays_give_their_records(texts, data):
    assert texts("stdin", json.dumps(data)) == ["red tape", "don't go"]


def test_token_arrays_may_stand_one_a_line_with_no_suffix(texts):
    assert texts("stdin", '["red", "tape"]\n["go", "on"]\n') == ["red tape", "go on"]


def test_entities_in_records_are_decoded_and_other_ampersands_stay(texts):
    content = "text\nrock &amp;amp; roll&#x21; R&D &copy=1 &notes; caf&eacute;<br />x\n"
    assert texts("a.csv", content) == ["rock & roll! R&D &copy=1 &notes; café\nx"]


def test_long_white_space_is_passed_over_and_its_lines_are_counted(opened):
    passages = list(opened("a.txt", "red" + "\n" * 10**6 + "tape").passages)
    assert sum(len(each.text) for each in passages) < 6 * 10**5
    assert passages[-1].line + passages[-1].text.count("\n") == 10**6 + 1


VERTICAL = "<s>\nCats\tNNS\tcats\tcat\nwalkt\tVBD\twalked\twalk\nwalk\tVB\twalk\twalk\n</s>\n"


@pytest.mark.parametrize(
    ("named", "lemmas", "remark"),
    [
        (None, ["cat", "walk", "walk"], "column 1 and lemmas from column 4"),
        ("word,pos,lemma", ["cats", "walked", "walk"], "column 1 and lemmas from column 3"),
        ("_ _ word", [], "column 3 and no lemmas"),
    ],
)
def test_a_vertical_files_columns_are_named_and_can_be_set(opened, named, lemmas, remark):
    reading = opened("a.xml", VERTICAL, vertical_columns=named)
    assert [given.lemma for each in reading.passages for given in each.lemmas] == lemmas
    assert remark in reading.remarks[0]


@pytest.mark.parametrize("named", ["pos,lemma", "a,b,c,d,word"])
def test_columns_that_a_vertical_file_lacks_are_refused(texts, named):
    with pytest.raises(Unreadable, match="does not fit its 4 columns"):
        texts("a.vrt", VERTICAL, vertical_columns=named)


def conllu(*sentences):
    line = "{}\t{}" + "\t_" * 7 + "\t{}\n"
    words = ([word.partition("|")[::2] for word in each.split()] for each in sentences)
    return "\n".join(
        "".join(line.format(at, form, misc or "_") for at, (form, misc) in enumerate(each, 1))
        for each in words
    )


def test_a_paragraph_may_start_at_a_word(opened):
    reading = opened("a.conllu", conllu("Buy : eggs|NewPar=Yes", "Go|NewPar=Yes", "on"))
    assert [(each.text, each.ends) for each in reading.passages] == [
        ("Buy :", Break.CONTEXT),
        ("eggs", Break.CONTEXT),
        ("Go", Break.SENTENCE),
        ("on", Break.SENTENCE),
    ]
    assert not reading.remarks


@pytest.mark.parametrize(("unit", "contexts"), [("paragraph", 1), ("line", 2)])
def test_sentences_that_may_be_shuffled_can_be_kept_apart(built, unit, contexts):
    workspace = built(conllu("red|SpaceAfter=No tape", "It is"), "a.conllu", unit=unit)
    assert "may be shuffled; --unit line" in " ".join(workspace.corpus.notes)
    assert len(workspace._contents.build.corpus.context_starts) - 1 == contexts
    assert len(workspace.corpus.concordance("red tape")) == 1
