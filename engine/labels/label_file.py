"""A file of labellers' labels, as it was read."""

from dataclasses import dataclass
from pathlib import Path

from mwe_explorer.engine.formats.gold import read_votes
from mwe_explorer.engine.formats.votes import Vote
from mwe_explorer.engine.storage.edits import DEFAULT_LABELLER


@dataclass(frozen=True)
class LabelFile:
    path: Path
    votes: list[Vote]
    notes: list[str]

    @property
    def is_named(self) -> bool:
        """Whether it says whose all its labels are."""
        return not any(map(is_unnamed, self.votes))


def read_labels(path: Path, *, reverse: bool = False, encoding: str | None = None) -> LabelFile:
    """A gold list with one labeller's labels, a column that names them, or a column for each."""
    return LabelFile(path, *read_votes(path, reverse=reverse, encoding=encoding))


def is_unnamed(vote: Vote) -> bool:
    return vote.labeller.casefold() in ("", DEFAULT_LABELLER)
