"""Reading a text: its expressions are identified, and then explained, judged and rated."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from mwe_explorer.engine.complexity.mwe_types import types_of_kind
from mwe_explorer.engine.complexity.prediction import language_caution, predict
from mwe_explorer.engine.reading.findings import Finding, Use
from mwe_explorer.engine.reading.identification.model import judge
from mwe_explorer.engine.reading.identification.occurrences import (
    Evidence,
    entry_occurrences,
    occurrences_of,
)
from mwe_explorer.engine.reading.identification.selection import select
from mwe_explorer.engine.reading.identification.text import IndexedText
from mwe_explorer.engine.reading.resources import Resources, Sighting


def findings_in(text: str, resources: Resources) -> tuple[Finding, ...]:
    """Return the text's expressions, in the order of their first uses."""
    findings = [
        _with_verdicts(each, text, resources) if each.is_judged else each
        for each in resources.findings(_sightings(text, resources))
    ]
    if not language_caution(resources.language.code):
        findings = _with_predictions(findings, resources)
    return tuple(findings)


def _sightings(text: str, resources: Resources) -> Iterator[Sighting]:
    for piece in IndexedText.of(text, resources.language).pieces():
        listed = occurrences_of(resources.listed(piece), Evidence.LISTED, piece)
        entries = entry_occurrences(resources.dictionaries, piece)
        candidates = list(resources.candidates(piece))
        judgements = judge(piece, entries, candidates, resources.encoder)
        for each in select([*listed, *entries, *candidates], judgements, piece):
            parts = tuple(piece.span(word, word) for word in each.words)
            yield each, Use(parts, piece.runs(each.words), piece.sentence_around(each.words[0]))


def _with_verdicts(finding: Finding, text: str, resources: Resources) -> Finding:
    if (verdicts := resources.verdicts(finding, text)) is None:
        return replace(finding, uses=tuple(replace(use, label="unsure") for use in finding.uses))
    uses = (
        replace(use, label=verdict.label, verdict=verdict)
        for use, verdict in zip(finding.uses, verdicts, strict=True)
    )
    return replace(finding, uses=tuple(uses))


def _with_predictions(findings: Sequence[Finding], resources: Resources) -> list[Finding]:
    allowed = [
        types_of_kind(each.kind, is_entered=each.entry is not None) if each.kind else None
        for each in findings
    ]
    names = [each.expression for each in findings]
    # Each is rated as if it were literal. `Finding` withholds that from its other uses.
    predictions = predict(names, None, resources.dictionaries, allowed, [False] * len(names))
    pairs = zip(findings, predictions, strict=True)
    return [replace(finding, prediction=prediction) for finding, prediction in pairs]
