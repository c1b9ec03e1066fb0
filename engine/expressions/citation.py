"""An expression in the words of one of its uses, which read back as the same pattern."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np

from mwe_explorer.engine.arrays import (
    HASH_BASE,
    Floats,
    Ints,
    Mask,
    paired,
    row_hashes,
    run_starts,
    sorted_with_order,
)
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tokens import normal_form
from mwe_explorer.engine.corpus.word_classes import WordClass
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.expressions.tagged_uses import TaggedUses
from mwe_explorer.engine.expressions.variants import joint_after
from mwe_explorer.engine.expressions.verbs import HeadVerbs


@dataclass(frozen=True, slots=True)
class Citation:
    words: tuple[str, ...]
    """One for each word of its pattern."""
    joints: tuple[str, ...]
    """What stands before each: a space or a hyphen, and words that matching leaves out."""

    def __str__(self) -> str:
        text = ""
        for joint, word in zip(self.joints, self.words, strict=True):
            if word:
                # An elided word touches the next, and no longer does once it has its full form.
                text += (joint.lstrip(" -") if text[-1:] in ("", "'") else joint or " ") + word
        return text

    @property
    def length(self) -> int:
        return len(self.words) + sum(map(str.isalpha, " ".join(self.joints).split()))

    def with_word(self, place: int, word: str) -> Self:
        return replace(self, words=(*self.words[:place], word, *self.words[place + 1 :]))

    def with_extra(self, place: int, word: str) -> Self:
        """Return it with a word that is not the pattern's before the one in this place."""
        joint = f" {word}{'' if word.endswith(chr(39)) else ' '}{self.joints[place].lstrip()}"
        return replace(self, joints=(*self.joints[:place], joint, *self.joints[place + 1 :]))


class Wordings:
    """The ways in which the uses spell their expressions, and the choice of one to cite."""

    def __init__(self, uses: TaggedUses, verbs: HeadVerbs) -> None:
        self._uses, self._verbs = uses, verbs
        self._opening, self._rest, self._needed = _spellings(uses)
        self._citations: dict[int, Citation] = {}

    def commonest(self) -> list[Citation]:
        """Return each one's commonest spelling. A free verb comes last, in the infinitive."""
        faults = 2 * self._faults + self._opens_sentence  # where a capital says nothing
        wordings = row_hashes(np.column_stack([faults, self._opening, self._rest]))
        return self._best(_alike(self._uses.sample.groups, wordings), faults)

    def preferred(self, weights: Floats) -> list[Citation]:
        """Return the same where uses count by their `weights`, whatever the form of a verb."""
        uses, verbs = self._uses, self._verbs
        spellings = uses.corpus.spellings.take(uses.positions)
        is_free = verbs.is_verbal[:, None] & (
            np.arange(spellings.shape[1]) <= verbs.places[:, None]
        )
        is_open = (is_free & ~uses.has_free_verb[:, None]).take(uses.sample.groups, axis=0)
        is_verbal = is_open[:, 0]
        opening = np.where(is_verbal, row_hashes(spellings * ~is_open), self._opening)
        wordings = row_hashes(np.column_stack([self._faults, opening, self._rest * ~is_verbal]))
        votes = weights * _alike(uses.sample.groups, wordings)
        return self._best(np.where(self._opens_sentence, votes / 2, votes), self._faults)

    def fixedness(self) -> Floats:
        """Return the share of uses whose words after the first are spelt the commonest way."""
        groups, sizes = self._uses.sample.groups, self._uses.sizes
        commonest = np.zeros(len(sizes), np.int64)
        np.maximum.at(commonest, groups, _alike(groups, self._rest))
        return np.where(sizes > 0, commonest / sizes.clip(1), np.nan)

    def _best(self, votes: Ints | Floats, faults: Ints) -> list[Citation]:
        uses = self._uses
        groups = uses.sample.groups
        # Of each group's uses: the fewest faults, then the most votes, then the earliest.
        rows = np.arange(len(groups))
        for merits in (-faults, votes):
            rows = rows[_is_largest(groups[rows], merits[rows])]
        chosen = iter(rows[run_starts(groups[rows])].tolist())
        return [
            self._citation(next(chosen)) if size else _given(pattern)
            for pattern, size in zip(uses.patterns, uses.sizes.tolist(), strict=True)
        ]

    def _citation(self, row: int) -> Citation:
        """Return one use's. It is kept, since the commonest wording is mostly preferred too."""
        if row not in self._citations:
            uses, at = self._uses, self._uses.sample.groups.item(row)
            positions, misread = uses.positions[row].tolist(), self._misread[row].tolist()
            self._citations[row] = _spelt_as(
                uses.patterns[at], positions, misread, self._verbs.is_frozen.item(at), uses.corpus
            )
        return self._citations[row]

    @cached_property
    def _misread(self) -> Mask:
        """(uses, width): the words that would read as another lemma than the pattern has."""
        uses, corpus, verbs = self._uses, self._uses.corpus, self._verbs
        language, groups = corpus.language, uses.sample.groups
        slots = map(corpus.vocabulary.find_lemma, (language.any_possessive, language.any_reflexive))
        counts = uses.is_word & ~np.isin(uses.lemmas, list(slots))
        # A free verb is respelt anyway. And what is no verb here must not be cited as one: where
        # the uses of "voir sur" are all "vue sur", they name another expression.
        if language.light_verbs:
            counts[:, 0] &= verbs.is_verbal | ~corpus.vocabulary.verbs[uses.lemmas[:, 0]]
        counts[uses.has_free_verb, uses.lengths[uses.has_free_verb] - 1] = False
        is_other = corpus.lemmas.take(uses.positions) != uses.lemmas.take(groups, axis=0)
        is_other[:, 0] &= ~_is_title(uses)
        misread: Mask = is_other & counts.take(groups, axis=0)
        return misread

    @cached_property
    def _faults(self) -> Ints:
        """How many words of each use read as another, or are not the pattern's."""
        uses = self._uses
        own = (uses.lengths - uses.has_free_verb).take(uses.sample.groups)
        faults: Ints = self._misread.sum(axis=1) + (self._needed > own)
        return faults

    @cached_property
    def _opens_sentence(self) -> Mask:
        return self._uses.corpus.breaks.take(self._uses.sample.first - 1) >= Break.SENTENCE.value


