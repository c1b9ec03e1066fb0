import numpy as np

from mwe_explorer.engine.corpus.tagger import tagger_of
from mwe_explorer.engine.models.files import load, save, shipped
from mwe_explorer.engine.models.word_tables import HashedTable
from mwe_explorer.engine.reading.identification.model import LEXICON, Identifier
from mwe_explorer.engine.reading.identification.words import WordColumns
from tests.training.identification import fit
from tests.training.marked_text import MarkedText, read_dimsum, read_parseme


def expressions(marked):
    return [" ".join(marked.text.tokens.words[at] for at in each) for each in marked.expressions]


def test_marks_fall_on_our_own_words_in_each_layout(tmp_path):
    dimsum = "1 Turn turn VERB B 0|2 it it PRON o 0|3 off off ADP I 1|4 well-known x ADJ O 0"
    rows = [[*row.split(), "", "", "doc.1"] for row in dimsum.split("|")]
    (tmp_path / "d").write_text("".join("\t".join(row) + "\n" for row in rows))
    parseme = "1 Do do AUX SpaceAfter=No *|2 n't not PART _ *|3 give g VERB _ 1:VPC|4 in i ADP _ 1"
    rows = [[*row[:4], *"_____", *row[4:]] for row in map(str.split, parseme.split("|"))]
    (tmp_path / "p").write_text("# text\n" + "".join("\t".join(row) + "\n" for row in rows))
    readers = {"d": read_dimsum, "p": read_parseme}
    marked = MarkedText.of([s for name, read in readers.items() for s in read(tmp_path / name)])
    assert expressions(marked) == ["Turn off", "give in"]


def test_a_fitted_model_finds_held_out_expressions_and_survives_saving(shared, tmp_path):
    sentences = list(read_dimsum(shared / "data/published/dimsum/dimsum16.train"))
    marked = MarkedText.of(sentences[-250:])
    words = WordColumns(marked.text, shipped(LEXICON, HashedTable), tagger_of(marked.text.language))
    fitted, held_out = fit(marked, words, [])
    said = np.array([held_out.probabilities.get(each, 0) for each in marked.expressions])
    assert said[said > 0].mean() > 1.5 * np.mean(list(held_out.probabilities.values()))
    save(fitted, tmp_path / "m.npz")
    assert (load(tmp_path / "m.npz", Identifier).filter.wide == fitted.filter.wide).all()
