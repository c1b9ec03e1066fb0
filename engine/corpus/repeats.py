"""Finding the later copies of text that recurs: disclaimers, reprints, the lines of a form.

A copy is a run of `SHINGLE` words that came before, whatever its numbers, or a whole unit whose
frame came before. The frame is what is left without the numbers and the names.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import (
    HASH_BASE,
    Ints,
    Mask,
    balanced_ranges,
    ranges,
    run_starts,
    stretches,
)
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.lines import Lines, between
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.word_classes import WordClass

SHINGLE = 15
"""Longer than a proverb, or a formula that people say afresh."""
_SHORTEST_DOCUMENT = 8
_SHORTEST_SENTENCE_FRAME = 10
_SHORTEST_LINE_FRAME = 3
_FEWEST_FILLINGS = 3
"""Two sentences may share a frame by chance."""
_NUMBER = -1
_WORDS_AT_ONCE = 2**15
_POWERS = np.cumprod(np.full(1024, HASH_BASE, np.int64))


@dataclass(frozen=True)
class Wordings:
    """What each spelling is, as far as copies go."""

    ids: Ints
    """Its own id, or one that all numbers share."""
    is_name: Mask

    @classmethod
    def of(cls, corpus: Corpus) -> Self:
        spellings = corpus.vocabulary.spellings
        initials = spellings.data.take(spellings.starts[:-1])
        is_number = (initials >= ord("0")) & (initials <= ord("9"))
        name = (WordClass.CAPITALISED | WordClass.CONTENT).value
        is_name = (corpus.spelling_classes & name == name) & (not corpus.language.capitalises_nouns)
        return cls(np.where(is_number, _NUMBER, np.arange(len(spellings), dtype=np.int32)), is_name)


@dataclass(frozen=True)
class Frames:
    """Units of the text, each with the hash of its frame."""

    starts: Ints
    ends: Ints
    hashes: Ints
    fewest: Ints
    """How many units must share the frame before they count as copies."""

    @classmethod
    def joined(cls, pieces: list[Self]) -> Self:
        columns = zip(*((p.starts, p.ends, p.hashes, p.fewest) for p in pieces), strict=True)
        return cls(*map(np.concatenate, columns))

    def copies(self) -> tuple[Ints, Ints]:
        """Return the start and the end of each unit but the first with its frame."""
        order = np.lexsort((self.starts, self.hashes))
        firsts = run_starts(self.hashes[order])
        counts = np.diff(firsts, append=len(order))
        is_copy = counts.repeat(counts) >= self.fewest[order]
        is_copy[firsts] = False
        return self.starts[order[is_copy]], self.ends[order[is_copy]]


def shingle_keys(corpus: Corpus, wordings: Wordings, words: range) -> Ints:
    """Return a sorted key for each shingle that starts among these words and stays in its
    document. The high bits are its hash, and the low bits its position."""
    bits, pieces = position_bits(corpus), []
    for start in range(words.start, words.stop, _WORDS_AT_ONCE):
        end = min(start + _WORDS_AT_ONCE, words.stop)
        # Sixteen words are hashed by doubling, and the last is then taken out again.
        hashes = ids = wordings.ids.take(corpus.spellings[start : end + SHINGLE]).astype(np.int64)
        for width in (1, 2, 4, 8):
            hashes = hashes[:-width] * _POWERS[width - 1] + hashes[width:]
        keys = (hashes - ids[SHINGLE:]) * HASH_BASE >> bits << bits | np.arange(start, end)
        document_ends = between(corpus.document_bounds, start, end + SHINGLE) - start
        _, crossing = ranges(
            (document_ends - SHINGLE + 1).clip(0), document_ends.clip(0, len(keys))
        )
        pieces.append(np.delete(keys, crossing))
    keys = np.concatenate(pieces)
    keys.sort()
    return keys


def position_bits(corpus: Corpus) -> int:
    return len(corpus.spellings).bit_length()


def copied_shingles(corpus: Corpus, wordings: Wordings, keys: Ints) -> Ints:
    """Return where the shingles start that have the words of an earlier one, given sorted keys."""
    bits = position_bits(corpus)
    hashes = keys >> bits
    alike = np.flatnonzero(hashes[1:] == hashes[:-1])
    copies = [np.empty(0, np.int32)]
    for start in range(0, len(alike), _WORDS_AT_ONCE):  # the hashes are short, and may clash
        pairs = keys[alike[start : start + _WORDS_AT_ONCE, None] + np.arange(2)] & (1 << bits) - 1
        words = wordings.ids.take(stretches(corpus.spellings, pairs, SHINGLE))
        is_same = (words[:, :SHINGLE] == words[:, SHINGLE:]).all(axis=1)
        copies.append(pairs[is_same, 1].astype(np.int32))
    return np.concatenate(copies)


def shingled_runs(copied: list[Ints], corpus: Corpus) -> tuple[Ints, Ints]:
    """Return the start and the end of each run of successive shingles among the `copied`."""
    is_copied = np.zeros(len(corpus.spellings), bool)
    for starts in copied:
        is_copied[starts] = True
    edges = 1 + np.flatnonzero(is_copied[1:] != is_copied[:-1])
    return edges[::2], edges[1::2] - 1 + SHINGLE


def frames_in(corpus: Corpus, wordings: Wordings, lines: Lines, words: range) -> Frames:
    """Return the units among these words that may be copies though no shingle shows it: short
    documents, sentences with names or numbers, and the lines of a form, which have numbers or
    end in a colon."""
    start, end = words.start, words.stop
    spellings = corpus.spellings[start:end]
    ids = wordings.ids.take(spellings)
    is_number = ids == _NUMBER

    def units(cuts: Ints, is_slot: Mask, shortest: int, fewest: int) -> tuple[Frames, Mask]:
        """The units between cuts whose frames are long enough, and whether each has a slot."""
        kept = np.flatnonzero(~is_slot)
        bounds = kept.searchsorted(cuts - start)
        sizes = np.diff(bounds)
        long = np.flatnonzero(sizes >= shortest)
        hashes = _hashes(ids.take(kept), bounds)[long] + shortest
        found = Frames(cuts[long], cuts[long + 1], hashes, np.full(len(long), fewest, np.uint8))
        return found, np.diff(cuts)[long] > sizes[long]

    def cuts_at(*kinds: Ints) -> Ints:
        cuts = np.sort(np.concatenate([between(each, start - 1, end + 1) for each in kinds]))
        return cuts[run_starts(cuts)]

    stops = start + np.flatnonzero(corpus.breaks[start - 1 : end] >= Break.SENTENCE.value)
    is_slot = is_number | wordings.is_name.take(spellings)
    sentences, is_filled = units(stops, is_slot, _SHORTEST_SENTENCE_FRAME, _FEWEST_FILLINGS)
    line_ends = cuts_at(lines.ends, corpus.context_starts)
    entries, has_number = units(line_ends, is_number, _SHORTEST_LINE_FRAME, _FEWEST_FILLINGS)
    is_entry = has_number | np.isin(entries.ends, lines.after_colon)
    chosen = [_where(sentences, is_filled), _where(entries, is_entry)]
    bounds = cuts_at(corpus.document_bounds)
    if (np.diff(bounds) < SHINGLE).any():
        documents, _ = units(bounds, is_number, _SHORTEST_DOCUMENT, 2)
        chosen.append(_where(documents, documents.ends - documents.starts < SHINGLE))
    return Frames.joined(chosen)


def merged(starts: Ints, ends: Ints) -> Ints:
    """Return the union of half-open ranges as its bounds: a start, an end, the next start..."""
    starts, ends = np.sort(starts), np.sort(ends)
    opens = np.flatnonzero(starts > np.r_[-1, ends[:-1]][: len(starts)])
    closes = np.append(opens[1:], len(ends))[: len(opens)] - 1
    return np.stack([starts[opens], ends[closes]], axis=1).ravel().astype(np.int64)


def _hashes(ids: Ints, bounds: Ints) -> Ints:
    """A hash of the ids from each bound to the next, found a few of those at a time."""
    sizes, pieces = np.diff(bounds), [np.empty(0, np.int64)]
    for units in balanced_ranges(sizes, _WORDS_AT_ONCE):
        own = bounds[units.start : units.stop + 1]
        places = np.arange(own[0], own[-1]) - own[:-1].repeat(sizes[units.start : units.stop])
        terms = _POWERS.take(places & len(_POWERS) - 1) * ids[own[0] : own[-1]]
        pieces.append(np.diff(np.r_[0, terms.cumsum()].take(own - own[0])))
    return np.concatenate(pieces)


def _where(frames: Frames, keep: Mask) -> Frames:
    return Frames(frames.starts[keep], frames.ends[keep], frames.hashes[keep], frames.fewest[keep])
