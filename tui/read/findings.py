"""The summary of a reading, the list of its expressions, and the card for one use."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.text import Text

from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.workspace.complexity import Readers, readers_name, type_named
from mwe_explorer.engine.workspace.reading.reading import Finding, Reading, Use
from mwe_explorer.tui.read.marks import highlight, label_mark, level_name
from mwe_explorer.tui.widgets.text import (
    cell,
    figure,
    fit,
    plain,
    rule,
    spread,
    within,
    wrapped,
)
from mwe_explorer.tui.widgets.threshold_bar import threshold_text

_WIDEST = 84
_USES, _TYPE, _COMPLEXITY, _SCORE = 5, 15, 12, 8


@dataclass(frozen=True)
class FindingTable:
    rows: Sequence[Finding]
    readers: Readers
    threshold: float
    is_predicted: bool

    def header(self, width: int) -> Text:
        predicted = cell("  type", _TYPE + 1), cell("complexity", _COMPLEXITY - 1)
        line = Text.assemble(
            cell("expression", self._name_width(width)),
            cell("uses", _USES, align="right"),
            *predicted * self.is_predicted,
            cell("score  ", _SCORE, align="right"),
        )
        return plain(line.plain, "muted")

    def row(self, index: int, width: int) -> Text:
        finding = self.rows[index]
        line = cell(finding.expression, self._name_width(width))
        line += cell(f"{len(finding.uses):,}", _USES, "muted", "right")
        if finding.prediction:
            line += cell("  " + type_named(finding.prediction.type).short_name, _TYPE + 1, "muted")
            number = cell(figure(finding.complexity(self.readers)), 5)
            line += fit(number + level_name(finding.level(self.readers)), _COMPLEXITY - 1)
        flagged = bool(finding.flagged(self.threshold))
        score = f"{figure(finding.score)} {'⚑' if flagged else ' '}"
        line += cell(score, _SCORE, "idiomatic" * flagged, "right") + Text(" ")
        for label in ("idiomatic", "literal"):
            if finding.labelled(label):
                line += label_mark(label)
        return line

    def _name_width(self, width: int) -> int:
        others = _USES + _SCORE + 3 + (_TYPE + _COMPLEXITY) * self.is_predicted
        return min(width, _WIDEST) - others


def summary(name: str, reading: Reading, only: str, readers: Readers, width: int) -> Text:
    """It is also the key to the highlights."""
    left = Text.assemble(" ", plain(name, "strong"), plain(f" · only {only}" * (only != "all")))
    if reading.caution:
        count = counted(len(reading.findings), "expression")
        right = plain(f"{count} · complexity is English only", "warning")
    else:
        counts = reversed(reading.counts(readers).items())
        key = Text("  ").join(plain(f"{n:,} ") + highlight(plain(name), name) for name, n in counts)
        right = key + plain(f" for {readers_name(readers)}", "muted")
    return spread(left, within(width - 12, right), width - 1)


def card(finding: Finding, use: Use, threshold: float, width: int, height: int) -> list[Text]:
    place = f"use {finding.uses.index(use) + 1:,} of {len(finding.uses):,}"
    paragraphs = [_score(finding, threshold)]
    if use.label:
        verdict = f" This use looks {use.label} ({use.confidence:.0%})."
        paragraphs.insert(0, label_mark(use.label) + plain(verdict, use.label))
    if finding.prediction:
        kind = type_named(finding.prediction.type)
        paragraphs.append(Text.assemble(("To simplify: ", "muted"), kind.advice))
    title = rule(width, finding.expression, place + " · {n} next" * (len(finding.uses) > 1))
    lines = [title, *(line for paragraph in paragraphs for line in wrapped(paragraph, width))]
    if len(lines) > height > 0:
        lines[height - 1] = fit(Text(" ").join(lines[height - 1 :]), width)
    return lines


def _score(finding: Finding, threshold: float) -> Text:
    if finding.score is None:
        return plain(f"No score from this corpus: {finding.reason}.", "muted")
    score, limit = figure(finding.score), threshold_text(threshold)
    if finding.flagged(threshold):
        return plain(f"⚑ Score {score}, below the threshold {limit}: may be idiomatic.")
    return plain(f"Score {score}, not below the threshold {limit}: may be transparent.")
