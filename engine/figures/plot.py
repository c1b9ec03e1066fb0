"""Figures for a paper. matplotlib is loaded when the first one is saved."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Self

from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.saving import check_target
from mwe_explorer.engine.notes import note, notes

if TYPE_CHECKING:
    from mwe_explorer.engine.complexity.result_tables import CorpusType, TypeFigures
    from mwe_explorer.engine.compositionality.comparison import MethodResult
    from mwe_explorer.engine.compositionality.evaluation import ScoredGold
    from mwe_explorer.engine.distribution.spread import Spread
    from mwe_explorer.engine.space.plane import Point


def check_figure(path: Path, overwrite: bool) -> None:
    """Refuse a file that could not be written, before any slow work is done for it."""
    if path.suffix.lower() not in (".svg", ".pdf", ".png"):
        raise ExplorerError(f"{path.name}: no figure has this suffix; use .svg, .pdf or .png")
    check_target(path, overwrite=overwrite)


@dataclass(frozen=True)
class Plot:
    """A function of `engine.figures`, by name, and what it is to draw."""

    function: str
    arguments: tuple[object, ...]

    @classmethod
    def threshold(cls, judged: "ScoredGold", threshold: float | None, method: str) -> Self:
        if not len(judged):
            raise ExplorerError("No labelled item has a score, so there are no curves to draw.")
        return cls("threshold:draw_threshold", (judged, threshold, method))

    @classmethod
    def methods(cls, results: Sequence["MethodResult"]) -> Self:
        if results[0].best is None:
            raise ExplorerError("The methods cannot be drawn. They need labels of both kinds.")
        return cls("threshold:draw_methods", (results,))

    @classmethod
    def map(cls, points: Sequence["Point"]) -> Self:
        if not points:
            raise ExplorerError(
                "There is no map to draw: this expression has no vector here. "
                "Show it without a figure to see why, or choose a commoner one."
            )
        return cls("neighbours:draw_map", (points,))

    @classmethod
    def spread(cls, spread: "Spread") -> Self:
        return cls("spread:draw_spread", (spread,))

    @classmethod
    def types(cls, types: Sequence["TypeFigures"]) -> Self:
        if not types:
            raise ExplorerError("No phrase has a score from these readers. Choose other readers.")
        return cls("complexity:draw_types", (types,))

    @classmethod
    def corpus_types(cls, types: Sequence["CorpusType"]) -> Self:
        if not types:
            raise ExplorerError("No expression here has a type, so there is nothing to draw.")
        return cls("complexity:draw_corpus_types", (types,))

    def save(self, path: Path, overwrite: bool = False) -> list[str]:
        """Draw it, and return what the user should know of the result."""
        check_figure(path, overwrite)
        from mwe_explorer.engine.figures.canvas import save

        draw = resolve_name(f"mwe_explorer.engine.figures.{self.function}")
        return save(lambda figure: draw(figure, *self.arguments), path, overwrite)

    def write(self, file: str | os.PathLike[str]) -> None:
        """Draw it in place of any file of that name, since scripts are run again."""
        notes(self.save(Path(file), overwrite=True))
        note(f"Drew {file}.")
