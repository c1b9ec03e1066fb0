"""Telling a file that is a collection of documents from a book, which is one."""

from dataclasses import dataclass
from enum import Enum

import numpy as np

from mwe_explorer.engine.arrays import Ints, run_starts
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.lines import Lines, between
from mwe_explorer.engine.corpus.passage import Break

LONGEST_BOOK = 1_000_000
STRETCH = 10_000
_FEWEST_TEXTS = 50
_LONGEST_VERSE = 14
_LONG_PARAGRAPH = 300
_MOST_CHAPTERS = 400
_SHORT_CHAPTER = 1_000
_UNEVEN_CHAPTERS = 3
"""The ratio of the quartiles of their lengths."""


class Cut(Enum):
    """How a collection is cut, in the words of a build's note."""

    AT_EMPTY_LINES = "an empty line ends each"
    IN_STRETCHES = (
        f"too long for one text and with no mark between texts, so cut about every {STRETCH:,} "
        "words. Give a file or a record for each text, and intervals will be sounder"
    )


@dataclass(frozen=True)
class Collection:
    starts: Ints
    """The first position of each of its documents."""
    cut: Cut


def collections_in(corpus: Corpus, lines: Lines) -> list[Collection]:
    """Return those of the corpus's documents that are several, each with its cuts."""
    bounds = corpus.document_bounds
    blocks = np.diff(lines.before_empty.searchsorted(bounds, "right")) + 1
    doubtful = np.flatnonzero((blocks >= _FEWEST_TEXTS) | (np.diff(bounds) > LONGEST_BOOK))
    found = (_collection(int(bounds[at]), int(bounds[at + 1]), corpus, lines) for at in doubtful)
    return [each for each in found if each]


def _collection(start: int, end: int, corpus: Corpus, lines: Lines) -> Collection | None:
    """Cut the words from `start` to `end` into documents, or return None if they are one.

    Empty lines may part paragraphs, chapters or documents. It is not paragraphs if the blocks
    between them hold several paragraphs each, and not chapters unless the blocks are few, long
    and of like length. What is longer than any book is a collection however it is laid out.
    """
    blocks = np.r_[start, between(lines.before_empty, start, end), end]
    sizes = np.diff(blocks)
    is_too_long = end - start > LONGEST_BOOK
    if len(sizes) >= _FEWEST_TEXTS and sizes.max() <= LONGEST_BOOK:
        texts = _sizes_of_texts(blocks, between(lines.ends, start, end), corpus.breaks)
        if 2 * texts.sum() > sizes.sum():
            is_collection = is_too_long or not _may_be_chapters(texts)
        else:
            is_collection = is_too_long and bool(np.median(sizes) > _LONG_PARAGRAPH)
        if is_collection:
            return Collection(blocks[:-1], Cut.AT_EMPTY_LINES)
    if is_too_long:
        return Collection(
            stretch_starts(start, end, STRETCH, corpus.context_starts), Cut.IN_STRETCHES
        )
    return None


def stretch_starts(start: int, end: int, size: int, context_starts: Ints) -> Ints:
    """Cut about every `size` words: where a context starts, if one does soon enough."""
    marks = np.arange(start, end - size // 2, size)
    following = context_starts.take(context_starts.searchsorted(marks), mode="clip")
    starts: Ints = np.r_[start, np.where(following < marks + size // 2, following, marks)]
    return starts[run_starts(starts)]


def _sizes_of_texts(blocks: Ints, line_ends: Ints, breaks: Ints) -> Ints:
    """The sizes of the blocks that hold several paragraphs: most of their lines end a sentence,
    as few do where a paragraph is wrapped, and are longer than a line of verse."""
    inner = line_ends[~np.isin(line_ends, blocks)]
    owners, sizes = blocks.searchsorted(inner) - 1, np.diff(blocks)
    lines = np.bincount(owners, minlength=len(sizes))
    stops = np.bincount(owners, breaks[inner - 1] >= Break.SENTENCE, len(sizes))
    texts: Ints = sizes[(2 * stops > lines) & (sizes > _LONGEST_VERSE * (lines + 1))]
    return texts


def _may_be_chapters(sizes: Ints) -> bool:
    if len(sizes) < _FEWEST_TEXTS:
        return True
    short, usual, long = np.percentile(sizes, [25, 50, 75])
    is_even = long < _UNEVEN_CHAPTERS * short
    return bool(len(sizes) <= _MOST_CHAPTERS and usual >= _SHORT_CHAPTER and is_even)
