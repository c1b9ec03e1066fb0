"""Text to words, and the break after each. The work is done on whole arrays of code points."""

import unicodedata
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, lru_cache

import numpy as np

from mwe_explorer.engine.arrays import HASH_BASE, Ints, Mask
from mwe_explorer.engine.corpus.addresses import address_spans
from mwe_explorer.engine.corpus.passage import Break


class _Kind(IntEnum):
    UNSEEN = 0
    SPACE = 1
    # Punctuation:
    NEWLINE = 2
    JOINER = 3
    HYPHEN = 4
    COMMA = 5
    PERIOD = 6
    PAUSE = 7
    STOP = 8
    PARAGRAPH = 9
    # What words are made of:
    DIGIT = 10
    UPPER = 11
    LETTER = 12


_NAMED = {
    character: kind
    for kind, characters in {
        _Kind.SPACE: '"_\u200b\ufe0e\ufe0f',
        _Kind.NEWLINE: "\n\x85\u2028",
        _Kind.JOINER: "'’‘ʼ`´\xad\u200c\u200d\u2060\ufeff",
        _Kind.HYPHEN: "-‐‑",
        _Kind.COMMA: ",",
        _Kind.PERIOD: ".",
        _Kind.STOP: "!?…।॥。！？؟۔։",
        _Kind.PARAGRAPH: "\u2029",
    }.items()
    for character in characters
}
_BREAK_AT = np.zeros(len(_Kind), np.uint8)
_BREAK_AT[[_Kind.HYPHEN, _Kind.PARAGRAPH]] = Break.HYPHEN, Break.CONTEXT
_BREAK_AT[[_Kind.COMMA, _Kind.PAUSE]] = Break.CLAUSE
_BREAK_AT[[_Kind.PERIOD, _Kind.STOP]] = Break.SENTENCE
_KINDS = np.zeros(0x110000, np.uint8)  # by code point, filled in as characters turn up
_FOLDED = str.maketrans("’‘ʼ`´", "'''''", "\xad\u2060\ufeff ")
_TITLES = {
    *("Mrs", "Messrs", "Prof", "Rev", "Hon", "Capt", "Col", "Gen", "Lieut", "Sgt", "Gov", "Sen"),
    *("Hrn", "Frl", "Mme", "Mlle", "Mgr", "Sra", "Srta", "Dra", "Snr", "Dott", "Sig", "Avv"),
}
"""Abbreviations of over two letters that stand before a name, and so end no sentence."""
_LONGEST_TITLE = max(map(len, _TITLES))
_APOSTROPHES = [ord(each) for each in "'’‘ʼ`´"]


@dataclass(frozen=True)
class Tokens:
    """The words of a text: word i is `text[starts[i]:ends[i]]`, and `breaks[i]` follows it."""

    text: str
    starts: Ints
    ends: Ints
    breaks: Ints

    @cached_property
    def words(self) -> list[str]:
        spans = zip(self.starts.tolist(), self.ends.tolist(), strict=True)
        return [self.text[start:end] for start, end in spans]

    def hashes(self) -> Ints:
        """A 64-bit polynomial hash of each word, so that a corpus is read without making a string
        for every word. With a million distinct words, the odds of any clash are 1 in 10⁷."""
        points = code_points(self.text)
        powers, inverses = _powers(1 << len(points).bit_length())
        sums = np.zeros(len(points) + 1, np.int64)
        np.multiply(points, powers[: len(points)], out=sums[1:])
        np.cumsum(sums, out=sums)
        hashes: Ints = (sums.take(self.ends) - sums.take(self.starts)) * inverses.take(self.starts)
        return hashes


@lru_cache(4)
def _powers(count: int) -> tuple[Ints, Ints]:
    """The first powers of the hash's base and of its inverse, modulo 2⁶⁴."""
    bases = np.array([HASH_BASE, pow(HASH_BASE, -1, 2**64)], np.uint64).view(np.int64)
    powers, inverses = (np.cumprod(np.full(count, base)) for base in bases)
    return powers, inverses * HASH_BASE


def tokenise(
    text: str,
    elisions: frozenset[str] = frozenset(),
    *,
    lines_end_contexts: bool = False,
    cuts: Ints | None = None,
) -> Tokens:
    """Split `text` into runs of letters, marks and digits; *don't* and *3.14* stay whole.

    A word also ends at each offset in `cuts`, and at the apostrophe after one of a language's
    `elisions`: *l'* in *l'air*.
    """
    points = code_points(f" {text} ")
    kinds = _kinds(points)
    for start, end in address_spans(text):
        kinds[start + 1 : end + 1] = _Kind.PAUSE
    in_word = kinds >= _Kind.DIGIT.value
    marks = ((kinds > _Kind.SPACE.value) & ~in_word).nonzero()[0]
    joins = _joins(kinds[marks - 1], kinds[marks], kinds[marks + 1])
    in_word[marks[joins]] = True
    # Pre-tokenised text sets a possessive apart: "devil 's".
    apart = marks[(kinds[marks] == _Kind.JOINER) & (points[marks + 1] == ord("s")) & (marks > 1)]
    apart = apart[(points[apart - 1] == ord(" ")) & in_word[apart - 2] & ~in_word[apart + 2]]
    in_word[apart] = in_word[apart - 1] = True
    edges = (in_word[1:] != in_word[:-1]).nonzero()[0]
    starts, ends = edges[::2], edges[1::2]
    if elisions:
        apostrophes = marks[joins & np.isin(points[marks], _APOSTROPHES)]
        elided = _elided(text, kinds, apostrophes, elisions)
        cuts = elided if cuts is None else np.r_[cuts, elided]
    if cuts is not None and (cuts := cuts[in_word[cuts] & in_word[cuts + 1]]).size:
        starts, ends = np.union1d(starts, cuts), np.union1d(ends, cuts)
    breaks = _breaks(text, kinds, marks[~joins], (starts, ends), lines_end_contexts)
    return Tokens(text, starts, ends, breaks)


