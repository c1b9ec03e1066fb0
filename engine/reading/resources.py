"""What a text is read with in any workspace: its language's dictionaries and models."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from mwe_explorer.engine.corpus.languages import Language
from mwe_explorer.engine.expressions.dictionaries import Dictionaries
from mwe_explorer.engine.expressions.pattern import Pattern
from mwe_explorer.engine.formats.dictionary_table import is_opaque
from mwe_explorer.engine.models.encoder import Encoder
from mwe_explorer.engine.reading.findings import NAME, Finding, Use
from mwe_explorer.engine.reading.identification.occurrences import Evidence, Occurrence
from mwe_explorer.engine.reading.identification.text import IndexedText
from mwe_explorer.engine.usage.contexts import contexts_in_text
from mwe_explorer.engine.usage.pretrained import pretrained_model
from mwe_explorer.engine.usage.verdicts import Verdict

_NO_CORPUS = "the corpus is in another language"

Sighting = tuple[Occurrence, Use]


@dataclass(frozen=True)
class Resources:
    """These serve a text that is not in the corpus's language. `WorkspaceResources` adds what a
    corpus and its user know."""

    dictionaries: Dictionaries
    asked: Sequence[str]
    """The expressions that the caller wants looked for."""
    encoder: Encoder | None

    @property
    def language(self) -> Language:
        return self.dictionaries.corpus.language

    def listed(self, text: IndexedText) -> Mapping[str, Pattern]:
        """Return what the user wants looked for, each in its first spelling."""
        by_key: dict[str, tuple[str, Pattern]] = {}
        for expression in self.asked:
            if pattern := self.dictionaries.pattern(expression):
                by_key.setdefault(pattern.key, (expression, pattern))
        return dict(by_key.values())

    def candidates(self, text: IndexedText) -> Iterable[Occurrence]:
        return ()

    def findings(self, sightings: Iterable[Sighting]) -> list[Finding]:
        """Gather the uses of each expression, as yet without verdicts or predictions."""
        groups: dict[str, list[Sighting]] = {}
        for occurrence, use in sightings:
            groups.setdefault(occurrence.expression, []).append((occurrence, use))
        return [self._finding(name, group) for name, group in groups.items()]

    def verdicts(self, finding: Finding, text: str) -> Sequence[Verdict] | None:
        """Judge each of its uses, or return None if there is nothing to judge them by."""
        model = pretrained_model(self.language.code)
        if not model or not (pattern := self.dictionaries.pattern(finding.expression)):
            return None
        spans = [use.spans for use in finding.uses]
        contexts = contexts_in_text(text, spans, self.dictionaries.corpus)
        return list(map(Verdict.of, model.scores(contexts, pattern, self.encoder).tolist()))

    def _finding(self, name: str, group: Sequence[Sighting]) -> Finding:
        first = group[0][0]
        listed = first.evidence is Evidence.LISTED
        entry = self.dictionaries.entry(name) if listed else first.entry
        return Finding(
            expression=name,
            headword=name,
            kind=NAME if first.is_name else entry.kind if entry else None,
            entry=entry,
            listed=listed,
            is_idiom=is_opaque(entry),
            is_judged=is_opaque(entry) if entry else listed,
            is_guess=first.is_guess,
            uses=tuple(use for _, use in group),
            reason=_NO_CORPUS,
        )
