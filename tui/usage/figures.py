"""What the labels add up to: the counts, the accuracy, the share, and the two senses."""

from rich.text import Text

from mwe_explorer.engine.plurals import counted
from mwe_explorer.engine.usage.report import ClassifiedUses, UsageReport
from mwe_explorer.engine.usage.verdicts import Share
from mwe_explorer.tui.look import IDIOMATIC_MARK, LITERAL_MARK
from mwe_explorer.tui.widgets.neighbours import Side, neighbour_bars
from mwe_explorer.tui.widgets.text import (
    cell,
    figure,
    plain,
    rule,
    side_by_side,
    with_keys,
    within,
    wrapped,
)

_NAME = 11
_WIDEST_SIDE = 46


def summary(classified: ClassifiedUses, width: int, height: int) -> list[Text]:
    report = classified.report
    room = width - _NAME
    return [
        within(width, *map(plain, _openings(report))),
        _counts(report, len(classified.uses), width),
        cell("accuracy", _NAME, "muted") + within(room, *_accuracy(report)),
        cell("idiomatic", _NAME, "muted") + within(room, *_share(report)),
    ]


def senses(classified: ClassifiedUses, width: int, height: int) -> list[Text]:
    report = classified.report
    cosines = classified.report.cosines
    room = width - 2
    if not report.literal + report.idiomatic:
        advice = (
            "Label a few uses with {l} and {i} to see what each sense is about. "
            "{v} lists the expressions that have labels."
        )
        lines = wrapped(with_keys(advice, "muted"), room)
        return [rule(width, "The two senses"), *(Text(" ") + line for line in lines)]
    title, *neighbours = neighbour_bars(
        Side(f"{LITERAL_MARK} literal vector", report.literal_neighbours, "literal"),
        Side(f"{IDIOMATIC_MARK} idiomatic vector", report.idiomatic_neighbours, "idiomatic"),
        room,
        max(height - 2, 1),
    )
    half = min((room - 2) // 2, _WIDEST_SIDE)
    sides = [
        _cosines(report.literal, cosines.whole_literal, cosines.composed_literal, half),
        _cosines(report.idiomatic, cosines.whole_idiomatic, cosines.composed_idiomatic, half),
    ]
    lines = [title, *side_by_side([([side], half) for side in sides]), *neighbours]
    between = f"cosine between them {figure(cosines.literal_idiomatic)}"
    return [rule(width, "The two senses", between), *(Text(" ") + line for line in lines)]


def _openings(report: UsageReport) -> list[str]:
    """Say what the tab shows, in several wordings, the longest first."""
    source = {
        "labels": "The unlabelled ones are predicted; more labels improve that.",
        "pretrained": "These are predictions; your labels improve them.",
        "other expressions": "These are predictions; your labels improve them.",
        "guess": "Label a few, and the rest are predicted.",
    }[report.basis]
    what = "Which uses mean what their words say (literal), and which do not (idiomatic)."
    return [f"{what} {source}", what, "Which uses are literal, and which idiomatic."]


def _counts(report: UsageReport, shown: int, width: int) -> Text:
    """Count the uses and labels. A narrow line drops details, but never that of lost labels."""
    uses = counted(report.uses, "use")
    if shown < report.uses:
        uses = f"{shown:,} of {uses}"
    start = Text.assemble(plain(report.expression, "heading"), f"  {uses}")
    literal = f"{LITERAL_MARK} {report.literal:,}"
    idiomatic = f"{IDIOMATIC_MARK} {report.idiomatic:,}"
    short = Text.assemble(" · ", (literal, "literal"), " ", (idiomatic, "idiomatic"))
    long = Text.assemble(
        " · labels: ",
        (f"{literal} literal", "literal"),
        " ",
        (f"{idiomatic} idiomatic", "idiomatic"),
    )
    lost = _aside(report.not_in_corpus, "not in the corpus, kept", "warning")
    credit = _aside(report.model_labelled, "model-labelled", "muted")
    skipped = _aside(report.skipped, "skipped", "muted")
    return within(
        width,
        start + long + lost + credit + skipped,
        start + short + lost + credit + skipped,
        start + short + lost + credit,
        start + lost + short,
    )


def _aside(count: int, what: str, role: str) -> Text:
    return plain(f" · {count:,} {what}" if count else "", role)


def _accuracy(report: UsageReport) -> list[Text]:
    """State the classifier's accuracy in several wordings, the longest first."""
    if (found := report.validation) is None:
        meanwhile = {
            "labels": "",
            "pretrained": "; predicted without labels",
            "other expressions": "; predicted from other expressions' labels",
            "guess": "; the order is a guess",
        }[report.basis]
        needs = str(report.needs)
        short = str(report.needs).partition(" (")[0]
        return [plain(text, "warning") for text in (needs + meanwhile, short + meanwhile, needs)]
    paper = "" if found.paper_accuracy is None else f" · paper {found.paper_accuracy:.0%}"
    others = f"majority {found.majority:.0%}{paper}"
    labels = counted(found.accuracy.n, "label")
    return [
        _estimate(found.accuracy, f" · {others} · {basis}")
        for basis in (
            f"by 10-fold cross-validation on all {labels}, hard ones included",
            f"10-fold on all {labels}",
            f"n {found.accuracy.n:,}",
        )
    ]


def _share(report: UsageReport) -> list[Text]:
    share = report.sampled_share
    predicted = report.predicted_share
    rest = "" if predicted is None else f" · predicted {predicted:.0%} of all"
    if share is None:
        needs = plain("share needs labels", "warning")
        return [needs + plain(rest), needs]
    drawn = f" of {share.n:,} drawn at random"
    if share.n == report.uses:
        return [Text.assemble((f"{share.value:.0%}", "strong"), f" of all {share.n:,} uses")]
    return [_estimate(share, drawn + rest), _estimate(share, drawn)]


def _estimate(share: Share, rest: str) -> Text:
    low, high = share.interval
    ends = f" ({low * 100:.0f}–{high:.0%})"
    return Text.assemble((f"{share.value:.0%}", "strong"), (ends, "muted"), rest)


def _cosines(labels: int, whole: float | None, composed: float | None, width: int) -> Text:
    if not labels:
        return plain("needs a label", "warning")
    pair = f"whole {figure(whole)} · composed {figure(composed)}"
    return within(width, plain(f"cosine: {pair}", "muted"), plain(pair, "muted"))
