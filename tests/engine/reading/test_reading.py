import json
import unicodedata

import pytest

from mwe_explorer.engine.complexity.prediction import predict
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.dictionaries import Dictionaries
from mwe_explorer.engine.reading.findings import level_of
from mwe_explorer.engine.reading.identification.occurrences import entry_occurrences
from mwe_explorer.engine.reading.identification.text import IndexedText
from mwe_explorer.engine.reading.loading import MAX_TEXT_CHARACTERS, decode_text
from mwe_explorer.engine.usage.contexts import Quote
from mwe_explorer.engine.usage.labelled_use import LabelledUse
from tests import toy


def matches(reading):
    return [reading.text[use.start : use.end] for _, use in reading.in_order]


def test_a_candidate_is_found_in_any_form_with_the_workspaces_score(toy_workspace):
    reading = toy_workspace.read("More RED-TAPE. They kicked the buckets; red, tape.")
    assert matches(reading) == ["RED-TAPE", "kicked the buckets"]
    tape = reading.findings[0]
    assert tape.score == toy_workspace.show("red tape").score
    assert tape.prediction.type == predict(["red tape"])[0].type
    assert not tape.listed


def test_the_index_of_the_dictionaries_loses_no_match(toy_workspace, monkeypatch):
    corpus, entries = (
        toy_workspace._contents.build.corpus,
        toy_workspace.dictionaries.current.entries[::25],
    )
    dictionaries = Dictionaries(entries, corpus)
    forms = [form for entry in entries for form in dictionaries.patterns(entry.expression)]
    cited = ". ".join(" ".join(word.written for word in form.words) for form in forms)
    text = IndexedText.of(cited, corpus.language)
    indexed = entry_occurrences(dictionaries, text)
    monkeypatch.setattr(dictionaries, "possible", lambda *_: entries)
    assert set(indexed) == set(entry_occurrences(dictionaries, text))
    assert len(indexed) > len(entries)


