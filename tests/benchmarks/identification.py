"""Measures `read`, with the files of ../shared/data and the demo's workspace as it is installed.

    python -m tests.benchmarks.identification dimsum [--encoder]
    python -m tests.benchmarks.identification idioms [--encoder]
    python -m tests.benchmarks.identification parseme
    python -m tests.benchmarks.identification speed

Tune by the cross-validated figures of tests/training/identification.py, and never by these.
"""

import argparse
import lzma
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np

from mwe_explorer import engine
from mwe_explorer.engine.models.encoder import DEFAULT_ENCODER
from tests.training.identification import figures
from tests.training.marked_text import read_dimsum

SHARED = Path(__file__).parents[3] / "shared" / "data"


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
        owner |= {start: (number, finding) for start, _ in use.parts}
    counts = Counter()
    for _, marks in uses:
        held = Counter(owner[mark] for mark in marks if mark in owner)
        for (_, finding), count in held.most_common(1):
            if count >= min(2, len(marks)):
                counts["two marked words in one expression"] += 1
                counts["all marked words in one expression"] += count == len(marks)
                counts["two, with a meaning"] += bool(finding.meaning)
    print(f"{len(uses):,} figurative uses of {len({idiom for idiom, _ in uses})} idioms")
    for name, count in counts.items():
        print(f"  {name}: {count / len(uses):.3f}")


def parseme(workspace):
    """The share of PARSEME's verbal idioms of which a row with a meaning holds two words. Only
    these totals are ever looked at, so that the dictionaries owe nothing to the files."""
    for language in ("de", "fr", "es", "it"):
        text, uses = verbal_idioms(SHARED / f"published/parseme-{language}/dev.cupt.xz")
        owners = np.full(len(text), -1)
        for number, row in enumerate(row for row in workspace.read(text) if row.meaning):
            for start, end in row.parts:
                owners[start:end] = number
        held = ([owners[start:end].max() for start, end in use] for use in uses)
        found = [any(row >= 0 and rows.count(row) > 1 for row in rows) for rows in held]
        print(f"{language}: {np.mean(found):.3f} of {len(uses)}")


def verbal_idioms(path):
    """The running text, and the spans of each idiom's words. Both words of *zum* have its span."""
    text, uses = "", []
    for block in lzma.decompress(path.read_bytes()).decode().split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n") if re.match(r"\d+(-\d+)?\t", line)]
        written_until, members, idioms = 0, {}, set()
        for row in rows:
            if (last := int(row[0].rpartition("-")[2])) > written_until:
                span, written_until = (len(text), len(text) + len(row[1])), last
                text += row[1] if "SpaceAfter=No" in row[9] else f"{row[1]} "
            for number, category in re.findall(r"(\d+):?([\w.]*)", row[10]):
                members.setdefault(number, []).append(span)
                idioms |= {number} if category == "VID" else set()
        uses += [members[number] for number in idioms]
        text += "\n\n"
    return text, uses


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
    parser.add_argument("what", choices=["dimsum", "idioms", "parseme", "speed"])
    parser.add_argument("--encoder", action="store_true")
    arguments = parser.parse_args()
    workspace = engine.demo()
    if arguments.encoder:
        workspace.use_encoder(DEFAULT_ENCODER)
    if arguments.what == "idioms":
        magpie = lzma.decompress((SHARED / "published/magpie/uses.tsv.xz").read_bytes())
        return idioms(workspace, magpie.decode().split("\n"))
    return {"dimsum": dimsum, "parseme": parseme, "speed": speed}[arguments.what](workspace)


if __name__ == "__main__":
    main()
