"""A fitted model against a file that someone has labelled."""

from collections.abc import Sequence
from dataclasses import dataclass

from mwe_explorer.engine.complexity.model.model import Model
from mwe_explorer.engine.complexity.model.storage import shipped_model
from mwe_explorer.engine.complexity.phrases import Labelled, Readers, score_matrix
from mwe_explorer.engine.complexity.prediction import Predictions, cautions, predict
from mwe_explorer.engine.complexity.result_tables import TypeFigures, by_type


@dataclass(frozen=True)
class Residual:
    expression: str
    type: str
    complexity: float
    prediction: float
    error: float
    """Positive where the model thinks the phrase harder than readers did."""
    context: str | None
    genre: str | None


@dataclass(frozen=True)
class ErrorAnalysis:
    rows: Sequence[Labelled]
    predictions: Predictions
    types: tuple[TypeFigures, ...]
    """A row that came without a type counts under its predicted one."""
    notes: tuple[str, ...]

    def worst(self, readers: Readers = "all", type: str | None = None) -> list[Residual]:
        """The rows that these readers scored, of one type or of all, the worst error first."""
        residuals = []
        for row, predicted in zip(self.rows, self.predictions, strict=True):
            truth, guess = row.score(readers), predicted.score(readers)
            if truth is not None and guess is not None and type in (None, predicted.type):
                scores = truth, guess, round(guess - truth, 6)
                setting = row.phrase.context, row.phrase.genre
                residuals.append(Residual(predicted.expression, predicted.type, *scores, *setting))
        return sorted(residuals, key=lambda residual: -abs(residual.error))


def analyse_errors(rows: Sequence[Labelled], model: Model | None = None) -> ErrorAnalysis:
    model = model or shipped_model()
    phrases = [row.phrase for row in rows]
    predictions = predict(phrases, model)
    types = by_type(predictions.types, score_matrix(rows), predictions.scores)
    return ErrorAnalysis(rows, predictions, types, tuple(cautions(phrases, model)))