def test_the_matching_rules_hold_in_a_text_as_they_do_in_a_corpus(shared, built):
    lines = (shared / "cases" / "wording.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [json.loads(line) for line in lines]
    unrelated = {lang: built("x y z", lang=lang) for lang in {case["lang"] for case in cases}}
    for case in cases:
        reading = unrelated[case["lang"]].read(case["text"], expressions=[case["expression"]])
        assert sum(f.listed for f, _ in reading.in_order) == case["uses"], case["rule"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_offsets_count_the_code_points_of_the_text_as_given(toy_workspace, line_end, encoding):
    text = unicodedata.normalize("NFD", "Café 🙂 ﬁne\ufeff red\n\ntape.\nCut the red\ntape.")
    text = text.replace("\n", line_end)
    reading = toy_workspace.read(decode_text([text.encode(encoding)], "a.txt"))
    [(_, use)] = reading.in_order
    assert (use.start, use.end) == (text.rindex("red"), len(text) - 1)


def test_lists_gold_and_labels_are_all_looked_for_and_keep_their_spelling(toy_workspace):
    toy_workspace._contents.store.add_to_list(["give * up"])
    toy_workspace.gold.label("lose one's temper", True)
    text = "She gave it all up, lost her temper and cut red tape."
    reading = toy_workspace.read(text, expressions=["Red_Tape", "red tape", "?!"])
    assert [f.expression for f in reading.findings] == [
        "give * up",
        "lose one's temper",
        "Red_Tape",
    ]
    assert matches(reading) == ["gave it all up", "lost her temper", "red tape"]
    assert reading.findings[0].score is None
    assert reading.findings[0].reason


def test_a_candidate_gives_way_to_a_listed_expression_but_those_may_overlap(toy_workspace):
    reading = toy_workspace.read("a red tape measure", expressions=["tape measure"])
    assert matches(reading) == ["tape measure"]
    reading = toy_workspace.read("a red tape measure", expressions=["tape measure", "red tape"])
    assert matches(reading) == ["red tape", "tape measure"]


def test_a_name_is_found_whole(demo_workspace):
    reading = demo_workspace.read("The Interstate Commerce Commission met.")
    assert matches(reading) == ["Interstate Commerce Commission"]


def test_a_language_with_no_dictionary_and_no_model_is_read_by_its_candidates(built):
    workspace = built("".join(toy.documents(20)), lang="nl")
    assert matches(workspace.read("Dat is hot potato, zei hij.")) == ["hot potato"]


def test_a_name_needs_its_capitals_unless_the_corpus_also_writes_it_without(demo_workspace):
    reading = demo_workspace.read("A white house. The White House. The cold war. The Cold War.")
    assert matches(reading) == ["White House", "cold war", "Cold War"]


def test_a_german_verb_is_marked_apart_and_nothing_is_predicted(built):
    text = "Er gab gestern den Löffel leider ab."
    reading = built("Ein Satz.", lang="de").read(text, expressions=["den Löffel abgeben"])
    [(finding, use)] = reading.in_order
    assert [text[start:end] for start, end in use.spans] == ["gab", "Löffel", "ab"]
    assert finding.prediction is None
    assert not reading.is_rated


def test_the_hardest_come_first_for_each_group_of_readers(toy_workspace):
    listed = ["good day", "ad valorem duty", "fiscal prudence"]
    reading = toy_workspace.read(", ".join(listed), expressions=listed)
    for readers in ("all", "native", "non_native"):
        scores = [finding.complexity(readers) for finding in reading.hardest_first(readers)]
        assert scores == pytest.approx(sorted(predict(listed).column(readers))[::-1], abs=1e-4)
    assert sum(reading.counts().values()) == 3


def test_each_level_starts_at_its_bound():
    levels = [level_of(value) for value in (None, 0, 0.074, 0.075, 0.149, 0.15, 1)]
    assert levels == [None, "easy", "easy", "medium", "medium", "hard", "hard"]


@pytest.mark.parametrize("text", ["", " \n", "?!", "word", "\ud800 \x00"])
def test_a_text_with_no_expression_gives_no_rows(toy_workspace, text):
    assert list(toy_workspace.read(text)) == []


def test_a_text_past_the_limit_is_refused_and_an_endless_stream_is_not_read_to_its_end(
    toy_workspace,
):
    with pytest.raises(ExplorerError, match="over 5,000,000 characters"):
        toy_workspace.read("a" * (MAX_TEXT_CHARACTERS + 1))
    with pytest.raises(ExplorerError, match="standard input: over"):
        decode_text(iter(lambda: b"a " * 2**20, None), "standard input")


def test_a_use_of_an_idiom_has_a_verdict_that_labels_refine(toy_workspace):
    assert toy_workspace.read("red tape").findings[0].uses[0].label == "idiomatic"
    labels = toy_workspace._contents.judge.labels
    for line in toy_workspace.find("red tape")[:30]:
        is_craft = any(word in line.left + line.right for word in toy.TOPICS["craft"].split()[2:])
        quote = Quote(line.left, line.match, line.right)
        label = "literal" if is_craft else "idiomatic"
        labels.save(LabelledUse("red tape", quote, line.source, label, "user"))
    text = "The glue is red tape that ribbon has scissors.\n\n"
    text += "The permit is red tape that agency has licence.\n\nAn apple pie."
    found = [use.label for _, use in toy_workspace.read(text).in_order]
    assert found == ["literal", "idiomatic", None]


def test_a_meaning_that_the_user_wrote_comes_before_a_dictionarys(toy_workspace):
    toy_workspace.entries.edit("red tapes", meaning="forms for forms' sake")
    [finding] = toy_workspace.read("They cut the red tape.").findings
    assert (finding.meaning, finding.meaning_source) == ("forms for forms' sake", "your entry")


@pytest.mark.parametrize(
    ("lang", "text", "found"),
    [
        ("es", "Habló del nuevo plan, y llueve de nuevo.", {"de nuevo": "de nuevo"}),
        ("es", "Salió a pesar del frío.", {"a pesar del": "a pesar de"}),
        ("fr", "Il le sait à fond.", {"à fond": "à fond"}),
        ("de", "Das sagt er im Ernst, trotz allem.", {"im Ernst": "im Ernst"}),
    ],
)
def test_a_phrase_that_never_inflects_is_found_only_as_it_is_cited(built, lang, text, found):
    rows = built(text, lang=lang).read(text)
    assert {row.match: row.expression for row in rows if row.meaning} == found


def test_labels_decide_whether_a_phrase_without_an_entry_is_an_idiom(toy_workspace):
    def read():
        [finding] = toy_workspace.read("She ate an apple pie.", expressions=["apple pie"]).findings
        return finding.is_idiom, finding.uses[0].label is not None

    assert read() == (False, True)
    learner = toy_workspace.usage.learner("apple pie")
    learner.answer(0, "idiomatic")
    assert read() == (True, True)
    learner.undo()
    toy_workspace.gold.label("apple pie", False)
    assert read() == (False, False)
