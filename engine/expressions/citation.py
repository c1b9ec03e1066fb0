"""An expression in its commonest spelling, which reads back as the same pattern."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, row_hashes
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.corpus.tokens import normal_form
from mwe_explorer.engine.corpus.word_classes import WordClass
from mwe_explorer.engine.expressions.matching import Match
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.expressions.variants import joint_after, spellings_between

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
    """Judged by a sample of the uses. Also each one's fixedness: the share of its uses whose words
    after the first are spelt and spaced the commonest way."""
    width = max((len(pattern.core) for pattern, _ in matches), default=1)
    columns = [np.arange(width).clip(max=size - 1) for size in range(width + 1)]
    meant = np.zeros((len(matches), width), int)
    samples = [meant[:0]]
    for row, (pattern, uses) in enumerate(matches):
        ids = [word.id for word in pattern.core]
        meant[row] = ids + ids[-1:] * (width - len(ids))
        samples.append(uses.positions[:: 1 + len(uses) // _SAMPLE].take(columns[len(ids)], axis=1))
    positions, sizes = np.concatenate(samples), np.array([len(each) for each in samples[1:]], int)
    groups = np.arange(len(matches)).repeat(sizes)
    spelt = spellings_between(positions[:, 0], positions[:, -1], corpus)
    faults = _faults(positions, meant[groups], spelt, corpus)
    votes = _alike(np.column_stack([groups, faults, spelt]))
    best = np.lexsort((-votes, faults, groups))[(np.cumsum(sizes) - sizes)[sizes > 0]]
    chosen = iter(positions[best].tolist())
    forms = [
        _spelt_as(pattern, next(chosen), corpus) if len(uses) else _as_given(pattern)
        for pattern, uses in matches
    ]
    commonest = np.zeros(len(matches))
    np.maximum.at(commonest, groups, _alike(np.column_stack([groups, spelt[:, 1:]])))
    return forms, commonest / np.where(sizes > 0, sizes, np.nan)


def _faults(positions: Ints, meant: Ints, spelt: Ints, corpus: Corpus) -> Ints:
    """How poorly each use would serve as the citation, which must read back as its pattern.

    Worst is a word that reads as another, or one that is not the pattern's; then a capital that
    only opens a sentence.
    """
    slots = [corpus.vocabulary.find_lemma(slot) for slot in _slots(corpus)]
    is_misread = (corpus.lemmas.take(positions) != meant) & ~np.isin(meant, slots)
    span = positions[:, :1] + np.arange(spelt.shape[1])
    needed = (spelt > 0) & (corpus.classes_at(span) & WordClass.OPTIONAL.value == 0)
    has_more = needed.sum(axis=1) > 1 + np.count_nonzero(np.diff(positions), axis=1)
    opens_sentence = corpus.breaks.take(positions[:, 0] - 1) >= Break.SENTENCE.value
    faults: Ints = 2 * (is_misread.sum(axis=1) + has_more) + opens_sentence
    return faults


def _slots(corpus: Corpus) -> tuple[str, str]:
    """The lemmas that stand for anyone's possessive or reflexive."""
    return corpus.language.any_possessive, corpus.language.any_reflexive


def _alike(rows: Ints) -> Ints:
    """For each row, how many rows equal it."""
    _, places, counts = np.unique(row_hashes(rows), return_inverse=True, return_counts=True)
    return counts[places]


def _as_given(pattern: Pattern) -> UsualForm:
    return UsualForm([word.written for word in pattern.words], [" "] * len(pattern.words))


def _spelt_as(pattern: Pattern, positions: list[int], corpus: Corpus) -> UsualForm:
    """One use, less what stands in its gaps."""
    own, words, joints = dict(zip(positions, pattern.core, strict=False)), [], []
    for at in range(positions[0], positions[-1] + 1):
        lemma, word = corpus.lemmas.item(at), own.get(at)
        is_misread = word and word.id != lemma and word.lemma not in _slots(corpus)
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
