"""What is known of a text's expressions: what each means, how hard it is, and how it is used."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mwe_explorer.engine.complexity.phrases import Prediction, Readers
from mwe_explorer.engine.compositionality.flagging import is_flagged
from mwe_explorer.engine.formats.dictionary_table import DictionaryEntry
from mwe_explorer.engine.formats.export import Records
from mwe_explorer.engine.reading.identification.text import Span

LEVELS = ("easy", "medium", "hard")
LEVEL_STARTS = (0.0, 0.075, 0.15)
"""Of 20 readers, about one marks an easy expression, two a medium one, three or more a hard one."""
OPAQUE = "opaque"
"""Its words do not give its meaning. The readers' data holds few idioms, so this has no number."""
SELECTIONS = ("all", OPAQUE, "medium and hard", "flagged", "listed")
NAME, PHRASAL_VERB = "name", "phrasal verb"


@dataclass(frozen=True)
class ReadUse:
    """A row of the `read` command."""

    start: int
    end: int
    match: str
    expression: str
    type: str | None
    complexity: float | None
    native: float | None
    non_native: float | None
    score: float | None
    flagged: bool | None
    label: str | None
    confidence: float | None
    listed: bool
    reason: str | None
    parts: tuple[Span, ...]
    kind: str | None
    meaning: str | None
    meaning_source: str | None
    opaque: bool


@dataclass(frozen=True)
class GlossaryRow:
    expression: str
    kind: str | None
    meaning: str | None
    meaning_source: str | None
    uses: int
    literal_uses: int
    example: str


@dataclass(frozen=True, slots=True)
class Use:
    parts: tuple[Span, ...]
    """Each of its own words, in code points."""
    spans: tuple[Span, ...]
    """The same, with neighbours joined."""
    sentence: Span
    label: str | None = None
    """Literal or idiomatic. None for what is not known to be an idiom, such as a name."""
    confidence: float | None = None

    @property
    def start(self) -> int:
        return self.parts[0][0]

    @property
    def end(self) -> int:
        return self.parts[-1][1]


@dataclass(frozen=True)
class Finding:
    """An expression, with all its uses in the text."""

    expression: str
    """The workspace knows it by this. It is the headword, unless the user has written another."""
    headword: str
    kind: str | None
    entry: DictionaryEntry | None
    listed: bool
    is_idiom: bool
    """Whether a dictionary or the gold gives it a meaning of its own."""
    uses: tuple[Use, ...]
    prediction: Prediction | None = None
    """None in any language but English."""
    score: float | None = None
    reason: str | None = None
    is_name: bool = False
    """Whether it is one in this text, or mostly in the corpus."""

    @property
    def meaning(self) -> str | None:
        return self.entry.meaning if self.entry else None

    @property
    def meaning_source(self) -> str | None:
        return self.entry.source if self.entry and self.meaning else None

    def is_opaque(self, use: Use) -> bool:
        """Whether, in this use, its words do not give its meaning."""
        return self.is_idiom and use.label != "literal"

    @cached_property
    def opaque_uses(self) -> tuple[Use, ...]:
        return tuple(filter(self.is_opaque, self.uses))

    def labelled(self, label: str) -> int:
        return sum(use.label == label for use in self.uses)

    def complexity(self, readers: Readers = "all") -> float | None:
        return self.prediction.score(readers) if self.prediction else None

    def level(self, readers: Readers = "all") -> str | None:
        return level_of(self.complexity(readers))

    def flagged(self, threshold: float) -> bool | None:
        return is_flagged(self.score, threshold, is_name=self.is_name)


@dataclass(frozen=True)
class Reading:
    """As a sequence, it is the rows of the `read` command."""

    text: str
    findings: tuple[Finding, ...]
    """In the order of their first uses."""
    caution: str | None
    threshold: float

    def __iter__(self) -> Iterator[ReadUse]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self.in_order)

    def __getitem__(self, index: int) -> ReadUse:
        return self._rows[index]

    @cached_property
    def _rows(self) -> Records[ReadUse]:
        return self.records()

    @cached_property
    def in_order(self) -> list[tuple[Finding, Use]]:
        """Every use, as the text has them."""
        uses = [(finding, use) for finding in self.findings for use in finding.uses]
        return sorted(uses, key=lambda pair: (pair[1].start, -pair[1].end))

    def only(self, which: str, readers: Readers, threshold: float) -> "Reading":
        """The same text with fewer findings. `which` is one of `SELECTIONS`."""
        tests: dict[str, Callable[[Finding], object]] = {
            "all": lambda finding: True,
            OPAQUE: lambda finding: finding.opaque_uses,
            "medium and hard": lambda finding: finding.level(readers) in LEVELS[1:],
            "flagged": lambda finding: finding.flagged(threshold),
            "listed": lambda finding: finding.listed,
        }
        return replace(self, findings=tuple(filter(tests[which], self.findings)))

    def hardest_first(self, readers: Readers = "all") -> list[Finding]:
        """Those whose words do not give their meaning lead, and then the other idioms. In each
        group, phrasal verbs and names come last. With no complexities, the score decides."""
        return sorted(
            self.findings,
            key=lambda finding: (
                not finding.opaque_uses,
                not finding.is_idiom,
                finding.kind in (PHRASAL_VERB, NAME),
                -(finding.complexity(readers) or 0),
                np.inf if finding.score is None else finding.score,
            ),
        )

    def counts(self, readers: Readers = "all") -> dict[str, int]:
        """How many expressions are opaque, and how many of the others are at each level."""
        levels = [OPAQUE if each.opaque_uses else each.level(readers) for each in self.findings]
        return {level: levels.count(level) for level in (*LEVELS, OPAQUE)}

    def records(self, threshold: float | None = None) -> Records[ReadUse]:
        """Make the rows, flagged by this `threshold` or else by the workspace's."""
        threshold = self.threshold if threshold is None else threshold
        rows = (self._row(finding, use, threshold) for finding, use in self.in_order)
        return Records.of(rows, ReadUse)

    def glossary(self) -> Records[GlossaryRow]:
        """Return the idioms as they come in the text, each with its meaning and a sentence.

        One that looks literal stays in, since that verdict may be wrong.
        """
        rows = (
            GlossaryRow(
                expression=each.headword,
                kind=each.kind,
                meaning=each.meaning,
                meaning_source=each.meaning_source,
                uses=len(each.uses),
                literal_uses=each.labelled("literal"),
                example=self._sentence((each.opaque_uses or each.uses)[0]),
            )
            for each in self.findings
            if each.is_idiom
        )
        return Records.of(rows, GlossaryRow)

    def _sentence(self, use: Use) -> str:
        start, end = use.sentence
        return " ".join(self.text[start:end].split())

    def _row(self, finding: Finding, use: Use, threshold: float) -> ReadUse:
        return ReadUse(
            start=use.start,
            end=use.end,
            match=self.text[use.start : use.end],
            expression=finding.headword,
            type=finding.prediction.type if finding.prediction else None,
            complexity=finding.complexity("all"),
            native=finding.complexity("native"),
            non_native=finding.complexity("non_native"),
            score=finding.score,
            flagged=finding.flagged(threshold),
            label=use.label,
            confidence=use.confidence,
            listed=finding.listed,
            reason=finding.reason,
            parts=use.parts,
            kind=finding.kind,
            meaning=finding.meaning,
            meaning_source=finding.meaning_source,
            opaque=finding.is_opaque(use),
        )


def level_of(complexity: float | None) -> str | None:
    if complexity is None:
        return None
    return LEVELS[sum(complexity >= start for start in LEVEL_STARTS[1:])]
