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
from mwe_explorer.engine.usage.contexts import Contexts, contexts_in_corpus, contexts_in_text
from mwe_explorer.engine.usage.pretrained import MANY_LABELS, pretrained_model
from mwe_explorer.engine.usage.verdicts import Verdict

if TYPE_CHECKING:
    # It imports SciPy, which is slow, and which uses without labels have no need of.
    from mwe_explorer.engine.usage.trainer import UseTrainer


class UseJudge:
    """Verdicts come from the pretrained weights, refined by labels if the expression has any.

    Without such weights they need labels of both kinds; until then the methods return None.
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
        contexts = contexts_in_text(text, uses, self._scorer.corpus)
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
                    verdicts[row] = Verdict(float(use.label == "idiomatic"))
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
        pretrained = pretrained_model(self._scorer.corpus.language.code)
        if not pretrained and len({use.label for use in labelled}) < 2:
            return None
        if self.labels.labelled(expression) or len(labelled) >= MANY_LABELS:
            batch = self.trainer.batch([expression] * len(contexts), contexts, encoder)
            return batch.scores(self.trainer.classifier(labelled))
        if pretrained:
            return pretrained.scores(contexts, self._scorer.pattern(expression), encoder)
        return None
