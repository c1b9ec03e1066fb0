"""Reading a text: its expressions are identified, and then explained, scored and labelled."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from mwe_explorer.engine.arrays import number
from mwe_explorer.engine.complexity.mwe_types import types_of_kind
from mwe_explorer.engine.complexity.prediction import language_caution, predict
from mwe_explorer.engine.entries.drafts import OWN_ENTRY, Draft
from mwe_explorer.engine.entries.gloss import Gloss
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
    given, found = list(expressions), defaultdict(list)
    scorer, glosses = resources.scorer, resources.glosses
    for occurrence, use in identify(checked(text), given, resources):
        found[occurrence.expression, _is_superseded(occurrence, resources)].append(
            (occurrence, use)
        )
    names = tuple(name for name, _ in found)
    measures, asked = scorer.measure(names), {*given, *resources.own_list}
    findings, groups = [], list(found.values())
    for row, score in enumerate(map(number, scorer.scores(measures, method))):
        name = names[row]
        gloss = glosses.of(name, measures, row)
        finding = _explained(groups[row], text, gloss, resources, is_asked=name in asked)
        findings.append(
            replace(
                finding,
                score=score,
                reason=scorer.reason(measures, row) if score is None else None,
                is_name=finding.kind == NAME or bool(measures.names[row]),
            )
        )
    if not (caution := language_caution(scorer.corpus.language_code)):
        findings = _with_predictions(findings, resources)
    return Reading(text, tuple(findings), caution, resources.gold.threshold(method).value)


def _is_superseded(occurrence: Occurrence, resources: Resources) -> bool:
    """Tell whether it is a use of what the user has corrected to another expression: *take care*,
    once its entry is *take care of*. The new headword's own uses are all listed."""
    if occurrence.evidence is Evidence.LISTED:
        return False
    draft, own_key = resources.glosses.drafts.of(occurrence.expression), resources.scorer.own_key
    is_corrected = resources.glosses.is_matched(draft)
    return is_corrected and own_key(draft.headword) != own_key(occurrence.expression)


def _explained(
    found: _Found, text: str, gloss: Gloss, resources: Resources, *, is_asked: bool
) -> Finding:
    """What `is_asked` for keeps the user's spelling. A label's or a gold list's gives way to the
    headword."""
    first, uses = found[0][0], tuple(use for _, use in found)
    name, listed = first.expression, first.evidence is Evidence.LISTED
    draft = Draft(name) if _is_superseded(first, resources) else resources.glosses.drafts.of(name)
    key = resources.scorer.key
    entry = gloss.entry if listed else first.entry
    kind = draft.kind or _kind(first, entry, gloss, resources)
    if draft.meaning:
        entry = DictionaryEntry(name, kind, draft.meaning, OWN_ENTRY)
    judged = resources.gold.item(name)
    is_idiom = judged.judgement.idiomatic if judged else entry is not None
    if is_idiom or listed:
        uses = tuple(_labelled(found, text, resources))
    if listed and not is_asked and key(gloss.headword) == key(name):
        name = gloss.headword
    return Finding(name, draft.headword or name, kind, entry, listed, is_idiom, uses)


def _kind(
    first: Occurrence, entry: DictionaryEntry | None, gloss: Gloss, resources: Resources
) -> str | None:
    """Whether it is a name is for the text to say, and not for the corpus."""
    if first.is_name:
        return NAME
    if entry and entry.kind:
        return entry.kind
    is_candidate = resources.scorer.key(first.expression) in resources.scorer.candidate_rows
    return gloss.kind if is_candidate and gloss.kind != NAME else None


def _with_predictions(findings: Sequence[Finding], resources: Resources) -> list[Finding]:
    allowed = [
        types_of_kind(each.kind, is_entered=each.entry is not None) if each.kind else None
        for each in findings
    ]
    names = [each.expression for each in findings]
    predictions = predict(names, None, resources.dictionaries, allowed)
    pairs = zip(findings, predictions, strict=True)
    return [replace(finding, prediction=prediction) for finding, prediction in pairs]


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
