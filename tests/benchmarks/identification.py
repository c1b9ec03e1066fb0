"""Remakes the model of `read`, and measures it.

    python -m tests.benchmarks.identification fit [--encoder]
    python -m tests.benchmarks.identification dimsum [--encoder]
    python -m tests.benchmarks.identification idioms [--encoder]
    python -m tests.benchmarks.identification speed

`fit` needs `data get dimsum parseme-en`, and prints the cross-validated figures, which are the
ones to tune by. With --encoder it also remakes the table of words and the encoder's model. The
others read ../shared/data, and use the demo's workspace as it is installed.
"""

import argparse
import lzma
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np

from mwe_explorer import engine
from mwe_explorer.engine.datasets import downloads
from mwe_explorer.engine.datasets.marked_text import read_dimsum, read_parseme
from mwe_explorer.engine.expressions.dictionaries import Dictionaries, starter_entries
from mwe_explorer.engine.models.encoder import DEFAULT_ENCODER, open_encoder
from mwe_explorer.engine.reading.identification import model
from mwe_explorer.engine.reading.identification.fitting import fit, principal_axes, word_tables
from mwe_explorer.engine.reading.identification.marked import MarkedText
from mwe_explorer.engine.reading.identification.occurrences import entry_occurrences
from mwe_explorer.engine.reading.identification.selection import select
from mwe_explorer.engine.reading.identification.words import WordColumns, WordTables, encoded
from tests.benchmarks.phrasal_verbs import examples

SHARED = Path(__file__).parents[3] / "shared" / "data"
ENCODER_DIMENSIONS = 160


def figures(found, marked):
    """F of exact first and last words, and DiMSUM's link-based F, for two lists of word tuples."""

    def linked(these, those):
        owner = {word: at for at, words in enumerate(those) for word in words}
        links = [link for words in these for link in pairwise(words)]
        return np.mean([owner.get(a, -1) == owner.get(b, -2) for a, b in links])

    spans = [{(words[0], words[-1]) for words in each} for each in (found, marked)]
    hits, link = len(spans[0] & spans[1]), (linked(found, marked), linked(marked, found))
    return (
        f"n {len(marked):,}, precision {hits / len(spans[0]):.3f}, "
        f"recall {hits / len(spans[1]):.3f}, exact F {2 * hits / sum(map(len, spans)):.3f}, "
        f"link-based F {2 * link[0] * link[1] / sum(link):.3f}"
    )


def remake(with_encoder):
    training, _, parseme = downloads.local_files("dimsum", "parseme-en")
    marked = MarkedText.of([*read_dimsum(training), *read_parseme(parseme), *examples()])
    starter = Dictionaries(starter_entries("en"), engine.demo()._contents.build.corpus)
    entries = entry_occurrences(starter, marked.text)
    if with_encoder:
        model.save(model.WORDS_FILE, word_tables(open_encoder()))
    model.save(model.MODEL_FILE, fitted("without the encoder", marked, entries, None))
    if with_encoder:
        vectors = encoded(marked.text, open_encoder())
        centre, axes = principal_axes(vectors, ENCODER_DIMENSIONS)
        identifier = fitted("with the encoder", marked, entries, (vectors - centre) @ axes)
        record = model.EncoderIdentifier(identifier, open_encoder().signature, centre, axes)
        model.save(model.ENCODER_MODEL_FILE, record)


def fitted(title, marked, entries, in_context):
    words = WordColumns(marked.text, model.load(model.WORDS_FILE, WordTables), in_context)
    identifier, held_out = fit(marked, words, [entry.words for entry in entries])
    chosen = select(entries, held_out, marked.text)
    names = marked.of_words(lambda sentence: sentence.name)
    genres = {"reviews": "ewtb", "tweets": ("ritter", "lowlands"), "examples": "example"}
    for genre, prefix in genres.items():
        # The examples mark nothing but phrasal verbs.
        found = [each.words for each in chosen if genre != "examples" or not each.has_image]
        own = [
            [words for words in each if names[words[0]].startswith(prefix)]
            for each in (found, marked.expressions)
        ]
        print(f"{title}, {genre}, held out: {figures(*own)}", flush=True)
    return identifier


