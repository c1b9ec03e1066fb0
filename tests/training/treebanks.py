"""The treebanks of Universal Dependencies, as the product's own words with their tags."""

import lzma
import zlib
from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.readers.annotated import passage_of
from mwe_explorer.engine.corpus.tagger import features_of
from mwe_explorer.engine.corpus.tags import Tag
from mwe_explorer.engine.corpus.tokens import normal_form, tokenise
from mwe_explorer.engine.formats import conllu

FOLDS = 10
HELD_OUT = 0
"""No tagger learns from this fold. Settings were chosen on the next one."""
_BLOCK = 25
"""So many sentences in a row count as a document, in a treebank that marks none."""


@dataclass(frozen=True)
class Sentence:
    words: list
    breaks: np.ndarray
    tags: np.ndarray
    fold: int
    """It is the same for a whole document."""


@dataclass(frozen=True)
class Text:
    """Sentences as the tagger takes them."""

    distinct: list
    features: np.ndarray
    spellings: np.ndarray
    breaks: np.ndarray
    tags: np.ndarray

    @classmethod
    def of(cls, sentences, language):
        rows = {}
        spellings = [rows.setdefault(word, len(rows)) for each in sentences for word in each.words]
        distinct = list(rows)
        return cls(
            distinct,
            features_of(distinct, language),
            np.array(spellings),
            np.concatenate([each.breaks for each in sentences]),
            np.concatenate([each.tags for each in sentences]),
        )


def treebank_sentences(data, language):
    paths = sorted((data / "published/ud").glob(f"{language.code}-*.conllu.xz"))
    return [sentence for path in paths for sentence in _sentences(path, language)]


def _sentences(path, language):
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        sentences = list(conllu.sentences(lines, path.name))
    starts = np.array([each.opens_document for each in sentences])
    documents = starts.cumsum() if starts.any() else np.arange(len(sentences)) // _BLOCK
    for sentence, document in zip(sentences, documents.tolist(), strict=True):
        passage = passage_of(sentence.words, sentence.line, Break.SENTENCE, ())
        tokens = tokenise(passage.text, language.elisions)
        if not tokens.words:
            continue
        by_character = np.full(len(passage.text), Tag.NONE, np.uint8)
        for start, end, tag in passage.tags:
            by_character[start:end] = tag
        yield Sentence(
            list(map(normal_form, tokens.words)),
            np.append(tokens.breaks[:-1], np.uint8(Break.SENTENCE)),
            by_character[tokens.starts],
            zlib.crc32(f"{path.name} {document}".encode()) % FOLDS,
        )
