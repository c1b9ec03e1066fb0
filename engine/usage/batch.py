"""Uses of any number of expressions, ready for either classifier."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.space.space import MIN_WORDS, Space
from mwe_explorer.engine.usage import senses
from mwe_explorer.engine.usage.classifier import Classifier
from mwe_explorer.engine.usage.contexts import Contexts
from mwe_explorer.engine.usage.features import Features, features_of
from mwe_explorer.engine.usage.target import Target
from mwe_explorer.engine.usage.words import Dictionary


@dataclass(frozen=True)
class Batch:
    """Use i is one of `targets[groups[i]]`. Scores are the log odds that a use is idiomatic."""

    contexts: Contexts
    groups: Ints
    targets: Mapping[int, Target]
    dictionary: Dictionary

    def __len__(self) -> int:
        return len(self.groups)

    @cached_property
    def features(self) -> Features:
        return features_of(self.contexts, self.targets, self.groups, self.dictionary)

    @property
    def space(self) -> Space:
        if self.dictionary.space is None:
            raise ExplorerError(f"This corpus has no vectors. Build one of over {MIN_WORDS} words.")
        return self.dictionary.space

    @cached_property
    def counts(self) -> sparse.csr_array:
        if self.dictionary.space is None:
            return sparse.csr_array((len(self), 0))
        own = np.zeros(self.contexts.words.shape, bool)
        for group, rows in self._members():
            parts = [part.id for part in self.targets[group].pattern.parts]
            own[rows] = np.isin(self.contexts.lexicon.ids[self.contexts.words[rows]], parts)
        return senses.context_counts(self.contexts, own, self.space)

    def scores(self, classifier: Classifier) -> Floats:
        scores = np.zeros(len(self))
        for group, rows in self._members():
            scores[rows] = classifier.scores(self.features[rows], group)
        return scores

    def paper_scores(self, known: "Batch", idiomatic: Mask) -> Floats:
        """By the labels of the `known` uses. An expression without any gets the commoner label."""
        scores = np.full(len(self), senses.prior(idiomatic))
        for group, rows in self._members():
            if group in known.targets:
                own = np.flatnonzero(known.groups == group)
                scores[rows] = senses.nearer_sense(
                    known.counts[own], idiomatic[own], self.counts[rows], self.space
                )
        return scores

    def paper_in_folds(self, idiomatic: Mask, held_out: Mask) -> Mask:
        """Which uses the paper's classifier calls idiomatic, without the labels of their fold."""
        predicted = np.zeros(len(self), bool)
        for _, rows in self._members():
            predicted[rows] = senses.nearer_in_folds(
                self.counts[rows], idiomatic[rows], held_out[rows], self.space
            )
        return predicted

    def guesses(self) -> Floats:
        """With no labels: above 0 if a context is nearer the whole than the composed vector."""
        scores = np.zeros(len(self))
        for group, rows in self._members():
            target = self.targets[group]
            towards = target.whole - target.composed
            scores[rows] = senses.nearness(self.counts[rows], towards, self.space)
        return scores

    def _members(self) -> Iterator[tuple[int, Ints]]:
        return ((group, np.flatnonzero(self.groups == group)) for group in self.targets)
