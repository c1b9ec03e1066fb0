"""The words around an expression's uses, and those that fill its gaps."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.arrays import Ints, Mask, row_hashes, run_starts
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.fields.subcorpus import Subcorpus
from mwe_explorer.engine.corpus.tokens import normal_form
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.expressions.association import log_dice
from mwe_explorer.engine.expressions.matching import Uses

SPAN = 5
MAX_SPAN = 50
FEWEST_COLLOCATIONS = 2


@dataclass(frozen=True)
class Collocate:
    word: str
    frequency: int
    log_dice: float
    left: int
    """How many of the `frequency` stand before the expression; `right`, after it."""
    right: int


@dataclass(frozen=True)
class Filler:
    slot: str
    """The expression with `_` for this gap: *play a _ role*."""
    filler: str
    frequency: int


def collocates_of(
    uses: Uses, subcorpus: Subcorpus, left: int, right: int, min_frequency: int, top: int | None
) -> list[Collocate]:
    """Lemmas within `left` and `right` words of the uses, by falling logDice.

    A word in the reach of two uses counts once, so that no count exceeds the word's own.
    """
    corpus = subcorpus.corpus
    positions, inside = neighbourhood(uses, corpus, left, right)
    is_after = np.arange(left + right) >= left
    # Each position is sorted together with its side, and counts for the first side that it has.
    places, sides = np.divmod(np.sort((2 * positions + is_after)[inside]), 2)
    firsts = run_starts(places)
    lemmas = corpus.lemmas.take(places[firsts])
    counts = np.bincount(lemmas)
    after = np.bincount(lemmas[sides[firsts] == 1], minlength=len(counts))
    found = np.flatnonzero(counts >= max(min_frequency, 1))
    own = np.full(len(found), len(uses))
    scores = log_dice(counts[found], own, subcorpus.lemma_counts[found], subcorpus.words)
    best = np.argsort(-scores, kind="stable")[:top]
    return [
        Collocate(corpus.headword(lemma), total, round(score, 6), total - later, later)
        for lemma, total, score, later in zip(
            *(each[best].tolist() for each in (found, counts[found], scores, after[found])),
            strict=True,
        )
    ]


def neighbourhood(uses: Uses, corpus: Corpus, left: int, right: int) -> tuple[Ints, Mask]:
    """The positions before and after each use, (n, left + right), and which are in its context."""
    if not (0 <= left <= MAX_SPAN and 0 <= right <= MAX_SPAN):
        raise ExplorerError(
            f"A span is 0 to {MAX_SPAN} words on each side. Give one in that range."
        )
    first, last = extent(uses)
    positions = np.hstack(
        [first[:, None] + np.arange(-left, 0), last[:, None] + 1 + np.arange(right)]
    )
    context = corpus.context_starts.searchsorted(first, "right")
    opens, closes = (corpus.context_starts.take(at)[:, None] for at in (context - 1, context))
    return positions, (positions >= opens) & (positions < closes)


def gap_words(uses: Uses) -> tuple[Ints, Mask]:
    """The positions from each use's first word on, (n, m), and which of them fill its gaps."""
    first, last = extent(uses)
    positions = first[:, None] + np.arange((last - first).max(initial=0))
    inside = positions < last[:, None]
    for column in uses.positions.T:
        inside &= positions != column[:, None]
    return positions, inside


def extent(uses: Uses) -> tuple[Ints, Ints]:
    """Each use's first and last word in the text, a verb that has moved included."""
    first, last = uses.first, uses.last
    for column in uses.positions.T[uses.core_width :]:
        first, last = np.minimum(first, column), np.maximum(last, column)
    return first, last


def fillers_of(uses: Uses, corpus: Corpus) -> list[Filler]:
    """What stands between the expression's own words: gap by gap, the commonest first."""
    found = []
    for slot, _, texts, places in _gaps(uses, corpus):
        counts: Counter[str] = Counter()
        spelt: dict[str, str] = {}
        for count, text in sorted(zip(np.bincount(places).tolist(), texts, strict=True))[::-1]:
            counts[spelt.setdefault(text.casefold(), text)] += count
        ranked = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
        found += [Filler(slot, text, count) for text, count in ranked]
    return found


def filled_with(uses: Uses, corpus: Corpus, filler: str, slot: str | None = None) -> Mask:
    """Which uses have just these words in the gap `slot`, or in any gap."""
    wanted = " ".join(map(normal_form, filler.replace("-", " ").split())).casefold()
    found = np.zeros(len(uses), bool)
    for name, rows, texts, places in _gaps(uses, corpus):
        if slot in (None, name):
            found[rows] |= np.array([text.casefold() == wanted for text in texts])[places]
    return found


def _gaps(uses: Uses, corpus: Corpus) -> Iterator[tuple[str, Ints, list[str], Ints]]:
    """For each gap: its name, the uses that fill it, the distinct fillers, and each use's one."""
    if not len(uses):
        return
    for name, before, after in _neighbouring_words(uses, corpus):
        if not len(rows := np.flatnonzero(after - before > 1)):
            continue
        inner = before[rows, None] + np.arange(1, (after - before).max())
        spelt = corpus.spellings.take(inner) * (inner < after[rows, None])
        _, examples, places = np.unique(row_hashes(spelt), return_index=True, return_inverse=True)
        texts = [
            " ".join(normal_form(corpus.vocabulary.spelling(word)) for word in row if word)
            for row in spelt[examples].tolist()
        ]
        yield name, rows, texts, places


def _neighbouring_words(uses: Uses, corpus: Corpus) -> Iterator[tuple[str, Ints, Ints]]:
    """Each place for a gap, named, with the positions on its two sides. A verb that moves has one
    before the rest of its expression, and one after."""
    columns, width = uses.positions.T, uses.core_width
    own = [_usual_word(column, corpus) for column in columns[: width + 1]]
    if len(own) > width:
        yield " ".join([own[width], "_", *own[:width]]), columns[width], columns[0]
    for gap in range(1, len(own)):
        yield " ".join([*own[:gap], "_", *own[gap:]]), columns[gap - 1], columns[gap]


def _usual_word(positions: Ints, corpus: Corpus) -> str:
    return corpus.headword(int(np.bincount(corpus.lemmas.take(positions)).argmax()))
