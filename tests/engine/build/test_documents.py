import random
import textwrap

import pytest

from mwe_explorer.engine.corpus import collections
from tests import toy

PARAGRAPHS = [text.strip().split("\n\n") for text in toy.documents(60)]
BOOKS = {
    "a paragraph a line": "\n".join(line for text in PARAGRAPHS for line in text),
    "empty lines between paragraphs": "\n\n".join(line for text in PARAGRAPHS for line in text),
    "wrapped": "\n\n".join(textwrap.fill(line) for text in PARAGRAPHS for line in text),
    "stanzas": "\n\n".join(line.replace(". ", ".\n") for text in PARAGRAPHS for line in text),
    "empty lines between chapters": "\n\n".join("\n".join(text) for text in PARAGRAPHS[:30]),
}


@pytest.mark.parametrize("layout", BOOKS)
def test_a_book_is_one_document(built, layout):
    workspace = built(BOOKS[layout])
    assert workspace.corpus.documents == 1
    assert not any("read as" in note for note in workspace.corpus.notes)


def test_a_file_of_articles_is_cut_at_its_empty_lines_and_the_build_says_so(built):
    dice = random.Random(0)
    workspace = built("\n\n".join("\n".join(text[: dice.randint(1, 10)]) for text in PARAGRAPHS))
    assert workspace.corpus.documents == 60
    assert "corpus.txt is read as 60 documents: an empty line ends each." in workspace.corpus.notes
    assert workspace.upgrade(force=True).corpus.documents == 60


def test_a_file_longer_than_any_book_is_cut_in_stretches(built, monkeypatch):
    monkeypatch.setattr(collections, "LONGEST_BOOK", 10_000)
    monkeypatch.setattr(collections, "STRETCH", 2_000)
    workspace = built(BOOKS["a paragraph a line"])
    assert workspace.corpus.documents == round(workspace.corpus.words / 2_000)
    assert any("too long for one text" in note for note in workspace.corpus.notes)
