import bz2
import contextlib
import copy
import csv
import gzip
import io
import json
import lzma
import tracemalloc
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.readers import (
    INPUT_FORMATS,
    ReadOptions,
    Unreadable,
    find_sources,
    open_source,
)
from mwe_explorer.engine.corpus.readers.json_records import json_passages
from mwe_explorer.engine.corpus.readers.plain import plain_passages
from mwe_explorer.engine.formats.table import read_table
from mwe_explorer.engine.formats.text import zstd

CASES = Path(__file__).parents[3] / "cases"
FILLER = "plain words here\n" * 40_000
SAMPLES = {
    "text": "Café tape\n",
    "csv": "id,Text\n1,Café tape\n",
    "tsv": "body\tid\nCafé tape\t1\n",
    "jsonl": '{"id": 1, "text": "Café tape"}\n',
    "conllu": "1\tCafé" + "\t_" * 8 + "\n2\ttape" + "\t_" * 8 + "\n",
    "vertical": "<s>\nCafé\ntape\n</s>\n",
}


def opened(folder, content, name="stdin", **options):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return open_source(find_sources([folder / name]).files[0], ReadOptions(**options))


def texts(*arguments, **options):
    return [passage.text for passage in opened(*arguments, **options).passages]


def lemmas(passage):
    return [(passage.text[start:end], lemma) for start, end, lemma in passage.lemmas]


def conllu(*words):
    return "".join(f"{i}\t{f}\t{lemma}" + "\t_" * 6 + f"\t{misc}\n" for i, f, lemma, misc in words)


@pytest.mark.parametrize("format", SAMPLES)
@pytest.mark.parametrize(
    ("pack", "encoding"),
    [
        (bytes, "cp1252"),
        (gzip.compress, "utf-8-sig"),
        (bz2.compress, "utf-16"),
        (lzma.compress, "utf-8"),
        (zstd.compress, "utf-8"),
    ],
)
def test_format_compression_and_encoding_are_known_from_content(tmp_path, format, pack, encoding):
    reading = opened(tmp_path, pack(SAMPLES[format].replace("\n", "\r\n").encode(encoding)))
    assert reading.format == format
    assert [passage.text.strip() for passage in reading.passages] == ["Café tape"]


@pytest.mark.parametrize(
    "text",
    [
        "Text, speech and song\nare what we study.\nAll of them.\n",
        "Text\nis a heading here, you see.\n",
        "<doc> is a tag.\nRunning text stands here.\n",
        "14/03/2022, 09:12 - Went to the shop.\n15/03/2022, 10:00 - Stayed in.\n",
        "Tape: a strip.\nForm: a paper.\nClerk: a person.\nShed: a hut.\n",
        "Genesis 1:10\nIt was good.\nGenesis 1:12\nSo it was.\nGenesis 1:18\nAnd again.\n",
        "[1] A note.\n{so to speak}\n",
        "one\nword\neach\n",
    ],
)
def test_prose_is_not_taken_for_another_format(tmp_path, text):
    assert texts(tmp_path, text) == [text]


@given(blocks=st.lists(st.text("ab1 \n.“_é", max_size=30), max_size=8), size=st.integers(1, 20))
def test_plain_passages_add_up_to_the_text_and_are_cut_before_words(blocks, size):
    passages = list(plain_passages(blocks, "a", size))
    assert "".join(passage.text for passage in passages) == "".join(blocks)
    for before, after in pairwise(passages):
        assert before.text[-1].isspace() and after.text[0].isalnum()
        assert after.line == before.line + before.text.count("\n")


def test_one_long_line_streams_in_little_memory(tmp_path):
    reading = opened(tmp_path, b"red tape " * 2_000_000)
    tracemalloc.start()
    uses = sum(passage.text.count("tape") for passage in reading.passages)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert uses == 2_000_000
    assert peak < 4_000_000


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_encoding_is_decided_by_the_first_accent_however_late(tmp_path, encoding):
    reading = opened(tmp_path, (FILLER + "the café\n" + FILLER).encode(encoding))
    assert "the café" in "".join(passage.text for passage in reading.passages)
    assert reading.encoding == encoding


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("shift", ["", "a", "ab"])
def test_characters_and_line_ends_survive_the_edges_of_blocks(tmp_path, encoding, shift):
    text = shift + "漢🙂 é\r\n" * 60_000
    assert "".join(texts(tmp_path, text.encode(encoding))) == text.replace("\r", "")


