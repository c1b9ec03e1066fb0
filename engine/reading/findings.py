"""What is known of a text's expressions: what each means, how hard it is, and how it is used."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from mwe_explorer.engine.complexity.phrases import Prediction, Readers
from mwe_explorer.engine.formats.dictionary_table import DictionaryEntry
from mwe_explorer.engine.formats.export import Table
from mwe_explorer.engine.reading.identification.text import Span

LEVELS = ("easy", "medium", "hard")
LEVEL_STARTS = (0.0, 0.075, 0.15)
"""Of 20 readers, about one marks an easy expression, two a medium one, three or more a hard one."""
OPAQUE = "opaque"
"""Its words do not give its meaning. The readers' data holds few idioms, so this has no number."""
SELECTIONS = ("all", OPAQUE, "medium and hard", "flagged", "listed")
NAME, PHRASAL_VERB = "name", "phrasal verb"
_COLUMNS = (
    *("start", "end", "match", "expression", "type", "complexity", "native", "non_native"),
    *("score", "flagged", "label", "confidence", "listed", "reason"),
    *("parts", "kind", "meaning", "meaning_source", "opaque"),
)
_GLOSSARY_COLUMNS = (
    *("expression", "kind", "meaning", "meaning_source"),
    *("uses", "literal_uses", "example"),
)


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


@dataclass(frozen=True, eq=False)
class Finding:
    """An expression, with all its uses in the text."""

    expression: str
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
        return None if self.score is None else self.score < threshold


@dataclass(frozen=True)
class Reading:
    """As a sequence, it is the rows of the `read` command."""

    text: str
    findings: tuple[Finding, ...]
    """In the order of their first uses."""
    caution: str | None
    threshold: Callable[[], float] = field(default=lambda: 0.0, compare=False)
    """The workspace's, which only the rows need."""

    def __iter__(self) -> Iterator[Any]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self.in_order)

    def __getitem__(self, index: int) -> Any:
        return self._rows[index]

    @cached_property
    def _rows(self) -> list[Any]:
        return self.table(self.threshold()).records()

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

    def table(self, threshold: float) -> Table:
        return Table(_COLUMNS, (self._cells(*pair, threshold) for pair in self.in_order))

    def glossary(self) -> Table:
        """The idioms as they come in the text, each with its meaning and a sentence. One that
        looks literal stays in, since that verdict may be wrong."""
        rows = [
            (
                *(each.expression, each.kind, each.meaning, each.meaning_source),
                *(len(each.uses), each.labelled("literal")),
                " ".join(self.text[slice(*(each.opaque_uses or each.uses)[0].sentence)].split()),
            )
            for each in self.findings
            if each.is_idiom
        ]
        return Table(_GLOSSARY_COLUMNS, rows)

    def _cells(self, finding: Finding, use: Use, threshold: float) -> tuple[Any, ...]:
        said = finding.prediction
        return (
            *(use.start, use.end, self.text[use.start : use.end], finding.expression),
            *((said.type, said.complexity, said.native, said.non_native) if said else [None] * 4),
            *(finding.score, finding.flagged(threshold), use.label, use.confidence),
            *(finding.listed, finding.reason, use.parts, finding.kind),
            *(finding.meaning, finding.meaning_source, finding.is_opaque(use)),
        )


def level_of(complexity: float | None) -> str | None:
    if complexity is None:
        return None
    return LEVELS[sum(complexity >= start for start in LEVEL_STARTS[1:])]
