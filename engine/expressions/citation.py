"""An expression in its commonest spelling, which reads back as the same pattern."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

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
from mwe_explorer.engine.corpus.vocabulary import NOTHING
from mwe_explorer.engine.corpus.word_classes import WordClass
from mwe_explorer.engine.expressions.matching import Match
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.expressions.variants import joint_after

_SAMPLE = 100


@dataclass(frozen=True, slots=True)
class UsualForm:
    """The commonest spelling. A free verb comes last, in the infinitive."""

    words: list[str]
    joints: list[str]
    """What follows each word."""

    def __str__(self) -> str:
        # An elided word touches the next, and no longer does if a headword has its full form.
        return "".join(
            word + (joint.lstrip() if word.endswith("'") else joint or " ")
            for word, joint in zip(self.words, self.joints, strict=False)
        ).rstrip()


def usual_forms(matches: Sequence[Match], corpus: Corpus) -> tuple[list[UsualForm], Floats]:
    """Return each match's commonest spelling in a sample of its uses, and its fixedness: the share
    of those whose words after the first are spelt and spaced the commonest way."""
    sample = _Sample.of(matches)
    opening, rest, needed = _wordings(sample, corpus)
    faults = _faults(sample, needed, corpus)
    votes = _alike(sample.groups, row_hashes(np.column_stack([faults, opening, rest])))
    starts = run_starts(sample.groups)
    # Of each group's uses: the fewest faults, then the most votes, then the earliest.
    best_first = np.lexsort((-votes, faults, sample.groups))
    chosen = iter(sample.positions[best_first[starts]].tolist())
    forms = [
        _spelt_as(pattern, next(chosen), corpus) if len(uses) else _as_given(pattern)
        for pattern, uses in matches
    ]
    commonest = np.maximum.reduceat(_alike(sample.groups, rest), starts)
    fixedness = np.full(len(matches), np.nan)
    fixedness[sample.groups[starts]] = commonest / np.diff(starts, append=len(votes))
    return forms, fixedness


class _Sample(NamedTuple):
    """Uses, match after match, with their cores filled up to one width by repeating the last."""

    groups: Ints
    positions: Ints
    lemmas: Ints
    """(matches, width), filled up with NOTHING."""

    @classmethod
    def of(cls, matches: Sequence[Match]) -> Self:
        cores = [[word.id for word in pattern.core] for pattern, _ in matches]
        width = max(map(len, cores), default=1)
        columns = [np.arange(width).clip(max=size - 1) for size in range(width + 1)]
        samples = [
            uses.positions[:: 1 + len(uses) // _SAMPLE].take(columns[len(core)], axis=1)
            for core, (_, uses) in zip(cores, matches, strict=True)
        ]
        lemmas = np.array([core + [NOTHING] * (width - len(core)) for core in cores], int)
        lemmas = lemmas.reshape(-1, width)
        groups = np.arange(len(matches)).repeat([len(each) for each in samples])
        return cls(groups, np.concatenate([lemmas[:0], *samples]), lemmas)


def _wordings(sample: _Sample, corpus: Corpus) -> tuple[Ints, Ints, Ints]:
    """For each use: its first word as spelt and spaced, a hash of the others, and how many of its
    words, those in gaps too, a citation could not leave out."""
    rows, at, last = np.arange(len(sample.groups)), sample.positions[:, 0], sample.positions[:, -1]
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


def _faults(sample: _Sample, needed: Ints, corpus: Corpus) -> Ints:
    """How poorly each use would serve as the citation, which must read back as its pattern.

    Worst is a word that reads as another, or one that is not the pattern's; then a capital that
    only opens a sentence.
    """
    groups, positions, lemmas = sample
    slots = [corpus.vocabulary.find_lemma(slot) for slot in _slots(corpus)]
    misread = np.zeros(len(groups), np.int64)
    for at, (column, meant) in enumerate(zip(positions.T, lemmas.T, strict=True)):
        rows = (meant > NOTHING).take(groups).nonzero()[0]
        places, owners = column.take(rows), groups.take(rows)
        is_other = corpus.lemmas.take(places) != meant.take(owners)
        if at == 0:
            is_other &= ~_is_title(positions[rows], corpus)
        misread[rows] += is_other & ~np.isin(meant, slots).take(owners)
    own = 1 + sum(after > before for before, after in pairwise(positions.T))
    opens_sentence = corpus.breaks.take(positions[:, 0] - 1) >= Break.SENTENCE.value
    faults: Ints = 2 * (misread + (needed > own)) + opens_sentence
    return faults


def _is_title(positions: Ints, corpus: Corpus) -> Mask:
    """Tell for each row whether it has capitals throughout, in a language whose nouns have them.
    Its first word is then read in lower case too: *Große Koalition*."""
    if not corpus.language.capitalises_nouns:
        return np.zeros(len(positions), bool)
    capitals = corpus.vocabulary.capitalised.take(corpus.spellings.take(positions))
    is_title: Mask = capitals.all(axis=1) & (positions[:, 0] < positions[:, -1])
    return is_title


def _slots(corpus: Corpus) -> tuple[str, str]:
    """The lemmas that stand for anyone's possessive or reflexive."""
    return corpus.language.any_possessive, corpus.language.any_reflexive


def _alike(groups: Ints, hashes: Ints) -> Ints:
    """For each use, how many of its group have its hash."""
    short_hashes = (hashes >> 32).astype(np.uint32)
    keys, order = sorted_with_order(paired(groups, short_hashes))
    counts = np.diff(run_starts(keys), append=len(keys))
    alike = np.empty_like(order)
    alike[order] = counts.repeat(counts)
    return alike


def _as_given(pattern: Pattern) -> UsualForm:
    return UsualForm([word.written for word in pattern.words], [" "] * len(pattern.words))


def _spelt_as(pattern: Pattern, positions: list[int], corpus: Corpus) -> UsualForm:
    """One use, less what stands in its gaps."""
    own, words, joints = dict(zip(positions, pattern.core, strict=False)), [], []
    for at in range(positions[0], positions[-1] + 1):
        lemma, word = corpus.lemmas.item(at), own.get(at)
        is_misread = word and word.id != lemma and word.lemma not in _slots(corpus)
        if is_misread and at == positions[0]:
            is_misread = not _is_title(np.array([positions]), corpus)[0]
        if word and is_misread and not pattern.alternatives:
            words.append(word.written)
        elif word or corpus.lemma_classes.item(lemma) & WordClass.OPTIONAL.value:
            words.append(normal_form(corpus.vocabulary.spelling(corpus.spellings.item(at))))
        else:
            continue
        joints.append(joint_after(at, corpus) if at < positions[-1] else " ")
    if not pattern.words[0].is_part and words[0][1:2].isalpha():
        words[0] = words[0].lower()
    if pattern.has_free_verb:
        return UsualForm([*words, pattern.words[-1].lemma], [*joints, " "])
    return UsualForm(words, joints)
