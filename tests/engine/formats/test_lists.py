import contextlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats import lists
from mwe_explorer.engine.formats.export import FORMATS, Table, write_table
from mwe_explorer.engine.formats.expression_column import plain_key
from mwe_explorer.engine.formats.gold import read_gold
from mwe_explorer.engine.formats.labels import COMPOSITIONAL, NON_COMPOSITIONAL
from mwe_explorer.engine.formats.lists import read_scores
from mwe_explorer.engine.formats.uses import read_uses

CASES = Path(__file__).parents[2] / "cases"


@pytest.fixture
def saved(tmp_path):
    def save(text, name="list.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


def verdicts(*paths, **options):
    items = (item for path in paths for item in read_gold(path, **options).items)
    return {plain_key(item.expression): item.idiomatic for item in items}


def test_the_cases_as_excel_saves_them_equal_the_clean_ones():
    assert verdicts(CASES / "gold-utf16.txt") == verdicts(CASES / "gold.tsv")
    assert sum(verdicts(CASES / "gold.tsv").values()) == 3
    scores = read_scores(CASES / "scores-semicolon.csv").by_expression
    assert scores == read_scores(CASES / "scores.tsv").by_expression
    assert scores["café owner"] == 0.6


@pytest.mark.parametrize(
    "text",
    [
        "red_tape,1\ntax form,0",
        "Red Tape;Yes\ntax form;NO",
        "red tape\tidiomatic\ntax form\tLiteral",
        "id,phrase,idiom\n1,red tape,TRUE\n2,tax form,FALSE",
        "mwe,is_compositional\nred tape,0\ntax form,1",
        "item,compositional\nred tape,no\ntax form,yes",
        "mwe,Non-Compositional\nred tape,1.0\ntax form,0.0",
        "7,red tape,nc,120\n8,tax form,c,3",
        "modifier,head,rating\nred,tape,0.4\ntax,form,4.6",
        "expression,idiomaticity\nred tape,4.6\ntax form,0.4",
        "red tape,1,1,0\ntax form,0,1,0",
        "expression,rating\nred tape,2\ntax form,4\nTotal,6",
    ],
)
def test_gold_means_the_same_however_it_is_put(saved, text):
    assert verdicts(saved(text)) == {"red tape": True, "tax form": False}
    assert verdicts(saved(text), reverse=True) == {"red tape": False, "tax form": True}


def test_gold_says_how_it_was_read_and_what_was_left_out(saved):
    gold = read_gold(saved("a b,1\nc d,0\ne f,\ng h,both\nA-B,1\n"))
    assert gold.notes == (
        "Read '1' as idiomatic and '0' as literal. --reverse swaps them.",
        "Left out 1 row: no label.",
        "Left out 1 row: labelled 'both'.",
        "Left out 1 row: the same as an earlier row.",
    )


@pytest.mark.parametrize(
    ("ratings", "cut"),
    [("0.3 4.8", 2.5), ("1 5", 3), ("1.5 6.8", 4), ("0.1 0.9", 0.5), ("5 95", 50), ("-1.5 2", 0)],
)
def test_ratings_are_cut_at_the_middle_of_their_scale(saved, ratings, cut):
    gold = read_gold(saved("a b\t{}\nc d\t{}".format(*ratings.split())))
    assert (gold.graded, gold.cut) == (True, cut)


def test_a_cut_is_on_the_files_own_scale_and_high_ends_up_compositional(saved):
    gold = read_gold(saved("a b,0\nc d,4\ne f,5"), reverse=True, cut=4)
    assert [(i.rating, i.idiomatic) for i in gold.items] == [(5, False), (1, False), (0, True)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a b,yes\nc d,maybe\ne f,no", "line 2: label 'maybe' is not one of"),
        ("a b,maybe\nc d,yes\ne f,no", "line 1: label 'maybe' is not one of"),
        ("a b,1\nc d,0\ne f,11\ng h,0\ni j,1", "line 3: label '11'"),
        ("a b,1\nc d,0\nA_b,0", "line 3: 'A b' is judged differently on line 1"),
        ("red tape\ntax form", "no usable rows"),
        ("expression,score,label\na b,0.3,", r"no usable rows \(1 no label\)"),
        ("a b,3.5,0.4\nc d,1.5,0.2", "several columns hold numbers"),
        ("a b,1\n" + "word " * 13 + ",0", "line 2: .* too long"),
    ],
)
def test_bad_gold_is_refused_with_its_line(saved, text, message):
    with pytest.raises(ExplorerError, match=message):
        read_gold(saved(text))


@pytest.mark.parametrize(
    ("folder", "ours", "note"),
    [
        ("reddy-cordeiro", "en-compounds-graded.tsv", "4 rows: not the original spelling"),
        ("farahmand", "en-compounds-binary.tsv", "62 rows: tied votes"),
        ("krenn", "de-pp-verb.tsv", "155 rows: merged"),
    ],
)
def test_published_gold_loads_as_it_is(shared, folder, ours, note):
    paths = sorted((shared / "data/published" / folder).iterdir())
    assert verdicts(*paths) == verdicts(shared / "data/gold" / ours)
    assert note in " ".join(read_gold(paths[0]).notes)


@pytest.mark.parametrize("format", [each for each in FORMATS if each != "latex"])
def test_our_exported_list_is_gold_scores_and_expressions(tmp_path, format):
    rows = [
        ("red tape", 9, -0.1, True, NON_COMPOSITIONAL),
        ("tax form", 5, 0.7, False, None),
        ("-ish thing", 2, None, False, COMPOSITIONAL),
    ]
    path = tmp_path / f"list.{format}"
    write_table(Table(("expression", "frequency", "score", "flagged", "label"), rows), path)
    assert verdicts(path) == {"red tape": True, "ish thing": False}
    assert read_scores(path).by_expression == {"red tape": -0.1, "tax form": 0.7}
    assert lists.read_expressions(path).expressions == ("red tape", "tax form", "-ish thing")