def test_a_stray_nul_in_real_text_is_a_space(tmp_path):
    assert "".join(texts(tmp_path, "red\0tape " + FILLER)).startswith("red tape ")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b" \n", "a.txt: the file is empty"),
        ("a.txt", bytes(range(256)), "binary"),
        ("a.pdf", b"%PDF-1.7 text", "not a PDF, or a damaged one"),
        ("a.docx", b"PK\x03\x04", "damaged"),
        ("a.gz", gzip.compress(FILLER.encode())[:-20], "damaged"),
        ("a.xz", lzma.compress(b"some text")[:-9], "damaged"),
        ("a.txt", f"é\n{FILLER}".encode() + b"caf\xe9 x", "line 40002: .*(?i:utf-8)"),
        ("a.txt", b"x" * 2_000_000, "without a space"),
        ("a.csv", b"id,words\n1,a b\n", "no column 'text' among 'id', 'words'.*--text-column"),
        ("a.csv", b"text,id\na, b,1\n", "line 2: 3 cells"),
        ("a.csv", b'id,text\n1,"open\n2,b\n', "line 2: a quotation mark"),
        ("a.jsonl", b'{"text": "a"}\n{"text": \n{"text": "b"}\n', "line 2: not valid JSON"),
        ("a.json", b'[{"text": "a"},\n', "line 2: not valid JSON"),
        ("a.json", b'{"a": [\n1\n2]}\n', "line 1: not valid JSON.*fails on line 3"),
        ("a.json", b"[" * 100_000, "nested too deeply"),
        ("a.jsonl", b'{"words": "a"}\n', "no field 'text' among 'words'"),
        ("a.tsv", b"#FORMAT=WebAnno TSV 3.3\n#Text=a\n", "WebAnno TSV is not read; export"),
        ("a.eaf", b'<?xml version="1.0"?>\n<ANNOTATION_DOCUMENT a="b"/>', "ELAN"),
        ("a.rtf", b"{\\rtf1 red tape}", "RTF is not read; save it as DOCX"),
        ("a.parquet", b"PAR1\x15\x04", "export the table as CSV"),
        ("a.gz", gzip.compress(gzip.compress(b"red tape")), "compressed twice"),
        ("a.zst", zstd.compress(FILLER.encode())[:-5], "damaged"),
        ("a.conllu", b"Just prose.\n", "line 1: not a CoNLL-U word"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, content, message):
    with pytest.raises(Unreadable, match=message) as caught:
        texts(tmp_path, content, name)
    assert str(copy.copy(caught.value)) == str(caught.value)  # As it is rebuilt from a worker.


documents = st.lists(
    st.text("ab é,;\t\n\"'", max_size=12).map(str.strip).filter(bool), min_size=1, max_size=6
)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("text_first", [True, False])
@given(documents=documents)
def test_a_spreadsheets_records_come_back_whole(tmp_path_factory, separator, text_first, documents):
    # A quoted cell whose every line is a full row cannot be told from rows with stray quotes.
    assume(separator != "\t" or not any("\t" in text and "\n" in text for text in documents))
    rows = [("id", "text"), *enumerate(documents)]
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(row[:: -1 if text_first else 1] for row in rows)
    assert texts(tmp_path_factory.mktemp("csv"), file.getvalue(), "a.csv") == documents


@given(documents=documents, size=st.integers(1, 9), array=st.booleans())
def test_json_records_come_back_whole_wherever_blocks_end(documents, size, array):
    records = [{"n": 1.5, "Text": text} for text in documents]
    text = json.dumps(records, indent=1) if array else "\n".join(map(json.dumps, records))
    blocks = [text[start : start + size] for start in range(0, len(text), size)]
    assert [passage.text for passage in json_passages(blocks, "a", None, [])] == documents


def test_stray_quotation_marks_late_in_an_unquoted_file_lose_no_record(tmp_path):
    lines = ["plain"] * 300 + ['"Go, he said', "between", 'and went"', '"Yes" and no']
    content = "id\ttext\n" + "".join(f"{i}\t{line}\n" for i, line in enumerate(lines))
    assert texts(tmp_path, content, "a.tsv") == lines


@pytest.mark.parametrize(
    ("other", "first"), [("plain", 'a "b" c'), ('"Go, he said', '"a ""b"" c"')]
)
def test_a_corpus_and_a_list_agree_on_what_is_quoted(tmp_path, other, first):
    content = f'id\ttext\n1\t"a ""b"" c"\n2\t{other}\n3\tend\n'
    assert texts(tmp_path, content, "a.tsv") == [first, other, "end"]
    rows = read_table(tmp_path / "a.tsv", names=["text"]).rows
    assert [row.cells[1] for row in rows] == [first, other, "end"]


