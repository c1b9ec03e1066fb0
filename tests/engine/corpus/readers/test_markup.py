import json

import pytest

from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.readers import Unreadable

PAGE = """<!DOCTYPE html>
<html><head><title>Forms</title><script src="a.js"/><meta name="Author" content="A. Clerk">
<meta property="article:published_time" content="2021-03-04">
<script>if (a < b) document.write("<p>red tape</p>")</script></head>
<body><nav><a href="/">Home</a></nav><div role="navigation">Red tape</div><ul id="nav"><li>Up</ul>
<main><h1>Red</h1><p title="red tape">Tape is r<b>e</b>d&nbsp;tape<sup><a href="#1">[1]</a></sup>,

  and <!-- no --> red<br>tape.<p hidden>Unseen
<table><tr><td>red<td>tape</table><ul><li>One<li>ele-
  phant</ul></main>
<footer>All rights reserved</footer></body></html><p>After the end"""


@pytest.mark.parametrize("name", ["page.html", "stdin"])
def test_a_web_page_gives_its_running_text_block_by_block(opened, name):
    passages = list(opened(name, PAGE).passages)
    assert [(each.text, each.line) for each in passages] == [
        ("Red", 6),
        ("Tape is red\xa0tape, and red\ntape.", 6),
        ("red", 9),
        ("tape", 9),
        ("One", 9),
        ("ele-\nphant", 9),
        ("After the end", 11),
    ]
    assert all(each.ends >= Break.CONTEXT for each in passages)
    fields = {"title": "Forms", "author": "A. Clerk", "date": "2021-03-04"}
    assert dict(passages[0].fields) == fields


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("a.html", '<meta charset="windows-1251"><p>белая ворона</p>', "cp1251"),
        ("a.xml", '<?xml version="1.0" encoding="ISO-8859-2"?><p>łódź żagle</p>', "iso-8859-2"),
        ("a.xml", '<?xml version="1.0" encoding="UTF-16"?><p>café</p>', "utf-16"),
        ("a.html", "<p>the café’s owner</p>", "cp1252"),
    ],
)
def test_markup_is_read_in_its_own_encoding(texts, name, content, encoding):
    assert texts(name, content.encode(encoding)) == [content.partition("<p>")[2][:-4]]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('<p>r<hi>e</hi>d ta<pb n="2"/>pe<lb/>here</p>', ["red tape here"]),
        ('<p>ele-\n<lb break="no"/> phant</p>', ["elephant"]),
        ("<p>red<note>Or green.</note> <fw>12</fw>tape</p>", ["red tape", "Or green."]),
        ("<p><choice><sic>rde</sic><corr>red</corr></choice> <del>x</del>tape</p>", ["red tape"]),
        ("<p><name>Red</name> <name>Tape</name></p>", ["Red Tape"]),
        ("<s><w>ca</w>\n<w>n't</w><w>go</w><pc>.</pc></s><s><w>No</w></s>", ["can't go.", "No"]),
        ("<p>a <app><rdg>b</rdg><rdgGrp><lem>c</lem></rdgGrp></app></p>", ["a c"]),
        ("<p>a <app><rdg>b <app><lem>c</lem></app></rdg><rdg>d</rdg></app></p>", ["a b c"]),
        ('<p>red<hi rend="sup">2</hi> tape <gap><desc>torn</desc></gap></p>', ["red tape […]"]),
        ("<lg><l>red</l><l>tape</l></lg>", ["red tape"]),
        ("<div><head>Red</head><sp><speaker>Ann</speaker><p>tape</p></sp></div>", ["Red", "tape"]),
        (
            "<row><name>red</name><thing>tape <em>is</em> dull</thing></row>",
            ["red", "tape is dull"],
        ),
        ("<p>caf&eacute; &amp; caf&#xE9; <![CDATA[a < b]]></p>", ["café & café a < b"]),
    ],
)
def test_xml_gives_its_running_text(texts, body, expected):
    assert texts("a.xml", f"<TEI><teiHeader>No</teiHeader><text>{body}</text></TEI>") == expected