def _spellings(uses: TaggedUses) -> tuple[Ints, Ints, Ints]:
    """For each use: its first word as spelt and spaced, a hash of the others, and how many of its
    words, those in gaps too, a citation could not leave out."""
    corpus, at, last = uses.corpus, uses.sample.first, uses.sample.last
    rows = np.arange(len(at))
    opening, rest, needed = np.zeros((3, len(rows)), np.int64)
    hashes = opening
    while len(rows):
        spellings, goes_on = corpus.spellings.take(at), at < last
        is_hyphenated = goes_on & (corpus.breaks.take(at) == Break.HYPHEN.value)
        hashes[rows] = (hashes.take(rows) + 2 * spellings + is_hyphenated) * HASH_BASE
        needed[rows] += corpus.spelling_classes.take(spellings) & WordClass.OPTIONAL.value == 0
        left = goes_on.nonzero()[0]
        rows, at, last, hashes = rows.take(left), at.take(left) + 1, last.take(left), rest
    return opening, rest, needed


def _is_title(uses: TaggedUses) -> Mask:
    """Tell for each use whether it has capitals throughout, in a language whose nouns have them.
    Its first word is then read in lower case too: *Große Koalition*."""
    corpus, sample = uses.corpus, uses.sample
    if not corpus.language.capitalises_nouns:
        return np.zeros(len(sample.groups), bool)
    core = uses.positions.clip(sample.first[:, None], sample.last[:, None])
    capitals = corpus.vocabulary.capitalised.take(corpus.spellings.take(core))
    is_title: Mask = capitals.all(axis=1) & (sample.first < sample.last)
    return is_title


def _alike(groups: Ints, hashes: Ints) -> Ints:
    """For each use, how many of its group have its hash."""
    short_hashes = (hashes >> 32).astype(np.uint32)
    keys, order = sorted_with_order(paired(groups, short_hashes))
    counts = np.diff(run_starts(keys), append=len(keys))
    alike = np.empty_like(order)
    alike[order] = counts.repeat(counts)
    return alike


def _is_largest(groups: Ints, values: Ints | Floats) -> Mask:
    """Tell which values are the largest of their group. The groups must be in order."""
    firsts = run_starts(groups)
    largest = np.maximum.reduceat(values, firsts).repeat(np.diff(firsts, append=len(groups)))
    is_largest: Mask = values == largest
    return is_largest


def _given(pattern: Pattern) -> Citation:
    return Citation(tuple(word.written for word in pattern.words), (" ",) * len(pattern.words))


def _spelt_as(
    pattern: Pattern, positions: list[int], misread: list[bool], is_frozen: bool, corpus: Corpus
) -> Citation:
    """One use, less what stands in its gaps."""

    def spelt(at: int) -> str:
        return normal_form(corpus.vocabulary.spelling(corpus.spellings.item(at)))

    own = sorted(zip(positions, misread, pattern.core, strict=False))
    words = [word.written if is_misread else spelt(at) for at, is_misread, word in own]
    joints = [" "]
    for (before, *_), (after, *_) in pairwise(own):
        joint = joint_after(before, corpus)
        for at in range(before + 1, after):
            if corpus.lemma_classes.item(corpus.lemmas.item(at)) & WordClass.OPTIONAL.value:
                joint += spelt(at) + joint_after(at, corpus)
        joints.append(joint)
    if not pattern.words[0].is_part and words[0][1:2].isalpha():
        words[0] = words[0].lower()
    if pattern.has_free_verb:
        words.append(spelt(positions[-1]) if is_frozen else pattern.words[-1].lemma)
        joints.append(" ")
    return Citation(tuple(words), tuple(joints))
