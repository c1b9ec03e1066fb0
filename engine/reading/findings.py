"""What is known of a text's expressions: what each means, how hard it is, and how it is used."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mwe_explorer.engine.complexity.levels import LEVELS, levels_of
from mwe_explorer.engine.complexity.phrases import Prediction, Readers
from mwe_explorer.engine.complexity.prediction import language_caution
from mwe_explorer.engine.compositionality.flagging import is_flagged
from mwe_explorer.engine.formats.dictionary_table import DictionaryEntry
from mwe_explorer.engine.formats.export import Records
from mwe_explorer.engine.reading.identification.text import Span
from mwe_explorer.engine.reading.language import TextLanguage
from mwe_explorer.engine.usage.verdicts import Verdict, VerdictLabel

IDIOM_LEVELS = ("idiomatic", "unsure")
"""An idiom has one of these for its level, and no number: the readers' data holds few idioms."""
SELECTIONS = ("known or hard", "idioms", "listed", "all")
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
    label: VerdictLabel | None
    confidence: float | None
    listed: bool
    reason: str | None
    parts: tuple[Span, ...]
    kind: str | None
    meaning: str | None
    meaning_source: str | None
    opaque: bool
    probability: float | None
    language: str
    complexity_low: float | None
    complexity_high: float | None


@dataclass(frozen=True)
class GlossaryRow:
    expression: str
    kind: str | None
    meaning: str | None
    meaning_source: str | None
    uses: int
    literal_uses: int
    example: str
    label: VerdictLabel | None


@dataclass(frozen=True, slots=True)
class Use:
    parts: tuple[Span, ...]
    """Each of its own words, in code points."""
    spans: tuple[Span, ...]
    """The same, with neighbours joined."""
    sentence: Span
    label: VerdictLabel | None = None
    """None for what is not known to be an idiom, such as a name."""
    verdict: Verdict | None = None
    """None too for an idiom that nothing can judge, whose uses are all unsure."""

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
    """Whether a dictionary, the gold or a labelled use gives it a meaning of its own."""
    is_judged: bool
    """Whether its uses get verdicts: an idiom's do, and a listed one's that may be an idiom."""
    is_guess: bool
    """Whether no list or dictionary has it, nor the corpus among its good candidates."""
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
        """Tell whether, for all that is known, its words do not give its meaning in this use."""
        return self.is_idiom and use.label != "literal"

    @cached_property
    def clearest_use(self) -> Use:
        """It is the first idiomatic use, or else the first unsure one, or else the first."""
        return min(self.uses, key=lambda use: (use.label != "idiomatic", use.label != "unsure"))

    def labelled(self, label: str) -> int:
        return sum(use.label == label for use in self.uses)

    def complexity(self, readers: Readers = "all", use: Use | None = None) -> float | None:
        """Predict the share of readers who find it hard in this use, by default its clearest."""
        if self.prediction is None or self.is_opaque(use or self.clearest_use):
            return None
        return self.prediction.score(readers)

    def interval(self, readers: Readers, use: Use) -> tuple[float, float] | None:
        if self.prediction is None or self.is_opaque(use):
            return None
        return self.prediction.interval(readers)

    def level(self, readers: Readers = "all", use: Use | None = None) -> str | None:
        """Return an idiom's verdict, or else one of `LEVELS`, or None with no prediction."""
        use = use or self.clearest_use
        return use.label if self.is_idiom else level_of(self.complexity(readers, use))

    def flagged(self, threshold: float) -> bool | None:
        return is_flagged(self.score, threshold, is_name=self.is_name)


@dataclass(frozen=True)
class Reading:
    """As a sequence, it is the rows of the `read` command."""

    text: str
    findings: tuple[Finding, ...]
    """In the order of their first uses."""
    language: TextLanguage
    note: str | None
    """What its reader should know of the language that it was read in."""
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

    @property
    def is_rated(self) -> bool:
        """Whether its language is one that the complexity model knows."""
        return not language_caution(self.language.code)

    def only(self, which: str, readers: Readers = "all") -> "Reading":
        """Return the same text with fewer findings. `which` is one of `SELECTIONS`."""
        tests: dict[str, Callable[[Finding], bool]] = {
            "known or hard": lambda each: not each.is_guess or each.level(readers) == LEVELS[-1],
            "idioms": lambda each: each.level() in IDIOM_LEVELS,
            "listed": lambda each: each.listed,
            "all": lambda each: True,
        }
        return replace(self, findings=tuple(filter(tests[which], self.findings)))

    def hardest_first(self, readers: Readers = "all") -> list[Finding]:
        """Return the idiomatic findings, then the unsure ones, each with its phrasal verbs last and
        otherwise as the text has them. The rest follow by complexity, or else by score."""

        def place(finding: Finding) -> tuple[float, ...]:
            if (level := finding.level()) in IDIOM_LEVELS:
                return IDIOM_LEVELS.index(level), finding.kind == PHRASAL_VERB
            score = np.inf if finding.score is None else finding.score
            complexity = finding.complexity(readers) or 0
            return len(IDIOM_LEVELS), finding.kind == NAME, -complexity, score

        return sorted(self.findings, key=place)

    def counts(self, readers: Readers = "all") -> dict[str, int]:
        """Count the expressions at each level, the hardest level first."""
        levels = [each.level(readers) for each in self.findings]
        offered = (*IDIOM_LEVELS, "literal", *reversed(LEVELS))
        return {level: levels.count(level) for level in offered}

    def records(self) -> Records[ReadUse]:
        return Records.of((self._row(finding, use) for finding, use in self.in_order), ReadUse)

    def glossary(self) -> Records[GlossaryRow]:
        """Return the idioms as they come in the text, each with its meaning and its clearest use.

        One whose uses are all literal is left out.
        """
        rows = (
            GlossaryRow(
                expression=each.headword,
                kind=each.kind,
                meaning=each.meaning,
                meaning_source=each.meaning_source,
                uses=len(each.uses),
                literal_uses=each.labelled("literal"),
                example=self._sentence(each.clearest_use),
                label=each.clearest_use.label,
            )
            for each in self.only("idioms").findings
        )
        return Records.of(rows, GlossaryRow)

    def _sentence(self, use: Use) -> str:
        start, end = use.sentence
        return " ".join(self.text[start:end].split())

    def _row(self, finding: Finding, use: Use) -> ReadUse:
        low, high = finding.interval("all", use) or (None, None)
        return ReadUse(
            start=use.start,
            end=use.end,
            match=self.text[use.start : use.end],
            expression=finding.headword,
            type=finding.prediction.type if finding.prediction else None,
            complexity=finding.complexity("all", use),
            native=finding.complexity("native", use),
            non_native=finding.complexity("non_native", use),
            score=finding.score,
            flagged=finding.flagged(self.threshold),
            label=use.label,
            confidence=use.verdict.confidence if use.verdict else None,
            listed=finding.listed,
            reason=finding.reason,
            parts=use.parts,
            kind=finding.kind,
            meaning=finding.meaning,
            meaning_source=finding.meaning_source,
            opaque=finding.is_opaque(use),
            probability=round(use.verdict.probability, 4) if use.verdict else None,
            language=self.language.code,
            complexity_low=low,
            complexity_high=high,
        )


def level_of(complexity: float | None) -> str | None:
    if complexity is None:
        return None
    return LEVELS[levels_of(np.array(complexity))]