def test_scores_that_disagree_are_named_with_their_lines(saved):
    with pytest.raises(ExplorerError, match=r"line 2: .* another score on line 1"):
        read_scores(saved("a b,0.1\nA_B,0.2"))


@pytest.mark.parametrize(
    "lines", [["easy come, easy go"], ["Red_Tape", "so far, so good", "give * up", "Red_Tape"]]
)
def test_expressions_one_a_line_keep_their_commas_spelling_and_order(saved, lines):
    assert list(lists.read_expressions(saved("\n".join(lines))).expressions) == lines


@pytest.mark.parametrize(
    "declaration",
    ["", "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE\n"],
)
def test_the_marks_of_a_cupt_file_are_a_list(saved, declaration):
    words = [("gave", "give", "1:VPC;2:VID"), ("in", "in", "2"), ("up", "up", "1")]
    lines = [
        f"{i}\t{f}\t{lemma}" + "\t_" * 7 + f"\t{m}" for i, (f, lemma, m) in enumerate(words, 1)
    ]
    found = lists.read_expressions(saved(declaration + "\n".join(lines)))
    assert found.expressions == ("give * up", "give in")


@pytest.mark.parametrize(
    "text",
    [
        "The\nno\nnull",
        "word,count\nthe,9\nno,3\nnull,1",
        "the, no, null",
        "the | article\nno\nnull",
    ],
)
def test_stop_words_come_in_several_shapes(saved, text):
    assert lists.read_stop_words(saved(text)).words == {"the", "no", "null"}


def test_plain_keys_join_spellings_but_not_different_words():
    assert plain_key(" Cafe\u0301_owner’s  well-being") == "café owner's well being"
    assert plain_key("in Maßen") != plain_key("in Massen")


@pytest.mark.parametrize(
    "text",
    [
        "1\tred tape\tliterally\tCut <b>red tape</b>, now.",
        'Text,Label\n"Cut <b>red tape</b>, now.",Literal',
        "expression;literal;sentence\nred_tape;1;Cut <B>red tape</B>, now.",
        "left\tmatch\tright\tlabel\nCut\tred tape\t, now.\tliteral",
        "left\tmatch\tright\tlabel\nCut \tred tape\t, now.\t0",
    ],
)
def test_a_use_is_the_same_in_every_layout(saved, text):
    (use,) = read_uses(saved(text), labelled=True).uses
    assert (use.id, use.expression, use.label) == ("1", "red tape", "literal")
    assert (use.text, use.spans) == ("Cut red tape, now.", ((4, 12),))


@pytest.mark.parametrize("label", ["\t", "\t???", "\tboth", ""])
def test_without_labels_the_label_column_is_never_read(saved, label):
    path = saved(f"a\tred tape{label}\tNo marks.\n7\tred tape{label}\t<b>x</b>")
    uses = read_uses(path, labelled=False).uses
    assert [(u.id, u.label, u.spans) for u in uses] == [("a", None, ()), ("7", None, ((0, 1),))]


def test_published_uses_load_and_the_undecided_are_counted(shared):
    path = shared / "data/published/konvens2021/test.tsv"
    labelled = read_uses(path, labelled=True)
    assert (len(labelled.uses), len(read_uses(path, labelled=False).uses)) == (1503, 1511)
    assert "Left out 6 rows: labelled 'undecidable'." in labelled.notes


pieces = st.sampled_from(
    [*'\t\t,;|"\n\n\r #[]{}:-', "a b", "1", "0,5", "yes", "expression", "label", "text", "<b>"]
)


@given(text=st.lists(pieces, max_size=20).map("".join))
def test_any_text_is_either_read_or_refused_in_words(tmp_path_factory, text):
    path = tmp_path_factory.mktemp("any") / "list.txt"
    path.write_text(text)
    readers = {
        read_gold: "items",
        read_scores: "by_expression",
        lists.read_expressions: "expressions",
        lists.read_stop_words: "words",
        lambda path: read_uses(path, labelled=False): "uses",
    }
    for reader, field in readers.items():
        with contextlib.suppress(ExplorerError):
            assert getattr(reader(path), field)


@pytest.mark.parametrize("title", ["", "Idioms for week 3\n", "Week 3\nTo learn:\n\n", "Idioms\n"])
@pytest.mark.parametrize("marker", ["{}. ", "{}) ", "({}) ", "{}.\t"])
def test_a_numbered_list_loses_its_numbers(saved, title, marker):
    listed = ("civil war", "red tape", "1. Mai")
    text = title + "\n".join(marker.format(n) + each for n, each in enumerate(listed, 9))
    assert lists.read_expressions(saved(text)).expressions == listed


@pytest.mark.parametrize("text", ["1. Mai", "1. Mai\nred tape", "1. Mai\n3. Oktober"])
def test_an_ordinal_is_no_numbering(saved, text):
    assert lists.read_expressions(saved(text)).expressions == tuple(text.split("\n"))


def test_an_export_keeps_ordinals_that_happen_to_count_up(tmp_path):
    rows = [("1. Bundesliga", 0.1), ("2. Bundesliga", 0.2)]
    write_table(Table(("expression", "score"), rows), tmp_path / "list.csv")
    listed = lists.read_expressions(tmp_path / "list.csv").expressions
    assert listed == ("1. Bundesliga", "2. Bundesliga")