def dimsum(workspace):
    """The test file's tokens joined by spaces. A part counts for the tokens that it touches."""
    sentences = list(read_dimsum(SHARED / "published/dimsum/dimsum16.test"))
    text, ends, marked = "", [], []
    for sentence in sentences:
        marked += [tuple(len(ends) + at for at in own) for own in sentence.expressions]
        ends += (len(text) + np.cumsum([len(word) for word in sentence.words])).tolist()
        text += "".join(sentence.words) + "\n\n"
    found = {"all that is read": [], "the dictionary's entries among them": []}
    for finding, use in workspace.read(text).in_order:
        touched = np.searchsorted(ends, np.array(use.parts) - [0, 1], "right")
        for words in list(found.values())[: 1 + bool(finding.entry)]:
            words.append(tuple(np.unique(touched).tolist()))
    for name, words in found.items():
        print(f"{name}: {figures(words, marked)}")


def idioms(workspace, lines):
    """A figurative use is found if one expression holds all its marked words, or failing that,
    two of them."""
    text, uses = "", []
    for _, idiom, label, sentence in (line.split("\t")[:4] for line in lines if line):
        if label == "figuratively":
            marks = []
            for at, piece in enumerate(re.split(r"</?b>", sentence)):
                if at % 2 and (word := re.search(r"\w", piece)):
                    marks.append(len(text) + word.start())
                text += piece
            text += "\n\n"
            uses.append((idiom, marks))
    owner = {}
    for number, (finding, use) in enumerate(workspace.read(text).in_order):
        owner |= {start: (number, finding, use) for start, _ in use.parts}
    counts = Counter()
    for _, marks in uses:
        held = Counter(owner[mark] for mark in marks if mark in owner)
        for (_, finding, use), count in held.most_common(1):
            if count >= min(2, len(marks)):
                counts["two marked words in one expression"] += 1
                counts["all marked words in one expression"] += count == len(marks)
                counts["two, with a meaning"] += bool(finding.meaning)
                counts["two, and said to be opaque"] += finding.is_opaque(use)
    print(f"{len(uses):,} figurative uses of {len({idiom for idiom, _ in uses})} idioms")
    for name, count in counts.items():
        print(f"  {name}: {count / len(uses):.3f}")


def speed(workspace):
    with lzma.open(min((SHARED / "corpora/enwiki").iterdir()), "rt", encoding="utf-8") as file:
        text = file.read(500_000)
    workspace.read(text[-3000:])
    pages = []
    for start in range(0, 60_000, 3000):
        began = time.perf_counter()
        workspace.read(text[start : start + 3000])
        pages.append(time.perf_counter() - began)
    print(f"a page of 3 kB: median {np.median(pages) * 1000:.0f} ms, most {max(pages) * 1000:.0f}")
    with tempfile.TemporaryDirectory() as folder:
        for size in (5000, 5000, 50_000, 500_000):
            (path := Path(folder) / "text.txt").write_text(text[:size], encoding="utf-8")
            command = [Path(sys.executable).with_name("mwe-explorer"), "read", path]
            began = time.perf_counter()
            subprocess.run([*command, "--format", "json"], check=True, capture_output=True)
            print(f"read on {size // 1000} kB: {time.perf_counter() - began:.2f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["fit", "dimsum", "idioms", "speed"])
    parser.add_argument("--encoder", action="store_true")
    arguments = parser.parse_args()
    if arguments.what == "fit":
        return remake(arguments.encoder)
    workspace = engine.demo()
    if arguments.encoder:
        workspace.use_encoder(DEFAULT_ENCODER)
    if arguments.what == "idioms":
        magpie = lzma.decompress((SHARED / "published/magpie/uses.tsv.xz").read_bytes())
        return idioms(workspace, magpie.decode().split("\n"))
    return {"dimsum": dimsum, "speed": speed}[arguments.what](workspace)


if __name__ == "__main__":
    main()
