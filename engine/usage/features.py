"""A use as numbers: what its context is about, which words it holds, and the use's own form.

These are what labels are learnt from. They use the workspace's own space and lemmas, so they serve
any language, and on the same labels they do better than the pretrained weights' `cues`.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.corpus.passage import Break
from mwe_explorer.engine.models.hashing import hashed_columns
from mwe_explorer.engine.space.space import Space, unit
from mwe_explorer.engine.usage.contexts import COLUMNS, Contexts
from mwe_explorer.engine.usage.form import Trait, traits
from mwe_explorer.engine.usage.target import Target, WordRole, roles_in
from mwe_explorer.engine.usage.word_traits import CorpusWords

_HASH_BITS = 20
HASHED = 1 << _HASH_BITS

# A feature's scale says how freely it may be weighted. Chosen by cross-validation on the training
# and development uses of SemEval-2013 and KONVENS 2021.
_CONSTANT = 0.8
_TOPIC = 1.6
_AFFINITY = 0.35
_CONTENT_WORDS = 1.2
_STOP_WORDS = 1.0
_FORM = 0.4
_PRETRAINED = 0.75  # at full strength, a dozen labels could not overrule weights that are wrong
_OTHER_SENTENCE = 0.8

_CLOSEST_WORDS = 3
_COMMON_WORDS = 2000


@dataclass(frozen=True)
class UseFeatures:
    """One row for each use."""

    dense: Floats
    hashed: sparse.csr_array
    start: Floats
    """The log odds that labels start from."""

    def __len__(self) -> int:
        return len(self.dense)

    def __getitem__(self, rows: Ints) -> Self:
        return type(self)(self.dense[rows], self.hashed[rows], self.start[rows])

    def __add__(self, more: Self) -> Self:
        hashed = sparse.vstack([self.hashed, more.hashed], "csr")
        dense = np.vstack([self.dense, more.dense])
        return type(self)(dense, hashed, np.r_[self.start, more.start])


def features_of(
    contexts: Contexts,
    targets: Mapping[int, Target],
    groups: Ints,
    corpus_words: CorpusWords,
    pretrained: Floats,
) -> UseFeatures:
    """Use i of `contexts` is one of `targets[groups[i]]`."""
    words, entries = corpus_words.look_up(contexts.distinct_words), contexts.words
    members = [(target, np.flatnonzero(groups == group)) for group, target in targets.items()]
    roles = np.zeros(entries.shape, np.int8)
    for target, rows in members:
        roles[rows] = roles_in(contexts[rows], target.pattern)
    around = (roles == WordRole.CONTEXT) & (entries > 0)
    in_sentence = contexts.unbroken(Break.SENTENCE)
    weights = _distances(roles > 0) ** -0.5 * np.where(in_sentence, 1, _OTHER_SENTENCE)

    content = around & ~words.is_stop[entries]
    stop = around & words.is_stop[entries] & in_sentence
    topics = unit(_bag(content, entries, weights, len(words.vectors)) @ words.vectors)
    affinities = np.zeros((len(entries), 3))
    if corpus_words.space is not None:
        for target, rows in members:
            others = entries[rows] * content[rows]
            affinities[rows] = _affinities(others, words.vectors, target, corpus_words.space)
    dense = np.c_[np.full(len(entries), _CONSTANT), _TOPIC * topics, _AFFINITY * affinities]

    bags = [
        (content, words.lemma, _CONTENT_WORDS),
        (content, words.beginning, _CONTENT_WORDS),
        (content, words.ending, _CONTENT_WORDS),
        (stop, words.spelling, _STOP_WORDS),
    ]
    hashed = _FORM * _hashed_traits(list(traits(contexts, roles, words)), len(entries))
    for kind, (chosen, names, scale) in enumerate(bags):
        bag = _bag(chosen, _columns(-1 - kind, names)[entries], weights, HASHED)
        lengths = np.sqrt(bag.power(2).sum(axis=1))
        bag.data *= scale / lengths.repeat(np.diff(bag.indptr))
        hashed += bag
    return UseFeatures(dense.astype(np.float32), hashed, _PRETRAINED * pretrained)


def _distances(own: Mask) -> Floats:
    """How far each word is from the nearest of the use's own."""
    far = len(COLUMNS)
    before = np.maximum.accumulate(np.where(own, COLUMNS, -far), axis=1)
    after = np.minimum.accumulate(np.where(own, COLUMNS, 2 * far)[:, ::-1], axis=1)[:, ::-1]
    distances: Floats = np.minimum(COLUMNS - before, after - COLUMNS).clip(1).astype(np.float32)
    return distances


def _affinities(entries: Ints, vectors: Floats, target: Target, space: Space) -> Floats:
    """How near the closest context words are to the whole, composed and head vector: (uses, 3).

    Each is measured against common words, so that it means the same for every expression and space.
    """
    references = np.column_stack([target.whole, target.composed, target.head])
    usual = space.vectors[1:_COMMON_WORDS] @ references
    closest = np.sort((vectors @ references)[entries], axis=1)[:, -_CLOSEST_WORDS:].mean(axis=1)
    lead: Floats = (closest - np.quantile(usual, 0.9, axis=0)) / (usual.std(axis=0) + 1e-6)
    return lead.clip(-4, 4)


def _bag(chosen: Mask, columns: Ints, weights: Floats, width: int) -> sparse.csr_array:
    """For each use, the weights of its `chosen` words, summed in those words' `columns`."""
    cells = (chosen.nonzero()[0], columns[chosen])
    return sparse.csr_array((weights[chosen].astype(np.float32), cells), (len(chosen), width))


def _hashed_traits(found: list[Trait], size: int) -> sparse.csr_array:
    rows = np.concatenate([trait.rows for trait in found])
    columns = np.concatenate([_columns(kind, *trait.values) for kind, trait in enumerate(found)])
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), (size, HASHED))


def _columns(kind: int, *values: Ints) -> Ints:
    return hashed_columns(np.column_stack([np.full(len(values[0]), kind), *values]), _HASH_BITS)
