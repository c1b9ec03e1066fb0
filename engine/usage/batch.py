"""Uses of any number of expressions, ready for either classifier."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.usage import senses
from mwe_explorer.engine.usage.classifier import Classifier
from mwe_explorer.engine.usage.contexts import Contexts
from mwe_explorer.engine.usage.features import Features, features_of
from mwe_explorer.engine.usage.target import Target
from mwe_explorer.engine.usage.words import Dictionary


@dataclass(frozen=True)
class UseBatch:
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

    @cached_property
    def vectors(self) -> Floats:
        """The paper's context vectors, which have no dimensions if the corpus has no space."""
        if self.dictionary.space is None:
            return np.zeros((len(self), 0), np.float32)
        own = np.zeros(self.contexts.words.shape, bool)
        for group, rows in self._members():
            parts = [part.id for part in self.targets[group].pattern.parts]
            own[rows] = np.isin(self.contexts.distinct_words.ids[self.contexts.words[rows]], parts)
        return senses.context_vectors(self.contexts, own, self.dictionary.space)

    def scores(self, classifier: Classifier) -> Floats:
        scores = np.zeros(len(self))
        for group, rows in self._members():
            scores[rows] = classifier.scores(self.features[rows], group)
        return scores

    def paper_scores(self, known: "UseBatch", idiomatic: Mask) -> Floats:
        """By the labels of the `known` uses. An expression without any gets the commoner label."""
        scores = np.full(len(self), senses.prior(idiomatic))
        for group, rows in self._members():
            if (own := known.groups == group).any():
                asked = self.vectors[rows]
                scores[rows] = senses.nearer_sense(known.vectors[own], idiomatic[own], asked)
        return scores

    def paper_in_folds(self, idiomatic: Mask, held_out: Mask) -> Mask:
        """Which uses the paper's classifier calls idiomatic, without the labels of their fold."""
        found = np.zeros(len(self), bool)
        for _, rows in self._members():
            found[rows] = senses.nearer_in_folds(
                self.vectors[rows], idiomatic[rows], held_out[rows]
            )
        return found

    def nearness(self) -> Floats:
        """The cosine of each context with its expression's composed vector."""
        cosines = np.zeros(len(self))
        for group, rows in self._members():
            cosines[rows] = self.vectors[rows] @ self.targets[group].composed
        return cosines

    def guesses(self) -> Floats:
        """With no labels: literal if nearer the composed vector than the expression's middle use.

        The size only orders the uses, and leaves each probability near a half.
        """
        scores = -self.nearness()
        for _, rows in self._members():
            scores[rows] -= np.median(scores[rows])
        return scores

    def _members(self) -> Iterator[tuple[int, Ints]]:
        return ((group, np.flatnonzero(self.groups == group)) for group in self.targets)
