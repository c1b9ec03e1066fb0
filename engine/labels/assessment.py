"""Scores against judgements, as records that hold what it takes to get the figures again."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from pathlib import Path
from typing import Self

from mwe_explorer.engine.arguments import File, checked
from mwe_explorer.engine.compositionality.evaluation import Evaluation, ScoredGold
from mwe_explorer.engine.errors import WrongCallError
from mwe_explorer.engine.figures.plot import Plot
from mwe_explorer.engine.formats.gold import GoldList, read_gold
from mwe_explorer.engine.formats.lists import read_scores
from mwe_explorer.engine.labels.resolution import gold_of_mapping
from mwe_explorer.engine.notes import notes
from mwe_explorer.engine.space.settings import SpaceSettings
from mwe_explorer.engine.storage.manifest import Manifest

GoldArgument = File | Mapping[str, object] | None


@dataclass(frozen=True)
class CorpusFacts:
    name: str
    fingerprint: str
    words: int
    language: str
    unit: str
    preset: str
    stop_words: tuple[str, ...] | None

    @classmethod
    def of(cls, manifest: Manifest) -> Self:
        return cls(
            name=manifest.name,
            fingerprint=manifest.fingerprint,
            words=manifest.words,
            language=manifest.language,
            unit=manifest.unit,
            preset=manifest.preset,
            stop_words=manifest.stop_words,
        )


@dataclass(frozen=True)
class MethodEvaluation(Evaluation):
    """The figures for one of the workspace's methods."""

    free_pair_median: float | None
    method: str
    min_frequency: int
    where: str | None
    gold: str | None = field(compare=False)
    """The file's name. The same judgements give an equal result, however they were read."""
    cut: float | None = field(compare=False)
    reverse: bool = field(compare=False)
    version: str
    corpus: CorpusFacts
    settings: SpaceSettings


@dataclass(frozen=True)
class ScoresEvaluation(Evaluation):
    """The figures for another tool's scores."""

    scores: str
    gold: str | None
    cut: float | None
    reverse: bool
    version: str


@dataclass(frozen=True)
class GivenGold:
    """Judgements from a file or a mapping, and how they were read."""

    judgements: GoldList
    file_name: str | None = None
    reverse: bool = False

    @classmethod
    def read(
        cls, gold: GoldArgument, *, reverse: bool, cut: float | None, encoding: str | None
    ) -> Self | None:
        if isinstance(gold, str | os.PathLike):
            read = read_gold(Path(gold), reverse=reverse, cut=cut, encoding=encoding)
            notes(read.notes)
            return cls(replace(read, notes=()), Path(gold).name, reverse)
        if reverse or cut is not None:
            raise WrongCallError(
                "cut and reverse say how a file of labels is read. Name one, or leave them out."
            )
        return None if gold is None else cls(gold_of_mapping(gold))


@checked
def evaluate_scores(
    gold: GoldArgument,
    scores: File,
    *,
    threshold: float | None = None,
    cut: float | None = None,
    reverse: bool = False,
    encoding: str | None = None,
    figure: File | None = None,
) -> ScoresEvaluation:
    """Measure another tool's scores against judgements. They are joined by spelling."""
    given = GivenGold.read(gold, reverse=reverse, cut=cut, encoding=encoding)
    if given is None:
        raise WrongCallError("Another tool's scores need a file of labels. Name one.")
    read = read_scores(Path(scores), encoding=encoding)
    notes(read.notes)
    judged = ScoredGold.from_file(given.judgements.items, read)
    found = judged.evaluate(threshold)
    if figure:
        Plot.threshold(judged, found.threshold, Path(scores).name).write(figure)
    return ScoresEvaluation(
        **vars(found),
        scores=Path(scores).name,
        gold=given.file_name,
        cut=given.judgements.cut,
        reverse=reverse,
        version=version("mwe-explorer"),
    )
