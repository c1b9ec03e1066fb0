"""Reading a text: its expressions are identified, and then explained, scored and labelled."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from mwe_explorer.engine.complexity.prediction import language_caution, predict
from mwe_explorer.engine.compositionality.scorer import Scorer
from mwe_explorer.engine.entries.drafts import OWN_ENTRY
from mwe_explorer.engine.formats.dictionary_table import DictionaryEntry
from mwe_explorer.engine.ranking.ranked_list import number
from mwe_explorer.engine.reading.findings import NAME, Finding, Reading, Use
from mwe_explorer.engine.reading.identification.occurrences import Evidence, Occurrence
from mwe_explorer.engine.reading.loading import checked
from mwe_explorer.engine.reading.sources import identify
from mwe_explorer.engine.workspace.workspace import Workspace

_PHRASAL_VERBS_RIGHT = 0.8
"""The share of held-out phrasal verbs that the filter is right to keep (docs/reading.md)."""

_Found = Sequence[tuple[Occurrence, Use]]


def read(
    text: str, workspace: Workspace, *, expressions: Iterable[str] = (), method: str = "composed"
) -> Reading:
    """Look for `expressions` as well as all that the workspace knows."""
    found = defaultdict(list)
    for occurrence, use in identify(checked(text), expressions, workspace):
        found[occurrence.expression].append((occurrence, use))
    names, caution = list(found), language_caution(workspace.manifest.language)
    predictions = [None] * len(names) if caution else predict(names, None, workspace.dictionary)
    columns = zip(names, predictions, _scores(names, workspace.scorer, method), strict=True)
    findings = (
        replace(_explained(found[name], text, workspace), prediction=said, score=score, reason=why)
        for name, said, (score, why) in columns
    )
    return Reading(text, tuple(findings), caution, lambda: workspace.gold.threshold(method).value)


def _explained(found: _Found, text: str, workspace: Workspace) -> Finding:
    first, uses = found[0][0], tuple(use for _, use in found)
    name, listed = first.expression, first.evidence is Evidence.LISTED
    entry = workspace.dictionary.entry(name) if listed else first.entry
    kind = NAME if first.is_name else entry.kind if entry else None
    if meaning := workspace.drafts.of(name)[0].meaning:
        entry = DictionaryEntry(name, kind, meaning, OWN_ENTRY)
    judged = workspace.gold.entries.get(workspace.scorer.key(name))
    is_idiom = judged.judgement.idiomatic if judged else entry is not None
    if is_idiom or listed:
        uses = tuple(_labelled(found, text, workspace))
    return Finding(name, kind, entry, listed, is_idiom, uses)


def _labelled(found: _Found, text: str, workspace: Workspace) -> Iterator[Use]:
    """The classifier was fitted on idioms that paint a picture, and takes *give up* for literal.
    For such expressions the filter has decided, unless the user has labelled uses."""
    name = found[0][0].expression
    is_taught = bool(workspace.uses.labelled(name))
    doubtful = [use.spans for each, use in found if each.has_image or is_taught]
    verdicts = iter((doubtful and workspace.uses.classify(name, text, doubtful)) or ())
    for each, use in found:
        if not (each.has_image or is_taught):
            yield replace(use, label="idiomatic", confidence=_PHRASAL_VERBS_RIGHT)
        elif verdict := next(verdicts, None):
            yield replace(use, label=verdict.label, confidence=verdict.confidence)
        else:
            yield use


def _scores(
    expressions: Sequence[str], scorer: Scorer, method: str
) -> Iterator[tuple[float | None, str | None]]:
    """Each one's score, or why it has none."""
    measures = scorer.measure(tuple(expressions))
    for row, score in enumerate(map(number, scorer.scores(measures, method))):
        yield score, scorer.reason(measures, row) if score is None else None
