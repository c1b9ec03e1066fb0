"""The selected expression, drawn."""

from collections.abc import Sequence

from rich.text import Text

from mwe_explorer.engine.compositionality.reasons import Signal
from mwe_explorer.engine.expressions.dictionaries import STARTER
from mwe_explorer.engine.formats.labels import NON_COMPOSITIONAL, SHOWN_AS
from mwe_explorer.engine.ranking.detail import Detail
from mwe_explorer.engine.space.plane import Point
from mwe_explorer.tui.explore.detail_queries import QuickDetail
from mwe_explorer.tui.explore.evidence import cosine_scale
from mwe_explorer.tui.explore.map import map_lines
from mwe_explorer.tui.session import Session
from mwe_explorer.tui.widgets.notice import notice_lines
from mwe_explorer.tui.widgets.text import (
    bar,
    cell,
    figure,
    fit,
    interval,
    mark,
    plain,
    spread,
    within,
    wrapped,
)

_ROOM_FOR_A_LONG_MEANING = 16  # rows; with fewer, the neighbours need them
_SIGNS = (
    "+ speaks for an idiom and lowers the score, - against",
    "+ speaks for an idiom (a lower score)",
    "+ speaks for an idiom",
)
_EFFECT_WIDTH = 6
_SCORE_WIDTH = 26  # with its interval, so that the wording does not change when that arrives


def summary(shown: QuickDetail, session: Session, width: int) -> list[Text]:
    detail = shown.detail
    name = plain(detail.headword, "heading")
    if detail.kind and name.cell_len + len(detail.kind) + 4 < width:
        name += plain(f" {detail.kind}", "muted")
    label = within(max(width - name.cell_len - 1, 1), *_label(shown, session))
    return [
        spread(name, label, width),
        _verdict(detail, session, width),
        cosine_scale(detail, width),
    ]


def meaning(detail: Detail, width: int, height: int) -> list[Text]:
    """Draw the meaning that a dictionary gives, and the dictionary's name."""
    if not detail.known:
        return []
    said = plain(f"= {detail.meaning}", "strong") if detail.meaning else plain("listed", "muted")
    source = plain(detail.meaning_source or "", "muted")
    briefly = plain("model-written", "muted") if detail.meaning_source == STARTER else source
    for credit in (source, briefly):
        if said.cell_len + credit.cell_len < width:
            return [spread(said, credit, width)]
    first, *rest = wrapped(said, width)
    if height < _ROOM_FOR_A_LONG_MEANING or not rest:
        return [fit(said, width), fit(source, width)]
    return [first, fit(Text(" ").join(rest), width), fit(source, width)]


def _label(shown: QuickDetail, session: Session) -> list[Text]:
    """Word the label and say whose it is. The demo's are credited in the threshold's bar."""
    if (label := shown.detail.label) is None:
        return [Text()]
    gold = session.workspace.gold
    sign = mark(label == NON_COMPOSITIONAL)
    word = SHOWN_AS[label]
    if shown.origin != "list":
        wordings = [f" {word} (your label)", " your label"]
    elif gold.is_shipped:
        wordings = [f" labelled {word}", f" {word}"]
    else:
        wordings = [f" {word} ({gold.list_name})", f" {word}"]
    return [*(Text.assemble(sign, plain(each, "muted")) for each in wordings), sign]


def _verdict(detail: Detail, session: Session, width: int) -> Text:
    if detail.score is None:
        return plain("no score", "muted")
    threshold = session.threshold.value
    flagged = detail.flagged_at(threshold)
    margin = f" ({interval(detail.interval)})" if detail.interval else ""
    score = Text.assemble("score ", (figure(detail.score), "strong"), (margin, "muted"))
    if detail.name:
        wordings = ["not flagged: it is a name", "a name"]
    elif detail.interval and detail.interval[0] < threshold < detail.interval[1]:
        wordings = ["borderline: the threshold lies within its range", "borderline"]
    elif detail.interval_reason:
        verdict = "flagged" if flagged else "not flagged"
        wordings = [f"{verdict}, but {detail.interval_reason}", f"{verdict}, unsure", f"{verdict}?"]
    elif flagged and _has_a_free_phrases_cosine(detail):
        wordings = ["flagged, though a free phrase could have its cosine", "flagged"]
    elif flagged:
        wordings = ["flagged: it seems to have a meaning of its own", "flagged"]
    else:
        wordings = ["not flagged: it scores above the threshold", "not flagged"]
    verdicts = [plain(each, "accent" if flagged else "") for each in wordings]
    return spread(score, within(width - max(_SCORE_WIDTH, score.cell_len + 1), *verdicts), width)


def _has_a_free_phrases_cosine(detail: Detail) -> bool:
    control, cosine = detail.control, detail.cosine
    return control is not None and cosine is not None and cosine >= control.low


def why(signals: Sequence[Signal], width: int, height: int) -> list[Text]:
    """List what speaks for an idiom and what against, the weightiest first, and none in part."""
    lines = [within(width, *(plain(each, "muted") for each in _SIGNS))]
    for each in (each for each in signals if round(each.effect, 1)):
        role = "idiomatic" if each.effect > 0 else "literal"
        first, *rest = wrapped(plain(each.finding), width - _EFFECT_WIDTH)
        if len(lines) + 1 + len(rest) > height:
            break
        lines.append(cell(f"{each.effect:+.1f} ", _EFFECT_WIDTH, role, "right") + first)
        lines += [Text(" " * _EFFECT_WIDTH) + line for line in rest]
    return lines


def picture(points: Sequence[Point] | None, width: int, height: int) -> list[Text]:
    if points:
        return map_lines(points, width, height)
    title = "Drawing…" if points is None else "Its parts have no vectors to place"
    return notice_lines(title, "", "muted", width, height)


def variants(detail: Detail, width: int, height: int) -> list[Text]:
    forms = detail.variants
    width = min(width, 72)
    shown = forms if len(forms) <= height else forms[: max(height - 1, 0)]
    lines = [
        Text.assemble(
            cell(each.form, width * 3 // 5),
            cell(f"{each.count:,} ", 8, "muted", "right"),
            bar(each.count / forms[0].count, width - width * 3 // 5 - 8, thin=True),
        )
        for each in shown
    ]
    if len(shown) < len(forms):
        lines.append(plain("and rarer forms", "muted"))
    return lines


def why_unscored(detail: Detail, width: int, height: int) -> list[Text]:
    title = "Too little to go by" if detail.frequency else "Not in this corpus"
    reason = (detail.reason or "it has no vector").removeprefix("no uses: ")
    return notice_lines(title, reason[:1].upper() + reason[1:] + ".", "strong", width, height)