def test_a_record_is_a_document_and_those_without_text_are_counted(tmp_path):
    reading = opened(tmp_path, 'id,text\n1,"a\nb"\n2,\n3,c\n', "a.csv")
    assert [(p.line, p.ends) for p in reading.passages] == [
        (2, Break.DOCUMENT),
        (5, Break.DOCUMENT),
    ]
    assert reading.remarks == ["1 record had no text"]


@pytest.mark.parametrize(
    ("content", "column"),
    [
        ("text,My Words\nno,red tape\n", "my words"),
        ("1\tred tape\n2\t\n", "2"),
        ('{"text": "no", "post": {"body": ["red", "tape"]}}', "post.body"),
    ],
)
def test_the_text_column_can_be_given(tmp_path, content, column):
    assert texts(tmp_path, content, text_column=column) == ["red tape"]


def test_the_format_can_be_given(tmp_path):
    assert texts(tmp_path, SAMPLES["csv"], "a.csv", format="text") == [SAMPLES["csv"]]


def test_a_range_line_and_an_empty_node_are_not_extra_words(tmp_path):
    (passage,) = opened(tmp_path, (CASES / "contraction.conllu").read_bytes()).passages
    assert passage.text == "Sie bringt es zur Sprache ."
    assert lemmas(passage)[1:4] == [("bringt", "bringen"), ("es", "es"), ("Sprache", "Sprache")]


def test_conllu_keeps_spacing_paragraphs_and_documents(tmp_path):
    sentence = conllu((1, "Ran", "run", "SpaceAfter=No"), (2, "!", "_", "_")) + "\n"
    opens_on_range = conllu(("1-2", "Im", "_", "_"), (1, "In", "in", "_"), (2, "dem", "der", "_"))
    content = f"{sentence * 2}# newpar\n{sentence}# newdoc id = 2\n{opens_on_range}"
    assert [(p.text, p.line, p.ends) for p in opened(tmp_path, content).passages] == [
        ("Ran!", 1, Break.SENTENCE),
        ("Ran!", 4, Break.CONTEXT),
        ("Ran!", 8, Break.DOCUMENT),
        ("Im", 12, Break.SENTENCE),
    ]


def test_a_cupt_file_reads_the_same_without_its_declaration(tmp_path, shared):
    content = (shared / "data/published/parseme-en/train.cupt").read_bytes()
    declared, bare = (
        [(passage.text, passage.lemmas) for passage in opened(tmp_path, data).passages]
        for data in (content, content.partition(b"\n")[2])
    )
    assert declared == bare
    assert len(bare) == 3471


@pytest.mark.parametrize("layout", ["{0}\tNN\t{1}", "{0}\t{1}\tNN", "{0}\t{2}\tNN\t{1}-n"])
def test_vertical_files_give_their_lemmas_glue_and_breaks(tmp_path, layout):
    cats, ran, sign = (
        layout.format(word, lemma, word.lower())
        for word, lemma in [("Cats", "cat"), ("walked", "walk"), ("&amp;", "<unknown>")]
    )
    lines = ['<doc id="a b">', "<s>", cats, ran, "<g/>", sign, "</s>", "<s>", cats, "</s>", "<p>"]
    passages = list(opened(tmp_path, "\n".join([*lines, ran, "</doc>"])).passages)
    assert [(p.text, p.line, p.ends) for p in passages] == [
        ("Cats walked&", 3, Break.SENTENCE),
        ("Cats", 9, Break.CONTEXT),
        ("walked", 12, Break.DOCUMENT),
    ]
    assert lemmas(passages[0]) == [("Cats", "cat"), ("walked", "walk")]


def test_a_vertical_file_without_sentences_is_cut_between_words(tmp_path):
    found = texts(tmp_path, "cats\tNNS\tcat\n" * 12_000)
    assert len(found) > 1
    assert "".join(found).split() == ["cats"] * 12_000


pieces = st.sampled_from([*'\t\t,;"\n\n #[]{}:_', "1", "1-2", "a b", "text", "<s>", '{"text":'])


@given(text=st.lists(pieces, max_size=20).map("".join))
def test_any_text_in_any_format_is_either_read_or_refused_in_words(tmp_path_factory, text):
    folder = tmp_path_factory.mktemp("any")
    for format in (None, *INPUT_FORMATS):
        with contextlib.suppress(Unreadable):
            assert texts(folder, text, format=format)
