"""The summary of a reading, the list of its expressions, and the card for one use."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from textwrap import shorten

from rich.text import Text

from mwe_explorer.engine.complexity.mwe_types import type_named
from mwe_explorer.engine.complexity.phrases import Readers, readers_name
from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.reading.findings import NAME, OPAQUE, Finding, Reading, Use
from mwe_explorer.tui.read.marks import highlight, level_name
from mwe_explorer.tui.widgets.table import Column, Rest
from mwe_explorer.tui.widgets.text import (
    cell,
    figure,
    fit,
    mark,
    plain,
    rule,
    spread,
    within,
    wrapped,
)
from mwe_explorer.tui.widgets.threshold_bar import threshold_text


@dataclass(frozen=True)
class FindingTable:
    rows: Sequence[Finding]
    readers: Readers
    threshold: float
    is_predicted: bool

    def columns(self) -> list[Column[Finding]]:
        difficulty: Column[Finding]
        if self.is_predicted:
            difficulty = Column("complexity", 16, self._complexity, indent=1)
        else:
            difficulty = Column("", 10, self._signal)
        return [
            Column("expression", Rest(most=30), lambda row: row.headword),
            Column("uses", 4, lambda row: f"{len(row.uses):,}", "right", role="muted"),
            Column("meaning", Rest(most=52), _meaning, indent=2),
            difficulty,
            Column("score  ", 8, self._flagged_score, "right"),
        ]

    def _complexity(self, finding: Finding) -> Text:
        return cell(figure(finding.complexity(self.readers)), 5) + self._signal(finding)

    def _signal(self, finding: Finding) -> Text:
        """An idiom is named as one, since the model takes one of everyday words to be easy."""
        if finding.opaque_uses:
            return mark(True) + plain(f" {OPAQUE}", "idiomatic")
        if finding.is_idiom:
            return mark(False) + plain(" literal", "literal")
        return level_name(finding.level(self.readers))

    def _flagged_score(self, finding: Finding) -> Text:
        score = figure(finding.score)
        is_flagged = finding.flagged(self.threshold)
        return plain(f"{score} ⚑", "idiomatic") if is_flagged else plain(f"{score}  ")


def summary(name: str, reading: Reading, only: str, readers: Readers, width: int) -> Text:
    """Draw the text's name and its counts, which are also the key to the highlights."""
    left = Text.assemble(" ", plain(name, "strong"), "" if only == "all" else f" · only {only}")
    if reading.caution:
        count = counted(len(reading.findings), "expression")
        wordings = [plain(f"{count} · complexity is English only", "warning")]
    else:
        counts = reversed(reading.counts(readers).items())
        key = Text("  ").join(plain(f"{n:,} ") + highlight(plain(name), name) for name, n in counts)
        wordings = [key + plain(f" for {readers_name(readers)}", "muted"), key]
    return spread(left, within(width - 12, *wordings), width - 1)


def card(finding: Finding, use: Use, threshold: float, width: int, height: int) -> list[Text]:
    place = f"use {finding.uses.index(use) + 1:,} of {len(finding.uses):,}"
    paragraphs = [*_verdict(finding, use), *_rewording(finding, use, width)]
    paragraphs.append(_score(finding, threshold))
    if len(finding.uses) > 1:
        place += " · {n} next"
    title = rule(width, finding.headword, place)
    lines = [title, *(line for paragraph in paragraphs for line in wrapped(paragraph, width))]
    if len(lines) > height > 0:
        lines[height - 1] = fit(Text(" ").join(lines[height - 1 :]), width)
    return lines


def _meaning(finding: Finding) -> Text:
    if finding.meaning:
        return plain(finding.meaning, "" if finding.opaque_uses else "muted")
    kind = _kind(finding)
    return plain(f"({kind})" if kind else "", "muted")


def _kind(finding: Finding) -> str | None:
    predicted = type_named(finding.prediction.type).short_name if finding.prediction else None
    return finding.kind or predicted


def _verdict(finding: Finding, use: Use) -> Iterator[Text]:
    looks = f" This use looks {use.label} ({use.confidence:.0%})." if use.label else ""
    if finding.is_opaque(use):
        yield mark(True) + plain(f" Its words do not give its meaning.{looks}", "idiomatic")
    elif use.label:
        yield mark(use.label == "idiomatic") + plain(looks, use.label)


def _rewording(finding: Finding, use: Use, width: int) -> Iterator[Text]:
    if finding.meaning:
        lead = "Reword as: " if finding.is_opaque(use) else "As an idiom: "
        source = f" · {finding.meaning_source}"
        # A long meaning is cut, so that its source always shows.
        room = max(2 * width - len(lead + source) - 20, 20)
        meaning = shorten(finding.meaning, room, placeholder="…")
        yield plain(lead, "muted") + plain(meaning, "strong") + plain(source, "muted")
    elif finding.is_opaque(use):
        source = f" It is in {finding.entry.source}." if finding.entry else ""
        yield plain(f"No dictionary gives its meaning: reword it as a whole.{source}", "muted")
    elif finding.prediction and finding.kind != NAME:
        yield plain("To simplify: ", "muted") + plain(type_named(finding.prediction.type).advice)


def _score(finding: Finding, threshold: float) -> Text:
    if finding.score is None:
        return plain(f"No score from this corpus ({finding.reason}).", "muted")
    score = figure(finding.score)
    limit = threshold_text(threshold)
    if finding.is_name:
        return plain(f"Score {score}. It is a name, and so is not flagged.")
    if finding.flagged(threshold):
        return plain(f"⚑ Score {score}, below the threshold {limit}: may be idiomatic.")
    return plain(f"Score {score}, not below the threshold {limit}: may be transparent.")
