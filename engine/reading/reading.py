"""Reading a text: its expressions are identified, and then explained, scored and labelled."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from mwe_explorer.engine.arrays import number
from mwe_explorer.engine.complexity.prediction import language_caution, predict
from mwe_explorer.engine.entries.drafts import OWN_ENTRY
from mwe_explorer.engine.formats.dictionary_table import DictionaryEntry
from mwe_explorer.engine.reading.findings import NAME, Finding, Reading, Use
from mwe_explorer.engine.reading.identification.occurrences import Evidence, Occurrence
from mwe_explorer.engine.reading.loading import checked
from mwe_explorer.engine.reading.resources import Resources, identify

_PHRASAL_VERBS_RIGHT = 0.8
"""The share of held-out phrasal verbs that the filter is right to keep (docs/reading.md)."""

_Found = Sequence[tuple[Occurrence, Use]]


def read(text: str, resources: Resources, expressions: Iterable[str], method: str) -> Reading:
    """Look for `expressions` as well as all that the workspace knows."""
    found = defaultdict(list)
    for occurrence, use in identify(checked(text), expressions, resources):
        found[occurrence.expression].append((occurrence, use))
    names, caution = list(found), language_caution(resources.scorer.corpus.language_code)
    predictions = [None] * len(names) if caution else predict(names, None, resources.dictionaries)
    scorer = resources.scorer
    measures = scorer.measure(tuple(names))
    findings = []
    for row, score in enumerate(map(number, scorer.scores(measures, method))):
        finding = _explained(found[names[row]], text, resources)
        findings.append(
            replace(
                finding,
                prediction=predictions[row],
                score=score,
                reason=scorer.reason(measures, row) if score is None else None,
                is_name=finding.kind == NAME or bool(measures.names[row]),
            )
        )
    return Reading(text, tuple(findings), caution, resources.gold.threshold(method).value)


def _explained(found: _Found, text: str, resources: Resources) -> Finding:
    first, uses = found[0][0], tuple(use for _, use in found)
    name, listed = first.expression, first.evidence is Evidence.LISTED
    entry = resources.dictionaries.entry(name) if listed else first.entry
    kind = NAME if first.is_name else entry.kind if entry else None
    if meaning := resources.drafts.of(name).meaning:
        entry = DictionaryEntry(name, kind, meaning, OWN_ENTRY)
    judged = resources.gold.by_key.get(resources.scorer.key(name))
    is_idiom = judged.judgement.idiomatic if judged else entry is not None
    if is_idiom or listed:
        uses = tuple(_labelled(found, text, resources))
    return Finding(name, kind, entry, listed, is_idiom, uses)


def _labelled(found: _Found, text: str, resources: Resources) -> Iterator[Use]:
    """The classifier was fitted on idioms that paint a picture, and takes *give up* for literal.
    For such expressions the filter has decided, unless the user has labelled uses."""
    name = found[0][0].expression
    is_taught = bool(resources.judge.labels.labelled(name))
    doubtful = [use.spans for each, use in found if each.has_image or is_taught]
    verdicts = iter(
        (doubtful and resources.judge.classify(name, text, doubtful, resources.encoder)) or ()
    )
    for each, use in found:
        if not (each.has_image or is_taught):
            yield replace(use, label="idiomatic", confidence=_PHRASAL_VERBS_RIGHT)
        elif verdict := next(verdicts, None):
            yield replace(use, label=verdict.label, confidence=verdict.confidence)
        else:
            yield use
