"""Recall of the matcher on uses that people marked as figurative.

python tests/benchmarks/matching.py PUBLISHED [--misses]

PUBLISHED holds magpie/uses.tsv.xz and konvens2021/*.tsv.
"""

import sys
from pathlib import Path

import numpy as np

from mwe_explorer.engine.corpus.corpus import PADDING, corpus_of
from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.corpus.tokens import tokenise
from mwe_explorer.engine.expressions.matching import find_all
from mwe_explorer.engine.expressions.pattern import parse
from mwe_explorer.engine.formats.uses import read_uses


def missed(files, language):
    """The figurative uses, and those of them at whose marked words no match stands."""
    uses = [use for file in files for use in read_uses(file, labelled=True).uses]
    uses = [use for use in uses if use.label == "idiomatic" and use.spans]
    # The files set hyphens apart. Two spaces after the word keep every offset as it is.
    tokens = tokenise("\n\n".join(use.text.replace(" - ", "-  ") for use in uses))
    corpus = corpus_of(tokens, language_of(language))
    idioms = sorted({use.expression for use in uses})
    found = find_all([parse(idiom, corpus) for idiom in idioms], corpus)
    starts = {
        idiom: np.sort(tokens.starts[each.positions.ravel() - PADDING])
        for idiom, each in zip(idioms, found, strict=True)
    }
    offset, misses = 0, []
    for use in uses:
        marked = offset + use.spans[0][0], offset + use.spans[-1][1]
        if not np.diff(starts[use.expression].searchsorted(marked)):
            misses.append(use)
        offset += len(use.text) + 2
    return uses, misses


if __name__ == "__main__":
    published = Path(sys.argv[1])
    for name, language in (("magpie", "en"), ("konvens2021", "de")):
        uses, misses = missed(sorted((published / name).iterdir()), language)
        print(f"{name}: recall {1 - len(misses) / len(uses):.3f}, n = {len(uses):,}")
        for use in misses * ("--misses" in sys.argv):
            start, end = use.spans[0][0], use.spans[-1][1]
            print(f"  {use.expression}\t{use.text[max(start - 12, 0) : end + 8]}")
