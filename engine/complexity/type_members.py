"""The expressions behind each MWE type: a corpus's candidates, or the rows of a labelled file."""

from dataclasses import dataclass, replace
from pathlib import Path

from mwe_explorer.engine.complexity.error_analysis import ErrorAnalysis, analyse_errors
from mwe_explorer.engine.complexity.files import read_labelled
from mwe_explorer.engine.complexity.model.storage import shipped_model
from mwe_explorer.engine.complexity.phrases import Phrase, Readers, words_of
from mwe_explorer.engine.complexity.prediction import was_seen
from mwe_explorer.engine.complexity.result_tables import TypeFigures
from mwe_explorer.engine.errors import ExplorerError
from mwe_explorer.engine.formats.export import Table
from mwe_explorer.engine.formats.expression_column import spaced
from mwe_explorer.engine.formats.limits import MAX_EXPRESSION_CHARACTERS, MAX_EXPRESSION_WORDS


@dataclass(frozen=True, slots=True)
class TypeMember:
    """A candidate has `uses`; a labelled row has the readers' `complexity` and the `error`."""

    phrase: Phrase
    prediction: float | None
    """It is None for an idiomatic candidate."""
    uses: int | None = None
    complexity: float | None = None
    error: float | None = None
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class LabelledTypes:
    """The shipped model against a user's file."""

    name: str
    errors: ErrorAnalysis
    notes: tuple[str, ...]
    rows_trained_on: int
    """How many rows come from sentences that the model was trained on, and so flatter it."""

    def figures(self, readers: Readers) -> list[TypeFigures]:
        return [row for row in self.errors.types if row.readers == readers]

    def members(self, type: str, readers: Readers) -> list[TypeMember]:
        """The worst error first."""
        given, members = {row.phrase for row in self.errors.rows}, []
        for residual in self.errors.worst(readers, type):
            untyped = Phrase(residual.expression, residual.context, residual.genre)
            phrase = untyped if untyped in given else replace(untyped, type=type)
            members.append(
                TypeMember(phrase, residual.prediction, None, residual.complexity, residual.error)
            )
        return members

    def table(self, type: str, readers: Readers) -> Table:
        residuals = self.errors.worst(readers, type)
        columns = ("expression", "type", "complexity", "prediction", "error", "context", "genre")
        return Table(
            columns, (tuple(getattr(residual, name) for name in columns) for residual in residuals)
        )


def labelled_types(path: Path) -> LabelledTypes:
    labels = read_labelled([path])
    errors = analyse_errors(labels.rows)
    seen = was_seen([row.phrase for row in labels.rows], shipped_model())
    return LabelledTypes(path.name, errors, (*labels.notes, *errors.notes), int(seen.sum()))


def typed_phrase(text: str) -> Phrase:
    expression = spaced(text)
    if not 0 < len(words_of(expression)) <= MAX_EXPRESSION_WORDS:
        raise ExplorerError(f"Type 1 to {MAX_EXPRESSION_WORDS} words, such as 'red tape'.")
    if len(expression) > MAX_EXPRESSION_CHARACTERS:
        raise ExplorerError(f"Type {MAX_EXPRESSION_CHARACTERS} characters at most.")
    return Phrase(expression)
