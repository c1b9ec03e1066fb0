"""What the labellers have said of each expression, and the label that follows from it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from mwe_explorer.engine.formats.votes import SETTLED, majority
from mwe_explorer.engine.storage.labels import ExpressionLabelRow, LabelLog


@dataclass(frozen=True)
class Votes:
    """On one expression."""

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

    def after(self, row: ExpressionLabelRow) -> Self:
        who = {row.labeller}
        if row.dealt and row.idiomatic is None:
            return replace(self, dealt_to=self.dealt_to | who)
        said = None if row.idiomatic is None else bool(row.idiomatic)
        if row.labeller == SETTLED:
            return replace(self, settled=said, overrides_list=True)
        labels = {name: label for name, label in self.labels.items() if name != row.labeller}
        if said is not None:
            labels[row.labeller] = said
        dealt_to = self.dealt_to | who if row.dealt else self.dealt_to - who
        return type(self)(row.expression, labels, self.settled, dealt_to, overrides_list=True)


@dataclass(frozen=True)
class VoteCount:
    """The votes by key, in the order of their last change, as far as the log has been read."""

    votes: Mapping[str, Votes] = field(default_factory=dict)
    last_id: int = 0
    rows_read: int = 0

    def updated(
        self, log: LabelLog[ExpressionLabelRow], keys_of: Callable[[Sequence[str]], list[str]]
    ) -> Self:
        """Reads only the new rows, unless an earlier one has been undone."""
        base = self if log.count_through(self.last_id) == self.rows_read else type(self)()
        if not (rows := log.since(base.last_id + 1)):
            return base
        votes, keys = dict(base.votes), keys_of([row.expression for row in rows.values()])
        for key, row in zip(keys, rows.values(), strict=True):
            votes[key] = (votes.pop(key, None) or Votes(row.expression)).after(row)
        return type(self)(votes, max(rows), base.rows_read + len(rows))
