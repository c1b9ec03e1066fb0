"""Corrected headwords and kinds, and the forms and cut-off pieces of a whole expression."""

import json
import logging
import shutil
from dataclasses import replace

import pytest

from mwe_explorer import engine
from mwe_explorer.engine import ExplorerError, Workspace
from mwe_explorer.engine.arrays import Strings
from mwe_explorer.engine.complexity.mwe_types import types_of_kind
from mwe_explorer.engine.compositionality.measures import measure
from mwe_explorer.engine.expressions.by_document import DocumentCounts
from mwe_explorer.engine.expressions.kinds import KINDS
from mwe_explorer.engine.expressions.matching import find_all
from mwe_explorer.engine.expressions.pattern import parse
from mwe_explorer.engine.workspace.contents import Contents

PEOPLE = ["farmer", "doctor", "sailor", "teacher", "baker", "judge", "painter", "miller"]
THINGS = ["plan", "wedding", "sale", "quarrel", "journey", "theft", "letter", "debt"]
SENTENCES = [
    (8, "The {person} soon got wind of the {thing} and told the whole town."),
    (2, "The {thing} got wind before the {person} could tell the whole town."),
    (5, "No {person} would set foot in the house after the {thing}."),
    (3, "No {person} had set foot on the island before the {thing}."),
    (8, "The {person} gave the child a stitch because the {thing} went badly."),
    (2, "A stitch in time saves nine, said the {person} of the {thing}."),
    (6, "The {person} knew the {thing} was a wild goose chase from the start."),
]
WITHOUT_OF = "The plan got wind before the farmer could tell the whole town."


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corrections")
    lines = [
        sentence.format(person=PEOPLE[at], thing=THINGS[at])
        for count, sentence in SENTENCES
        for at in range(count)
    ]
    (folder / "corpus.txt").write_text("\n\n".join(lines))
    return engine.build(folder / "corpus.txt", folder / "workspace", lang="en").path


@pytest.fixture
def with_rows(original, tmp_path):
    """Opens one workspace, as if its build had found just these candidates."""
    path = shutil.copytree(original, tmp_path / "workspace")

    def opened(*expressions):
        workspace = Workspace(path)
        build = workspace._contents.build
        patterns = [parse(each, build.corpus) for each in expressions]
        cited = Strings.of(expressions)
        rows = replace(measure(patterns, build.corpus, None), expressions=cited, headwords=cited)
        firsts = [uses.first for uses in find_all(patterns, build.corpus)]
        shutil.rmtree(build.folder / "cache", ignore_errors=True)
        build = replace(build, candidates=rows, by_document=DocumentCounts.of(firsts, build.corpus))
        workspace._contents = Contents(path, build, None)
        return workspace

    return opened


@pytest.fixture
def cut_off(with_rows):
    return with_rows("get wind", "set foot", "a stitch")


def marked(example):
    return [piece for piece, is_own in example.pieces() if is_own]


def test_a_corrected_headword_brings_its_own_uses_until_it_is_undone(cut_off):
    before = cut_off.entry("get wind")
    entry = cut_off.entry("get wind", headword="get wind of")
    assert (before.frequency, entry.frequency, entry.variants) == (10, 8, ("got wind of",))
    assert {part for each in entry.examples for part in marked(each)} == {"got wind of"}
    assert all("wind of" in each.text for each in cut_off.entry("get wind", examples=True))
    assert list(cut_off.export.entries()) == [entry]
    assert cut_off.entry("get wind of", undo=True) == before


def test_a_corrected_headword_finds_the_same_entry_which_is_exported_once(cut_off):
    cut_off.entry("get wind", headword="get wind of", note="informal")
    cut_off.entry("got wind of", meaning="hear about")
    cut_off.gold.label("get wind of", True)
    [entry] = cut_off.export.entries()
    assert (entry.headword, entry.note, entry.meaning) == ("get wind of", "informal", "hear about")


