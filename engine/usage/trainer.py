"""From a workspace's labelled uses to the classifier that they teach."""

from collections.abc import Callable, Sequence
from threading import RLock

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints
from mwe_explorer.engine.corpus.corpus import Corpus
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.models.encoder import Encoder
from mwe_explorer.engine.space.space import Space
from mwe_explorer.engine.usage.batch import UseBatch
from mwe_explorer.engine.usage.classifier import TrainingUses, UseClassifier, train
from mwe_explorer.engine.usage.contexts import Contexts, Quote, contexts_of_quotes
from mwe_explorer.engine.usage.features import UseFeatures
from mwe_explorer.engine.usage.labelled_use import LabelledUse, idiomatic_among
from mwe_explorer.engine.usage.pretrained import PretrainedModel, pretrained_model
from mwe_explorer.engine.usage.target import Target, target_of
from mwe_explorer.engine.usage.word_traits import CorpusWords


class UseTrainer:
    """Keeps what it has worked out of each expression and each labelled use."""

    def __init__(
        self,
        corpus: Corpus,
        space: Space | None,
        pattern_of: Callable[[str], Pattern],
        key_of: Callable[[str], str],
    ) -> None:
        self.corpus = corpus
        self.space = space
        self.key = key_of
        self._pattern = pattern_of
        self._corpus_words = CorpusWords(corpus, space)
        self._lock = RLock()
        self._groups: dict[str, int] = {}
        self._targets: dict[int, Target] = {}
        self._rows: dict[tuple[str, Quote], int] = {}
        self._known: tuple[UseFeatures, Floats] | None = None
        self._trained: tuple[Sequence[LabelledUse], UseClassifier] | None = None

    @property
    def pretrained(self) -> PretrainedModel | None:
        return pretrained_model(self.corpus.language.code)

    def classifier(self, labelled: Sequence[LabelledUse]) -> UseClassifier:
        if (trained := self._trained) is None or trained[0] != labelled:
            self._trained = trained = (labelled, train(self.examples(labelled)))
        return trained[1]

    def target(self, expression: str) -> Target:
        return self._targets[self.group(expression)]

    def group(self, expression: str) -> int:
        """A number for the expression, however it is spelt."""
        pattern, key = self._pattern(expression), self.key(expression)
        with self._lock:
            if key not in self._groups:
                group = len(self._groups)
                self._targets[group] = target_of(pattern, self.corpus, self.space)
                self._groups[key] = group
            return self._groups[key]

    def batch(
        self,
        expressions: Sequence[str],
        uses: Sequence[Quote] | Contexts,
        encoder: Encoder | None = None,
    ) -> UseBatch:
        corpus, groups = self.corpus, self._groups_of(expressions)
        contexts = uses if isinstance(uses, Contexts) else contexts_of_quotes(uses, corpus)
        targets = {group: self._targets[group] for group in np.unique(groups).tolist()}
        return UseBatch(contexts, groups, targets, self._corpus_words, encoder)

    def batch_of(self, uses: Sequence[LabelledUse], encoder: Encoder | None = None) -> UseBatch:
        return self.batch([use.expression for use in uses], [use.quote for use in uses], encoder)

    def examples(self, uses: Sequence[LabelledUse]) -> TrainingUses:
        groups = self._groups_of([use.expression for use in uses])
        return TrainingUses(self._described(uses)[0], idiomatic_among(uses), groups)

    def vectors(self, uses: Sequence[LabelledUse]) -> Floats:
        """The uses' context vectors, for the paper's classifier."""
        return self._described(uses)[1]

    def _described(self, uses: Sequence[LabelledUse]) -> tuple[UseFeatures, Floats]:
        """Each use is described once, so that one more label costs one more row."""
        with self._lock:
            names = [(use.expression, use.quote) for use in uses]
            new = [name for name in dict.fromkeys(names) if name not in self._rows]
            if new or self._known is None:
                batch = self.batch([name[0] for name in new], [name[1] for name in new])
                features, vectors = batch.features, batch.vectors
                if self._known is not None:
                    features = self._known[0] + features
                    vectors = np.vstack([self._known[1], vectors])
                self._known = (features, vectors)
                self._rows |= {name: row for row, name in enumerate(new, len(self._rows))}
            rows = np.array([self._rows[name] for name in names], np.intp)
            return self._known[0][rows], self._known[1][rows]

    def _groups_of(self, expressions: Sequence[str]) -> Ints:
        groups = {expression: self.group(expression) for expression in dict.fromkeys(expressions)}
        return np.array([groups[expression] for expression in expressions], np.intp)
