"""How far a build has come."""

from dataclasses import dataclass

STAGES = {
    "reading": 3,
    "tokenising": 7,
    "lemmatising": 7,
    "tagging": 9,
    "indexing": 2,
    "sorting the index": 1,
    "finding repeats": 3,
    "keeping fields": 1,
    "counting contexts": 3,
    "reducing dimensions": 2,
    "finding candidates": 15,
    "scoring candidates": 46,
    "saving": 1,
}
"""The stages in order, each with its usual share of the time."""


@dataclass(frozen=True)
class Progress:
    """Given to a build's `progress` callback, which may raise to cancel the build."""

    stage: str
    done: float
    """The share of the whole build, from 0 to 1."""
    seconds: float
    words: int
    """The size of the corpus; a guess from the size of its text until it has been tokenised."""

    @property
    def words_per_second(self) -> float:
        return self.words * self.done / self.seconds if self.seconds else 0.0

    @property
    def seconds_left(self) -> float | None:
        return self.seconds * (1 - self.done) / self.done if self.done > 0.05 else None

    def __str__(self) -> str:
        if self.seconds_left is None:
            return self.stage
        rate = f"{self.words_per_second / 1e6:.2f}M words/s"
        return f"{self.stage} · {rate} · {self.seconds_left:.0f} s left"