def test_a_pick_that_lacks_the_new_headword_is_set_aside_and_comes_back(cut_off):
    offered = cut_off.entries.examples("get wind")
    lacking = next(each for each in offered if "wind of" not in each.text)
    fitting = next(each for each in offered if "wind of" in each.text)
    cut_off.entry("get wind", pick=[lacking, fitting])
    [kept] = cut_off.entry("get wind", headword="get wind of").examples
    assert (kept.text, marked(kept)) == (fitting.text, ["got wind of"])
    assert "Set aside 1 picked example" in cut_off.entries.remark("get wind")
    restored = cut_off.entry("get wind", headword="").examples
    assert [marked(each) for each in restored] == [["got wind"]] * 2
    assert len(cut_off.entries) == 1


def test_a_headword_without_uses_says_so_and_loses_nothing(cut_off, caplog):
    before = cut_off.entry("get wind", pick=[1], note="informal")
    with caplog.at_level(logging.INFO, "mwe_explorer"):
        entry = cut_off.entry("get wind", headword="get wnid of")
        cut_off.export.entries()
    assert entry == replace(before, headword="get wnid of")
    assert caplog.text.count("no use of 'get wnid of'") == 2


def test_read_looks_for_a_corrected_headword_and_shows_it(cut_off):
    cut_off.gold.label("get wind", True)
    cut_off.entry("get wind", headword="get wind of something", kind="saying")
    text = f"She got wind of it. {WITHOUT_OF}"
    [row] = [row for row in cut_off.read(text) if row.listed]
    assert (row.match, row.expression) == ("got wind of", "get wind of something")
    assert (row.kind, row.type) == ("saying", "fixed phrase")
    assert cut_off.read(text, glossary=True)[0].expression == "get wind of something"


def test_read_keeps_a_corrected_entry_from_the_uses_of_its_old_headword(built):
    workspace = built("They took care of the child. We take care.", lang="en")
    workspace.entry("take care", headword="take care of", meaning="mind")
    rows = workspace.read("Take care! He took care of the bill.")
    assert [(row.expression, row.meaning == "mind") for row in rows] == [
        ("take care", False),
        ("take care of", True),
    ]


def test_an_edited_kind_shows_in_lists_filters_and_exports(cut_off, run):
    default = cut_off.entry("get wind").kind
    assert run("entry", "get wind", "--kind", "Sayings", "-w", cut_off.path).exit_code == 0
    assert [(row.headword, row.kind) for row in cut_off.rank(kind="saying")] == [
        ("get wind", "saying")
    ]
    assert "get wind" not in [row.headword for row in cut_off.rank(kind=default)]
    assert json.loads("".join(cut_off.export.entries().lines("json")))[0]["kind"] == "saying"
    with pytest.raises(ExplorerError, match="Choose one of: name, simile"):
        cut_off.entry("get wind", kind="proverbial")
    assert cut_off.entry("get wind", kind="").kind == default
    assert not cut_off.rank(kind="saying") and not len(cut_off.entries)


def test_the_type_follows_an_edited_kind_and_the_complexity_stays(cut_off):
    [before] = cut_off.rank(text="stitch", complexity=True)
    for kind in KINDS:
        cut_off.entry("a stitch", kind=kind)
        [row] = cut_off.rank(text="stitch", complexity=True)
        assert row.type in [each.name for each in types_of_kind(kind, is_entered=True)]
        assert row.type == cut_off.complexity.explain(row.expression).type
        assert row.complexity == before.complexity and not row.type.startswith("not MWE")
        assert row in cut_off.rank(type=row.type)


def test_only_a_kind_that_names_a_form_goes_with_a_free_combination(demo_workspace):
    listed = [row.expression for row in demo_workspace.rank(top=600)]
    rows = demo_workspace.score(listed, complexity=True)
    free = [row for row in rows if row.type.startswith("not MWE")]
    assert {row.kind for row in free} <= {"noun phrase", "prepositional phrase"}
    assert not any(row.known for row in free)
    assert {row.type for row in rows if row.kind == "binomial"} == {"coordinated phrase"}


