"""What the labellers have said of each expression, and the label that follows from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from mwe_explorer.engine.formats.votes import SETTLED, majority
from mwe_explorer.engine.storage.edits import LabelEdit


@dataclass(frozen=True)
class Votes:
    """What has been said of one expression."""

    expression: str
    """As it was last written."""
    labels: Mapping[str, bool] = field(default_factory=dict)
    """By labeller."""
    settled: bool | None = None
    dealt_to: frozenset[str] = frozenset()
    """Who last met it in a deal, whether they labelled it or skipped it."""
    overrides_list: bool = False
    """Whether anyone has labelled it or removed its label."""

    @property
    def label(self) -> bool | None:
        """The settled label, or else the majority's."""
        return majority(self.labels.values()) if self.settled is None else self.settled

    @property
    def is_tied(self) -> bool:
        return bool(self.labels) and self.label is None

    def label_by(self, labeller: str) -> bool | None:
        return self.settled if labeller == SETTLED else self.labels.get(labeller)

    def after(self, edit: LabelEdit) -> Self:
        who = {edit.labeller}
        if edit.is_skip:
            return replace(self, dealt_to=self.dealt_to | who)
        if edit.labeller == SETTLED:
            return replace(self, settled=edit.idiomatic, overrides_list=True)
        labels = {name: label for name, label in self.labels.items() if name != edit.labeller}
        if edit.idiomatic is not None:
            labels[edit.labeller] = edit.idiomatic
        dealt_to = self.dealt_to | who if edit.dealt else self.dealt_to - who
        return type(self)(edit.expression, labels, self.settled, dealt_to, overrides_list=True)


def votes_after(
    votes: Mapping[str, Votes], edits: Sequence[LabelEdit], keys: Sequence[str]
) -> dict[str, Votes]:
    """Count further edits, each with its key. The keys stand in the order of their last change."""
    counted = dict(votes)
    for key, edit in zip(keys, edits, strict=True):
        before = counted.pop(key, None) or Votes(edit.expression)
        counted[key] = before.after(edit)
    return counted
