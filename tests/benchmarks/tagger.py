"""Measures the shipped taggers on the tenth of the treebanks' documents that they never saw.

    python -m tests.benchmarks.tagger DATA

The words are the product's own, so punctuation, which any tagger gets right, does not count. The
baseline gives a word its commonest tag in the other nine tenths; failing that, the commonest tag of
the word in lower case; and failing that, PROPN if it has a capital and NOUN if not.
"""

import argparse
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mwe_explorer.engine.corpus.languages import language_of
from mwe_explorer.engine.corpus.tagger import LANGUAGES, tagger_of
from mwe_explorer.engine.corpus.tags import Tag, universal
from tests.training.treebanks import HELD_OUT, Text, treebank_sentences


@dataclass(frozen=True)
class Accuracy:
    words: int
    universal: float
    with_verb_forms: float
    unseen_words: float
    baseline: float


def accuracy(data, language):
    sentences = treebank_sentences(data, language)
    seen = defaultdict(Counter)
    for sentence in sentences:
        if sentence.fold != HELD_OUT:
            for word, tag in zip(sentence.words, universal(sentence.tags).tolist(), strict=True):
                seen[word][tag] += 1

    def commonest(word):
        counts = seen.get(word) or seen.get(word.lower())
        return counts.most_common(1)[0][0] if counts else Tag.NOUN if word.islower() else Tag.PROPN

    text = Text.of([each for each in sentences if each.fold == HELD_OUT], language)
    has_tag = text.tags > 0
    said = tagger_of(language).tags(text.features, text.spellings, text.breaks)[has_tag]
    truth, spellings = text.tags[has_tag], text.spellings[has_tag]
    is_right = universal(said) == universal(truth)
    is_unseen = np.array([word not in seen for word in text.distinct])[spellings]
    guessed = np.array(list(map(commonest, text.distinct)))[spellings]
    shares = is_right, said == truth, is_right[is_unseen], guessed == universal(truth)
    return Accuracy(len(truth), *(each.mean() for each in shares))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--lang", choices=LANGUAGES, nargs="+", default=LANGUAGES)
    arguments = parser.parse_args()
    for code in arguments.lang:
        found = accuracy(arguments.data, language_of(code))
        print(
            f"{code}: n {found.words:,}, accuracy {found.universal:.3f}, with the verb's form "
            f"{found.with_verb_forms:.3f}, unseen words {found.unseen_words:.3f}, "
            f"baseline {found.baseline:.3f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
