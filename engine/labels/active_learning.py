"""Classifying one expression's uses as literal or idiomatic, a label at a time."""

from dataclasses import replace

import numpy as np

from mwe_explorer.engine.arrays import Floats, Ints, Mask
from mwe_explorer.engine.expressions.concordance import Concordance
from mwe_explorer.engine.labels.use_labels import UseLabels
from mwe_explorer.engine.usage import senses
from mwe_explorer.engine.usage.anchors import AnchorIndex
from mwe_explorer.engine.usage.classifier import UseClassifier, fit, train
from mwe_explorer.engine.usage.contexts import REACH, Quote, contexts_in_corpus
from mwe_explorer.engine.usage.labelled_use import Answer, LabelledUse, idiomatic_among
from mwe_explorer.engine.usage.pretrained import MANY_LABELS
from mwe_explorer.engine.usage.report import (
    Basis,
    ClassifiedUses,
    Deal,
    UsageReport,
    Validation,
)
from mwe_explorer.engine.usage.trainer import UseTrainer
from mwe_explorer.engine.usage.verdicts import Share, folds, needed_for_folds

MOST_USES = 10_000
"""Of an expression with more, a random sample is classified, and any that are labelled."""
_RANDOM_EVERY = 3
_NEIGHBOURS = 20


class ActiveLearner:
    """Slow to make and quick to update. Each change is saved, and renews `classified`."""

    def __init__(
        self, expression: str, concordance: Concordance, labels: UseLabels, trainer: UseTrainer
    ) -> None:
        self.expression = expression
        self._labels = labels
        self._trainer = trainer
        self._key = trainer.key(expression)
        self._group = trainer.group(expression)
        self._total = len(concordance)
        self._anchors = AnchorIndex(concordance)
        self._places: dict[tuple[Quote, str], list[int]] = {}
        shuffled = self._anchors.shuffled()[:MOST_USES]
        labelled = [row for use in self._answers() for row in self._find(use)]
        self._kept = np.union1d(shuffled, np.array(labelled, np.intp))
        self._sample = self._kept.searchsorted(shuffled)
        self._uses: Concordance = replace(concordance, uses=concordance.uses[self._kept])
        contexts = contexts_in_corpus(self._uses.uses, concordance.corpus)
        batch = trainer.batch([expression] * len(contexts), contexts)
        self._features, self._target = batch.features, trainer.target(expression)
        self._pretrained, self._nearness = batch.pretrained, batch.nearness()

        # What the other expressions teach is learnt once, and each label only adds to it.
        others = [use for use in labels.labelled() if trainer.key(use.expression) != self._key]
        self._others = idiomatic_among(others)
        self._shared: UseClassifier | None = train(trainer.examples(others)) if others else None
        self._borrowed = self._shared.scores(self._features) if self._shared else 0.0
        self._answered_rows: list[int] = []
        self.classified = self._classify()

    def answer(self, row: int | None, answer: Answer | None) -> ClassifiedUses:
        """Label or skip a use, or with None withdraw its label. No `row` means the one dealt."""
        if row is None and self.classified.deal:
            row = self.classified.deal.row
        if row is None or self.classified.answer(row) == answer:
            return self.classified
        if answer == "skipped" and self.classified.answer(row):
            return self.classified
        line = self._uses.line(row, REACH)
        quote = Quote(line.left, line.match, line.right)
        use = self.classified.answers.get(row) or LabelledUse(
            self.expression, quote, line.source, answer, "user"
        )
        self._labels.save(replace(use, answer=answer, origin="user"))
        self._answered_rows.append(row)
        self.classified = self._classify()
        return self.classified

    def undo(self) -> int | None:
        """Take back the last change made through this object, and return its row."""
        if not self._answered_rows or self._labels.undo(self.expression) is None:
            return None
        self.classified = self._classify()
        return self._answered_rows.pop()

    def _answers(self) -> list[LabelledUse]:
        return self._labels.by_key.get(self._key, [])

    def _find(self, use: LabelledUse) -> list[int]:
        if (place := (use.quote, use.source)) not in self._places:
            self._places[place] = self._anchors.find(*place)
        return self._places[place]

    def _classify(self) -> ClassifiedUses:
        given = self._answers()
        answers = {
            at: use
            for use in given
            for row in self._find(use)
            if (at := int(self._kept.searchsorted(row))) < len(self._kept) and self._kept[at] == row
        }
        labelled = [use for use in given if use.label]
        idiomatic = idiomatic_among(labelled)
        contexts = self._trainer.vectors(labelled)
        scores, basis, validation = self._learn(labelled, idiomatic, contexts)
        vectors = senses.sense_vectors(contexts, idiomatic)

        is_open = np.ones(len(scores), bool)
        is_open[list(answers)] = False
        settled = {row: use.label == "idiomatic" for row, use in answers.items() if use.label}
        # The sample is the start of one random order, as far as it has been answered. A use that
        # was labelled for another reason counts when its turn comes, and so biases nothing.
        waiting = np.flatnonzero(is_open[self._sample])
        drawn = self._sample[: waiting[0] if len(waiting) else None].tolist()
        sample = np.array([settled[row] for row in drawn if row in settled], bool)
        sorted_idiomatic = scores >= 0
        sorted_idiomatic[list(settled)] = list(settled.values())

        space, own = self._trainer.space, [part.id for part in self._target.pattern.parts]
        near = [space.neighbours(each, _NEIGHBOURS, own) if space else [] for each in vectors]
        has_estimate = basis != "guess" and len(scores) > 0
        report = UsageReport(
            expression=self.expression,
            uses=self._total,
            basis=basis,
            literal=int((~idiomatic).sum()),
            idiomatic=int(idiomatic.sum()),
            model_labelled=sum(use.origin == "demo" for use in labelled),
            skipped=len(given) - len(labelled),
            not_in_corpus=sum(not self._find(use) for use in labelled),
            needs=needed_for_folds(idiomatic),
            validation=validation,
            sampled_share=Share.of(sample) if len(sample) else None,
            predicted_share=float(sorted_idiomatic[self._sample].mean()) if has_estimate else None,
            cosines=senses.cosines(vectors, self._target),
            literal_neighbours=near[0],
            idiomatic_neighbours=near[1],
        )
        deal = self._deal(scores, is_open, self._sample[waiting], len(given), idiomatic)
        return ClassifiedUses(self._uses, scores, answers, deal, report)

    def _learn(
        self, labelled: list[LabelledUse], idiomatic: Mask, contexts: Floats
    ) -> tuple[Floats, Basis, Validation | None]:
        """Each use's score, what it rests on, and how good it is."""
        borrowed = self._features.start + self._borrowed
        if self._trainer.pretrained and not labelled and len(self._others) < MANY_LABELS:
            return self._pretrained, "pretrained", None
        if not self._trainer.pretrained and len(np.unique(np.r_[idiomatic, self._others])) < 2:
            return -self._nearness, "guess", None
        if not labelled:
            return borrowed, "other expressions", None
        examples, validation = self._trainer.examples(labelled), None
        held_out = folds(idiomatic, examples.groups)
        offset = self._shared.scores(examples.features) if self._shared else 0
        classifier, unseen = fit(examples, held_out, offset, self._others)
        if not needed_for_folds(idiomatic):
            by_paper = senses.nearer_in_folds(contexts, idiomatic, held_out)
            validation = Validation.of(unseen >= 0, by_paper if contexts.any() else None, idiomatic)
        scores = borrowed + classifier.scores(self._features, self._group)
        return scores, "labels", validation

    def _deal(
        self, scores: Floats, is_open: Mask, queue: Ints, answered: int, idiomatic: Mask
    ) -> Deal | None:
        rows = np.flatnonzero(is_open)
        if not len(rows):
            return None
        if answered % _RANDOM_EVERY == 0 and len(queue):
            return Deal(int(queue[0]), "drawn at random")
        # Nothing is learnt until both classes have been seen.
        if idiomatic.all():
            return Deal(int(rows[scores[rows].argmin()]), "likeliest to be literal")
        if not idiomatic.any():
            return Deal(int(rows[scores[rows].argmax()]), "likeliest to be idiomatic")
        return Deal(int(rows[np.abs(scores[rows]).argmin()]), "least certain")
