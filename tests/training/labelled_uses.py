"""The uses that the pretrained usage weights are fitted on.

Beside the published sets, the folder `uses` has three files for each language. All are a model's
work, and label with `i` for idiomatic and `l` for literal.

- `corpus`: model-labelled uses, drawn at random from the matches of the starter dictionary's
  entries and, in English, of the commonest other phrases like *in the hall*. An expression's share
  grows with about the root of its frequency. Under the name of a corpus's file, a row gives a use's
  first character there and its length, so that no text is copied.
- `written`: model-written pairs of sentences, for the entries that can be literal.
- `ratings`: how often each entry's words are literal, as `EntryPrior` has it. The model that rated
  them saw no labelled use.
"""

import lzma
import random
import re
import tempfile
from pathlib import Path

from mwe_explorer.engine.usage.contexts import Quote
from mwe_explorer.engine.usage.labelled_use import LabelledUse
from mwe_explorer.engine.usage.use_files import read_use_file

PUBLISHED = {
    "en": [
        "magpie/uses.tsv.xz",
        "semeval2013/subtask5b_en_lexsample_train.txt",
        "semeval2013/subtask5b_en_lexsample_dev.txt",
    ],
    "de": ["konvens2021/train.tsv", "konvens2021/dev.tsv"],
}
LABELS = {"i": "idiomatic", "l": "literal"}


def uses_by_source(data, corpus):
    language, sources = corpus.language.code, {}
    for name in PUBLISHED[language]:
        uses = published_uses(data / "published" / name, corpus)
        sources.setdefault(Path(name).parent.name, []).extend(uses)
    return sources | {"corpus": corpus_uses(data, language), "written": written_uses(language)}


def published_uses(path, corpus):
    if path.suffix != ".xz":
        return read_use_file(path, corpus).uses
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / path.stem).write_bytes(lzma.decompress(path.read_bytes()))
        return read_use_file(Path(folder) / path.stem, corpus).uses


def corpus_uses(data, language):
    uses = []
    for row in rows_of(language, "corpus"):
        if len(row) == 1:
            text = lzma.decompress((data / "corpora" / row[0]).read_bytes()).decode()
        else:
            expression, label, start, length = row
            quote = Quote.within(text, [(int(start), int(start) + int(length))])
            uses.append(LabelledUse(expression, quote, "", LABELS[label], "imported"))
    return uses


def written_uses(language):
    """Every second one stands between two others, as in a teacher's list of examples: one
    with the same expression, and any at all."""
    rows, dice, uses = rows_of(language, "written"), random.Random(0), []
    sentences = {}
    for expression, _, sentence in rows:
        sentences.setdefault(expression, []).append(sentence)
    for expression, label, sentence in rows:
        left, match, right = re.split(r"[][]", sentence)
        if dice.random() < 0.5:
            own = [each for each in sentences[expression] if each != sentence]
            others = [dice.choice(own or [""]), dice.choice(rows)[2]]
            before, after = (re.sub(r"[][]", "", each) for each in dice.sample(others, 2))
            left, right = f"{before} {left}", f"{right} {after}"
        uses.append(
            LabelledUse(expression, Quote(left, match, right), "", LABELS[label], "imported")
        )
    return uses


def ratings(language):
    return {expression: int(rating) for expression, rating in rows_of(language, "ratings")}


def rows_of(language, name):
    text = (Path(__file__).with_name("uses") / f"{language}-{name}.tsv").read_text("utf-8")
    return [line.split("\t") for line in text.splitlines()]