def _elided(text: str, kinds: Ints, apostrophes: Ints, elisions: frozenset[str]) -> Ints:
    """The offsets after those of the `apostrophes` that follow one of the `elisions`."""
    others = np.flatnonzero(kinds < _Kind.DIGIT.value)
    places = others.searchsorted(apostrophes)
    bounds = zip(*(others[places + step].tolist() for step in (-1, 0, 1)), strict=True)
    halves = (
        (text[start : at - 1].lower(), text[at : end - 1].lower()) for start, at, end in bounds
    )
    return apostrophes.compress(
        [head in elisions and f"{head}'{tail}" not in elisions for head, tail in halves]
    )


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "replace"), "<u4")


def normal_form(word: str) -> str:
    """`word` with composed accents and straight apostrophes, in its own letter case."""
    return word if word.isalpha() and word.isascii() else _normalised(word)


def _normalised(word: str) -> str:
    return unicodedata.normalize("NFKC", word.translate(_FOLDED))


def _kinds(points: Ints) -> Ints:
    kinds = _KINDS.take(points)
    if kinds.all():
        return kinds
    for point in np.unique(points[kinds == _Kind.UNSEEN]).tolist():
        _KINDS[point] = _kind(chr(point))
    return _KINDS.take(points)


def _kind(character: str) -> _Kind:
    category = unicodedata.category(character)
    if character in _NAMED:
        return _NAMED[character]
    if category[0] in "LM":
        return _Kind.UPPER if category == "Lu" else _Kind.LETTER
    if category[0] == "N":
        return _Kind.DIGIT
    is_quote = category in ("Pi", "Pf") or character in "„‚"
    return _Kind.SPACE if category[0] in "ZC" or is_quote else _Kind.PAUSE


def _joins(before: Ints, mark: Ints, after: Ints) -> Mask:
    """Which marks belong to the word around them: *it's*, *U.S*, *1,000*, but not *end.Next*."""
    inside = (before >= _Kind.DIGIT) & (after >= _Kind.DIGIT)
    in_number = (before == _Kind.DIGIT) & (after == _Kind.DIGIT)
    new_sentence = (before != _Kind.UPPER) & (after == _Kind.UPPER)
    joins: Mask = inside & (
        (mark == _Kind.JOINER)
        | ((mark == _Kind.COMMA) & in_number)
        | ((mark == _Kind.PERIOD) & ~new_sentence)
    )
    return joins


def _breaks(
    text: str, kinds: Ints, marks: Ints, words: tuple[Ints, Ints], lines_end_contexts: bool
) -> Ints:
    """The strongest break that the punctuation after each word makes."""
    starts, ends = words
    follows = starts.searchsorted(marks)  # 0 for a mark before the first word
    levels = _BREAK_AT[kinds[marks]]
    is_hyphen = kinds[marks] == _Kind.HYPHEN
    levels[is_hyphen & (kinds[marks - 1] < _Kind.DIGIT)] = Break.CLAUSE  # a dash
    start, end = np.r_[0, starts][follows], np.r_[-9, ends][follows]
    periods = np.flatnonzero((kinds[marks] == _Kind.PERIOD) & (marks == end + 1))
    levels[periods[_are_abbreviated(text, kinds, start[periods], end[periods])]] = Break.NONE
    breaks = np.zeros(len(starts) + 1, np.uint8)
    np.maximum.at(breaks, follows, levels)
    # Two line ends after the same word have an empty line between them.
    line_ends = follows[kinds[marks] == _Kind.NEWLINE]
    if not lines_end_contexts:
        line_ends = line_ends[1:][line_ends[1:] == line_ends[:-1]]
    breaks[line_ends] = Break.CONTEXT
    return breaks[1:]


def _are_abbreviated(text: str, kinds: Ints, starts: Ints, ends: Ints) -> Mask:
    """Tell which of these words own the period after them: those of one character, or of two that
    start with no small letter (*z. B.*, *Dr. Meier*, *3. Mai*), and titles."""
    lengths, first = ends - starts, kinds[starts + 1]
    found: Mask = (lengths == 1) | ((lengths == 2) & (first != _Kind.LETTER))
    may_be_title = ~found & (first == _Kind.UPPER) & (lengths <= _LONGEST_TITLE)
    spans = zip(starts[may_be_title].tolist(), ends[may_be_title].tolist(), strict=True)
    found[may_be_title] = [text[start:end] in _TITLES for start, end in spans]
    return found
