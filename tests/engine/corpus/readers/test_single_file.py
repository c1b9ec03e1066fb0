from pathlib import Path

import pytest

from mwe_explorer.engine.reading.loading import decode_text, load_text
from tests.engine.corpus.readers.files import docx, pdf

CASES = Path(__file__).parents[3] / "cases"


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b'<div class="a">Red</div><p>red <b>tape</b></p>', "Red\n\nred tape"),
        (docx(document="<w:p><w:r><w:t>red tape</w:t></w:r></w:p>"), "red tape"),
        (
            pdf(["It is a white ele-", "phant to the clerks"]),
            "It is a white elephant\nto the clerks",
        ),
        (b'{"text": "red"}\n{"text": "tape"}', "red\n\ntape"),
    ],
    ids=["html", "docx", "pdf", "jsonl"],
)
def test_a_document_on_standard_input_gives_its_running_text(data, text):
    assert decode_text([data], "standard input") == text


@pytest.mark.parametrize("text", ["", " \r\n", "**red**\r\nele-\nphant\0 &amp; " + " " * 20_000])
def test_plain_text_keeps_every_character(text):
    assert decode_text([text.encode()], "a.txt") == text


def test_a_files_suffix_counts_and_a_books_licence_stays_where_it_is(tmp_path):
    (tmp_path / "a.md").write_text("**red** tape")
    assert load_text(tmp_path / "a.md") == "red tape"
    book = CASES / "files/gutenberg-licence.txt"
    assert load_text(book) == book.read_bytes().decode("utf-8-sig")