def test_a_cut_off_piece_is_known_if_most_of_its_uses_are_the_entrys(cut_off, tmp_path):
    (tmp_path / "mine.csv").write_text(
        "expression,meaning\na stitch in time saves nine,act early\n"
    )
    cut_off.dictionaries.add(tmp_path / "mine.csv")
    known = {row.headword: row.meaning for row in cut_off.rank(known="only")}
    assert known == {
        "get wind": "(get wind of) hear a rumour of",
        "set foot": "(set foot in/on) enter or visit",
    }
    assert [row.known for row in cut_off.rank(known="hide")] == [False]
    assert cut_off.score("in time saves")[0].known
    assert "'set foot in/on'" in cut_off.entries.remark("set foot")


def test_a_row_is_known_by_an_entry_that_is_cut_off(with_rows):
    [row] = with_rows("wild goose chase from").rank(known="only")
    assert row.meaning == with_rows("get wind").score("wild goose chase")[0].meaning


def test_a_row_with_alternatives_answers_to_each_form(with_rows):
    workspace = with_rows("set foot in/on", "get wind of")
    workspace.gold.label("sets foot on", True)
    workspace.entry("set foot in", note="formal")
    [row] = workspace.rank(gold="labelled")
    assert (row.frequency, row.label, row.known) == (8, "non-compositional", True)
    [entry] = workspace.export.entries()
    assert (entry.headword, entry.frequency, entry.note) == (row.headword, 8, "formal")
    assert len(workspace.find(row.expression)) == 8 and len(workspace.find("set foot on")) == 3
    ranked = workspace.lists.ranked()
    for form in ("set foot in", "set foot on"):
        assert workspace.rank(text=form) == [row]
        assert ranked[ranked.index_of(form)] == row
        assert workspace.score(form)[0].label == row.label


def test_a_gold_list_may_judge_the_forms_of_a_row_differently(with_rows):
    workspace = with_rows("set foot in/on")
    workspace.gold.load({"set foot in": True, "set foot on": False})
    labels = ["non-compositional", "compositional"]
    assert [row.label for row in workspace.score(["set foot in", "set foot on"])] == labels
    assert [row.label for row in workspace.rank()] == labels[:1]
    assert [row.label for row in workspace.export.labels()] == labels


def test_work_on_a_cut_off_row_shows_on_the_whole_row_after_a_rebuild(with_rows, cut_off):
    for expression in ("get wind", "set foot", "a stitch"):
        cut_off.gold.label(expression, True)
    cut_off.entry("get wind", meaning="hear about")
    rebuilt = with_rows("get wind of", "set foot in/on", "a stitch in time")
    rows = {row.frequency: row for row in rebuilt.rank(text="wind")}
    assert (rows[8].label, rows[8].meaning) == ("non-compositional", "hear about")
    assert rebuilt.rank(text="foot")[0].label == "non-compositional"
    assert rebuilt.score("a stitch in time")[0].label is None
    exported = [(each.headword, each.frequency) for each in rebuilt.export.entries()]
    assert exported == [("a stitch", 10), ("get wind of", 8), ("set foot in/on", 8)]


@pytest.mark.parametrize("uses", [2, 6])
def test_a_gold_lists_spelling_gives_way_to_the_headword(built, uses):
    lines = [f"Wir haben die {word}leute im Stich gelassen." for word in "ABCDEF"[:uses]]
    workspace = built("\n\n".join([*lines, "Sie lassen uns. Er ließ es."]), lang="de")
    workspace.gold.load({"in Stich lassen": True})
    text = "Er hat uns im Stich gelassen."
    assert [row.expression for row in workspace.read(text)] == ["im Stich lassen"]
    assert [row.expression for row in workspace.read(text, glossary=True)] == ["im Stich lassen"]
    workspace.gold.label("in Stich lassen", True)
    assert "in Stich" not in "".join(workspace.export.entries().lines("csv"))


def test_a_headword_that_another_entry_has_is_pointed_out_and_both_stay(cut_off):
    cut_off.entry("get wind of", note="first")
    cut_off.entry("get wind", headword="get wind of", note="second")
    assert "also have an entry under 'get wind of'" in cut_off.entries.remark("get wind")
    assert {each.note for each in cut_off.entries} == {"first", "second"}
