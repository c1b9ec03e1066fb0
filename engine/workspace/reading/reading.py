"""A text with its expressions: how hard each is, and whether it means what its words mean."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

import numpy as np

from mwe_explorer.engine.complexity import Prediction, Readers, language_caution, predict
from mwe_explorer.engine.formats.export import Cell, Table
from mwe_explorer.engine.workspace.listing import number
from mwe_explorer.engine.workspace.reading.loading import checked
from mwe_explorer.engine.workspace.reading.search import Occurrence, Span, search
from mwe_explorer.engine.workspace.scoring import Scorer
from mwe_explorer.engine.workspace.workspace import Workspace

LEVELS = ("easy", "medium", "hard")
LEVEL_STARTS = (0.0, 0.075, 0.15)
"""Of 20 readers, about one marks an easy expression, two a medium one, three or more a hard one."""
SELECTIONS = ("all", "medium and hard", "flagged", "listed")
_COLUMNS = (
    *("start", "end", "match", "expression", "type", "complexity", "native", "non_native"),
    *("score", "flagged", "label", "confidence", "listed", "reason"),
)


@dataclass(frozen=True, slots=True)
class Use:
    spans: tuple[Span, ...]
    label: str | None
    """Literal or idiomatic, if the workspace has labelled uses of the expression."""
    confidence: float | None

    @property
    def start(self) -> int:
        return self.spans[0][0]

    @property
    def end(self) -> int:
        return self.spans[-1][1]


@dataclass(frozen=True, eq=False)
class Finding:
    """An expression, with all its uses in the text."""

    expression: str
    listed: bool
    prediction: Prediction | None
    """None in any language but English."""
    score: float | None
    reason: str | None
    uses: tuple[Use, ...]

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
    text: str
    findings: tuple[Finding, ...]
    """In the order of their first uses."""
    caution: str | None

    @cached_property
    def in_order(self) -> list[tuple[Finding, Use]]:
        """Every use, as the text has them."""
        uses = [(finding, use) for finding in self.findings for use in finding.uses]
        return sorted(uses, key=lambda pair: (pair[1].start, -pair[1].end))

    def only(self, which: str, readers: Readers, threshold: float) -> "Reading":
        """The same text with fewer findings. `which` is one of `SELECTIONS`."""
        tests: dict[str, Callable[[Finding], object]] = {
            "all": lambda finding: True,
            "medium and hard": lambda finding: finding.level(readers) in LEVELS[1:],
            "flagged": lambda finding: finding.flagged(threshold),
            "listed": lambda finding: finding.listed,
        }
        return replace(self, findings=tuple(filter(tests[which], self.findings)))

    def hardest_first(self, readers: Readers = "all") -> list[Finding]:
        """Without complexities, the least compositional come first."""
        return sorted(
            self.findings,
            key=lambda f: (-(f.complexity(readers) or 0), np.inf if f.score is None else f.score),
        )

    def counts(self, readers: Readers = "all") -> dict[str, int]:
        """How many expressions there are at each level."""
        levels = [finding.level(readers) for finding in self.findings]
        return {level: levels.count(level) for level in LEVELS}

    def table(self, threshold: float) -> Table:
        return Table(_COLUMNS, (self._cells(*pair, threshold) for pair in self.in_order))

    def _cells(self, finding: Finding, use: Use, threshold: float) -> tuple[Cell, ...]:
        said = finding.prediction
        return (
            *(use.start, use.end, self.text[use.start : use.end], finding.expression),
            *((said.type, said.complexity, said.native, said.non_native) if said else [None] * 4),
            *(finding.score, finding.flagged(threshold), use.label, use.confidence),
            *(finding.listed, finding.reason),
        )


def level_of(complexity: float | None) -> str | None:
    if complexity is None:
        return None
    return LEVELS[sum(complexity >= start for start in LEVEL_STARTS[1:])]


def read(
    text: str, workspace: Workspace, *, expressions: Iterable[str] = (), method: str = "composed"
) -> Reading:
    """Look for `expressions` as well as the workspace's own lists and candidates."""
    scorer = workspace.scorer
    gold = [item.expression for item in workspace.gold.items]
    taught = [use.expression for use in workspace.uses.labels.labelled()]
    listed = [*expressions, *workspace.listed(), *gold, *taught]
    seen: dict[tuple[str, int | None], list[Occurrence]] = defaultdict(list)
    for occurrence in search(checked(text), listed, scorer):
        seen[occurrence.expression, occurrence.candidate].append(occurrence)

    names, caution = [name for name, _ in seen], language_caution(workspace.manifest.language)
    predictions = [None] * len(names) if caution else list(predict(names))
    columns = zip(seen.items(), predictions, _scores(list(seen), scorer, method), strict=True)
    findings = (
        Finding(name, candidate is None, prediction, *scored, _uses(occurrences, text, workspace))
        for ((name, candidate), occurrences), prediction, scored in columns
    )
    return Reading(text, tuple(findings), caution)


def _scores(
    expressions: Sequence[tuple[str, int | None]], scorer: Scorer, method: str
) -> Iterator[tuple[float | None, str | None]]:
    """Each one's score, or why it has none. A candidate is taken by its row, as it was matched."""
    own = scorer.measure(tuple(name for name, candidate in expressions if candidate is None))
    own_scores, own_rows = scorer.scores(own, method), count()
    for _, candidate in expressions:
        if candidate is None:
            measures, scores, row = own, own_scores, next(own_rows)
        else:
            measures, scores = scorer.stored.candidates, scorer.candidate_scores(method)
            row = candidate
        score = number(scores[row])
        yield score, scorer.reason(measures, row) if score is None else None


def _uses(occurrences: Sequence[Occurrence], text: str, workspace: Workspace) -> tuple[Use, ...]:
    spans = [occurrence.spans for occurrence in occurrences]
    verdicts = workspace.uses.classify(occurrences[0].expression, text, spans)
    if verdicts is None:
        return tuple(Use(each, None, None) for each in spans)
    pairs = zip(spans, verdicts, strict=True)
    return tuple(Use(each, verdict.label, verdict.confidence) for each, verdict in pairs)
