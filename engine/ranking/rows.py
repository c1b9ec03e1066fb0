"""A row of a ranked list."""

from dataclasses import dataclass

from mwe_explorer.engine.compositionality.flagging import is_flagged


@dataclass(frozen=True)
class Row:
    expression: str
    frequency: int
    score: float | None
    reason: str | None
    """Why there is no score."""
    flagged: bool | None
    label: str | None
    documents: int
    length: int
    name: bool
    log_likelihood: float | None
    npmi: float | None
    log_dice: float | None
    headword: str
    """As a dictionary would cite it."""
    kind: str | None
    known: bool
    """Whether a dictionary has it."""
    meaning: str | None
    meaning_source: str | None
    threshold: float

    def flagged_at(self, threshold: float) -> bool | None:
        return is_flagged(self.score, threshold, is_name=self.name)
