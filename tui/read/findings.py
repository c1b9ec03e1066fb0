"""The summary of a reading, the list of its expressions, and the card for one use."""

from collections.abc import Iterator
from textwrap import shorten

from rich.text import Text

from mwe_explorer.engine.complexity.mwe_types import type_named
from mwe_explorer.engine.complexity.phrases import Readers, readers_name
from mwe_explorer.engine.reading.findings import NAME, SELECTIONS, Finding, Reading, Use
from mwe_explorer.tui.look import VERDICT_MARKS
from mwe_explorer.tui.read.marks import highlight, level_name
from mwe_explorer.tui.widgets.table import Column, Rest
from mwe_explorer.tui.widgets.text import (
    chance,
    figure,
    fit,
    plain,
    rule,
    spread,
    verdict_mark,
    within,
    wrapped,
)


def columns(readers: Readers) -> list[Column[Finding]]:
    return [
        Column("expression", Rest(most=30), lambda row: row.headword),
        Column("uses", 4, lambda row: f"{len(row.uses):,}", "right", role="muted"),
        Column("here it is", 13, lambda row: _signal(row, readers), indent=2),
        Column("meaning", Rest(), _meaning, indent=1),
    ]


def _signal(finding: Finding, readers: Readers) -> Text:
    if finding.is_idiom:
        counts = {label: n for label in VERDICT_MARKS if (n := finding.labelled(label))}
        if len(counts) == 1:
            return level_name(finding.clearest_use.label)
        return Text(" ").join(verdict_mark(label) + plain(f" {n:,}") for label, n in counts.items())
    if (complexity := finding.complexity(readers)) is None:
        return Text()
    return level_name(finding.level(readers)) + plain(f" {figure(complexity)}", "muted")


def summary(name: str, reading: Reading, only: str, readers: Readers, width: int) -> Text:
    """Draw the text's name and language, and its counts, which are the key to the highlights."""
    language = reading.language
    read_as = language.name + ("" if language.is_told else "?")
    left = Text.assemble(" ", plain(name, "strong"), f" · {read_as}")
    if only != SELECTIONS[0]:
        left += plain(f" · {only}")
    counts = [(name, n) for name, n in reading.counts(readers).items() if n]
    key = Text("  ").join(plain(f"{n:,} ") + highlight(plain(name), name) for name, n in counts)
    remark = (
        f" for {readers_name(readers)}" if reading.is_rated else " · complexity is English only"
    )
    room = max(width - left.cell_len - 2, width // 2)
    return spread(left, within(room, key + plain(remark, "muted"), key), width - 1)


def card(finding: Finding, use: Use, readers: Readers, width: int, height: int) -> list[Text]:
    place = f"use {finding.uses.index(use) + 1:,} of {len(finding.uses):,}"
    judged = (
        _verdict(use, use.label)
        if finding.is_idiom and use.label
        else _rating(finding, use, readers)
    )
    paragraphs = [*judged, *_rewording(finding, use, width)]
    if len(finding.uses) > 1:
        place += " · {n} next"
    title = rule(width, finding.headword, place)
    lines = [title, *(line for paragraph in paragraphs for line in wrapped(paragraph, width))]
    if len(lines) > height > 0:
        lines[height - 1] = fit(Text(" ").join(lines[height - 1 :]), width)
    return lines


def _meaning(finding: Finding) -> Text:
    if finding.meaning:
        return plain(finding.meaning, "" if finding.is_opaque(finding.clearest_use) else "muted")
    kind = _kind(finding)
    return plain(f"({kind})" if kind else "", "muted")


def _kind(finding: Finding) -> str | None:
    predicted = type_named(finding.prediction.type).short_name if finding.prediction else None
    return finding.kind or predicted


def _verdict(use: Use, label: str) -> Iterator[Text]:
    if use.verdict is None:
        said = "Not judged: that takes labelled uses from a corpus in this language."
    elif label == "unsure":
        said = f"Unsure: the chance that it is idiomatic here is {chance(use.verdict.probability)}."
    else:
        how = "do not give its meaning" if label == "idiomatic" else "mean what they say"
        said = f"{label.title()} here ({chance(use.verdict.confidence)}): its words {how}."
    yield verdict_mark(label) + plain(f" {said}", label)


def _rating(finding: Finding, use: Use, readers: Readers) -> Iterator[Text]:
    share, ends = finding.complexity(readers, use), finding.interval(readers, use)
    if share is not None and ends:
        low, high = ends
        yield plain(f"About {share:.0%} of readers ({low:.0%} to {high:.0%}) would find it hard.")
    if use.verdict:
        likely = chance(use.verdict.probability)
        yield plain(f"If it has an idiomatic sense, this use has it with a chance of {likely}.")


def _rewording(finding: Finding, use: Use, width: int) -> Iterator[Text]:
    if finding.meaning:
        lead = "As an idiom: " if finding.is_idiom else "It means: "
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
