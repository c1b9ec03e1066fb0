import gzip

import pytest

from mwe_explorer import engine
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.readers import Unreadable, archives, find_sources
from mwe_explorer.engine.formats.text import zstd
from mwe_explorer.engine.workspace.upgrading import upgrade
from tests.engine.corpus.readers.files import docx, epub, pdf, tarred, zipped

REPORT = pdf(
    ["Annual Report", "The new bridge soon became a white ele-", "phant, as they say, and so did a"
     " white-", "elephant scheme for all of the red", "- 1 -"],
    ["Annual Report", "tape that a white elephant brings.", "Red", "Tape is what the clerks still"
     " use.", "- 2 -"],
)  # fmt: skip
LETTER = docx(
    document="""<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Less r</w:t></w:r>
    <w:r><w:t>ed</w:t><w:footnoteReference/><w:tab/></w:r><w:del><w:r><w:delText>old</w:delText>
    </w:r></w:del><w:r><w:instrText>PAGE</w:instrText></w:r><w:ins><w:r><w:t>tape</w:t></w:r></w:ins>
    </w:p><w:tbl><w:tr><w:tc><w:p><w:r><w:t>red</w:t></w:r></w:p></w:tc>
    <w:tc><w:p><w:r><w:t>tape</w:t></w:r></w:p></w:tc></w:tr></w:tbl>""",
    footnotes="<w:footnote><w:p><w:r><w:t>See above.</w:t></w:r></w:p></w:footnote>",
    header1="<w:p><w:r><w:t>Draft</w:t></w:r></w:p>",
)
BOOK = epub(
    "<img src='cover.png'/>", "<p>One&nbsp;form.</p>", "<h1>Two</h1><p>Red <i>tape</i>.</p>"
)
CAPTIONS = "1\n01:02:03,500 --> 01:02:05,000\nNo more red\n\n2\n01:02:05,000 --> 01:02:06,000\ntape"


def sources(workspace, expression):
    return [line.source for line in workspace.corpus.concordance(expression)]


def test_a_folder_of_documents_is_counted_and_each_use_has_its_place(tmp_path):
    inner = {"b/book.epub": BOOK, "a.txt.gz": gzip.compress(b"\nred tape"), "__MACOSX/a": "x"}
    (folder := tmp_path / "corpus").mkdir()
    for name, content in {
        "film.srt": CAPTIONS.encode(),
        "letter.docx": LETTER,
        "old.tar.gz": tarred({"./c.txt": b"red tape", "d.bin": bytes(range(256))}),
        "post.zip": zipped(inner),
        "report.pdf": REPORT,
        "scan.pdf": pdf([]),
    }.items():
        (folder / name).write_bytes(content)
    workspace = engine.build(folder, tmp_path / "workspace", lang="en")
    places = [
        *("film.srt:01:02:03", "letter.docx:paragraph 1", "old.tar.gz/c.txt:1"),
        *("post.zip/a.txt.gz:2", "post.zip/b/book.epub:chapter 2", "report.pdf:page 1"),
    ]
    assert sources(workspace, "red tape") == places
    assert len(sources(workspace, "white elephant")) == 3
    assert not sources(workspace, "annual report")
    notes = " ".join(workspace.corpus.notes)
    assert "Read 1 file: docx (the body, tables and notes)." in notes
    assert "Skipped scan.pdf: this PDF has no text, only pictures of it; it needs OCR" in notes
    upgrade(workspace.path, force=True)
    assert sources(engine.Workspace(workspace.path), "red tape") == places


def test_a_line_that_recurs_in_a_pdf_is_no_running_head_if_it_is_all_that_a_page_has(texts):
    assert texts("a.pdf", pdf(["red tape 1"], ["red tape 2"])) == ["red tape 1\n", "red tape 2\n"]


def test_a_word_document_gives_its_accepted_text_its_cells_and_its_notes(texts):
    assert texts("stdin", LETTER) == ["Less red tape", "red", "tape", "See above."]


