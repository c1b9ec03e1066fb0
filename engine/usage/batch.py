"""Uses of any number of expressions, ready for either classifier."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.models.encoder import Encoder
from mwe_explorer.engine.usage import senses
from mwe_explorer.engine.usage.classifier import UseClassifier
from mwe_explorer.engine.usage.contexts import Contexts
from mwe_explorer.engine.usage.features import UseFeatures, features_of
from mwe_explorer.engine.usage.pretrained import MANY_LABELS, PretrainedModel, pretrained_model
from mwe_explorer.engine.usage.target import Target
from mwe_explorer.engine.usage.word_traits import CorpusWords


@dataclass(frozen=True)
class UseBatch:
    """Use i is one of `targets[groups[i]]`. Scores are the log odds that a use is idiomatic."""

    contexts: Contexts
    groups: Ints
    targets: Mapping[int, Target]
    corpus_words: CorpusWords
    encoder: Encoder | None = None

    def __len__(self) -> int:
        return len(self.groups)

    @cached_property
    def features(self) -> UseFeatures:
        return features_of(
            self.contexts, self.targets, self.groups, self.corpus_words, self.pretrained
        )

    @cached_property
    def pretrained(self) -> Floats:
        """The pretrained weights' scores, or zeros in a language that has no such weights."""
        scores = np.zeros(len(self))
        if model := self._model:
            for group, rows in self._members():
                pattern = self.targets[group].pattern
                scores[rows] = model.scores(self.contexts[rows], pattern, self.encoder)
        return scores

    @cached_property
    def vectors(self) -> Floats:
        """The paper's context vectors, which have no dimensions if the corpus has no space."""
        if self.corpus_words.space is None:
            return np.zeros((len(self), 0), np.float32)
        own = np.zeros(self.contexts.words.shape, bool)
        for group, rows in self._members():
            parts = [part.id for part in self.targets[group].pattern.parts]
            own[rows] = np.isin(self.contexts.distinct_words.ids[self.contexts.words[rows]], parts)
        return senses.context_vectors(self.contexts, own, self.corpus_words.space)

    def scores(self, classifier: UseClassifier) -> Floats:
        """The classifier's scores where it has enough labels, and else the pretrained ones."""
        scores, known = self.pretrained.copy(), classifier.examples
        for group, rows in self._members():
            if group in known.groups or len(known) >= MANY_LABELS or not self._model:
                features = self.features[rows]
                scores[rows] = features.start + classifier.scores(features, group)
        return scores

    def paper_scores(self, known: "UseBatch", idiomatic: Mask) -> Floats:
        """The paper's scores, from the labels of the `known` uses.

        An expression that has none of those gets the commoner label.
        """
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
        """Scores for when there are neither weights nor labels.

        A use is guessed literal if its context is nearer the composed vector than is usual for its
        expression. The scores only order the uses, and leave each probability near a half.
        """
        scores = -self.nearness()
        for _, rows in self._members():
            scores[rows] -= np.median(scores[rows])
        return scores

    @property
    def _model(self) -> PretrainedModel | None:
        return pretrained_model(self.corpus_words.corpus.language.code)

    def _members(self) -> Iterator[tuple[int, Ints]]:
        return ((group, np.flatnonzero(self.groups == group)) for group in self.targets)
