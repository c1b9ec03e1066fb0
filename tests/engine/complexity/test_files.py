from collections import Counter

import pytest

from mwe_explorer.engine.complexity.files import read_labelled, read_phrases
from mwe_explorer.engine.complexity.phrases import Labelled, Phrase, sentence_key
from mwe_explorer.engine.complexity.training.pipeline import TrainingSet, is_modelled
from mwe_explorer.engine.errors import ExplorerError

MWE_CWI = (
    "Subset\tGenre\tComplex_probabilistic\tNative_complex\tNon_native_complex\t"
    "Expression\tContext\tAnnotation\n"
    'Test\tNews\t0.2\t1\t3\tred tape\t"Cut the red tape, she said.\tMW compounds\n'
)
CWI = (
    "A1\t#1-1 Cut the red tape.\t13\t21\tred tape\t10\t10\t1\t3\t1\t0.2\n"
    "A1\t#1-1 Cut the red tape.\t5\t8\tCut\t10\t10\t0\t0\t0\t0.0\n"
)


@pytest.fixture
def file(tmp_path):
    def write(text, name="rows.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def test_a_bare_list_keeps_its_order_its_repeats_and_its_commas(file):
    lines = ["red tape", "easy come, easy go", "null", "red tape"]
    assert read_phrases(file("\n".join(lines), "list.txt")) == [Phrase(line) for line in lines]


def test_mwe_cwi_counts_become_shares_of_ten_readers(file):
    phrase = Phrase("red tape", '"Cut the red tape, she said.', "News", "MW compounds")
    assert read_labelled([file(MWE_CWI, "a.tsv")]).rows == (
        Labelled(phrase, 0.2, 0.1, 0.3, "test"),
    )


def test_cwi_2018_takes_its_genre_and_split_from_the_file_name(file):
    phrase = Phrase("red tape", "#1-1 Cut the red tape.", "WikiNews")
    rows = read_labelled([file(CWI, "WikiNews_Dev.tsv")]).rows
    assert rows[0] == Labelled(phrase, 0.2, 0.1, 0.3, "dev")


def test_cwi_2018_can_be_predicted_without_its_label_columns(file):
    unlabelled = "".join("\t".join(line.split("\t")[:7]) + "\n" for line in CWI.splitlines())
    assert read_phrases(file(unlabelled, "News_a.tsv")) == read_phrases(file(CWI, "News_b.tsv"))


def test_the_scores_of_a_file_to_predict_are_never_read(file):
    spoilt = MWE_CWI.replace("0.2\t1\t3", "secret\t99\t?")
    assert read_phrases(file(spoilt, "a.tsv")) == read_phrases(file(MWE_CWI, "b.tsv"))


@pytest.mark.parametrize(
    "text",
    [
        "expression,complexity,context,type\nred tape,0.25,Cut the red tape.,MW compounds\n",
        "My list\n\nType;Sentence;Phrase;Score\nCOMPOUND;Cut the red tape.;red tape;0,25\n",
        "expression,score,sentence,type\nred tape,.25,Cut the red tape.,compound\nTotal,.25,,\n",
        "phrase;score;sentence;type\nred tape;0,25;Cut the red tape.;compound\nMittelwert;0,25;;\n",
        "red tape\t25%\tCut the red tape.\tcompound\n",
        "1\tred tape\tmw_compound\tCut the red tape.\t0.25\n",
    ],
)
def test_a_users_table_reads_the_same_however_it_was_typed(file, text):
    phrase = Phrase("red tape", "Cut the red tape.", type="MW compounds")
    assert read_labelled([file(text)]).rows == (Labelled(phrase, 0.25),)


def test_rows_with_no_score_are_left_out_and_counted(file):
    labels = read_labelled([file("expression,score\nred tape,0.2\ngive up,\n")])
    assert len(labels.rows) == 1
    assert labels.notes == ("rows.csv: left out 1 row with no score.",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("expression,score\nred tape,4\n", "line 2: score 4 is not between 0 and 1"),
        ("expression,score\nred tape,hard\n", "line 2: 'hard' is not a number"),
        ("expression,score,type\nred tape,0.1,proverb\n", "line 2: type 'proverb' is not one of"),
        ("expression,score\n,0.1\n", "line 2: no expression"),
        ("score,type\n0.1,compound\n", "no column 'expression'"),
        ("red tape\ngive up\n", "no column 'complexity'"),
        ("expression,score\nred tape,\n", "no row has a score"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(file, text, message):
    with pytest.raises(ExplorerError, match=message):
        read_labelled([file(text)])


def test_a_folder_without_tables_is_refused(tmp_path):
    with pytest.raises(ExplorerError, match="holds no table"):
        read_labelled([tmp_path])


def test_the_published_files_are_read_whole_and_no_phrase_counts_twice(shared):
    published = shared / "data/published"
    data = TrainingSet.of(read_labelled([published / "mwe-cwi", published / "cwi2018"]).rows)
    modelled = is_modelled(data.phrases)
    assert (len(data.phrases), modelled.sum()) == (4732, 2551)
    tested = [r for r, kept in zip(data.phrases, modelled, strict=True) if kept]
    genres = Counter(row.phrase.genre for row in tested if row.split == "test")
    assert genres == {"News": 133, "Wikipedia": 79, "WikiNews": 84}
    # Holding out a sentence's words depends on knowing it in both data sets.
    sentences = {sentence_key(row.phrase) for row in data.words}
    assert all(sentence_key(row.phrase) in sentences for row in data.phrases)
    splits = Counter(row.split for row in read_labelled([published / "complex"]).rows)
    assert splits == {"train": 1517 + 7662, "dev": 99, "test": 184}