def test_an_open_document_text_is_read_like_one_of_words(texts):
    body = "<p>red<note><note-citation>1</note-citation><p>A note.</p></note><s/>tape</p>"
    kind = "application/vnd.oasis.opendocument.text"
    content = zipped({"mimetype": kind, "content.xml": f"<content><body>{body}</body></content>"})
    assert texts("a.odt", content) == ["red tape", "A note."]


def test_a_book_is_read_in_the_order_of_its_spine(opened):
    passages = list(opened("a.epub", BOOK).passages)
    assert [(p.text, p.line) for p in passages] == [
        ("One\xa0form.", 1),
        ("Two", 2),
        ("Red tape.", 2),
    ]
    assert dict(passages[0].fields) == {"title": "Forms", "author": "A. Clerk"}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.epub", epub("", encryption='<CipherReference URI="OPS/text/part%209.xhtml"/>'), "DRM"),
        ("a.xlsx", zipped({"[Content_Types].xml": ""}), "a spreadsheet"),
        ("a.docx", LETTER[:-30], "damaged"),
        ("a.zip", zipped({"a.txt": "red tape"})[:-30], "damaged"),
        ("a.tar.gz", tarred({"a.txt": bytes(range(256)) * 99})[:-90], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_document_that_cannot_be_read_says_why(texts, name, content, message):
    with pytest.raises(Unreadable, match=message):
        texts(name, content)


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_an_archive_is_known_by_its_content_and_held_to_the_limits(tmp_path, monkeypatch, pack):
    (path := tmp_path / "stdin").write_bytes(pack({"a/b.txt": b" " * 10**6, "../c.txt": b"c"}))
    assert {file.name for file in find_sources([path]).files} == {"a/b.txt", "c.txt"}
    monkeypatch.setattr(archives, "MAX_DOCUMENT_BYTES", 1000)
    with pytest.raises(Unreadable, match="over 200 times its size"):
        find_sources([path])


def test_of_two_members_with_one_name_the_last_counts(texts):
    assert texts("a.tar.gz", tarred([("a.txt", b"old"), ("./a.txt", b"new")])) == ["new"]


def test_a_tar_may_be_packed_with_zstd(texts):
    packed = zstd.compress(gzip.decompress(tarred({"a.txt": b"red tape"})))
    assert texts("a.tar.zst", packed) == ["red tape"]


SPRAWL = b"red tape " * 100_000


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.gz", gzip.compress(SPRAWL)),
        ("a.zst", zstd.compress(SPRAWL)),
        ("a.zip", zipped({"a.gz": gzip.compress(SPRAWL)})),
        ("many.zip", zipped({f"{n}.gz": gzip.compress(SPRAWL[:400_000]) for n in range(4)})),
        ("a.tgz", tarred({"a.docx": docx(document=f"<w:t>{SPRAWL.decode()}</w:t>")})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_limit_on_unpacked_size_holds_through_every_layer(texts, monkeypatch, name, content):
    assert "".join(texts(name, content)).startswith("red tape")
    monkeypatch.setattr(archives, "MAX_DOCUMENT_BYTES", 500_000)
    with pytest.raises(Unreadable, match="over 200 times its size"):
        texts(name, content)


def raised(mark, size=12):
    return f"/F1 {size * 0.6} Tf {size / 3} Ts ({mark}) Tj 0 Ts /F1 {size} Tf"


def test_a_pdfs_notes_follow_its_body_and_only_raised_numbers_are_dropped(opened):
    body = ["In 1850", raised(12), "/F1 12 Tf (, 3 clerks cut red) Tj", raised("*"), "tape to"]
    notes = ["/F1 9 Tf 0 -300 Td", raised(12, 9), "/F1 9 Tf ( A note that runs) Tj"]
    rest = ["break the ice", "and so on", "and on.", "/F1 9 Tf 0 -300 Td", "over the page."]
    passages = opened("a.pdf", pdf([*body, *notes], rest)).passages
    assert [(each.text, each.line, each.ends) for each in passages] == [
        ("In 1850, 3 clerks cut red\ntape to\n", 1, Break.NONE),
        ("break the ice\nand so on\nand on.\n", 2, Break.CONTEXT),
        ("A note that runs\n", 1, Break.NONE),
        ("over the page.\n", 2, Break.CONTEXT),
    ]


def test_a_quotation_in_small_type_at_a_pages_foot_stays_where_it_is(texts):
    pages = ["he wrote", "as follows:", "/F1 9 Tf 0 -20 Td", "less red"], ["tape is", "what we ask"]
    assert "red\ntape" in "".join(texts("a.pdf", pdf(*pages)))


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs, mark=""):
    return f"<w:p><w:pPr><w:rPr>{mark}</w:rPr></w:pPr>{''.join(runs)}</w:p>"


RAISED = '<w:vertAlign w:val="superscript"/>'
STYLES = f"""<w:style w:styleId="Up"><w:rPr>{RAISED}</w:rPr></w:style>
<w:style w:styleId="Mark"><w:basedOn w:val="Up"/></w:style>
<w:style w:styleId="Aside"><w:rPr><w:vanish/></w:rPr></w:style>"""


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (paragraph(run("red"), run("1", '<w:rStyle w:val="Mark"/>'), run(" tape")), ["red tape"]),
        (paragraph(run("the 4"), run("th", RAISED)), ["the 4th"]),
        (paragraph(run("a"), f"""<w:ins>{run("b", '<w:rStyle w:val="Aside"/>')}</w:ins>"""), ["a"]),
        (paragraph(run("a", '<w:rStyle w:val="Aside"/><w:vanish w:val="0"/>')), ["a"]),
        (paragraph(run("a", "<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>")), ["a"]),
        (
            paragraph(run("a "), mark="<w:del/>")
            + paragraph(run("b "), mark="<w:moveFrom/>")
            + paragraph(run("c"))
            + paragraph(run("d"), mark="<w:del/>"),
            ["a b c", "d"],
        ),
    ],
)
def test_a_word_document_is_read_as_it_would_print(texts, body, expected):
    assert texts("a.docx", docx(document=body, styles=STYLES)) == expected


