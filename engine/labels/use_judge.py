"""A verdict on any use of an expression: whether it is literal or idiomatic."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.compositionality.scorer import Scorer
from mwe_explorer.engine.expressions.concordance import Concordance
from mwe_explorer.engine.labels.use_labels import UseLabels
from mwe_explorer.engine.models.encoder import Encoder
from mwe_explorer.engine.usage.anchors import AnchorIndex
from mwe_explorer.engine.usage.contexts import (
    Contexts,
    Quote,
    contexts_in_corpus,
    contexts_of_quotes,
)
from mwe_explorer.engine.usage.pretrained import MANY_LABELS, pretrained_model
from mwe_explorer.engine.usage.verdicts import Verdict

if TYPE_CHECKING:
    # It imports SciPy, which is slow, and which uses without labels have no need of.
    from mwe_explorer.engine.usage.trainer import UseTrainer


class UseJudge:
    """Verdicts come from the pretrained weights, refined by labels if the expression has any.

    With neither there are none, and the methods that give them return None.
    """

    def __init__(self, scorer: Scorer, labels: UseLabels) -> None:
        self._scorer = scorer
        self.labels = labels

    def classify(
        self,
        expression: str,
        text: str,
        uses: Sequence[Sequence[tuple[int, int]]],
        encoder: Encoder | None = None,
    ) -> list[Verdict] | None:
        """A verdict on each use, given as the character spans of its words in `text`."""
        contexts = contexts_of_quotes(
            [Quote.within(text, use) for use in uses], self._scorer.corpus
        )
        scores = self._scores(expression, contexts, encoder)
        return None if scores is None else list(map(Verdict.of, scores.tolist()))

    def verdicts(self, expression: str, uses: Concordance) -> list[Verdict] | None:
        """A verdict on each use in the corpus. One that is labelled has its label, for certain."""
        if (scores := self._scores(expression, contexts_in_corpus(uses.uses, uses.corpus))) is None:
            return None
        verdicts = list(map(Verdict.of, scores.tolist()))
        if labelled := self.labels.labelled(expression):
            anchors = AnchorIndex(uses)
            for use in labelled:
                for row in anchors.find(use.quote, use.source):
                    verdicts[row] = Verdict(use.label or verdicts[row].label, 1.0)
        return verdicts

    @cached_property
    def trainer(self) -> "UseTrainer":
        from mwe_explorer.engine.usage.trainer import UseTrainer

        scorer = self._scorer
        return UseTrainer(scorer.corpus, scorer.space, scorer.pattern, scorer.key)

    def _scores(
        self, expression: str, contexts: Contexts, encoder: Encoder | None = None
    ) -> Floats | None:
        labelled = self.labels.labelled()
        if self.labels.labelled(expression) or len(labelled) >= MANY_LABELS:
            batch = self.trainer.batch([expression] * len(contexts), contexts, encoder)
            return batch.scores(self.trainer.classifier(labelled))
        if pretrained := pretrained_model(self._scorer.corpus.language.code):
            return pretrained.scores(contexts, self._scorer.pattern(expression), encoder)
        return None
