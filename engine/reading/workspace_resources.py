"""What a workspace adds to the reading of a text in its own language: the user's lists, labels
and entries, and the corpus's candidates and scores."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from mwe_explorer.engine.arrays import number
from mwe_explorer.engine.compositionality.measures import Measures
from mwe_explorer.engine.compositionality.scorer import Scorer
from mwe_explorer.engine.entries.drafts import OWN_ENTRY, Draft
from mwe_explorer.engine.entries.gloss import Glosses, measured_kind
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.formats.dictionary_table import DictionaryEntry, is_opaque
from mwe_explorer.engine.labels.gold import Gold
from mwe_explorer.engine.labels.use_judge import UseJudge
from mwe_explorer.engine.reading.findings import NAME, Finding
from mwe_explorer.engine.reading.identification.candidates import (
    candidate_occurrences,
    good_candidates,
    key_test,
)
from mwe_explorer.engine.reading.identification.occurrences import Evidence, Occurrence
from mwe_explorer.engine.reading.identification.text import IndexedText
from mwe_explorer.engine.reading.resources import Resources, Sighting
from mwe_explorer.engine.usage.verdicts import Verdict


@dataclass(frozen=True)
class WorkspaceResources(Resources):
    scorer: Scorer
    method: str
    own_list: Sequence[str]
    gold: Gold
    glosses: Glosses
    judge: UseJudge

    def listed(self, text: IndexedText) -> Mapping[str, Pattern]:
        """Return what the user has listed, labelled or corrected, each in its first spelling.

        The free phrases of the demo's gold are left out, since the user did not ask for them.
        """
        gold, scorer = self.gold, self.scorer
        entries, could_occur = gold.by_key, key_test(text)
        # A long gold list is sifted by its keys, since parsing all of it would take seconds.
        items = [entries[key] for key in entries if could_occur(key)]
        judged = [
            item.judgement.expression
            for item in items
            if item.judgement.idiomatic or item.origin != "list" or not gold.is_shipped
        ]
        taught = [use.expression for use in self.judge.labels.labelled()]
        corrected = self.glosses.corrected()
        drafted = [draft.expression for draft in corrected.values()]
        by_own_key: dict[str, str] = {}
        for expression in (*self.asked, *self.own_list):
            by_own_key.setdefault(scorer.own_key(expression), expression)
        for expression in map(scorer.whole, dict.fromkeys((*judged, *taught, *drafted))):
            by_own_key.setdefault(scorer.own_key(expression), expression)
        searched: dict[str, tuple[str, Pattern]] = {}
        for expression in by_own_key.values():
            draft = corrected.get(scorer.key(expression))
            pattern = scorer.pattern(draft.headword if draft else expression)
            searched.setdefault(pattern.key, (expression, pattern))
        return dict(searched.values())

    def candidates(self, text: IndexedText) -> Iterable[Occurrence]:
        return candidate_occurrences(self._candidate_rows, text, self.scorer)

    def findings(self, sightings: Iterable[Sighting]) -> list[Finding]:
        scorer, groups = self.scorer, defaultdict(list)
        for occurrence, use in sightings:
            groups[occurrence.expression, self._is_superseded(occurrence)].append((occurrence, use))
        measures = scorer.measure(tuple(name for name, _ in groups))
        scores = list(map(number, scorer.scores(measures, self.method)))
        findings = []
        for row, group in enumerate(groups.values()):
            finding = self._explained(group, measures, row)
            findings.append(
                replace(
                    finding,
                    score=scores[row],
                    reason=scorer.reason(measures, row) if scores[row] is None else None,
                    is_name=finding.kind == NAME or bool(measures.names[row]),
                )
            )
        return findings

    def verdicts(self, finding: Finding, text: str) -> Sequence[Verdict] | None:
        spans = [use.spans for use in finding.uses]
        return self.judge.classify(finding.expression, text, spans, self.encoder)

    @cached_property
    def _candidate_rows(self) -> list[int]:
        corrected, keys = self.glosses.corrected(), self.scorer.candidates.keys
        return [row for row in good_candidates(self.scorer) if keys[row] not in corrected]

    @cached_property
    def _spelt_by_the_user(self) -> set[str]:
        return {*self.asked, *self.own_list}

    def _is_superseded(self, occurrence: Occurrence) -> bool:
        """Tell whether it is a use of what the user has corrected to another expression: *take
        care*, once its entry is *take care of*. The new headword's own uses are all listed."""
        if occurrence.evidence is Evidence.LISTED:
            return False
        draft, own_key = self.glosses.drafts.of(occurrence.expression), self.scorer.own_key
        is_corrected = self.glosses.is_matched(draft)
        return is_corrected and own_key(draft.headword) != own_key(occurrence.expression)

    def _explained(self, group: Sequence[Sighting], measures: Measures, row: int) -> Finding:
        """What the user lists keeps that spelling. A label's or a gold list's gives way to the
        headword."""
        first, key = group[0][0], self.scorer.key
        name, listed = first.expression, first.evidence is Evidence.LISTED
        draft = Draft(name) if self._is_superseded(first) else self.glosses.drafts.of(name)
        gloss = self.glosses.of(name, measures, row) if listed else None
        entry = gloss.entry if gloss else first.entry
        kind = draft.kind or self._kind(first, entry, measured_kind(measures, row))
        if draft.meaning:
            is_transparent = entry is not None and entry.is_transparent
            entry = DictionaryEntry(name, kind, draft.meaning, OWN_ENTRY, is_transparent)
        judged = self.gold.item(name)
        taught = {use.label for use in self.judge.labels.labelled(name)} if listed else set()
        is_idiom = is_opaque(entry) or "idiomatic" in taught
        if judged:
            is_idiom = judged.judgement.idiomatic
        is_in_doubt = listed and judged is None and entry is None
        if gloss and name not in self._spelt_by_the_user and key(gloss.headword) == key(name):
            name = gloss.headword
        return Finding(
            expression=name,
            headword=draft.headword or name,
            kind=kind,
            entry=entry,
            listed=listed,
            is_idiom=is_idiom,
            is_judged=is_idiom or is_in_doubt or bool(taught),
            is_guess=first.is_guess,
            uses=tuple(use for _, use in group),
        )

    def _kind(
        self, first: Occurrence, entry: DictionaryEntry | None, in_corpus: str | None
    ) -> str | None:
        """Whether it is a name is for the text to say, and not for the corpus."""
        if first.is_name:
            return NAME
        if entry and entry.kind:
            return entry.kind
        is_candidate = self.scorer.key(first.expression) in self.scorer.candidate_rows
        return in_corpus if is_candidate and in_corpus != NAME else None