def test_an_open_document_loses_its_hidden_text_and_raised_numbers(texts):
    styles = """<style name="a"><text-properties text-position="super 58%"/></style>
    <style name="b"><text-properties display="none"/></style>"""
    body = '<p>red<span style-name="a">1</span> <span style-name="b">old </span>tape</p>'
    content = f"<content>{styles}<body>{body}</body></content>"
    parts = {"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content}
    assert texts("a.odt", zipped(parts)) == ["red tape"]


@pytest.mark.parametrize("mark", ["3 ", " "])
def test_a_space_that_was_raised_still_parts_two_words(texts, mark):
    body = paragraph(run("red"), run(mark, '<w:vertAlign w:val="superscript"/>'), run("tape"))
    assert texts("a.docx", docx(document=body)) == ["red tape"]
    assert texts("a.html", f"<p>red<sup>{mark}</sup>tape</p>") == ["red tape"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.docx", docx(document=paragraph(run("red² tape")))),
        (
            "a.docx",
            docx(document=paragraph(run("red"), run("2", '<w:position w:val="6"/>'), run(" tape"))),
        ),
        ("a.html", '<p>red<sup><a href="#n">a</a></sup> tape</p>'),
        ("a.html", '<p>red<a href="#fn1">1</a> tape</p>'),
        ("a.xml", '<TEI><p>red<ref type="noteAnchor">1</ref> tape</p></TEI>'),
        ("a.md", '+++\ntitle = "A"\n+++\nred[^1] tape'),
    ],
    ids=range(6),
)
def test_a_notes_mark_is_left_out_however_it_is_set(texts, name, content):
    assert texts(name, content) == ["red tape"]


def test_a_numbered_list_in_small_type_runs_on_to_the_next_page(texts):
    body = [f"Line {letter} of the body goes on" for letter in "abcdefgh"]
    first = [*body, "/F1 9 Tf 0 -30 Td", "1. They cut the red"]
    second = ["/F1 9 Tf", "tape at last.", "/F1 12 Tf", *(line.upper() for line in body)]
    assert "red\ntape" in "".join(texts("a.pdf", pdf(first, second)))
