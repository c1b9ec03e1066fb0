"""Reading a text: its expressions are identified, and then explained, scored and labelled."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from mwe_explorer.engine.complexity import Prediction, language_caution, predict
from mwe_explorer.engine.identification.occurrences import Evidence, Occurrence
from mwe_explorer.engine.workspace.listing import number
from mwe_explorer.engine.workspace.reading.findings import NAME, Finding, Reading, Use
from mwe_explorer.engine.workspace.reading.loading import checked
from mwe_explorer.engine.workspace.reading.sources import identify
from mwe_explorer.engine.workspace.scoring import Scorer
from mwe_explorer.engine.workspace.workspace import Workspace


def read(
    text: str, workspace: Workspace, *, expressions: Iterable[str] = (), method: str = "composed"
) -> Reading:
    """Look for `expressions` as well as all that the workspace knows."""
    first: dict[str, Occurrence] = {}
    uses: dict[str, list[Use]] = defaultdict(list)
    for occurrence, use in identify(checked(text), expressions, workspace):
        first.setdefault(occurrence.expression, occurrence)
        uses[occurrence.expression].append(use)

    names, caution = list(first), language_caution(workspace.manifest.language)
    predictions = (
        [None] * len(names) if caution else list(predict(names, dictionary=workspace.dictionary))
    )
    findings = (
        _finding(first[name], uses[name], prediction, scored, text, workspace)
        for name, prediction, scored in zip(
            names, predictions, _scores(names, workspace.scorer, method), strict=True
        )
    )
    return Reading(text, tuple(findings), caution)


def _finding(
    first: Occurrence,
    uses: list[Use],
    prediction: Prediction | None,
    scored: tuple[float | None, str | None],
    text: str,
    workspace: Workspace,
) -> Finding:
    name, listed = first.expression, first.evidence is Evidence.LISTED
    entry = workspace.dictionary.entry(name) if listed else first.entry
    kind = NAME if first.is_name else entry.kind if entry else None
    judged = workspace.gold.entries.get(workspace.scorer.key(name))
    is_idiom = judged.judgement.idiomatic if judged else entry is not None
    if is_idiom or listed:
        uses = _labelled(name, uses, text, workspace)
    return Finding(name, kind, entry, listed, is_idiom, prediction, *scored, tuple(uses))


def _scores(
    expressions: Sequence[str], scorer: Scorer, method: str
) -> Iterator[tuple[float | None, str | None]]:
    """Each one's score, or why it has none."""
    measures = scorer.measure(tuple(expressions))
    for row, score in enumerate(map(number, scorer.scores(measures, method))):
        yield score, scorer.reason(measures, row) if score is None else None


def _labelled(expression: str, uses: list[Use], text: str, workspace: Workspace) -> list[Use]:
    verdicts = workspace.uses.classify(expression, text, [use.spans for use in uses])
    if verdicts is None:
        return uses
    pairs = zip(uses, verdicts, strict=True)
    return [replace(use, label=said.label, confidence=said.confidence) for use, said in pairs]