def test_each_text_of_a_collection_is_a_document_with_its_fields(opened):
    tei = "<TEI><teiHeader><titleStmt><author>{}</author></titleStmt></teiHeader><p>a b</p></TEI>"
    for content in (
        f"<teiCorpus><teiHeader>All</teiHeader>{tei.format('Ann')}{tei.format('Bo')}</teiCorpus>",
        '<doc author="Ann">a b</doc>\n<doc author="Bo">a b</doc>',
    ):
        assert [(each.ends, each.fields) for each in opened("a.xml", content).passages] == [
            (Break.DOCUMENT, (("author", "Ann"),)),
            (Break.DOCUMENT, (("author", "Bo"),)),
        ]


def test_only_the_files_own_entities_are_read(texts, tmp_path):
    (tmp_path / "other.txt").write_text("outside")
    (tmp_path / "other.dtd").write_text('<!ENTITY far "outside">')
    declarations = (
        f'<!ENTITY own "red"><!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">'
    )
    doctype = f'<!DOCTYPE p SYSTEM "{(tmp_path / "other.dtd").as_uri()}" [{declarations}]>'
    assert texts("a.xml", f"{doctype}<p>&own; tape &other; &far; here</p>") == ["red tape here"]


def test_broken_xml_is_refused_with_its_line_and_a_way_to_read_it(texts):
    content = "<text>\n<p>salt & pepper</p></text>"
    with pytest.raises(Unreadable, match=r"line 2: not well-formed XML .*--input-format html"):
        texts("a.xml", content)
    assert texts("a.xml", content, format="html") == ["salt & pepper"]
    assert texts("a.xml", content, format="text") == [content]


def test_a_published_novel_has_its_authors_words_and_its_first_edition(opened, shared):
    (path,) = (shared / "data/published/eltec").glob("*.xml")
    passages = list(opened(path.name, path.read_bytes()).passages)
    assert dict(passages[0].fields)["date"] == "1844"
    words = sum(len(each.text.split()) for each in passages)
    assert words == pytest.approx(34_573, rel=0.01)  # As its header says.


def test_the_parts_of_an_authors_name_stay_apart(opened):
    name = "<persName><forename>Jane</forename><surname>Austen</surname></persName><idno>7</idno>"
    titles = f"<titleStmt><title>E<hi>mma</hi></title><author>{name}</author></titleStmt>"
    (passage,) = opened("a.xml", f"<TEI><teiHeader>{titles}</teiHeader><p>a</p></TEI>").passages
    assert dict(passage.fields) == {"title": "Emma", "author": "Jane Austen"}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('<p role="research" data-type="menu">a</p><p role="x SEARCH">b</p>', ["a"]),
        ('<p hidden="until-found">a</p><p style="DISPLAY: none">b</p>', ["a"]),
        ('<p>red<a epub:type="noteref">i</a><a href="#n">[2]</a> tape</p>', ["red tape"]),
        ('<p>red<span class="sidenote">Or green.</span> tape</p>', ["red tape", "Or green."]),
    ],
)
def test_a_page_loses_only_what_its_attributes_say_is_no_text(texts, body, expected):
    assert texts("a.html", body) == expected


NOTES = """---
title: "On *forms*"
date: 2021-03-04
---
# Red

It is **red**[^1] [tape][ref], to ![logo](a.png)break _the_
`ice`<!-- no -->.

    Indented prose.

<div>Raw <b>HTML</b></div>

[ref]: https://example.org
[^1]: A note.
"""


def test_markdown_gives_its_running_text_with_its_lines_and_fields(opened):
    passages = list(opened("a.md", NOTES).passages)
    assert [(each.text, each.line) for each in passages] == [
        ("Red", 5),
        ("It is red tape, to  break the\nice.", 7),
        ("Indented prose.", 10),
        ("Raw HTML", 12),
        ("A note.", 15),
    ]
    assert dict(passages[0].fields)["date"] == "2021-03-04"


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ('<p><b>red</b> <a href="/x">tape</a> if a <b and c> d</p>', "red tape if a <b and c> d"),
        ("***red*** ~~tape~~\n\n[a *b*](/c_(d) 'e') f", "red tape\n\na b f"),
        *(
            (text, text)
            for text in (
                "2*3*4",
                "d*mn and bl*st",
                "*He go home",
                "*it`s and it`s",
                "a * b * c\n* d",
            )
        ),
    ],
)
def test_a_record_loses_markdowns_marks_and_keeps_other_stars(texts, typed, read):
    assert texts("a.jsonl", json.dumps({"text": typed})) == [read]
